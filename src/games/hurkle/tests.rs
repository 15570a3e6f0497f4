use proptest::prelude::*;

use super::*;
use crate::protocol::{Ending, ErrorCode, Format, Screen};
use crate::text::{Style, WIDTH};

const NINE: Settings = Settings { rows: 9, columns: 9, guesses: 5 };

fn cells() -> impl Iterator<Item = Cell> {
    (0..81).map(|index| Cell { row: index / 9, column: index % 9 })
}

fn played(row: usize, column: usize, lines: &[&str]) -> Search {
    let mut search = Search::new(NINE, Cell { row, column });
    lines.iter().for_each(|line| assert_eq!(search.play(0, line).unwrap(), Turn::Used));
    search
}

fn shown(style: Style, show: impl FnOnce(&mut Messages)) -> String {
    let mut screen = Screen::new(Format { style, ..Format::default() });
    screen.show_from(show);
    screen.output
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
        assert!(
            shown(Style::Plain, |s| search.show_move(&Name::trusted("Ada"), 0, s))
                .ends_with(&expected)
        );
        checked += 1;
    }
    assert_eq!(checked, 6480);
}

#[test]
fn a_guess_can_be_typed_many_ways() {
    for line in ["4 7", "4,7", "4, 7", "(4, 7)", "4;7", "47", "04  7"] {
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
    for line in ["4", "a b", "1 2 3", "1.5 2", "é", "-1", "()"] {
        assert_eq!(search.play(0, line).unwrap_err().code, ErrorCode::Unreadable, "{line}");
    }
    assert_eq!(search.guesses_left(0), 5);
}

#[test]
fn points_follow_par() {
    let score = |lines: &[&str]| played(0, 0, lines).score(0);
    let (in_par, late) = (score(&["44", "11", "01", "00"]), score(&["44", "44", "11", "01", "00"]));
    assert_eq!((in_par.points, in_par.tiebreak, in_par.ignored_hints), (2, -4, Some(1)));
    assert_eq!((late.points, late.guesses, late.ignored_hints), (1, Some(5), Some(2)));
    let (lost, left) = (score(&["88"; 5]), score(&["88"]));
    assert_eq!((lost.points, lost.tiebreak, lost.guesses), (0, -6, Some(6)));
    assert_eq!((left.points, left.tiebreak, left.guesses), (0, -6, None));
}

#[test]
fn halving_finds_1_8_40_and_32_cells() {
    assert_eq!(halving::histogram(&NINE), [0, 1, 8, 40, 32]);
}

#[test]
fn the_opening_map_is_the_handouts_and_fits_a_terminal() {
    let map = shown(Style::Plain, |screen| played(0, 0, &[]).show(0, screen));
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

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn any_game_on_any_grid_is_truthful_restorable_and_fits_the_screen(
        rows in 1..=100usize,
        columns in 1..=22usize,
        seed in any::<u64>(),
    ) {
        let (rules, mut rng) = (Settings { rows, columns, guesses: 7 }, crate::rng::new(Some(seed)));
        let mut search = Search::new(rules, Cell::random(&rules, &mut rng));
        while search.can_move(0) {
            search.guess(0, Cell::random(&rules, &mut rng)).unwrap();
        }
        prop_assert!(halving::steps(&search).all(|(_, region)| region.contains(search.hurkle)));
        prop_assert_eq!(halving::histogram(&rules).iter().sum::<usize>(), rows * columns);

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
