use proptest::prelude::*;

use super::*;
use crate::Config;
use crate::protocol::{BoardResult, Ending, Format, Screen};
use crate::rng::Rng;
use crate::stories::page_types::PageTypes;
use crate::text::Style;

fn rules(settings: &str) -> Arc<dyn Rules> {
    Arc::clone(Config::from_toml(settings).unwrap().game("treasure").unwrap())
}

fn defaults() -> Settings {
    let defaults: toml::Table = crate::config::DEFAULTS.parse().unwrap();
    defaults["treasure"].clone().try_into().unwrap()
}

/// Answers the set-up questions, and gives what each answer was refused with, if it was.
fn refusals(mut setup: Box<dyn Setup>, lines: &[&str]) -> (Vec<String>, Prompt) {
    let refused =
        lines.iter().filter_map(|line| setup.answer(line, &mut Messages::default()).err());
    (refused.map(|refusal| refusal.message.to_string()).collect(), setup.prompt())
}

fn compose() -> Box<dyn Setup> {
    defaults().compose().unwrap()
}

#[test]
fn a_symbol_is_one_character_one_column_wide() {
    let (refused, prompt) = refusals(compose(), &["ab", "李", "\u{301}", "é"]);
    assert_eq!((refused.len(), prompt.ask), (3, Ask::Setup("lives")));
}

#[test]
fn what_is_not_a_whole_number_gets_the_usual_complaint() {
    let (refused, _) =
        refusals(compose(), &["V", "three", "2.5", "1 5", "99999999999999999999999"]);
    assert_eq!(refused, ["Must be between 1 and 10!"; 4]);
}

#[test]
fn a_path_that_leaves_no_move_limit_is_refused() {
    let (refused, prompt) = refusals(compose(), &["V", "8", "10", "15", "8"]);
    assert_eq!(refused, ["Too short for 8 lives: the shortest path that works is 15!"]);
    assert_eq!(prompt.ask, Ask::Setup("bombs"));
}

#[test]
fn a_bad_group_is_explained_and_asked_again() {
    let lines =
        ["V", "1", "20", "5", "1 0", "101010", "1 0 2 0 0", "1,0,0,1,1", "10011", "1, 0 0 1 1"];
    let (refused, prompt) = refusals(compose(), &lines);
    assert_eq!(
        refused,
        [
            "Too few values: enter 5, not 2!",
            "Too many values: enter 5, not 6!",
            "Each value must be 0 or 1!"
        ]
    );
    assert_eq!(prompt.text, "   Positions [16-20]: ");
}

#[test]
fn a_hiders_wrong_total_starts_that_placement_again() {
    let twelve_bombs = ["11111", "11111", "11000", "00000", "00000", "00000", "00000"];
    let lines = [twelve_bombs, ["10000"; 7]].concat();
    let (refused, prompt) = refusals(defaults().hide().unwrap(), &lines);
    assert_eq!(refused, ["That makes 7 treasures, and it must be 14. Start again from 1."]);
    assert_eq!((prompt.ask, &*prompt.text), (Ask::Setup("treasures"), "   Positions [ 1- 5]: "));
}

#[test]
fn a_shared_path_ends_when_it_is_dug_out() {
    let info = GameInfo {
        move_limit: 2,
        path_length: 2,
        bombs: vec![false; 2],
        treasures: vec![true; 2],
        group: 2,
    };
    let mut hunt = Hunt::new(info, 1, None);
    hunt.share(2);
    assert_eq!(hunt.play(0, "1").unwrap(), Turn::Used);
    assert_eq!(hunt.play(1, "1").unwrap(), Turn::Kept);
    assert_eq!(hunt.play(1, "2").unwrap(), Turn::Used);
    assert!(!hunt.can_move(0) && !hunt.can_move(1));
}

#[test]
fn the_longest_path_that_the_settings_allow_has_whole_rulers() {
    let board = rules("[treasure]\ngroup = 2\ndealt_path = 78").deal(&mut crate::rng::new(Some(1)));
    let mut screen = Screen::default();
    screen.show_from(|out| board.show(0, out));
    assert!(screen.output.contains("|7||||||||\n") && screen.output.contains("9012345678\n"));
    assert!(screen.output.lines().all(|line| line.len() <= 80));
}

/// The groups hide 2, 2 and 3 treasures, and 0, 2 and 1 bombs.
fn replay(symbol: Option<char>, digs: &[usize], format: Format) -> String {
    let bombs = stored::cells("000000110000001");
    let treasures = stored::cells("000111100011001");
    let info = GameInfo { move_limit: 9, path_length: 15, bombs, treasures, group: 5 };
    let mut hunt = Hunt::new(info, 3, symbol);
    for &position in digs {
        hunt.dig(0, position).unwrap();
    }
    let mut screen = Screen::new(format);
    screen.show_from(|out| hunt.show_replay(0, out));
    screen.output
}

#[test]
fn the_replay_judges_the_decision_and_not_the_luck() {
    let digs = [6, 1, 2, 3, 15, 4, 5];
    let json = replay(None, &digs, Format { json: true, ..Format::default() });
    let steps = serde_json::from_str::<serde_json::Value>(&json).unwrap()["steps"].take();
    let better = (0..digs.len()).map(|dig| steps[dig]["better"]["group"][0].as_u64());
    // The first dig was lucky and poor, and the next three were unlucky and sound.
    assert_eq!(better.collect::<Vec<_>>(), [Some(1), None, None, None, Some(1), None, None]);
    assert_eq!([&steps[2]["odds"]["treasure"], &steps[2]["odds"]["bomb"]], [0.5, 0.0]);
    for style in [Style::Plain, Style::Words] {
        insta::assert_snapshot!(replay(None, &digs, Format { style, ..Format::default() }));
    }
}

#[test]
fn a_safe_dig_with_no_chance_of_treasure_is_poor_while_any_is_left() {
    let bombs = stored::cells("0000011100");
    let treasures = stored::cells("0000000001");
    let info = GameInfo { move_limit: 9, path_length: 10, bombs, treasures, group: 5 };
    let mut hunt = Hunt::new(info, 3, None);
    // Once the treasure at 10 is found, the safer group is the better.
    for position in [1, 10, 2, 9] {
        hunt.dig(0, position).unwrap();
    }
    let poor: Vec<usize> = odds::poor_digs(&hunt).map(|dig| dig.position).collect();
    assert_eq!(poor, [1, 9]);
    assert_eq!(hunt.sample().careless, 2);
    assert!(!hunt.is_careful(0));
}

/// How many of 1,000 dealt boards are careful, when `choose` makes every dig.
fn careful_boards(choose: impl Fn(&Hunt, &mut Rng) -> String) -> usize {
    let mut rng = crate::rng::new(Some(1));
    let rules = defaults();
    let mut careful = 0;
    for _ in 0..1000 {
        let mut hunt = Hunt::new(GameInfo::deal(&rules, &mut rng), rules.dealt_lives, None);
        while hunt.can_move(0) {
            hunt.play(0, &choose(&hunt, &mut rng)).unwrap();
        }
        careful += usize::from(hunt.is_careful(0));
    }
    careful
}

#[test]
fn the_best_rule_is_careful_on_every_board() {
    assert_eq!(careful_boards(|hunt, rng| hunt.choose_move(0, Skill::Hard, rng)), 1000);
}

/// The first undug position of those whose group has the least of something.
fn with_least(hunt: &Hunt, key: fn(rules::Survey) -> isize) -> usize {
    let visited: Vec<usize> = hunt.visited().collect();
    let undug = (1..=35).filter(|at| !visited.contains(at));
    undug.min_by_key(|&at| key(hunt.info.survey(hunt.info.group_of(at), &visited))).unwrap()
}

#[test]
fn under_a_tenth_of_boards_are_careful_without_weighing_the_odds() {
    let in_order: fn(&Hunt, &mut Rng) -> usize = |hunt, _| hunt.visited().count() + 1;
    let cheats = [
        ("in order", in_order),
        ("at random", |_, rng| rand::RngExt::random_range(rng, 1..=35)),
        ("only dodging bombs", |hunt, _| with_least(hunt, |it| it.bombs as isize)),
        ("dying early", |hunt, _| with_least(hunt, |it| -(it.bombs as isize))),
    ];
    for (name, cheat) in cheats {
        let careful = careful_boards(|hunt, rng| cheat(hunt, rng).to_string());
        assert!(careful < 100, "{name}: {careful} of 1000");
    }
}

#[test]
fn a_path_that_the_player_laid_out_is_not_judged() {
    let text = replay(Some('V'), &[6], Format::default());
    assert!(
        text.contains("no chances to show") && !text.contains('%') && !text.contains("better"),
        "{text}"
    );
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_shuffled_path_has_the_same_groups(seed in any::<u64>()) {
        let mut rng = crate::rng::new(Some(seed));
        let dealt = GameInfo::deal(&defaults(), &mut rng);
        let groups = |info: &GameInfo| {
            let marks = |group: std::ops::Range<usize>| {
                let mut marks: Vec<char> = group.map(|at| info.at(at).mark()).collect();
                marks.sort_unstable();
                marks
            };
            let mut groups: Vec<_> = info.groups().map(marks).collect();
            groups.sort();
            groups
        };
        let shuffled = dealt.shuffled(&mut rng);
        prop_assert_eq!(dealt.survey(1..36, &[]), rules::Survey { bombs: 12, treasures: 14 });
        prop_assert_eq!(groups(&dealt), groups(&shuffled));
        prop_assert_ne!(dealt.treasures, shuffled.treasures);
    }

    #[test]
    fn counters_follow_the_digs_and_survive_saving(
        seed in any::<u64>(),
        seekers in 1..=4usize,
        positions in prop::collection::vec(0..38usize, 0..80),
    ) {
        let info = GameInfo::deal(&defaults(), &mut crate::rng::new(Some(seed)));
        let mut hunt = Hunt::new(info.clone(), 3, None);
        hunt.share(seekers);
        let mut dug = Vec::new();
        let mut expected = vec![(3, 0, 10); seekers];
        for (turn, position) in positions.into_iter().enumerate() {
            let seeker = turn % seekers;
            if !hunt.can_move(seeker) {
                continue;
            }
            let legal = (1..=35).contains(&position);
            prop_assert_eq!(hunt.play(seeker, &position.to_string()).is_ok(), legal);
            if legal && !dug.contains(&position) {
                dug.push(position);
                expected[seeker].0 -= usize::from(info.bombs[position - 1]);
                expected[seeker].1 += usize::from(info.treasures[position - 1]);
                expected[seeker].2 -= 1;
            }
            let player = &hunt.players[seeker];
            let counters = (player.lives, player.treasures, hunt.moves_left(seeker));
            prop_assert_eq!(counters, expected[seeker]);
        }
        prop_assert_eq!(path::uncovered(&hunt).matches('-').count(), 35 - dug.len());

        let ending = |board: &dyn Board| {
            let mut screen = Screen::default();
            screen.show_from(|out| {
                board.show_result(0, Verdict { ending: Ending::CutShort, saved: true }, out);
                board.show_replay(0, out);
            });
            screen.output
        };
        prop_assert!(ending(&hunt).lines().all(|line| line.len() <= 80));
        let restored = TreasureHunt.restore_board(&hunt.save()).unwrap();
        prop_assert_eq!(ending(&hunt), ending(&*restored));
    }
}

/// The fields of the form that a set-up shows.
fn form_of(setup: &dyn Setup) -> Vec<serde_json::Value> {
    let mut out = Messages::default();
    setup.show(&mut out);
    out.as_json().next().unwrap()["form"].as_array().unwrap().clone()
}

#[test]
fn the_answers_that_a_form_offers_are_accepted_under_any_settings() {
    for settings in [
        "",
        "max_lives = 1",
        "max_path = 10\nmax_lives = 7\ndealt_lives = 50",
        "min_path = 70",
        "move_percent = 15\ndealt_lives = 10\ndealt_moves = 1",
        "group = 7\nmin_path = 7",
    ] {
        let mut setup = rules(&format!("[treasure]\n{settings}")).compose().unwrap();
        let mut words = Vec::new();
        for field in form_of(&*setup) {
            let name = field["name"].as_str().unwrap();
            words.push(format!("{name}={}", field["value"].as_str().unwrap()));
        }
        setup.answer(&words.join(" "), &mut Messages::default()).unwrap();
        assert_eq!(setup.prompt().ask, Ask::Setup("bombs"), "{settings}");
    }
}

#[test]
fn a_refused_form_takes_no_answer_and_names_the_field() {
    let mut setup = compose();
    let before = setup.save();
    for (line, field, why) in [
        ("symbol= lives=3 path_length=20 move_limit=5", 0, "Must be one plain"),
        ("symbol=@ lives= path_length=20 move_limit=5", 1, "Must be between 1 and 10"),
        ("symbol== lives=8 path_length=10 move_limit=8", 2, "Too short for 8 lives"),
        ("symbol=@ lives=3 path_length=20 move_limit=16", 3, "Value must be between 3 and 15"),
    ] {
        assert!(setup.answer(line, &mut Messages::default()).is_err());
        assert_eq!(setup.save(), before);
        let form = form_of(&*setup);
        assert!(form[field]["refusal"].as_str().unwrap().starts_with(why), "{form:?}");
        assert_eq!(form.iter().filter(|field| field["refusal"].is_string()).count(), 1);
    }
}

#[test]
fn page_types_are_current() {
    PageTypes::default()
        .with::<text::View>("Board")
        .with::<headings::Heading>("Heading")
        .with::<form::Range>("Range")
        .with::<BoardResult<text::Reveal>>("Result")
        .with::<coach::Replay>("Replay")
        .with::<text::DigReport>("Dig")
        .check("treasure");
}
