//! Random commands, drops, rejoins, crashes, disk faults and clock jumps, drawn from some bytes.

use std::collections::BTreeMap;

use super::classroom::{Classroom, Desk, KEY};
use crate::hall::rooms::hosting;
use crate::hall::{activity, views};
use crate::ids::{MatchId, RoomCode};
use crate::input::Input;
use crate::marks::{Filter, Table, WorkId};
use crate::matches::Reader;
use crate::protocol::{Ask, Client, Format, Screen};

const SETTINGS: &str = "
    [limits]
    rejoin_seconds = 200
    [hurkle]
    rows = 3
    columns = 3
    guesses = 3
    [treasure]
    dealt_path = 10
    dealt_bombs = 4
    dealt_treasures = 4
    dealt_moves = 3";

const NAMES: [&str; 5] = ["Ada", "Bob", "李明", "The Widest Name Possible", "Eve"];

#[rustfmt::skip]
const STARTS: [&str; 7] = [
    "start hurkle 1", "start hurkle 2 1m", "start treasure race 2", "start hurkle turns",
    "start treasure turns 2 practice", "start hurkle swap", "start treasure swap 5m",
];

#[rustfmt::skip]
const LINES: [&str; 33] = [
    "", "random", "11110", "1 1", "3", "pause", "resume", "resume", "extend 1m", "end", "debrief",
    "standings", "create", "leave", "menu", "look", "hurkle", "treasure", "treasure quick", "who",
    "say hello", "history", "scores", "replay", "help", "json", "text", "display color",
    "display words", "quit", "lock", "unlock", "chat off",
];

/// `NAME` stands for one of [`NAMES`].
#[rustfmt::skip]
const MEETINGS: [&str; 17] = [
    "challenge NAME", "challenge NAME treasure swap", "challenge NAME hurkle race 2 1m",
    "challenge anyone", "challenge computer", "challenge computer hard treasure race 2",
    "challenge computer hurkle swap", "invite NAME", "accept", "accept", "accept", "decline",
    "rematch", "rematch", "watch", "watch NAME", "chat on",
];

struct Chaos {
    class: Classroom,
    desks: [Option<Desk>; NAMES.len()],
}

/// Panics unless a crash changes nothing for anyone, every match can end, standings equal the
/// stored results, and nothing is left behind once everyone has gone.
pub fn check(bytes: &[u8]) {
    let mut bytes = bytes.iter().copied();
    let class = Classroom::with(SETTINGS, bytes.next().unwrap_or(0).into());
    let mut chaos = Chaos { class, desks: [None; NAMES.len()] };
    for who in 0..3 {
        chaos.come_in(who, 1);
    }
    chaos.class.gather(&Vec::from_iter(chaos.desks.into_iter().flatten()));
    while let (Some(who), Some(what), Some(detail)) = (bytes.next(), bytes.next(), bytes.next()) {
        chaos.step(usize::from(who) % NAMES.len(), what, detail, &mut bytes);
        chaos.look_at_matches();
    }
    chaos.finish();
}

impl Chaos {
    fn step(&mut self, who: usize, what: u8, detail: u8, bytes: &mut impl Iterator<Item = u8>) {
        let Some(desk) = self.desks[who].filter(|&desk| self.class.is_open(desk)) else {
            return self.come_in(who, detail);
        };
        let class = &mut self.class;
        let pick = usize::from(detail);
        let line = match what % 64 {
            0 | 1 => return class.hang_up(desk),
            2 => return self.come_in(who, detail),
            3..=5 => return class.jump([1, 10, 31, 31, 190][pick % 5]),
            6 => return class.disk_works = !detail.is_multiple_of(4),
            7 => return class.stall(desk, detail.is_multiple_of(4)),
            55 if pick % 2 == 0 && class.disk_works => return self.restart(pick % 8 == 0),
            _ if class.is_held(desk) => return class.jump(2),
            8 => {
                let typed = bytes.take(pick % 100).collect();
                let input = match pick {
                    0 => Input::TooLong,
                    1 => Input::Interrupt,
                    _ => Input::line(typed),
                };
                class.send(desk, &input);
                return;
            }
            9 if who == 0 => format!("teacher {KEY}"),
            9 | 10 => format!(
                "{} #{}",
                ["look", "code", "rename", "kick", "admit", "admit"][pick % 6],
                pick / 6 % 8
            ),
            56 if pick % 2 == 0 => format!("merge #{} into #{}", pick / 2 % 8, pick / 16 % 8),
            49..=52 => {
                let name = NAMES[pick / MEETINGS.len() % NAMES.len()];
                MEETINGS[pick % MEETINGS.len()].replace("NAME", name)
            }
            53 | 54 => STARTS[pick % STARTS.len()].to_owned(),
            11..=14 => class
                .room_codes()
                .get(pick % 3)
                .map_or("leave".to_owned(), |code| format!("join {code}")),
            // Most lines suit the prompt, or few matches would get as far as their end.
            15..=48 => match class.asks(desk) {
                Some(Ask::Guess | Ask::Hide) => format!("{} {}", detail % 3, detail / 3 % 3),
                Some(Ask::Setup("bombs" | "treasures")) => "11000".to_owned(),
                Some(Ask::Command) if pick % 4 == 0 => STARTS[pick / 4 % STARTS.len()].to_owned(),
                Some(Ask::Command | Ask::Wait) => "play".to_owned(),
                _ => (detail % 11).to_string(),
            },
            _ => LINES[pick % LINES.len()].to_owned(),
        };
        class.say(desk, &line);
    }

    fn restart(&mut self, is_clean: bool) {
        self.class.settle();
        let before = self.everything_in_view();
        let rooms = self.class.hall.rooms();
        let running =
            rooms.iter().filter(|(_, room)| room.running_match().is_some_and(|it| !it.is_paused()));
        let running: Vec<RoomCode> = running.map(|(code, _)| code).collect();
        if is_clean {
            self.class.stop_for(60)
        } else {
            self.class.crash(60)
        }

        // Nobody is connected yet, so any member of each room stands in for its host.
        let teacher = self.class.teacher();
        for code in running {
            let hall = &mut self.class.hall;
            let member = hall
                .players()
                .iter()
                .map(|player| player.id())
                .find(|&id| hall.rooms().code_of(id) == code);
            hosting::resume(hall, member.unwrap()).unwrap();
        }
        self.class.hang_up(teacher);
        let after = self.everything_in_view();
        for (who, view) in &before {
            assert_eq!(after.get(who), Some(view), "{who}");
        }
    }

    /// What each player would be shown, and each room's match.
    fn everything_in_view(&self) -> BTreeMap<String, String> {
        let hall = &self.class.hall;
        let mut views = BTreeMap::new();
        let screen = || Screen::new(Format { json: true, ..Format::default() });
        // A player who has gone leaves memory, and so does a teacher with no name.
        let listed = hall.players().iter().filter(|player| {
            hall.rooms().membership(player.id()).is_some() && player.name().as_str() != "Teacher"
        });
        for player in listed {
            let id = player.id();
            let mut screen = screen();
            if let Some((board, seeker)) = activity::board(hall, id) {
                screen.show_from(|out| board.show(seeker, out));
            }
            // A watch ends with its connection, and only a watch changes the menu's prompt.
            if activity::of(hall, id) != activity::Activity::Menu {
                screen.show(&activity::prompt(hall, id));
            }
            let profile = player.profile();
            let room = hall.rooms().room_of(id);
            let place = (hall.rooms().code_of(id), room.host() == Some(id), hall.policy());
            views.insert(
                format!("#{id}"),
                format!("{profile:?} {} {place:?} {}", profile.code.reveal(), screen.output),
            );
        }
        for (code, room) in hall.rooms().iter() {
            let mut screen = screen();
            if let Some(contest) = room.latest_match() {
                // Who is at their board, and so the order of those awaited, changes in a restart.
                let mut standings = contest.standings(Reader::Teacher, usize::MAX);
                standings.waiting.names.clear();
                for row in standings.scoreboard.rows.iter_mut().filter(|it| it.state == "present") {
                    row.state = "away";
                }
                screen.show(&standings);
                screen.show(&views::announcement(contest, code, hall.now()));
            }
            if let Some(summary) = room.last_summary(None) {
                screen.show(&summary.debrief());
            }
            views.insert(code.to_string(), screen.output);
        }
        views
    }

    /// Takes the desk's name, with its code if it is taken, and else a generated one.
    fn come_in(&mut self, who: usize, detail: u8) {
        let class = &mut self.class;
        let client = if detail.is_multiple_of(4) { Client::PlayPage } else { Client::Telnet };
        let desk = class.connect_as(client);
        self.desks[who] = Some(desk);
        let reply = class.say(desk, NAMES[who]);
        if reply.contains("Type your rejoin code") {
            let code = class.code_of(NAMES[who]);
            class.say(desk, &code);
        } else if !reply.contains("Welcome") {
            class.say(desk, "");
        }
    }

    /// Draws every room's projection, and counts the matches that are running.
    fn look_at_matches(&mut self) -> usize {
        let projections =
            self.class.room_codes().into_iter().map(|code| self.class.projection(code));
        projections.filter(|projection| projection.contains(r#""running":true"#)).count()
    }

    fn finish(mut self) {
        self.class.disk_works = true;
        // A teacher's pause is the one thing that may last for ever.
        let teacher = self.class.teacher();
        for code in self.class.room_codes() {
            self.class.script(teacher, &[&format!("join {code}"), "resume"]);
        }
        self.class.hang_up(teacher);
        for _ in 0..60 {
            self.class.jump(31);
            self.look_at_matches();
        }
        assert_eq!(self.look_at_matches(), 0, "silence held a match open");

        let teacher = self.class.teacher();
        for player in self.class.ask(teacher, "kicked").one("kicked")["players"].as_array().unwrap()
        {
            self.class.say(teacher, &format!("admit #{}", player["number"]));
        }
        for past in self.class.ask(teacher, "matches").one("matches")["matches"].as_array().unwrap()
        {
            let id = past["id"].as_i64().unwrap();
            let standings = self.class.ask(teacher, &format!("standings {id}")).one("standings");
            let played = standings["rows"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|row| row["boards"] != 0 && row["computer"] == false);
            let mut shown: Vec<u64> = played.map(|row| row["points"].as_u64().unwrap()).collect();
            let rows = self.class.export(Table::ByPlayer, Filter::of(WorkId::Match(MatchId(id))));
            let played = rows.iter().filter(|row| row["boards"] != "0");
            let mut stored: Vec<u64> = played.map(|row| row["points"].parse().unwrap()).collect();
            shown.sort_unstable();
            stored.sort_unstable();
            assert_eq!(shown, stored, "the points of match {id}");
        }

        self.class.hang_up_everyone();
        for _ in 0..3 {
            self.class.jump(200);
        }
        assert_eq!(self.class.census(), [0, 0], "connections or players were left behind");
        assert_eq!(self.class.room_codes(), [RoomCode::Lobby]);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::proptest;

    fn run(cases: u32) {
        proptest!(crate::seeded(cases), |(bytes in vec(0..=255u8, 0..2400))| super::check(&bytes));
    }

    #[test]
    fn a_hall_survives_anything() {
        run(15);
    }

    #[test]
    #[ignore = "takes about a minute"]
    fn a_hall_survives_a_long_run() {
        run(300);
    }
}
