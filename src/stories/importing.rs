//! A class that changes: importing its list again, and dropping students.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::class_list::{ONE_CELL, marks, sign_in, welcomed};
use super::classroom::Classroom;
use crate::gradebook::{self, Columns};
use crate::hall::people::class_list::{self, Conflict, Conflicts, Import, Outcome, Plan};
use crate::ids::{HomeworkId, PlayerId};
use crate::marks::{Filter, Table, WorkId};
use crate::rng::{self, Rng};

const CLASS: &[u8] = include_bytes!("../../tests/class-lists/failing/class.csv");

/// A class in which the first student of `list` has 2 points.
fn after_a_game(list: &[u8]) -> Classroom {
    let mut class = Classroom::with(ONE_CELL, 1);
    let first = class.import(list).unwrap().entries.remove(0).name;
    let desk = sign_in(&mut class, first.as_str());
    class.script(desk, &["hurkle", "0 0"]);
    class
}

fn points(class: &Classroom) -> Vec<String> {
    marks(class, Filter::default(), &["player", "student_id", "points"])
}

fn changes(plan: &Plan) -> Vec<String> {
    let mut changes = Vec::new();
    for entry in &plan.entries {
        for change in &entry.differences {
            let [old, new] = [&change.old, &change.new].map(|it| it.as_deref().unwrap_or(""));
            changes.push(format!("{} {}: {old}>{new}", entry.name, change.what));
        }
    }
    changes
}

fn settled(same: &[&str], new: &[&str]) -> Import {
    let ids = |ids: &[&str]| ids.iter().map(|&id| id.to_owned()).collect();
    Import { same: ids(same), new: ids(new), ..Import::default() }
}

#[test]
fn a_number_decides_whatever_its_zeros_and_its_column() {
    let mut class = after_a_game(CLASS);
    let before = points(&class);
    for file in [
        &include_bytes!("../../tests/class-lists/failing/zeros-lost.csv")[..],
        b"Name,Username\nAda Quill,12345\n",
        b"Name,User ID\nAda Quill,0012345\n",
        b"Name,ID\nAda Quill,101\n",
        b"ada quill\n",
    ] {
        let plan = class.import(file).unwrap();
        assert!(plan.entries.iter().all(|it| matches!(it.outcome, Outcome::Unchanged(_))));
    }
    assert_eq!(points(&class), before);
}

#[test]
fn an_address_never_joins_two_students() {
    let mut class = after_a_game(b"Name,ID,Email\nZoe Lee,1001,lee@x.org\n");
    let code = class.code_of("Zoe Lee");
    class.import(b"Name,ID,Email\nAdam Lee,1002,lee@x.org\nZoe Lee,1001,lee@x.org\n").unwrap();
    class.import(b"Name,Email\nAdam Lee,lee@x.org\nZoe Lee,lee@x.org\n").unwrap();
    assert_eq!(points(&class), ["Adam Lee|1002|0", "Zoe Lee|1001|2"]);
    assert_eq!(welcomed(&mut class, &["1001", &code]), "Zoe Lee");
    let plan = class.import(b"Name,User ID,Email\nZoe Lee,1003,lee@x.org\n").unwrap();
    assert_eq!(plan.entries[0].outcome, Outcome::Added, "a number is one in any column");
    // Now that two have it, it does not confirm a new name either.
    assert!(class.import(b"Name,ID,Email\nEve Lee,1001,lee@x.org\n").is_err());
}

#[test]
fn a_confirmed_new_name_is_applied_and_the_printed_slip_still_works() {
    let mut class = after_a_game(CLASS);
    let code = class.code_of("Ben Roe");
    let plan = class.import(include_bytes!("../../tests/class-lists/failing/moved.csv")).unwrap();
    assert_eq!(
        changes(&plan),
        ["Ada Quill section: Lab A>Lab B", "Ben Stone name: Ben Roe>Ben Stone"]
    );
    for name in ["Ben Roe", "Ben Stone", "0012346"] {
        assert_eq!(welcomed(&mut class, &[name, &code]), "Ben Stone", "{name}");
    }

    let teacher = class.teacher();
    class.say(teacher, "rename Ben to Benny");
    class.import(CLASS).unwrap();
    assert_eq!(welcomed(&mut class, &["Ben Stone", &code]), "Benny", "the teacher's choice stays");
}

#[test]
fn a_number_alone_is_a_conflict_until_the_teacher_settles_it() {
    let lee = b"Name,ID\nSam Lee,1001\n";
    let khan = b"Name,ID\nAda King,1000\nSam Khan,1001\n";
    let mut class = after_a_game(lee);
    let Err(Conflicts::Rows(rows)) = class.import(khan) else { panic!() };
    assert_eq!(
        (rows[0].id.as_deref(), rows[0].same_as.as_deref()),
        (Some("1001"), Some("Sam Lee"))
    );
    assert!(matches!(class.import_with(khan, settled(&["7"], &[])), Err(Conflicts::UnknownId(_))));
    assert_eq!(points(&class), ["Sam Lee|1001|2"]);
    class.import_with(khan, settled(&["01001"], &[])).unwrap();
    assert_eq!(points(&class), ["Ada King|1000|0", "Sam Khan|1001|2"]);

    let mut class = after_a_game(lee);
    let code = class.code_of("Sam Lee");
    for _again in 0..2 {
        class.import_with(khan, settled(&[], &["1001"])).unwrap();
        assert_eq!(points(&class), ["Ada King|1000|0", "Sam Khan|1001|0", "Sam Lee||2"]);
    }
    assert_eq!(welcomed(&mut class, &["1001", &code]), "");
    class.import_with(lee, settled(&["1001"], &[])).unwrap();
    assert_eq!(welcomed(&mut class, &["Sam Lee", &code]), "Sam Lee");
}

/// The one conflict that a file raises.
fn conflict(class: &mut Classroom, file: &[u8]) -> Conflict {
    let Err(Conflicts::Rows(mut rows)) = class.import(file) else { panic!("no conflict") };
    assert_eq!(rows.len(), 1, "{rows:?}");
    rows.remove(0)
}

#[test]
fn an_id_that_is_built_from_another_confirms_nothing() {
    for (titles, ids) in [
        ("ID,Email", "1001,1001@x.org"),
        ("ID,Login,Email", "001001,s001001,s1001@x.org"),
        ("Login,Email", "sam,sam@x.org"),
    ] {
        let mut class = Classroom::new();
        class.import(format!("Name,{titles}\nSam Lee,{ids}\n").as_bytes()).unwrap();
        let khan = format!("Name,{titles}\nSam Khan,{ids}\n");
        let conflict = conflict(&mut class, khan.as_bytes());
        assert_eq!(conflict.same_as.as_deref(), Some("Sam Lee"), "{ids}");
        assert!(conflict.replaces, "{ids}");
    }
}

#[test]
fn a_name_alone_does_not_bring_back_a_dropped_student() {
    let namesake = b"Name,Login,Section\nSam Lee,slee99,B\n";
    for (choices, expected) in [
        (settled(&["slee99"], &[]), &["Sam Lee|1001|2"][..]),
        (settled(&[], &["slee99"]), &["Sam Lee|1001|2", "Sam Lee 1|slee99|0"]),
    ] {
        let mut class = after_a_game(b"Name,ID\nSam Lee,1001\n");
        let teacher = class.teacher();
        class.say(teacher, "drop Sam Lee");
        for file in [&namesake[..], b"Sam Lee\n"] {
            assert!(conflict(&mut class, file).why.contains("dropped"));
        }
        class.import_with(namesake, choices).unwrap();
        assert_eq!(points(&class), expected);
    }
}

#[test]
fn a_former_name_alone_is_a_conflict() {
    let mut class = Classroom::new();
    class.import(b"Name,ID\nSam Lee,1001\n").unwrap();
    class.import_with(b"Name,ID\nSam Khan,1001\n", settled(&["1001"], &[])).unwrap();
    for file in [&b"Name,Login\nSam Lee,slee99\n"[..], b"Sam Lee\n"] {
        assert!(conflict(&mut class, file).why.contains("former name of Sam Khan"));
    }
}

#[test]
fn two_listed_students_never_have_one_number() {
    let lee = b"Name,ID\nSam Lee,1001\n";
    let mut class = after_a_game(lee);
    class.import_with(b"Name,ID\nSam Khan,01001\n", settled(&[], &["1001"])).unwrap();
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, "admit Sam Lee"), "not_allowed");
    assert!(conflict(&mut class, lee).why.contains("Sam Khan, who would be dropped"));
    let plan = class.import_with(lee, settled(&["1001"], &[])).unwrap();
    assert!(matches!(&plan.missing[..], [khan] if khan.is_dropped));
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, "admit Sam Khan"), "not_allowed");
    class.say(teacher, "drop Sam Lee");
    assert_eq!(class.refusal(teacher, "admit Sam Khan"), "");
}

#[test]
fn a_column_of_names_that_was_sorted_alone_is_refused() {
    let mut class = after_a_game(CLASS);
    let sorted = b"Name,ID,Login\nBen Roe,0012345,aquill\nAda Quill,0012346,broe\n";
    assert!(matches!(class.import(sorted), Err(Conflicts::Rows(rows)) if rows.len() == 2));
}

#[test]
fn namesakes_with_no_ids_are_never_guessed_between() {
    let mut class = Classroom::new();
    for _again in 0..2 {
        class.import(b"Sam Lee\nSam Lee\n").unwrap();
    }
    for file in [&b"Sam Lee\n"[..], b"Name,ID\nSam Lee,22\nSam Lee,11\n"] {
        let Err(Conflicts::Rows(rows)) = class.import(file) else { panic!() };
        assert!(rows[0].why.contains("Sam Lee 1, Sam Lee 2"), "{rows:?}");
    }
    class.import(b"Name,ID\nSam Lee 2,22\nSam Lee 1,11\n").unwrap();
    assert_eq!(points(&class), ["Sam Lee 1|11|0", "Sam Lee 2|22|0"]);
}

#[test]
fn a_dropped_student_keeps_their_results_and_nothing_else() {
    let mut class = after_a_game(CLASS);
    let code = class.code_of("Ada Quill");
    let teacher = class.teacher();
    let ada = sign_in(&mut class, "Ada Quill");
    let bot = class.arrive(&["json bot", "Ada Quill", &code]);
    class.script(teacher, &["assign hurkle 1 by friday", "start hurkle race 1"]);
    assert_eq!(class.refusal(teacher, "drop Ada"), "");
    assert!(!class.is_open(ada) && !class.is_open(bot));
    assert_eq!(class.refusal(teacher, "drop Ada"), "kicked");

    class.crash(1);
    let teacher = class.teacher();
    let bot_code = class.code_of("Ada Quill's bot");
    for lines in [["Ada Quill", &code], ["0012345", &code], ["Ada Quill's bot", &bot_code]] {
        assert_eq!(welcomed(&mut class, &lines), "", "{lines:?}");
    }
    assert!(!class.script(teacher, &["who all", "homework 1"]).contains("Ada"));
    assert!(class.say(teacher, "kicked").contains("Ada Quill"));
    assert_eq!(class.export(Table::Codes, Filter::default()).len(), 3);
    let homework = Filter::of(WorkId::Homework(HomeworkId(1)));
    assert_eq!(marks(&class, homework, &["player"]), ["Ben Roe", "Cy Núñez", "Dee Okoro"]);
    assert_eq!(points(&class)[0], "Ada Quill|0012345|2");

    assert_eq!(class.refusal(teacher, "admit Ada"), "");
    assert_eq!(welcomed(&mut class, &["aquill", &code]), "Ada Quill");
}

#[test]
fn the_missing_are_dropped_only_when_asked_and_come_back_with_the_next_list() {
    let mut class = after_a_game(CLASS);
    let code = class.code_of("Ada Quill");
    let without_ada = b"Name,ID\nBen Roe,12346\nCy Nunez,12347\nDee Okoro,12348\n";
    for drop_missing in [false, true] {
        let choices = Import { drop_missing, ..Import::default() };
        let plan = class.import_with(without_ada, choices).unwrap();
        assert!(matches!(&plan.missing[..], [ada] if ada.is_dropped == drop_missing));
        assert_eq!(welcomed(&mut class, &["Ada Quill", &code]).is_empty(), drop_missing);
    }
    assert!(changes(&class.import(CLASS).unwrap())[0].ends_with("status: dropped>listed"));
    assert_eq!(welcomed(&mut class, &["Ada Quill", &code]), "Ada Quill");
    assert_eq!(points(&class)[0], "Ada Quill|0012345|2");
}

/// A student as the school knows them.
#[derive(Clone)]
struct Pupil {
    /// What really tells them apart. No file has it.
    birth: usize,
    name: String,
    number: usize,
    email: String,
}

/// Each week's class. Names are few, so there are namesakes. Families share an address, people
/// change their names, and the number of someone who has left goes to somebody with another name.
fn school_year(rng: &mut Rng) -> Vec<Vec<Pupil>> {
    let mut weeks = Vec::new();
    let mut class: Vec<Pupil> = Vec::new();
    let mut left: Vec<Pupil> = Vec::new();
    let mut births = 0;
    for _week in 0..5 {
        for _ in 0..3 {
            births += 1;
            let first = ["Sam", "Ada", "Zoe"].choose(rng).unwrap();
            let family = ["Lee", "Khan"].choose(rng).unwrap();
            let mut pupil = Pupil {
                birth: births,
                name: format!("{first} {family}"),
                number: 1000 + births,
                email: format!("{family}{}@x.org", rng.random_range(0..2)),
            };
            if let Some(leaver) = left.pop() {
                pupil.number = leaver.number;
                pupil.name = format!("{first} New{births}");
                pupil.email = format!("new{births}@x.org");
            }
            class.push(pupil);
        }
        class.shuffle(rng);
        class[0].name = class[0].name.replace("Lee", "Khan");
        weeks.push(class.clone());
        left.extend(class.pop());
    }
    weeks
}

/// The list as one system or another writes it.
fn file_of(class: &[Pupil], rng: &mut Rng) -> String {
    let number_title = ["Student ID", "ID", "User ID"].choose(rng).unwrap();
    let width = *[0, 7].choose(rng).unwrap();
    let login_title = if rng.random() { "Login" } else { "Unread" };
    let email_title = if rng.random() { "Email" } else { "Unread" };
    let mut file = format!("Name,{number_title},{login_title},{email_title}\n");
    for Pupil { birth, name, number, email } in class {
        file += &format!("{name},{number:0width$},user{birth},{email}\n");
    }
    file
}

/// A result belongs to a player for good, so it can move only if that player comes to stand for
/// another pupil. The teacher answers each conflict truthfully.
#[test]
fn whatever_lists_are_imported_in_whatever_order_no_result_moves_to_another_student() {
    let mut imports = 0;
    let mut conflicts = 0;
    let mut recognised = 0;
    for seed in 0..25 {
        let mut rng = rng::new(Some(seed));
        let weeks = school_year(&mut rng);
        // Nothing is written, so the hall keeps every player in memory.
        let mut class = Classroom::new();
        let mut pupil_of: HashMap<PlayerId, usize> = HashMap::new();
        for _ in 0..10 {
            let mut pupils = weeks.choose(&mut rng).unwrap().clone();
            pupils.shuffle(&mut rng);
            let file = file_of(&pupils, &mut rng);
            let list = gradebook::read_list(file.as_bytes(), &Columns::default()).unwrap();
            let mut import =
                Import { students: list.students, drop_missing: rng.random(), ..Import::default() };
            let snapshot = class_list::Snapshot::of(&class.hall, |_| false);
            if let Err(Conflicts::Rows(rows)) = class_list::plan(&snapshot, &import, &[]) {
                for row in rows {
                    conflicts += 1;
                    let id = row.id.unwrap();
                    let at = import.students.iter().position(|it| it.has_id(&id)).unwrap();
                    let players = class.hall.players();
                    let other =
                        players.iter().find(|it| Some(it.name().to_string()) == row.same_as);
                    let is_same = other.is_some_and(|it| pupil_of[&it.id()] == pupils[at].birth);
                    if is_same { import.same.push(id) } else { import.new.push(id) }
                }
            }
            let Ok(plan) = class_list::plan(&snapshot, &import, &[]) else { continue };
            assert!(class_list::apply(&mut class.hall, &plan, Vec::new()));
            imports += 1;
            for (entry, pupil) in plan.entries.iter().zip(&pupils) {
                let player = class.hall.players().named(&entry.name).unwrap();
                let first = *pupil_of.entry(player).or_insert(pupil.birth);
                assert_eq!(first, pupil.birth, "seed {seed}: {} in\n{file}", entry.name);
                if entry.outcome != Outcome::Added {
                    recognised += 1;
                }
            }
        }
    }
    // Refusing every file, or adding everyone afresh, would pass the check above too.
    assert!(
        imports > 225 && conflicts > 25 && recognised > 1000,
        "{imports} {conflicts} {recognised}"
    );
}
