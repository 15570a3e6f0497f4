//! What every game in the catalogue must do, in every mode that it offers.
//!
//! Nothing here knows a game's rules: a player tries lines of a few common shapes until one is
//! accepted. A game whose moves have another shape adds that shape to `candidates`.

use rand::RngExt;
use strum::IntoEnumIterator;

use super::classroom::{Classroom, Desk};
use crate::games::{About, CATALOGUE, guess};
use crate::protocol::{Ask, Mode};
use crate::rng::{self, Rng};
use crate::{Config, config};

fn config() -> Config {
    Config::parse_over(&format!("{}\n{}", config::DEFAULTS, guess::DEFAULTS), "").unwrap()
}

fn candidates(rng: &mut Rng) -> [String; 3] {
    let mut number = |below: u32| rng.random_range(..below);
    [format!("{} {}", number(9), number(9)), number(40).to_string(), "random".to_owned()]
}

/// Each game and mode that is offered, in each display, with two players who have entered.
fn for_each_game(check: impl Fn(&mut Classroom, [Desk; 2], &About, Mode)) {
    for about in CATALOGUE.iter().map(|game| game.about()) {
        assert!(config().game(about.id).is_some(), "{} has no default settings", about.id);
        for &mode in about.modes {
            for display in ["display plain", "display color", "display words", "json"] {
                let mut class = Classroom::configured(config(), 1);
                let desks = ["Ada", "Bob"].map(|name| class.arrive(&[name, display]));
                if mode == Mode::Solo {
                    for desk in desks {
                        class.say(desk, &format!("{} quick", about.id));
                    }
                } else {
                    class.gather(&desks);
                    class.say(desks[0], &format!("start {} {mode}", about.id));
                    for desk in desks {
                        class.say(desk, "play");
                    }
                }
                assert_ne!(class.asks(desks[0]), Some(Ask::Command), "{} {mode}", about.id);
                check(&mut class, desks, about, mode);
            }
        }
    }
}

/// Has each player who is asked for a move try some lines, and says whether anyone was asked.
fn try_moves(class: &mut Classroom, desks: [Desk; 2], rng: &mut Rng) -> bool {
    let mut was_asked = false;
    for desk in desks {
        for line in candidates(rng) {
            if !matches!(class.asks(desk), Some(Ask::Command | Ask::Wait)) {
                class.say(desk, &line);
                was_asked = true;
            }
        }
    }
    was_asked
}

#[test]
fn every_game_can_be_played_to_its_end_and_its_results_add_up() {
    for_each_game(|class, desks @ [ada, _], about, mode| {
        let mut rng = rng::new(Some(1));
        assert!(
            (0..500).any(|_| !try_moves(class, desks, &mut rng)),
            "{} {mode} never ends",
            about.id
        );
        class.script(ada, &["replay", "history", "scores", "standings", "debrief", "json"]);

        let stored = class.stored(&["game", "mode", "ending"]);
        assert!(stored.len() >= 2);
        assert!(
            stored.iter().all(|row| *row == format!("{} {mode} finished", about.id)),
            "{stored:?}"
        );
        assert_eq!(class.ask(ada, "replay").one("replay")["game"], about.id);
        if mode != Mode::Solo {
            let points: u64 =
                class.stored(&["points"]).iter().map(|points| points.parse::<u64>().unwrap()).sum();
            let standings = class.ask(ada, "standings").one("standings");
            let rows = standings["rows"].as_array().unwrap().iter();
            assert_eq!(rows.map(|row| row["points"].as_u64().unwrap()).sum::<u64>(), points);
            assert_eq!(class.ask(ada, "debrief").one("debrief")["cut_short"], 0);
        }
    });
}

/// Each game and mode of match that is offered, in the words that `challenge` takes.
fn plans() -> Vec<String> {
    let mut plans = Vec::new();
    for about in CATALOGUE.iter().map(|game| game.about()) {
        plans.extend(about.match_modes().map(|mode| format!("{} {mode} 1", about.id)));
    }
    plans
}

#[test]
fn every_match_can_be_played_by_challenge_watched_and_played_again() {
    for plan in plans() {
        let mut class = Classroom::configured(config(), 1);
        let desks @ [ada, bob] = ["Ada", "Bob"].map(|name| class.arrive(&[name]));
        let [fan] = class.students(["Fan"]);
        let mut rng = rng::new(Some(4));
        for [asking, agreeing] in [[&*format!("challenge Bob {plan}"), "accept"], ["rematch"; 2]] {
            class.say(ada, asking);
            class.say(bob, agreeing);
            class.say(ada, "invite Fan");
            class.script(fan, &["accept", "watch Bob"]);
            assert!((0..500).any(|_| !try_moves(&mut class, desks, &mut rng)), "{plan}");
            let seen = class.heard(fan);
            assert_eq!(seen.one("watched_result")["player"], "Bob", "{plan}");
            for secret in ["hiding", "placement", "summary", "result"] {
                assert_eq!(seen.all(secret).count(), 0, "{plan}");
            }
        }
        assert_eq!(class.stored(&["ending"]), ["finished"; 4], "{plan}");
    }
}

#[test]
fn the_computer_plays_every_match_to_its_end_through_a_crash() {
    for plan in plans() {
        for skill in ["easy", "hard"] {
            let mut class = Classroom::configured(config(), 1);
            class.arrive(&["Ada", &format!("challenge computer {skill} {plan}")]);
            class.wait(3);
            class.crash(1);
            let ada = class.arrive(&["Ada", &class.code_of("Ada"), "resume"]);
            let mut rng = rng::new(Some(5));
            for _ in 0..60 {
                try_moves(&mut class, [ada; 2], &mut rng);
                class.jump(2);
            }
            class.say(ada, "json");
            let standings = class.ask(ada, "standings").one("standings");
            assert_eq!(standings["final"], true, "{skill} {plan}");
            let rows = standings["rows"].as_array().unwrap();
            assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["boards"])), [1, 1]);
            assert_eq!(class.stored(&["player", "ending"]), ["Ada finished"], "{skill} {plan}");
        }
    }
}

#[test]
fn a_refused_line_changes_nothing() {
    for_each_game(|class, [ada, _], _, _| {
        class.say(ada, "json");
        let before = class.say(ada, "look");
        for line in ["nonsense", "-1", "99999999999999999999999", "1 2 3 4 5 6 7 8 9", "é"] {
            assert_ne!(class.refusal(ada, line), "", "{line}");
        }
        assert_eq!(class.say(ada, "look"), before);
    });
}

#[test]
fn a_board_that_is_cut_short_is_stored_and_can_be_replayed() {
    for_each_game(|class, desks @ [ada, _], about, mode| {
        let mut rng = rng::new(Some(2));
        let rounds = if mode == Mode::Swap { 5 } else { 3 };
        for _ in 0..rounds {
            try_moves(class, desks, &mut rng);
        }
        class.script(ada, &["json", "end", "menu"]);
        assert_eq!(class.ask(ada, "replay 1").one("replay")["game"], about.id, "{mode}");
    });
}

#[test]
fn every_game_looks_the_same_after_a_crash() {
    for_each_game(|class, desks, about, mode| {
        let mut rng = rng::new(Some(3));
        let rounds = if mode == Mode::Swap { 2 } else { 1 };
        for _ in 0..rounds {
            try_moves(class, desks, &mut rng);
        }
        let before = desks.map(|desk| {
            class.say(desk, "json");
            class.say(desk, "look")
        });
        class.crash(1);
        let desks = ["Ada", "Bob"].map(|name| class.arrive(&["json", name, &class.code_of(name)]));
        class.say(desks[0], "resume");
        assert_eq!(desks.map(|desk| class.say(desk, "look")), before, "{} {mode}", about.id);
    });
}

#[test]
fn a_mode_that_a_game_does_not_offer_is_refused() {
    let mut refused = 0;
    for about in CATALOGUE.iter().map(|game| game.about()) {
        for mode in Mode::iter().filter(|mode| *mode != Mode::Solo && !about.modes.contains(mode)) {
            let mut class = Classroom::configured(config(), 1);
            let desks = class.students(["Ada", "Bob"]);
            class.gather(&desks);
            assert_eq!(class.refusal(desks[0], &format!("start {} {mode}", about.id)), "usage");
            refused += 1;
        }
    }
    assert!(refused > 0, "no game opts out of a mode, so nothing was tested");
}

#[test]
fn every_game_describes_itself_fully() {
    let config = config();
    for about in CATALOGUE.iter().map(|game| game.about()) {
        let rules = config.game(about.id).unwrap();
        let restored = crate::games::find(about.id).unwrap().restore_rules(&rules.save()).unwrap();
        assert_eq!(format!("{restored:?}"), format!("{rules:?}"));
        assert!(about.caption.len() <= 62, "{}", about.id);
        assert_eq!(about.modes.contains(&Mode::Solo), !about.menu.is_empty(), "{}", about.id);
        assert_eq!(about.modes.contains(&Mode::Swap), rules.hide().is_some(), "{}", about.id);
        for setting in about.settings {
            let too_high = format!("[{}]\n{} = {}", about.id, setting.key, setting.range.end() + 1);
            let defaults = format!("{}\n{}", config::DEFAULTS, guess::DEFAULTS);
            let error = Config::parse_over(&defaults, &too_high).unwrap_err();
            assert!(error.contains(&format!("{} must be a whole number", setting.key)), "{error}");
        }
    }
}
