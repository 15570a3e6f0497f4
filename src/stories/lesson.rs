//! A whole lesson, checked against figures that the students work out for themselves.

use rand::RngExt;
use serde_json::Value;

use super::classroom::{Classroom, Desk};
use crate::ids::MatchId;
use crate::marks::{Filter, Table, WorkId};
use crate::rng::{self, Rng};

const BOARDS: usize = 5;

struct Student {
    name: String,
    desk: Desk,
    halves: bool,
    /// The cells that the hints so far allow.
    possible: Vec<(i64, i64)>,
    guesses: u64,
    ignored: u64,
    boards: Vec<Played>,
}

#[derive(Clone, Copy)]
struct Played {
    guesses: u64,
    ignored: u64,
    found: bool,
}

impl Played {
    fn points(self) -> u64 {
        match self.cost() {
            ..=4 => 2,
            5 => 1,
            _ => 0,
        }
    }

    fn cost(self) -> u64 {
        if self.found { self.guesses } else { 6 }
    }
}

fn total(boards: &[Played], figure: impl Fn(Played) -> u64) -> u64 {
    boards.iter().copied().map(figure).sum()
}

fn every_cell() -> Vec<(i64, i64)> {
    (0..81).map(|index| (index / 9, index % 9)).collect()
}

impl Student {
    fn arrive(class: &mut Classroom, name: &str, halves: bool) -> Self {
        let desk = class.arrive(&["json", name]);
        Self {
            name: name.to_owned(),
            desk,
            halves,
            possible: every_cell(),
            guesses: 0,
            ignored: 0,
            boards: Vec::new(),
        }
    }

    fn guess(&mut self, class: &mut Classroom, rng: &mut Rng) {
        let first = self.possible[0];
        let last = self.possible[self.possible.len() - 1];
        let middle = ((first.0 + last.0) / 2, (first.1 + last.1) / 2);
        let (row, column) =
            if self.halves { middle } else { (rng.random_range(0..9), rng.random_range(0..9)) };
        self.guesses += 1;
        if !self.possible.contains(&(row, column)) {
            self.ignored += 1;
        }

        let reply = class.ask(self.desk, &format!("{row} {column}"));
        if let Some(hint) = reply.all("hint").next() {
            let way = hint["direction"].as_str().unwrap();
            let sign = |less, more| {
                if way.contains(less) {
                    -1
                } else if way.contains(more) {
                    1
                } else {
                    0
                }
            };
            let signs = (sign("north", "south"), sign("west", "east"));
            self.possible
                .retain(|cell| ((cell.0 - row).signum(), (cell.1 - column).signum()) == signs);
        }
        let found = reply.all("hint").count() == 0;
        if found || self.guesses == 5 {
            self.boards.push(Played { guesses: self.guesses, ignored: self.ignored, found });
            self.possible = every_cell();
            self.guesses = 0;
            self.ignored = 0;
        }
    }
}

/// Everyone who has boards left makes one guess.
fn round(class: &mut Classroom, students: &mut [Student], boards: usize, rng: &mut Rng) {
    for student in students {
        if student.boards.len() < boards {
            student.guess(class, rng);
        }
    }
    class.wait(5);
}

/// Checks the standings and the debrief of the match that has just ended, and gives its mean.
fn check_match(class: &mut Classroom, teacher: Desk, students: &[Student]) -> (f64, Value) {
    let latest = |student: &Student| student.boards[student.boards.len() - BOARDS..].to_vec();
    let merit = |student: &Student| {
        (
            total(&latest(student), Played::points),
            std::cmp::Reverse(total(&latest(student), Played::cost)),
        )
    };
    let standings = class.ask(teacher, "standings").one("standings");
    let rows = standings["rows"].as_array().unwrap();
    assert_eq!(rows.len(), students.len());
    assert_eq!(standings["final"], true);
    for student in students {
        let row = rows.iter().find(|row| row["name"] == student.name).unwrap();
        let ahead = students.iter().filter(|other| merit(other) > merit(student)).count();
        assert_eq!(row["rank"], ahead + 1);
        assert_eq!(row["points"], merit(student).0);
    }

    let boards: Vec<Played> = students.iter().flat_map(latest).collect();
    let debrief = class.ask(teacher, "debrief").one("debrief");
    let histogram = debrief["histogram"].as_array().unwrap();
    for cost in 1..=6 {
        let label = if cost == 6 { "missed".to_owned() } else { cost.to_string() };
        let shown = histogram
            .iter()
            .find(|bar| bar["label"] == label)
            .map_or(0, |bar| bar["boards"].as_u64().unwrap());
        let played = boards.iter().filter(|board| board.cost() == cost).count();
        assert_eq!(shown, played as u64, "{label}");
    }
    assert_eq!(debrief["careless"], total(&boards, |board| board.ignored));
    assert_eq!(debrief["moves"], total(&boards, |board| board.guesses));
    let mean = total(&boards, Played::cost) as f64 / boards.len() as f64;
    assert_close(&debrief["mean"], mean);
    assert_close(&debrief["ideal_mean"], 265.0 / 81.0);
    assert!(students.iter().all(|student| !debrief.to_string().contains(&student.name)));
    (mean, debrief)
}

fn assert_close(shown: &Value, expected: f64) {
    assert!((shown.as_f64().unwrap() - expected).abs() < 1e-9, "{shown} is not {expected}");
}

#[test]
fn a_lesson_from_the_first_name_to_the_marks() {
    let mut class = Classroom::new();
    let mut rng = rng::new(Some(4));
    let mut teacher = class.teacher();
    let names = ["José", "李明", "Prankster"]
        .map(String::from)
        .into_iter()
        .chain((4..30).map(|n| format!("Student {n}")));
    let mut students: Vec<Student> =
        names.zip(0..).map(|(name, n)| Student::arrive(&mut class, &name, n % 3 == 0)).collect();

    // The first race, with a prankster, two lost connections and a latecomer.
    class.say(teacher, "start hurkle race 5 8m");
    for student in &students {
        class.say(student.desk, "");
    }
    round(&mut class, &mut students, BOARDS, &mut rng);
    for prank in ["end", "kick José", "say boo", "teacher let-me-in-please", "99 99", "code 李明"]
    {
        assert_ne!(class.refusal(students[2].desk, prank), "", "{prank}");
    }
    class.say(teacher, "rename Prankster");
    students[2].name =
        class.heard(students[2].desk).one("welcome")["name"].as_str().unwrap().to_owned();
    class.hang_up(students[1].desk);
    class.hang_up(teacher);
    class.wait(60);
    teacher = class.teacher();
    let code = class.ask(teacher, "code 李明").one("code")["rejoin_code"].clone();
    students[1].desk = class.arrive(&["json", "李明", code.as_str().unwrap()]);
    students.push(Student::arrive(&mut class, "O'Neil", true));
    class.say(students[29].desk, "play");
    class.say(teacher, "lock");
    for _ in 0..25 {
        round(&mut class, &mut students, BOARDS, &mut rng);
    }
    let (first_mean, _) = check_match(&mut class, teacher, &students);

    // The class has been shown halving, and most of it has listened.
    class.say(teacher, "start hurkle race 5 8m");
    for student in &mut students {
        student.halves |= rng.random_bool(0.8);
        class.say(student.desk, "play");
    }
    for _ in 0..25 {
        round(&mut class, &mut students, 2 * BOARDS, &mut rng);
    }
    let (second_mean, debrief) = check_match(&mut class, teacher, &students);
    assert_close(&debrief["previous"]["mean"], first_mean);
    assert!(
        debrief["findings"][2]
            .as_str()
            .unwrap()
            .contains(&format!("{:+.2}", second_mean - first_mean))
    );

    for (match_id, from) in [(None, 0), (Some(MatchId(2)), BOARDS)] {
        let filter = Filter { work: match_id.map(WorkId::Match), ..Filter::default() };
        assert_eq!(class.export(Table::ByGame, filter.clone()).len(), 30 * (2 * BOARDS - from));
        let marks = class.export(Table::ByPlayer, filter);
        assert_eq!(marks.len(), 30);
        for student in &students {
            let row = marks.iter().find(|row| row["player"] == student.name).unwrap();
            let boards = &student.boards[from..];
            let expected = [
                boards.len().to_string(),
                total(boards, Played::points).to_string(),
                format!("{:.2}", total(boards, Played::cost) as f64 / boards.len() as f64),
                total(boards, |board| board.ignored).to_string(),
            ];
            assert_eq!(
                ["boards", "points", "mean_guesses", "ignored_hints"]
                    .map(|column| row[column].clone()),
                expected
            );
        }
    }
}
