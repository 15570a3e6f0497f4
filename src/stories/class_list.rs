//! Students who are on a class list: signing in, and what the teacher can do for them.

use super::classroom::{Classroom, Desk, KEY};
use crate::hall::people::class_list::Outcome;
use crate::ids::RoomCode;
use crate::marks::{Filter, Table, WorkId};
use crate::protocol::Client;

pub const CANVAS: &[u8] = include_bytes!("../../tests/class-lists/canvas.csv");
pub const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";
const MARIA: &str = "María Fernanda Álvarez";

pub fn listed(settings: &str) -> Classroom {
    let mut class = Classroom::with(settings, 1);
    class.import(CANVAS).unwrap();
    class
}

/// Signs in with a display name, in text mode.
pub fn sign_in(class: &mut Classroom, name: &str) -> Desk {
    let code = class.code_of(name);
    class.arrive(&[name, &code])
}

pub fn marks(class: &Classroom, filter: Filter, columns: &[&str]) -> Vec<String> {
    let rows = class.export(Table::ByPlayer, filter);
    rows.iter()
        .map(|row| columns.iter().map(|&it| &*row[it]).collect::<Vec<_>>().join("|"))
        .collect()
}

pub fn welcomed(class: &mut Classroom, lines: &[&str]) -> String {
    let desk = class.arrive(&["json"]);
    let reply = super::classroom::Messages::of(&class.script(desk, lines));
    class.hang_up(desk);
    reply.all("welcome").map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_student_signs_in_with_any_of_their_names_and_their_own_code() {
    let mut class = listed("");
    let code = class.code_of(MARIA);
    let typed = format!("{}-{}", &code[..4], &code[4..]).to_lowercase();
    for name in [MARIA, "maria fernanda ALVAREZ", "Álvarez, María Fernanda", "0012345", "MAlvarez"]
    {
        assert_eq!(welcomed(&mut class, &[name, &typed]), MARIA, "{name}");
    }
    assert_eq!(welcomed(&mut class, &["slee", &code]), "");
    for sam in ["Sam Lee 1", "Sam Lee 2"] {
        let code = class.code_of(sam);
        assert_eq!(welcomed(&mut class, &["sam lee", &code]), sam);
    }
}

#[test]
fn an_import_locks_the_server_and_the_teacher_hears_who_is_turned_away() {
    let mut class = listed("");
    let teacher = class.teacher();
    let guest = class.connect();
    assert!(class.say(guest, "Gus").contains("Ask the teacher"));
    assert!(class.news(teacher).contains("Gus"));
    class.say(teacher, "unlock");
    assert!(class.say(guest, "Gus").ends_with("lobby> "));

    // A page drops a notice that is only advice, and a misspelt student must not miss this one.
    let page = class.connect_as(Client::PlayPage);
    assert!(class.say(page, "Wullan").contains(r#""event":"guest""#));
}

#[test]
fn importing_again_adds_newcomers_and_changes_nobody() {
    let mut class = Classroom::with(ONE_CELL, 1);
    for name in ["wulan", "Sam Lee"] {
        class.arrive(&[name, "hurkle", "0 0"]);
    }
    let old_code = class.code_of("Wulan");
    let taken_over =
        class.import(CANVAS).unwrap().entries.into_iter().filter(|it| it.outcome != Outcome::Added);
    assert_eq!(taken_over.map(|it| it.name.to_string()).collect::<Vec<_>>(), ["Wulan"]);
    assert_ne!(class.code_of("Wulan"), old_code);

    let codes = class.export(Table::Codes, Filter::default());
    let again =
        class.import(&[CANVAS, b"\"Zhou, Zoe\",106,0012351,zzhou,Lab B,,\n"].concat()).unwrap();
    assert_eq!(again.entries.iter().filter(|it| it.outcome == Outcome::Added).count(), 1);
    assert_eq!(class.export(Table::Codes, Filter::default())[..6], codes);
    let rows = marks(&class, Filter::default(), &["player", "student_id", "points"]);
    assert_eq!(
        rows[3..],
        [
            "Sam Lee||2",
            "Sam Lee 1|0012346|0",
            "Sam Lee 2|0012347|0",
            "Wulan|0012348|2",
            "Zoe Zhou|0012351|0"
        ]
    );
}

#[test]
fn a_listed_name_is_let_in_even_if_it_is_a_command_or_was_retired() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    class.arrive(&["Mei Tan"]);
    class.say(teacher, "rename Mei");
    class.import(b"Mei Tan\nHelp\nText Tan\n").unwrap();
    for name in ["Mei Tan", "Help", "Text Tan"] {
        let code = class.code_of(name);
        assert_eq!(welcomed(&mut class, &[name, &code]), name);
    }
}

#[test]
fn ids_reach_no_other_player_and_not_the_projector() {
    let mut class = listed(ONE_CELL);
    let teacher = class.teacher();
    let darla = sign_in(&mut class, "Darla Okoye");
    let code = class.code_of(MARIA);
    let maria = class.arrive(&["0012345", &code]);
    class.say(teacher, "start hurkle 1");
    class.script(maria, &["play", "0 0"]);
    class.script(darla, &["who", "standings", "json", "who", "standings", "scores"]);
    let seen = class.transcript(darla).to_owned() + &class.projection(RoomCode::Lobby);
    assert!(seen.contains(MARIA) && !seen.contains("0012345") && !seen.contains("malvarez"));

    let stranger = class.connect();
    assert!(!class.say(stranger, "0012345").contains("Mar"));
}

#[test]
fn similar_latin_names_are_different_people() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let names = ["Mei", "Mel", "Maria", "Marla", "Ella", "Elia", "Amie", "Arnie"];
    let desks = class.students(names);
    class.say(teacher, "kick Marla");
    assert_eq!(desks.map(|desk| class.is_open(desk)), names.map(|name| name != "Marla"));
    assert_eq!(class.ask(teacher, "code Mel").one("code")["rejoin_code"], class.code(desks[1]));
    assert_eq!(welcomed(&mut class, &["Мei"]), "", "that begins with a Cyrillic letter");
}

#[test]
fn moves_and_codes_are_taken_from_any_keyboard() {
    let mut class = Classroom::new();
    let [ada, bob] = class.students(["Ada", "Bob"]);
    for line in ["４ ４", "٤ ٤", "4，4", "4 4."] {
        class.script(ada, &["menu", "hurkle"]);
        assert_eq!(class.refusal(ada, line), "", "{line}");
    }
    class.script(ada, &["menu", "create"]);
    let code = class.room_codes()[1].to_string().to_lowercase();
    assert_eq!(class.refusal(bob, &format!("join {} {}", &code[..2], &code[2..])), "");
}

#[test]
fn a_first_name_is_enough_unless_it_is_shared() {
    let mut class = listed("");
    let teacher = class.teacher();
    let code = class.ask(teacher, "code darla").one("code");
    assert_eq!(code["rejoin_code"], class.code_of("Darla Okoye"));
    let refusal = class.ask(teacher, "kick Sam").one("error").to_string();
    assert!(["ambiguous", "Sam Lee 1", "Sam Lee 2"].iter().all(|part| refusal.contains(part)));
}

#[test]
fn a_leaked_code_is_revoked_for_the_student_and_their_bot() {
    let mut class = listed("");
    let teacher = class.teacher();
    let impostor = sign_in(&mut class, "Wulan");
    let old = class.code_of("Wulan");
    let bot = class.arrive(&["json bot", "Wulan", &old]);
    let new =
        class.ask(teacher, "reset Wulan").one("code")["rejoin_code"].as_str().unwrap().to_owned();
    assert!(!class.is_open(impostor) && !class.is_open(bot));
    class.crash(1);
    assert_eq!([old, new].map(|code| welcomed(&mut class, &["Wulan", &code])), ["", "Wulan"]);
}

#[test]
fn a_bot_plays_beside_its_owner_and_is_marked_apart() {
    let mut class = listed(ONE_CELL);
    let wulan = sign_in(&mut class, "Wulan");
    let code = class.code_of("Wulan");
    class.arrive(&["json bot", "wulan", &code, "hurkle", "0 0"]);
    assert!(class.is_open(wulan));
    let rows = marks(&class, Filter::default(), &["player_id", "owner_id", "points"]);
    assert_eq!(rows[5..], ["4||0", "7|4|2"]);
}

#[test]
fn renaming_an_impostor_frees_the_name_and_merging_joins_the_marks() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [_, second] = ["Ada", "Ada2"].map(|name| class.arrive(&[name, "hurkle", "0 0"]));
    assert_eq!(class.refusal(teacher, "rename Ada2 to ada"), "name_taken");
    class.script(teacher, &["rename Ada to Ada King", "merge Ada2 into Ada King"]);
    assert!(!class.is_open(second));
    class.crash(1);
    assert_eq!(marks(&class, Filter::default(), &["player", "points"]), ["Ada King|4"]);
    let [ada] = class.students(["Ada"]);
    let rows = class.ask(ada, "scores hurkle").one("scores")["rows"].to_string();
    assert_eq!(rows, r#"[{"boards":2,"name":"Ada King","points":4,"rank":1,"tiebreak":2}]"#);
}

#[test]
fn forgetting_asks_first_and_leaves_nothing_in_the_files() {
    let mut class = listed(ONE_CELL);
    let teacher = class.teacher();
    let darla = sign_in(&mut class, "Darla Okoye");
    let code = class.code_of("Darla Okoye");
    class.script(
        teacher,
        &["assign hurkle 2 by friday", "due 1 monday for Darla", "start hurkle 1"],
    );
    class.script(darla, &["play", "0 0", "homework 1"]);
    class.arrive(&["json bot", "dokoye", &code, "hurkle", "0 0"]);
    assert!(class.say(teacher, "forget Darla").contains("confirm") && class.is_open(darla));
    assert!(class.say(teacher, "forget Darla confirm").contains("backups"));
    assert!(!class.is_open(darla) && class.stored(&["player"]).is_empty());
    for file in std::fs::read_dir(class.path().parent().unwrap()).unwrap() {
        let path = file.unwrap().path();
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).to_lowercase();
        for trace in ["okoye", "darla", "0012350", &code.to_lowercase()] {
            assert!(!text.contains(trace), "{trace} is in {}", path.display());
        }
    }
}

#[test]
fn who_shows_the_absent_the_disconnected_the_stuck_and_those_ignoring_hints() {
    let mut class = listed("[hurkle]\nrows = 19\ncolumns = 19");
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    let [maria, wulan, darla] = [MARIA, "Wulan", "Darla Okoye"].map(|it| sign_in(&mut class, it));
    class.say(teacher, "start hurkle");
    class.script(maria, &["play", "0 0"]);
    class.wait(100);
    class.script(wulan, &["play", "0 0", "0 0", "0 0"]);
    class.hang_up(darla);
    insta::assert_snapshot!(class.say(teacher, "who"));
}

#[test]
fn one_seat_can_have_extra_time_and_absentees_show_in_the_matchs_marks() {
    let mut class = listed(ONE_CELL);
    let teacher = class.teacher();
    let [wulan, darla] = ["Wulan", "Darla Okoye"].map(|name| sign_in(&mut class, name));
    class.script(teacher, &["start hurkle 2 1m", "extend Wulan 1m"]);
    class.say(wulan, "play");
    class.say(darla, "play");
    class.wait(90);
    class.script(darla, &["0 0"]);
    class.script(wulan, &["0 0", "0 0"]);
    let filter = Filter::of(WorkId::Match(crate::ids::MatchId(1)));
    let rows = marks(&class, filter, &["player", "points", "rank"]);
    assert_eq!((rows.len(), &*rows[5]), (6, "Wulan|4|1"));
    assert!(rows[1].starts_with("Darla Okoye|0|") && rows[2] == format!("{MARIA}|0|"), "{rows:?}");

    class.stop_for(86_400);
    let teacher = class.arrive(&[&format!("teacher {KEY}")]);
    insta::assert_snapshot!(class.script(teacher, &["history Wulan", "look Wulan"]));
}

#[test]
fn an_id_or_a_command_cannot_become_a_name() {
    let mut class = listed("");
    let teacher = class.teacher();
    assert_eq!(class.refusal(teacher, "rename Wulan to teacher"), "bad_name");
    assert_eq!(class.refusal(teacher, "rename Wulan to 0012349"), "name_taken");
    class.say(teacher, "unlock");
    assert_eq!(welcomed(&mut class, &["0012354"]), "");
}

#[test]
fn a_student_is_never_merged_with_anyones_bot() {
    let mut class = listed("");
    let teacher = class.teacher();
    let code = class.code_of("Wulan");
    class.arrive(&["json bot", "Wulan", &code]);
    for pair in ["Darla into #8", "Wulan into #8", "#8 into Darla", "#8 into Wulan"] {
        assert_eq!(class.refusal(teacher, &format!("merge {pair}")), "not_allowed", "{pair}");
    }
}

#[test]
fn a_match_is_listed_once_for_a_player_who_was_merged_into_two_of_its_seats() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let teacher = class.teacher();
    let [ada, twin] = class.students(["Ada", "Ada2"]);
    class.say(teacher, "start hurkle 1");
    class.script(ada, &["play", "0 0"]);
    class.script(twin, &["play", "0 0"]);
    assert_eq!(class.refusal(teacher, "merge Ada2 into Ada"), "");
    assert_eq!(class.ask(ada, "matches").one("matches")["matches"].as_array().unwrap().len(), 1);
}

#[test]
fn a_solo_player_whose_lines_are_not_moves_shows_as_stuck() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    let [ada] = class.students(["Ada"]);
    class.wait(100);
    class.say(ada, "treasure quick");
    let is_stuck = |class: &mut Classroom| class.say(teacher, "who").contains(r#""stuck":true"#);
    assert!(!is_stuck(&mut class));
    class.wait(100);
    class.script(ada, &["somewhere", "look"]);
    assert!(is_stuck(&mut class));
    class.say(ada, "1");
    assert!(!is_stuck(&mut class));
}

#[test]
fn people_can_sign_in_while_a_merge_or_an_erasure_is_waiting_for_the_disk() {
    for command in ["merge Wulan into Darla", "forget Wulan confirm"] {
        let mut class = listed("");
        let teacher = class.teacher();
        let code = class.code_of(MARIA);
        class.disk_works = false;
        class.say(teacher, command);
        assert_eq!(welcomed(&mut class, &[MARIA, &code]), MARIA, "{command}");
    }
}

#[test]
fn a_student_is_never_merged_into_a_guest() {
    let mut class = listed("");
    let teacher = class.teacher();
    class.script(teacher, &["unlock", "drop Wulan"]);
    class.arrive(&["Dee"]);
    for student in ["Darla Okoye", "Wulan"] {
        assert_eq!(class.refusal(teacher, &format!("merge {student} into Dee")), "not_allowed");
    }
}
