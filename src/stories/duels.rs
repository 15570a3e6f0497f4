//! How a challenge ends, and the record that it leaves.

use serde_json::{Value, json};

use super::classroom::{Classroom, Desk};
use super::pages::{open_page, page_in};
use crate::protocol::Ask;

/// The Hurkle can only be at 0 0, so one move ends a board.
const ONE_CELL: &str = "[hurkle]\nrows = 1\ncolumns = 1";

fn duel(settings: &str, plan: &str) -> (Classroom, [Desk; 2]) {
    let mut class = Classroom::with(settings, 1);
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(ann, &format!("challenge Ben {plan}"));
    class.say(ben, "accept");
    (class, [ann, ben])
}

fn rejoin(class: &mut Classroom, name: &str) -> Desk {
    class.arrive(&["json", name, &class.code_of(name)])
}

fn rivals(class: &mut Classroom, desk: Desk) -> Value {
    class.ask(desk, "rivals").one("rivals")["rows"].take()
}

fn record(name: &str, [wins, losses, draws]: [u32; 3]) -> Value {
    json!({"name": name, "wins": wins, "losses": losses, "draws": draws})
}

fn room_of(class: &mut Classroom, desk: Desk) -> Value {
    class.ask(desk, "menu").one("room")["code"].take()
}

#[test]
fn whoever_resigns_or_leaves_loses_at_once_in_any_mode_however_far_ahead() {
    for plan in ["hurkle race 3", "hurkle turns", "hurkle swap"] {
        for line in ["resign", "leave"] {
            let (mut class, [ann, ben]) = duel(ONE_CELL, plan);
            class.say(ann, "0 0");
            let own = class.ask(ann, line).one("standings");
            let heard = class.heard(ben);
            assert!(!heard.kinds().contains("host"), "{}", heard.kinds());
            for standings in [own, heard.one("standings")] {
                assert_eq!(standings["winners"], json!(["Ben"]), "{plan}, {line}");
                assert_eq!(standings["walkover"], "Ann resigned, so Ben wins the match!");
            }
            assert_eq!(class.asks(ben), Some(Ask::Command));
            assert_eq!(class.refusal(ben, "resign"), "no_match");
            assert_eq!(rivals(&mut class, ben), json!([record("Ann", [1, 0, 0])]));
        }
    }
}

#[test]
fn a_rival_who_goes_has_two_minutes_and_the_win_reaches_a_player_who_has_left_the_room() {
    let mut class = Classroom::with(ONE_CELL, 1);
    let ann = open_page(&mut class, "Ann");
    let [ben] = class.students(["Ben"]);
    class.say(ann, "challenge Ben hurkle race 3");
    class.script(ben, &["accept", "0 0", "0 0"]);
    class.hang_up(ben);
    let wait = page_in(&class.news(ann))["match"]["wait"].take();
    assert_eq!((&wait["kind"], &wait["seconds_left"]), (&json!("absent"), &json!(120)));

    class.wait(119);
    let ben = rejoin(&mut class, "Ben");
    class.wait(30);
    assert_eq!(class.asks(ben), Some(Ask::Guess), "he came back in time");
    class.hang_up(ben);
    class.script(ann, &["0 0", "0 0", "0 0"]);
    let page = page_in(&class.say(ann, "leave"));
    assert_eq!(page["room"]["code"], "lobby");
    assert_eq!(page["other_challenge"]["wait"]["kind"], "absent");
    class.wait(119);
    assert!(!class.news(ann).contains("Final standings"));
    class.wait(1);
    assert!(class.news(ann).contains("Ben stopped playing, so Ann wins the match!"));
}

#[test]
fn when_both_lose_their_connection_neither_loses_the_match() {
    let (mut class, desks) = duel(ONE_CELL, "hurkle race 3");
    for desk in desks {
        class.say(desk, "0 0");
        class.hang_up(desk);
        class.wait(5);
    }
    class.jump(600);
    let desks = ["Ann", "Ben"].map(|name| rejoin(&mut class, name));
    for desk in desks {
        assert_eq!(class.asks(desk), Some(Ask::Guess));
        class.hang_up(desk);
    }
    class.jump(1000);
    class.jump(1000);
    let ann = rejoin(&mut class, "Ann");
    assert_eq!(rivals(&mut class, ann), json!([]));
    assert_eq!(class.ask(ann, "matches").one("matches")["matches"][0]["winner"], Value::Null);
}

#[test]
fn missing_three_turns_loses_a_challenge() {
    let (mut class, [_, ben]) = duel("[hurkle]\nrows = 99", "hurkle turns");
    for _ in 0..2 {
        class.wait(31);
        class.say(ben, "0 0");
    }
    class.wait(31);
    assert_eq!(class.heard(ben).one("standings")["winners"], json!(["Ben"]));
}

#[test]
fn nobody_can_stop_or_stall_a_challenge_that_the_other_has_finished() {
    let (mut class, [ann, ben]) = duel(ONE_CELL, "hurkle race 1");
    class.say(ben, "0 0");
    for line in ["end", "pause"] {
        assert_eq!(class.refusal(ann, line), "not_allowed");
    }
}

#[test]
fn a_third_player_in_the_room_can_only_watch() {
    for plan in ["hurkle race", "hurkle turns", "hurkle swap"] {
        let (mut class, [ann, _]) = duel("", plan);
        let [cy] = class.students(["Cy"]);
        class.say(ann, "invite Cy");
        assert_eq!(class.ask(cy, "accept").all("match").count(), 0);
        let refusals = ["play", "resign", "watch"].map(|line| class.refusal(cy, line));
        assert_eq!(refusals, ["no_seat", "no_match", ""], "{plan}");
    }
}

#[test]
fn in_turns_both_see_the_countdown_and_the_menu_offers_no_way_to_lose_by_accident() {
    let (mut class, [ann, ben]) = duel("", "treasure turns");
    let menu = class.script(ann, &["text", "menu"]);
    assert!(menu.contains("resign") && !menu.contains("leave"), "{menu}");
    assert!(class.say(ben, "text").contains("Ann has 2:00 to come back"));
}

#[test]
fn nothing_but_resign_and_leave_gives_up_a_challenge() {
    let (mut class, [ann, ben]) = duel("", "hurkle race");
    let [cy] = class.students(["Cy"]);
    class.script(cy, &["create", "invite Ann"]);
    class.say(ann, "menu");
    let join = format!("join {}", room_of(&mut class, cy).as_str().unwrap());
    for line in
        ["challenge computer", "challenge Cy", "challenge anyone", "accept", "create", &join]
    {
        assert_eq!(class.refusal(ann, line), "in_game", "{line}");
    }
    assert_eq!(class.ask(ann, "play").asks(), "guess");
    assert_eq!(class.asks(ben), Some(Ask::Guess));
}

#[test]
fn an_offer_stays_in_view_until_it_is_cancelled() {
    for offer in ["challenge Ben", "challenge anyone", "invite Ben"] {
        let mut class = Classroom::new();
        let ann = class.arrive(&["Ann", "create"]);
        let [ben] = class.students(["Ben"]);
        class.say(ann, offer);
        let menu = class.say(ann, "look");
        assert!(menu.contains("cancel") && menu.contains("(waiting for "), "{menu}");
        assert!(!class.say(ann, "cancel").contains("(waiting for "));
        assert!(class.say(ann, "cancel").contains("nothing to cancel"));
        assert_eq!(class.refusal(ben, "accept"), "no_invitation");
        assert_eq!(class.ask(ben, "challenge anyone").asks(), "command");
    }

    let mut class = Classroom::new();
    let ann = open_page(&mut class, "Ann");
    let frame = class.script(ann, &["challenge anyone", "hurkle"]);
    assert!(frame.contains("is still open"), "{frame}");
    assert_eq!(page_in(&class.say(ann, "look"))["offer"]["seconds_left"], 120);
    assert_eq!(page_in(&class.say(ann, "cancel"))["offer"], Value::Null);
}

#[test]
fn a_request_for_a_rooms_rematch_stays_until_it_is_answered_or_withdrawn() {
    let mut class = Classroom::new();
    let ann = open_page(&mut class, "Ann");
    class.say(ann, "create");
    let join = format!("join {}", class.room_codes()[1]);
    let ben = class.arrive(&["json", "Ben", &join]);
    class.script(ann, &["start hurkle", "end"]);
    let asking = |class: &mut Classroom| {
        page_in(&class.say(ann, "look"))["match"]["asking_for_rematch"].take()
    };
    for (desk, line) in [(ben, "cancel"), (ann, "rematch")] {
        class.say(ben, "rematch");
        assert_eq!(asking(&mut class), json!(["Ben"]));
        class.say(desk, line);
        assert_eq!(asking(&mut class), json!([]));
    }
}

#[test]
fn leaving_withdraws_a_rematch() {
    let (mut class, [ann, ben]) = duel("", "");
    class.script(ann, &["resign", "rematch", "leave"]);
    class.say(ben, "rematch");
    assert_eq!(class.heard(ann).one("invitation")["from"], "Ben");
    assert_eq!([class.asks(ann), class.asks(ben)], [Some(Ask::Command); 2]);
}

#[test]
fn a_challenge_closes_no_room_and_its_players_come_back_to_theirs() {
    let mut class = Classroom::new();
    let [ann, ben, cy] = class.students(["Ann", "Ben", "Cy"]);
    class.gather(&[ann, ben]);
    let home = room_of(&mut class, ann);
    class.say(ann, "challenge Ben");
    class.script(ben, &["accept", "resign"]);
    assert_eq!([room_of(&mut class, ann), room_of(&mut class, ben)], [home.clone(), home.clone()]);

    class.say(cy, &format!("join {}", home.as_str().unwrap()));
    class.say(ann, "challenge Cy");
    class.script(cy, &["accept", "resign", "challenge computer", "leave"]);
    class.say(ann, "leave");
    assert_eq!([room_of(&mut class, ann), room_of(&mut class, cy)], [home.clone(), home]);
    assert_eq!(class.ask(ann, "leave").one("room")["code"], "lobby");
}

#[test]
fn a_host_who_is_alone_keeps_their_room_through_a_challenge_and_a_restart() {
    for ending in ["leave", "join lobby", "quit"] {
        let mut class = Classroom::new();
        let [ann, ben] = class.students(["Ann", "Ben"]);
        let homes = [ann, ben].map(|desk| class.ask(desk, "create").one("room")["code"].take());
        class.script(ben, &["start hurkle", "pause"]);
        class.say(ann, "challenge Ben");
        class.script(ben, &["accept", "resign"]);
        let running = class.hall.rooms().iter().filter_map(|(_, room)| room.running_match());
        assert_eq!(running.count(), 0, "a match was left in a room with nobody to resume it");
        assert_eq!(room_of(&mut class, ben), homes[0]);
        class.crash(5);
        let [_, ben] = ["Ann", "Ben"].map(|name| rejoin(&mut class, name));
        assert_eq!(class.room_codes().len(), 3);

        let reply = class.ask(ben, ending);
        if ending == "leave" {
            let room = reply.one("room");
            assert_eq!((&room["code"], &room["host"]), (&homes[1], &json!("Ben")));
            class.say(ben, "leave");
        }
        class.jump(16 * 60);
        assert_eq!(class.room_codes().len(), 2, "Ben's room outlived him after {ending}");
    }
}

#[test]
fn a_disconnection_is_told_once_and_the_lobby_is_not_told_of_each_return() {
    let (mut class, [ann, ben]) = duel(ONE_CELL, "hurkle race 2");
    let [cy] = class.students(["Cy"]);
    class.news(ann);
    class.hang_up(ben);
    assert_eq!(class.heard(ann).kinds(), "absent");
    class.say(ann, "leave");
    assert_eq!(class.news(cy), "");
}

#[test]
fn two_who_ask_each_other_for_different_games_each_have_an_invitation() {
    let mut class = Classroom::new();
    let [ann, ben] = class.students(["Ann", "Ben"]);
    class.say(ann, "challenge Ben");
    assert_eq!(class.ask(ben, "challenge Ann treasure").one("invitation")["game"], "hurkle");
    assert_eq!(class.heard(ann).one("invitation")["game"], "treasure");
    assert_eq!(class.ask(ann, "accept").one("match")["game"], "treasure");
    class.say(ben, "resign");
    assert_eq!(class.refusal(ben, "accept"), "no_invitation");
}

#[test]
fn after_a_restart_a_challenge_goes_on_by_itself_and_a_finished_one_is_shown_again() {
    let (mut class, [ann, _]) = duel(ONE_CELL, "hurkle race 2");
    class.say(ann, "0 0");
    class.crash(5);
    let ben = rejoin(&mut class, "Ben");
    assert_eq!(class.asks(ben), Some(Ask::Wait));
    let ann = rejoin(&mut class, "Ann");
    assert_eq!([class.asks(ann), class.asks(ben)], [Some(Ask::Guess); 2]);

    class.crash(5);
    let ben = rejoin(&mut class, "Ben");
    class.wait(240);
    assert_eq!(class.heard(ben).one("standings")["winners"], json!(["Ben"]));

    class.crash(5);
    let ben = class.arrive(&["Ben"]);
    let welcome = class.say(ben, &class.code_of("Ben"));
    for part in ["Ann stopped playing", "You lead 1 to 0 against Ann.", "rematch"] {
        assert!(welcome.contains(part), "{welcome}");
    }
}

#[test]
fn each_challenge_ends_with_the_record_which_rivals_matches_and_history_agree_with() {
    let (mut class, [ann, ben]) = duel(ONE_CELL, "hurkle race 1");
    class.say(ann, "0 0");
    assert_eq!(class.ask(ben, "0 0").one("standings")["rivalry"], record("Ann", [0, 0, 1]));
    // The store falls behind, and the rematches must count all the same.
    class.disk_works = false;
    for (loser, winner, wins) in
        [(ben, ann, [1, 0, 1]), (ann, ben, [1, 1, 1]), (ben, ann, [2, 1, 1])]
    {
        class.say(loser, "rematch");
        class.say(winner, "rematch");
        class.say(loser, "resign");
        class.wait(3);
        assert_eq!(class.ask(ann, "standings").one("standings")["rivalry"], record("Ben", wins));
    }
    class.disk_works = true;
    class.script(ann, &["challenge computer hard", "resign", "challenge computer", "resign"]);
    class.stop_for(24 * 60 * 60);

    let [ann, ben] = ["Ann", "Ben"].map(|name| rejoin(&mut class, name));
    let expected =
        [("Computer (easy)", [0, 1, 0]), ("Computer (hard)", [0, 1, 0]), ("Ben", [2, 1, 1])];
    assert_eq!(rivals(&mut class, ann), json!(expected.map(|(name, it)| record(name, it))));
    let matches = class.ask(ben, "matches").one("matches")["matches"].take();
    let winners: Vec<&Value> = matches.as_array().unwrap().iter().map(|it| &it["winner"]).collect();
    assert_eq!(json!(winners), json!(["Ann", "Ben", "Ann", null]));
    assert_eq!(matches[0]["opponent"], "Ann");
    assert_eq!(class.ask(ben, "history").one("history")["games"][0]["opponent"], "Ann");

    class.script(ben, &["text", "challenge Ann hurkle turns 1"]);
    class.say(ann, "accept");
    let ending = class.say(ben, "0 0");
    assert!(ending.contains("You and Ann are level at 2 to 2, with 1 draw."), "{ending}");
    insta::assert_snapshot!(ending + &class.script(ben, &["rivals", "matches", "history"]));
}

#[test]
fn the_computer_cannot_be_beaten_by_cutting_its_boards_short() {
    for (plan, lines, seconds) in [
        ("hurkle race 3", &["0 0", "0 0", "0 0", "leave"][..], 0),
        ("hurkle race 3", &["0 0", "0 0", "0 0", "end"], 0),
        ("hurkle race 3", &["0 0", "0 0", "0 0", "challenge computer hard"], 0),
        ("hurkle race 3 2s", &["0 0", "0 0"], 2),
        ("hurkle turns", &["0 0", "end", "menu"], 200),
    ] {
        let mut class = Classroom::with(ONE_CELL, 1);
        let [ann] = class.students(["Ann"]);
        class.say(ann, &format!("challenge computer hard {plan}"));
        class.script(ann, lines);
        class.wait(seconds);
        let rows = rivals(&mut class, ann);
        assert_eq!((&rows[0]["name"], &rows[0]["wins"]), (&json!("Computer (hard)"), &json!(0)));
    }
}

#[test]
fn a_record_follows_a_rename_and_a_merge_and_goes_with_a_forgotten_rival() {
    let (mut class, [ann, ben]) = duel("", "");
    let teacher = class.teacher();
    let [twin] = class.students(["Twin"]);
    class.script(ben, &["resign", "quit"]);
    class.say(twin, "challenge Ann");
    class.script(ann, &["accept", "resign", "leave"]);
    class.say(twin, "quit");
    class.script(teacher, &["merge Twin into Ben", "rename Ben to Benjamin"]);
    assert_eq!(rivals(&mut class, ann), json!([record("Benjamin", [1, 1, 0])]));
    class.say(teacher, "forget Benjamin confirm");
    assert_eq!(rivals(&mut class, ann), json!([]));
    assert!(!class.script(ann, &["matches", "history"]).contains("Ben"));
}

#[test]
fn a_watcher_in_the_lobby_follows_a_challenge_through_a_reload_and_a_rematch() {
    let (mut class, [ann, ben]) = duel("[hurkle]\nrows = 99", "hurkle turns 1");
    let code = class.room_codes()[1].to_string();
    let cy = open_page(&mut class, "Cy");
    let dee = class.arrive(&["Dee"]);
    assert!(class.say(dee, "look").contains("Follow a challenge"));
    assert!(class.say(dee, "watch").contains("Ann's turn, 0:30"));
    class.say(cy, "watch Ben");
    class.say(ann, "0 0");
    assert!(class.news(dee).contains("Ben's turn, 0:30"));

    class.hang_up(cy);
    let cy = open_page(&mut class, "Cy");
    let frame = class.say(cy, &class.code_of("Cy"));
    let page = page_in(&frame);
    assert_eq!(page["watching"]["board"]["rival_guesses"][0]["seat"], 0);
    assert_eq!(page["other_challenge"]["wait"]["waiting_for"], json!(["Ben"]));
    assert!(!frame.contains("direction") && !frame.contains(&code), "{frame}");

    class.script(ben, &["resign", "rematch"]);
    let ending = class.news(dee);
    for part in ["From row 0, column 0, go", "The Hurkle was hiding at", "Ben resigned"] {
        assert!(ending.contains(part), "{ending}");
    }
    class.wait(5);
    class.say(ann, "rematch");
    assert!(class.news(dee).contains("Ann is playing again."));
    class.say(ben, "1 1");
    assert!(class.news(dee).contains("Ben tried 1 1"));
    class.say(ann, "leave");
    class.wait(1);
    assert!(class.news(dee).ends_with("lobby> "));
}

#[test]
fn a_watcher_moves_to_whoever_is_still_racing_until_the_teacher_needs_them() {
    let (mut class, [ann, _]) = duel(ONE_CELL, "hurkle race 1");
    let cy = class.arrive(&["Cy", "watch Ann"]);
    class.say(ann, "0 0");
    class.wait(1);
    assert!(class.news(cy).ends_with("watching Ben> "));

    let teacher = class.teacher();
    class.say(cy, "json");
    for (stop, code, allow) in
        [("chat off", "chat_off", "chat on"), ("start hurkle", "match_running", "end")]
    {
        class.say(teacher, stop);
        class.wait(1);
        assert!(class.heard(cy).kinds().contains("watching"));
        assert_eq!(class.refusal(cy, "watch Ben"), code);
        class.say(teacher, allow);
        assert_eq!(class.refusal(cy, "watch Ben"), "");
    }
}

#[test]
fn a_challenge_of_format_3_goes_on_with_the_hints_that_it_had_and_the_record_before_it() {
    let mut class = Classroom::new();
    class.start_on(include_str!("../../tests/formats/version-3.sql"));
    let [ada, ben] = ["Ada Quill", "Ben Roe"].map(|name| rejoin(&mut class, name));
    assert_eq!(rivals(&mut class, ada), json!([record("Ben Roe", [1, 1, 1])]));
    let matches = class.ask(ben, "matches").one("matches")["matches"].take();
    assert_eq!(matches[0]["result"], "You beat Computer");

    assert_eq!(class.ask(ada, "look").one("board")["guesses"][1]["own"], false);
    class.script(ada, &["2 6"]);
    class.say(ben, "0 0");
    class.heard(ada).one("rival_guess");
    let standings = class.ask(ben, "resign").one("standings");
    assert_eq!(standings["rivalry"], record("Ada Quill", [1, 2, 1]));
    assert_eq!([&standings["rows"][0]["moves"], &standings["rows"][1]["moves"]], [2, 2]);
}

#[test]
fn the_goodbye_in_a_challenge_gives_the_time_that_the_rival_will_wait() {
    let (mut class, [ada, _]) = duel("", "hurkle race");
    let goodbye = class.script(ada, &["text", "quit"]).replace('\n', " ");
    assert!(goodbye.contains("wins if you keep them waiting for 2 minutes"), "{goodbye}");
}

#[test]
fn a_hider_is_told_when_random_replaces_what_they_had_placed() {
    let (mut class, [ada, bob]) = duel("", "treasure swap");
    assert!(class.script(ada, &["11000", "random"]).contains("replaces all that you had placed"));
    assert!(!class.say(bob, "random").contains("replaces"));
}
