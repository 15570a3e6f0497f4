//! The live screen, as a terminal emulator shows it.

use proptest::prelude::*;
use rand::SeedableRng;
use unicode_width::UnicodeWidthStr;

use super::classroom::{Classroom, Desk, KEY};
use super::emulator::{Emulator, size};
use crate::input::Input;
use crate::rng::Rng;
use crate::secret::Secret;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Ada is live, and has challenged Bob, who is plain. It is her turn.
fn duel(class: &mut Classroom, plan: &str) -> (Emulator, Desk) {
    let bob = class.arrive(&["Bob"]);
    let mut ada = Emulator::open(class, &format!("Ada\rchallenge Bob {plan}\r"));
    class.say(bob, "accept");
    ada.run(class);
    (ada, bob)
}

#[test]
fn news_scrolls_above_the_board_and_leaves_a_half_typed_line_alone() {
    let mut class = Classroom::new();
    let (mut ada, bob) = duel(&mut class, "hurkle turns");
    ada.press(&mut class, "0 0\rsay good 李明 luck");
    ada.press(&mut class, &LEFT.repeat(5));
    let top = ada.rows().iter().position(|row| row.contains("NORTH"));
    class.script(bob, &["say hello", "0 1"]);
    ada.run(&mut class);

    assert!(ada.cursor_row().ends_with("(row column): say good 李明 luck"), "{}", ada.screen());
    assert_eq!(ada.rows().iter().position(|row| row.contains("NORTH")), top);
    let everything = ada.everything();
    assert_eq!(everything.matches("NORTH").count(), 1, "{everything}");
    assert!(everything.find("hello").unwrap() < everything.find("NORTH").unwrap());
    ada.press(&mut class, "!\r");
    assert_eq!(ada.last_line(), Some("say good 李明! luck"));
}

#[test]
fn a_clock_ticks_in_place() {
    let mut class = Classroom::new();
    let (mut ada, _) = duel(&mut class, "treasure turns");
    let before = ada.everything();
    class.wait(3);
    ada.run(&mut class);
    assert_eq!(ada.everything(), before.replace("0:30", "0:27"));
    assert_ne!(ada.everything(), before);
}

#[test]
fn arrows_choose_a_cell_and_typing_takes_over() {
    let mut class = Classroom::with("[hurkle]\nguesses = 9", 1);
    let mut ada = Emulator::open(&mut class, "Ada\rhurkle\r");
    ada.press(&mut class, &[RIGHT, LEFT, UP, DOWN, RIGHT, RIGHT].concat());
    assert!(ada.cursor_row().ends_with("): 1 2"), "{}", ada.screen());
    let numbers = ada.rows().iter().position(|row| row.contains("0  1  2")).unwrap();
    let column = ada.rows()[numbers].find('2').unwrap() as u16;
    let row = numbers as u16 + 2;
    assert_eq!(ada.highlighted(), [(row, column - 1), (row, column), (row, column + 1)]);
    assert!(ada.terminal.screen().cell(row, column + 3).unwrap().dim());

    ada.press(&mut class, &format!("\r{DOWN}"));
    assert!(ada.screen().contains("Not at 1 2") && ada.cursor_row().ends_with("): 2 2"));
    ada.press(&mut class, "8 8\r");
    assert_eq!((ada.last_line(), ada.highlighted()), (Some("8 8"), vec![]));
    ada.press(&mut class, &format!("{RIGHT}{DOWN}\r"));
    assert_eq!(ada.last_line(), Some("8 8"));

    ada.press(&mut class, &format!("menu\rtreasure quick\r{RIGHT}{DOWN}{RIGHT}\r"));
    assert_eq!(ada.last_line(), Some("7"));
}

#[test]
fn the_cursor_starts_afresh_on_each_board_and_esc_clears_it() {
    let mut class = Classroom::new();
    let (mut ada, bob) = duel(&mut class, "hurkle swap");
    class.say(bob, "random");
    ada.press(&mut class, &format!("5 5\r{DOWN}"));
    assert!(ada.cursor_row().ends_with("): 0 0"), "{}", ada.screen());
    ada.press(&mut class, &format!("{DOWN}\x1b"));
    assert!(ada.cursor_row().ends_with("):") && ada.highlighted().is_empty());
    ada.press(&mut class, "\r");
    assert_eq!(ada.last_line(), Some(""));
    ada.press(&mut class, &format!("8 8\rresign\rhurkle\r{LEFT}"));
    assert!(ada.cursor_row().ends_with("): 0 0"), "{}", ada.screen());
}

#[test]
fn the_tip_is_shown_when_a_move_is_asked_for_until_it_is_not_needed() {
    for keys in [&format!("{DOWN}\x03"), "0 1\r0 2\r"] {
        let mut class = Classroom::with("[hurkle]\nguesses = 9", 1);
        let (mut ada, bob) = duel(&mut class, "hurkle turns");
        ada.press(&mut class, "0 0\r");
        assert!(!ada.screen().contains("arrow keys"), "{}", ada.screen());
        class.say(bob, "resign");
        ada.press(&mut class, "hurkle\r");
        assert!(ada.screen().contains("arrow keys"), "{}", ada.screen());
        ada.press(&mut class, keys);
        assert!(!ada.screen().contains("arrow keys"), "{}", ada.screen());
    }
}

#[test]
fn a_finished_board_stays_with_its_result_and_the_next_waits_for_a_key() {
    let mut class = Classroom::with("[hurkle]\nguesses = 1", 1);
    let (mut ada, bob) = duel(&mut class, "hurkle race 3");
    ada.press(&mut class, "0 0\r");
    class.say(bob, "say hi");
    class.wait(2);
    ada.run(&mut class);
    let parts = ["NORTH", " H", "was hiding at", "says: hi", "next board"];
    assert!(ada.shows(&parts), "{}", ada.screen());
    ada.press(&mut class, " 4");
    assert!(!ada.screen().contains("any key") && ada.cursor_row().ends_with(": 4"));
    assert_eq!(ada.everything().matches("NORTH").count(), 2);
}

#[test]
fn a_watcher_is_left_with_a_result_for_a_moment() {
    let mut class = Classroom::with("[hurkle]\nguesses = 1", 1);
    let bob = class.arrive(&["Bob", "challenge computer hurkle race"]);
    let mut cy = Emulator::open(&mut class, "Cy\rwatch Bob\r");
    class.say(bob, "0 0");
    for (seconds, maps) in [(3, 1), (2, 2)] {
        cy.run(&mut class);
        class.wait(seconds);
        cy.run(&mut class);
        assert_eq!(cy.everything().matches("NORTH").count(), maps, "{}", cy.screen());
    }
}

#[test]
fn the_last_move_and_its_board_are_still_on_the_screen_when_a_match_ends() {
    let mut class = Classroom::new();
    let (mut ada, bob) = duel(&mut class, "hurkle swap");
    ada.press(&mut class, "1 1\r");
    class.script(bob, &["2 2", "0 0", "1 1"]);
    ada.press(&mut class, "2 2\r");
    assert!(ada.shows(&["0  1  2", "^o^", "FOUND IT", "YOU WIN", "rematch"]), "{}", ada.screen());

    let mut class = Classroom::with("[treasure]\ndealt_moves = 1\ndealt_treasures = 35", 1);
    let (mut ada, bob) = duel(&mut class, "treasure race 1");
    class.say(bob, "1");
    ada.press(&mut class, "1\r");
    assert!(ada.screen().contains(": 1\n=====") && ada.shows(&["WIN!"]), "{}", ada.screen());
    assert_eq!(ada.everything().matches("11-15").count(), 1);
}

#[test]
fn a_grid_has_its_numbers_a_cursor_the_hint_and_the_clock_in_any_window() {
    for (size, columns, rows) in [(19, 80, 24), (19, 80, 12), (9, 40, 12)] {
        let mut class = Classroom::new();
        let (mut ada, _) = duel(&mut class, &format!("hurkle race 2 5m {size}x{size}"));
        ada.resize(&mut class, columns, rows);
        ada.press(&mut class, &format!("1 1\r{}", DOWN.repeat(size)));
        let screen = ada.screen();
        assert!(ada.shows(&["Not at 1 1", "0  1  2", "5:00"]), "{screen}");
        assert!(ada.cursor_row().ends_with(&format!(": {} 1", size - 1)), "{screen}");
        let (row, _) = *ada.highlighted().last().unwrap();
        assert!(ada.rows()[row as usize].contains(&format!("|{:2}", size - 1)), "{screen}");

        let maps = ada.everything().matches("0  1  2").count();
        ada.resize(&mut class, 120, 40);
        assert_eq!(ada.everything().matches("0  1  2").count(), maps);
        assert!(ada.shows(&["NORTH", "Bob"]), "{}", ada.screen());
    }
}

#[test]
fn a_grid_that_cannot_be_drawn_keeps_its_hints_apart_from_the_news() {
    let mut class = Classroom::new();
    let mut ada = Emulator::open(&mut class, "Ada\rhurkle 100x100\r0 0\r");
    assert!(ada.shows(&["\n\nRows 0 (north) to 99", "From row 0, column 0"]), "{}", ada.screen());
    ada.press(&mut class, "menu\r");
    assert!(!ada.everything().contains("Rows"), "{}", ada.screen());
}

#[test]
fn a_hider_sees_the_path_so_far_and_need_not_type_the_empty_rest() {
    let mut class = Classroom::new();
    let (mut ada, _) = duel(&mut class, "treasure swap");
    ada.press(&mut class, &"10000\r".repeat(7));
    let start = ["Start again", "vvvvv\n  ----- -----", "Hide 12 bombs in 35 places"];
    assert!(ada.shows(&start), "{}", ada.screen());
    ada.press(&mut class, "11111\r10111\rdone\r");
    let path = "              vvvvv\n  !!!!! !.!!! ----- -----";
    assert!(ada.shows(&[path, "Hide 3 bombs in 25 places"]), "{}", ada.screen());
    ada.press(&mut class, "00111\rdone\r10000\r01000\r");
    assert!(ada.shows(&["  &!!!! !$!!! --!!! -----", "Hide 12 treasures"]), "{}", ada.screen());
    ada.press(&mut class, "11111\r11111\r11000\rDone\r");
    assert!(ada.shows(&["Treasure   : 10000010001111111111110000000000000"]), "{}", ada.screen());
    assert!(!ada.everything().contains("vvvvv"));
}

#[test]
fn every_game_and_mode_fits_80_by_24_and_stays_usable_in_less() {
    for plan in ["hurkle", "treasure"]
        .map(|game| ["race", "turns", "swap"].map(|mode| format!("{game} {mode}")))
        .concat()
    {
        let mut class = Classroom::new();
        let (mut ada, bob) = duel(&mut class, &plan);
        if plan.ends_with("swap") {
            ada.press(&mut class, "random\r");
            class.say(bob, "random");
        }
        let (first, edge) =
            if plan.starts_with("hurkle") { ("0 0", "0  1  2") } else { ("1", "12345") };
        ada.press(&mut class, &format!("{first}\r"));
        assert!(ada.shows(&[edge, "Bob"]), "{}", ada.screen());
        for (columns, rows) in [(50, 20), (40, 12), (20, 5), (120, 40)] {
            ada.resize(&mut class, columns, rows);
            ada.press(&mut class, "look\rsay hi");
            assert!(ada.cursor_row().ends_with("say hi"), "{plan}:\n{}", ada.screen());
            assert!(columns < 40 || ada.shows(&[edge]), "{}", ada.screen());
            ada.press(&mut class, "\x03");
        }
    }
}

#[test]
fn a_narrower_window_keeps_one_board_and_all_the_news() {
    let mut class = Classroom::with("[hurkle]\nguesses = 9", 1);
    let mut ada = Emulator::open(&mut class, "Ada\rhurkle\r0 0\r0 1\r");
    ada.resize(&mut class, 50, 24);
    let everything = ada.everything();
    for once in ["NORTH", "SOUTH", "Not at 0 0", "Not at 0 1"] {
        assert_eq!(everything.matches(once).count(), 1, "{everything}");
    }
}

#[test]
fn a_narrow_window_keeps_words_and_the_rows_of_a_table_whole() {
    let mut class = Classroom::new();
    let (mut ada, _) = duel(&mut class, "hurkle turns");
    ada.resize(&mut class, 40, 24);
    ada.press(&mut class, "standings\r");
    assert!(ada.rows().iter().any(|row| row.contains("Ada") && row.ends_with(" <")));
    ada.press(&mut class, "resign\rleave\rlook\r");
    let everything = ada.everything();
    assert!(everything.contains("The full Treasure\nHunt"), "{everything}");
    ada.press(&mut class, &format!("treasure\rV\r1\r50\r5\r{}1\r", "00000\r".repeat(20)));
    assert!(ada.shows(&["\n  V\n  .---"]), "{}", ada.screen());
}

#[test]
fn a_key_or_a_code_is_never_shown_or_recalled_even_when_it_is_pasted() {
    let mut class = Classroom::with("[hurkle]\nrows = 1\ncolumns = 1", 1);
    class.arrive(&["Ada", "hurkle", "0 0"]);
    let code = class.code_of("Ada");
    for keys in
        [format!("Ada\r{code}\r"), format!("teacher\r{KEY}\r"), format!("/Teacher\t{KEY}\r")]
    {
        let mut desk = Emulator::open(&mut class, "");
        desk.paste(&mut class, &format!("{keys}who\r"));
        desk.press(&mut class, &UP.repeat(5));
        assert_eq!(desk.cursor_row(), "lobby> who");
        assert!(!desk.received.contains(&code[..4]) && !desk.received.contains(KEY));
    }
}

#[test]
fn a_generated_key_is_hidden_and_not_recalled_whatever_comes_before_it() {
    let mut class = Classroom::new();
    let key = Secret::teacher_key(&mut Rng::seed_from_u64(1));
    let key = key.reveal();
    for keys in [format!("{key}\r"), format!("say {key}\r"), format!("teacher {key}\x01\x1b[3~\r")]
    {
        let mut desk = Emulator::open(&mut class, "\rwho\r");
        desk.paste(&mut class, &keys);
        assert!(desk.shows(&["seems to hold the teacher's key"]), "{}", desk.screen());
        desk.press(&mut class, UP);
        assert_eq!(desk.cursor_row(), "lobby> who");
        assert!(!desk.received.contains(&key[..5]));
    }
    let typing = Emulator::open(&mut class, &format!("\r{}", &key[..11]));
    assert_eq!(typing.cursor_row(), "lobby> ***********");
}

#[test]
fn a_move_that_the_arrows_filled_in_survives_tab_and_does_not_stop_ctrl_d() {
    let mut class = Classroom::new();
    let mut ada = Emulator::open(&mut class, &format!("Ada\rhurkle\r{DOWN}\t4 4"));
    assert!(ada.cursor_row().ends_with("column): 4 4"), "{}", ada.screen());
    ada.press(&mut class, &format!("\x03{DOWN}\x04"));
    assert!(!class.is_open(ada.desk));
}

#[test]
fn ctrl_l_mends_a_screen_that_something_else_has_written_on() {
    let mut class = Classroom::new();
    let mut ada = Emulator::open(&mut class, "Ada\rhurkle\r");
    let before = ada.screen();
    ada.terminal.process(b"\r\ntelnet> \r\n");
    ada.press(&mut class, "\x0c");
    assert_eq!(ada.screen(), before);
}

#[test]
fn the_history_keeps_a_draft_and_tab_completes_commands_and_names() {
    let mut class = Classroom::new();
    class.students(["Mary Ann", "Mary Beth"]);
    let mut ada = Emulator::open(&mut class, "Ada\rwho\rlook\rsco");
    for (keys, line) in [
        (UP, "look"),
        (UP, "who"),
        (UP, "who"),
        (DOWN, "look"),
        (DOWN, "sco"),
        ("\t", "scores"),
        ("tr\t", "scores treasure"),
        ("\x15chal\tma\t", "challenge Mary"),
        ("b\thu\tra\t", "challenge Mary Beth hurkle race"),
        ("\x17\x17\x01\x1b[3~\x05\x7f", "hallenge Mary Beth"),
        ("\x03kic\t", "kic"),
        ("\x03say two\twith :) well-done,\x17\x17!", "say two with !"),
        ("\x02\x02\x17-", "say two - !"),
        ("\x03say one two\x1bb\x1bbX\x1bfY", "say Xone Ytwo"),
        ("\x03\x1bb", "b"),
        ("\x03say to mary a!\x02\t", "say to Mary Ann !"),
    ] {
        ada.press(&mut class, keys);
        assert_eq!(ada.cursor_row(), format!("lobby> {line}"), "{keys:?}");
    }
    for (keys, choices) in [
        ("", "Mary Ann, Mary Beth, anyone, computer easy, computer hard"),
        ("Mary Ann ", "hurkle, treasure"),
        ("computer hurkle ", "race, swap, turns"),
    ] {
        ada.press(&mut class, &format!("\x03challenge {keys}\t"));
        assert!(ada.shows(&[&format!("\n{choices}\nlobby>")]), "{}", ada.screen());
    }
    ada.press(&mut class, "\x03invite Mary \t");
    ada.press(&mut class, "\t");
    assert!(ada.shows(&["\nMary Ann, Mary Beth\nlobby> invite Mary"]), "{}", ada.screen());
    ada.press(&mut class, "\x03say hi\r");
    assert!(!ada.everything().contains("\nMary Ann, Mary Beth"));
    ada.press(&mut class, &format!("say {}", "ha".repeat(60)));
    assert!(ada.cursor_row().starts_with('<'));
    ada.press(&mut class, "\x01");
    assert!(ada.cursor_row().ends_with('>'));
}

#[test]
fn keys_are_shown_while_a_reply_waits_for_the_disk() {
    let mut class = Classroom::new();
    let mut ada = Emulator::open(&mut class, "Ada\rhurkle\r");
    class.writer_is_busy = true;
    ada.press(&mut class, "0 0\r0 1");
    assert!(ada.cursor_row().ends_with(": 0 1") && !ada.screen().contains("Not at"));
    ada.press(&mut class, "\rsay");
    class.writer_is_busy = false;
    class.settle();
    ada.run(&mut class);
    assert!(ada.screen().contains("Not at 0 1") && ada.cursor_row().ends_with(": say"));
}

#[test]
fn another_display_turns_the_panel_off_and_is_remembered() {
    let mut class = Classroom::with("[server]\ndisplay = 'color'\n[hurkle]\nguesses = 2", 1);
    let mut ada = Emulator::open(&mut class, "Ada\rhurkle\rdisplay words\r");
    ada.received.clear();
    ada.press(&mut class, "0 9\x7f0\r0 1\rcreate\rsay ha");
    class.wait(2);
    ada.press(&mut class, "\x0c");
    assert!(
        !ada.received.contains('\x1b') && ada.received.contains("was hiding"),
        "{:?}",
        ada.received
    );

    class.stop_for(7200);
    let sign_in = format!("Ada\r{}\r", class.code_of("Ada"));
    let mut ada = Emulator::open(&mut class, &format!("{sign_in}hurkle\r"));
    assert!(!ada.screen().contains("NORTH"));
    ada.press(&mut class, "display live\r");
    ada.press(&mut class, "color\r");
    assert!(ada.screen().contains("NORTH") && ada.screen().contains("arrow keys"));
    let plain = class.arrive(&["Ada", &class.code_of("Ada")]);
    assert!(class.say(plain, "look").contains('\x1b'), "the server's display is for netcat");
    assert!(class.say(plain, "display live").contains("cannot be live"));
}

#[test]
fn words_do_not_repeat_the_status_for_a_tab_or_a_resize() {
    let mut class = Classroom::new();
    let (mut ada, _) = duel(&mut class, "hurkle turns");
    ada.press(&mut class, "display words\r");
    assert!(ada.shows(&["30 seconds"]), "{}", ada.screen());
    ada.received.clear();
    ada.press(&mut class, "res\t");
    ada.resize(&mut class, 90, 30);
    assert!(ada.received.contains("resign") && !ada.received.contains("30 seconds"));
}

#[test]
fn the_terminal_is_left_as_it_was_found() {
    let mut class = Classroom::new();
    let (mut ada, _) = duel(&mut class, "hurkle turns");
    ada.press(&mut class, &format!("{RIGHT}\x03"));
    // A connection can be cut at any moment, so this holds before the goodbye too.
    let untouched = vt100::Parser::new(size(24), size(80), 0);
    assert_eq!(
        ada.terminal.screen().attributes_formatted(),
        untouched.screen().attributes_formatted()
    );
    assert!(!ada.received.contains("\x1b[?"));
    ada.press(&mut class, "\x04");
    assert!(!class.is_open(ada.desk) && ada.screen().contains("Goodbye!"));
    assert!(ada.cursor_row().is_empty() && !ada.everything().contains("NORTH"), "{}", ada.screen());
}

#[test]
fn a_line_that_is_too_long_or_unreadable_is_refused_and_not_sent_in_part() {
    let mut class = Classroom::new();
    let mut ada = Emulator::open(&mut class, "Ada\r");
    ada.paste(&mut class, &format!("say {}\r", "ha".repeat(400)));
    b"say Jos\xe9\r".iter().for_each(|&byte| ada.live.push_byte(byte));
    ada.run(&mut class);
    assert!(ada.sent.ends_with(&[Input::TooLong, Input::NotUtf8]), "{:?}", ada.sent);
}

#[test]
fn keys_that_make_no_line_count_against_the_limit_on_lines() {
    let mut class = Classroom::with("[limits]\nlines_per_second = 1", 1);
    let mut ada = Emulator::open(&mut class, "Ada\r");
    for _ in 0..600 {
        ada.paste(&mut class, &"a\x7f".repeat(64));
    }
    assert!(!class.delay.is_zero());
}

#[derive(Clone, Debug)]
enum Happening {
    Keys(&'static str),
    Enter,
    Rival(&'static str),
    Resize((usize, usize)),
    Second,
    DiskIsBusy(bool),
}

fn happening() -> impl Strategy<Value = Happening> {
    const KEYS: &[&str] = &[
        "a",
        "4",
        " ",
        "4 4",
        "say ",
        "李",
        "e\u{301}",
        "🙂",
        "a longer run of words ",
        "wh\t",
        "\x7f",
        "\x17",
        "\x15",
        "\x0b",
        "\x01",
        "\x05",
        "\x1b[3~",
        "\x03",
        "\x0c",
        "\x10",
        "\x19",
        "\x1b",
        UP,
        DOWN,
        LEFT,
        RIGHT,
    ];
    const RIVALS_LINES: &[&str] = &["0 0", "8 1", "say 你好, rival", "rematch"];
    prop_oneof![
        12 => prop::sample::select(KEYS).prop_map(Happening::Keys),
        3 => Just(Happening::Enter),
        3 => prop::sample::select(RIVALS_LINES).prop_map(Happening::Rival),
        1 => (12..130usize, 3..40usize).prop_map(Happening::Resize),
        1 => Just(Happening::Second),
        1 => any::<bool>().prop_map(Happening::DiskIsBusy),
    ]
}

/// Presses Enter, and checks what is sent against what the cursor's row showed.
fn check_enter(ada: &mut Emulator, class: &mut Classroom) {
    class.writer_is_busy = false;
    class.settle();
    ada.run(class);
    let shown = ada.cursor_row();
    let prompt = ada.prompt.clone();
    let columns = ada.terminal.screen().size().1.get() as usize;
    ada.sent.clear();
    ada.press(class, "\r");
    let whole = format!("{prompt}{}", ada.last_line().unwrap_or_default());
    if whole.width() < columns {
        assert_eq!(shown, whole.trim_end());
    } else {
        let part = shown.trim_matches(['<', '>', ' ']);
        assert!(whole.contains(part), "{shown:?} is no part of {whole:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_line_on_the_screen_is_the_line_that_is_sent(
        happenings in prop::collection::vec(happening(), 0..120),
        display in prop::sample::select(&["live", "live", "plain"][..]),
    ) {
        let mut class = Classroom::new();
        let (mut ada, bob) = duel(&mut class, "hurkle turns");
        ada.press(&mut class, &format!("display {display}\r"));
        for happening in happenings {
            match happening {
                Happening::Keys(keys) => ada.paste(&mut class, keys),
                Happening::Enter => check_enter(&mut ada, &mut class),
                Happening::Rival(line) if !class.is_held(bob) => drop(class.say(bob, line)),
                Happening::Rival(_) => {}
                Happening::Resize((columns, rows)) => ada.resize(&mut class, columns, rows),
                Happening::Second => class.wait(1),
                Happening::DiskIsBusy(is_busy) => class.writer_is_busy = is_busy,
            }
            class.settle();
            ada.run(&mut class);
        }
        check_enter(&mut ada, &mut class);
    }
}

#[test]
fn a_rivals_row_fills_with_each_move_and_has_their_lives_and_their_mark() {
    let settings =
        "[treasure]\ndealt_path = 10\ndealt_bombs = 0\ndealt_treasures = 4\ndealt_moves = 5";
    let mut class = Classroom::with(settings, 1);
    let mut ada = Emulator::open(&mut class, "Ada\r");
    let [alex] = class.students(["Alex"]);
    class.say(alex, "challenge Ada treasure turns 1");
    ada.press(&mut class, "accept\r");
    assert!(ada.shows(&["Alex (A) [----------] 0 moves, 3 lives"]), "{}", ada.screen());
    class.say(alex, "1");
    ada.run(&mut class);
    assert!(ada.shows(&["Alex (A) [==--------] 1 move, 3 lives"]), "{}", ada.screen());
}

#[test]
fn a_rivals_mark_is_explained_only_while_it_is_on_the_map() {
    let mut class = Classroom::new();
    let (mut ada, bob) = duel(&mut class, "hurkle turns");
    for (cell, is_explained) in [("0 0", false), ("0 1", true)] {
        ada.press(&mut class, "0 0\r");
        class.say(bob, cell);
        ada.run(&mut class);
        assert_eq!(ada.shows(&["x is a rival's guess"]), is_explained, "{}", ada.screen());
    }
}
