use proptest::prelude::*;

use super::*;
use crate::protocol::{BoardResult, Ending, ErrorCode, Format, Screen};
use crate::rng::Rng;
use crate::stories::page_types::PageTypes;
use crate::text::{Style, WIDTH};

const NINE: Settings = Settings { rows: 9, columns: 9, guesses: 5 };

fn cells() -> impl Iterator<Item = Cell> {
    (0..81).map(|index| Cell { row: index / 9, column: index % 9 })
}

fn played(row: usize, column: usize, lines: &[&str]) -> Search {
    let mut search = Search::new(NINE, Cell { row, column });
    for line in lines {
        assert_eq!(search.play(0, line).unwrap(), Turn::Used);
    }
    search
}

fn shown(style: Style, show: impl FnOnce(&mut Messages)) -> String {
    let mut screen = Screen::new(Format { style, ..Format::default() });
    screen.show_from(show);
    screen.output
}

#[test]
fn a_hiding_place_that_comes_late_is_no_guess() {
    let mut search = played(1, 1, &[]);
    assert_eq!(search.play(0, "hide 4 4").unwrap_err().code, ErrorCode::NotAllowed);
    assert_eq!(search.score(0).moves, 0);
}

#[test]
fn all_6480_misses_get_the_true_hint() {
    let mut checked = 0;
    for (guess, hurkle) in
        cells().flat_map(|a| cells().map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        let pick = |from, to, less, more| {
            if to < from {
                less
            } else if to > from {
                more
            } else {
                ""
            }
        };
        let expected = format!(
            " to the {}{}.\n",
            pick(guess.row, hurkle.row, "north", "south"),
            pick(guess.column, hurkle.column, "west", "east")
        );
        let search =
            played(hurkle.row, hurkle.column, &[&format!("{} {}", guess.row, guess.column)]);
        let hint = shown(Style::Words, |out| search.show_move(&Name::trusted("Ada"), 0, out));
        assert!(hint.ends_with(&expected));
        checked += 1;
    }
    assert_eq!(checked, 6480);
}

#[test]
fn a_guess_can_be_typed_many_ways() {
    for line in [
        "4 7",
        "4,7",
        "4, 7",
        "(4, 7)",
        "4;7",
        "47",
        "04  7",
        "guess 4 7",
        "Guess: (4,7)",
        "/hide at 47",
        "row 4, column 7",
    ] {
        assert_eq!(text::parse_cell(line, &NINE).unwrap(), Cell { row: 4, column: 7 }, "{line}");
    }
    assert!(text::parse_cell("47", &Settings { rows: 11, ..NINE }).is_err());
}

#[test]
fn a_bad_guess_is_explained_and_costs_nothing() {
    let mut search = played(0, 0, &[]);
    for line in ["9 0", "0 9", "-1 3", "99", "1 99999999999999999999999"] {
        assert_eq!(search.play(0, line).unwrap_err().code, ErrorCode::OutOfRange, "{line}");
    }
    for line in ["4", "a b", "1 2 3", "1.5 2", "é", "-1", "()", "guess", "column 4 row 7"] {
        assert_eq!(search.play(0, line).unwrap_err().code, ErrorCode::Unreadable, "{line}");
    }
    assert_eq!(search.guesses_left(0), 5);
}

#[test]
fn points_follow_par() {
    let score = |lines: &[&str]| played(0, 0, lines).score(0);
    let in_par = score(&["44", "11", "01", "00"]);
    let late = score(&["44", "44", "11", "01", "00"]);
    assert_eq!((in_par.points, in_par.tiebreak, in_par.ignored_hints), (2, -4, Some(1)));
    assert_eq!((late.points, late.guesses, late.ignored_hints), (1, Some(5), Some(2)));
    let lost = score(&["88"; 5]);
    let left = score(&["88"]);
    assert_eq!((lost.points, lost.tiebreak, lost.guesses), (0, -6, Some(6)));
    assert_eq!((left.points, left.tiebreak, left.guesses), (0, -6, None));
}

#[test]
fn halving_finds_1_8_40_and_32_cells() {
    assert_eq!(halving::histogram(&NINE), [0, 1, 8, 40, 32]);
}

#[test]
fn the_opening_map_is_the_handouts_and_fits_a_terminal() {
    let map = shown(Style::Plain, |screen| played(0, 0, &[]).show_opening(screen));
    assert_eq!(map.lines().count(), 22);
    insta::assert_snapshot!(map);
}

#[test]
fn the_replay_explains_each_guess() {
    let search = played(8, 8, &["4 4", "6 6", "2 7", "7 7", "8 8"]);
    for style in [Style::Plain, Style::Words] {
        insta::assert_snapshot!(shown(style, |screen| search.show_replay(0, screen)));
    }
}

#[test]
fn a_size_is_read_checked_and_given_par_plus_one_guesses() {
    let saved = |word| NINE.resized(word).unwrap().unwrap().save();
    for word in ["1000x100", "1000X100", "1,000×100"] {
        assert_eq!(saved(word), r#"{"rows":1000,"columns":100,"guesses":11}"#);
    }
    assert_eq!(saved("2x1000000"), r#"{"rows":2,"columns":1000000,"guesses":21}"#);
    for word in ["1x9", "9x0", "1000001x2", "99999999999999999999999x9"] {
        assert!(
            NINE.resized(word).unwrap().unwrap_err().message.to_string().contains("2 to 1,000,000")
        );
    }
    for word in ["quick", "5", "8m", "x", "9x", "x9", "2x2x2", "-2x2", ",x,"] {
        assert!(NINE.resized(word).is_none(), "{word}");
    }
    let generous = Settings { rows: 1, guesses: 30, ..NINE };
    assert_eq!(generous.resized("1x9").unwrap().unwrap().save(), generous.save());
    assert_eq!(generous.deal(&mut crate::rng::new(Some(1))).size().unwrap(), "1x9");
}

#[test]
fn halvings_histogram_is_what_playing_every_cell_gives() {
    for (rows, columns) in (1..=18).flat_map(|rows| [1, 2, 7, 8, 33].map(|columns| (rows, columns)))
    {
        let rules = Settings { rows, columns, guesses: 99 };
        let mut played = vec![0; rules::par(&rules) + 1];
        for index in 0..rows * columns {
            let mut search =
                Search::new(rules, Cell { row: index / columns, column: index % columns });
            while search.can_guess(0) {
                search.guess(0, halving::possible(&search, 0).middle()).unwrap();
            }
            played[search.guesses.len()] += 1;
        }
        assert_eq!(halving::histogram(&rules), played, "{rows}x{columns}");
    }
}

/// How many of 1,000 dealt boards are careful, when `choose` makes every guess.
fn careful_boards(rules: Settings, choose: impl Fn(&Search, &mut Rng) -> Cell) -> usize {
    let mut rng = crate::rng::new(Some(1));
    let mut careful = 0;
    for _ in 0..1000 {
        let mut search = Search::new(rules, Cell::random(&rules, &mut rng));
        while search.can_guess(0) {
            search.guess(0, choose(&search, &mut rng)).unwrap();
        }
        careful += usize::from(search.is_careful(0));
    }
    careful
}

#[test]
fn halving_is_careful_on_every_board_even_with_too_few_guesses() {
    for (rows, columns, guesses) in [(100, 100, 8), (9, 9, 5), (9, 9, 2), (1, 22, 99), (64, 3, 7)] {
        let rules = Settings { rows, columns, guesses };
        assert_eq!(careful_boards(rules, |search, _| halving::possible(search, 0).middle()), 1000);
    }
}

#[test]
fn under_a_tenth_of_boards_are_careful_without_halving() {
    let creep: fn(&Search, &mut Rng) -> Cell = |search, _| {
        let region = halving::possible(search, 0);
        Cell { row: region.rows.first, column: region.columns.first }
    };
    let cheats = [
        ("creeping from 0 0", creep),
        ("halving the rows only", |search, _| {
            let region = halving::possible(search, 0);
            Cell { column: region.columns.first, ..region.middle() }
        }),
        ("in order", |search, _| {
            let made = search.guesses.len();
            Cell { row: made / 100, column: made % 100 }
        }),
        ("at random", |search, rng| Cell::random(&search.rules, rng)),
    ];
    for (name, cheat) in cheats {
        // More guesses let a slow method find it, and must not make that careful.
        for guesses in [8, 99] {
            let careful = careful_boards(Settings { rows: 100, columns: 100, guesses }, cheat);
            assert!(careful < 100, "{name}: {careful} of 1000");
        }
    }
}

#[test]
fn a_board_is_careful_only_if_found_within_par_with_every_hint_heeded() {
    assert!(played(3, 3, &["0 0", "1 1", "2 2", "3 3"]).is_careful(0));
    assert!(!played(4, 4, &["0 0", "1 1", "2 2", "3 3", "4 4"]).is_careful(0));
    assert!(!played(8, 8, &["0 0", "1 1", "2 2", "3 3", "4 4"]).is_careful(0));
    assert!(!played(3, 3, &["4 4", "5 5", "3 3"]).is_careful(0));
    assert!(!played(3, 3, &["4 4"]).is_careful(0));
}

#[test]
fn a_grid_too_large_to_draw_shows_its_bounds_and_hints() {
    let rules = Settings { rows: 1_000_000, columns: 1_000_000, guesses: 21 };
    let mut search = Search::new(rules, Cell { row: 749_999, column: 7 });
    for line in ["499999 499999", "900000 600000", "749999 7"] {
        search.play(0, line).unwrap();
    }
    insta::assert_snapshot!(shown(Style::Plain, |out| {
        rules.hide().unwrap().show(out);
        search.show_result(0, Verdict { ending: Ending::Finished, saved: true }, out);
        search.show_replay(0, out);
    }));
}

#[test]
fn progress_sets_guesses_against_size() {
    let played =
        [("1000000x1000000", 2, 20.5), ("9x9", 12, 4.25), ("0x0", 1, 1.0), ("100x100", 3, 7.0)];
    let played = played.map(|(size, boards, mean)| (size.to_owned(), boards, mean));
    let table = shown(Style::Plain, |out| Hurkle.progress(&played, out));
    assert!(table.lines().all(|line| line.len() <= WIDTH));
    insta::assert_snapshot!(table);
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn any_game_on_any_grid_is_truthful_restorable_and_fits_the_screen(
        rows in prop_oneof![1..=25usize, 1..=1_000_000usize],
        columns in prop_oneof![1..=25usize, 1..=1_000_000usize],
        seed in any::<u64>(),
    ) {
        let rules = Settings { rows, columns, guesses: 7 };
        let mut rng = crate::rng::new(Some(seed));
        let mut search = Search::new(rules, Cell::random(&rules, &mut rng));
        while search.can_move(0) {
            search.guess(0, Cell::random(&rules, &mut rng)).unwrap();
        }
        prop_assert!(halving::steps(&search).all(|(_, region)| region.contains(search.hurkle)));
        prop_assert_eq!(halving::histogram(&rules).iter().sum::<u64>(), rules.cells());

        let fresh = Search::new(rules, search.hurkle);
        let opening = shown(Style::Plain, |out| fresh.show_opening(out));
        prop_assert!(opening.lines().count() <= 22);

        let everything = |board: &dyn Board| shown(Style::Plain, |screen| {
            board.show(0, screen);
            board.show_result(0, Verdict { ending: Ending::Finished, saved: true }, screen);
            board.show_replay(0, screen);
        });
        let text = everything(&search);
        prop_assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
        prop_assert_eq!(text, everything(&*Hurkle.restore_board(&search.save()).unwrap()));
    }
}

#[test]
fn page_types_are_current() {
    PageTypes::default()
        .with::<text::View>("Board")
        .with::<hiding::EmptyGrid>("Hiding")
        .with::<BoardResult<text::Reveal>>("Result")
        .with::<coach::Replay>("Replay")
        .with::<text::Hint>("Hint")
        .with::<text::RivalGuess>("RivalGuess")
        .with::<sizes::Sizes>("Sizes")
        .check("hurkle");
}
