//! The words of `start`.

use crate::Config;
use crate::matches::Plan;
use crate::protocol::Refusal;

fn parse(words: &str, players: usize) -> Result<Plan, Refusal> {
    Plan::parse(words, "start", players, &Config::default())
}

#[test]
fn what_is_left_out_takes_its_default() {
    for (words, expected) in [
        ("hurkle", "Hurkle race, 5 boards"),
        ("Treasure", "Treasure Hunt race, 3 boards"),
        ("hurkle turns", "Hurkle turns, 4 boards"),
        ("hurkle swap 90s", "Hurkle swap, 1 board, 1 minute 30 seconds"),
        ("hurkle race 10 8M practice", "Hurkle race, 10 boards, 8 minutes, for practice"),
    ] {
        assert_eq!(parse(words, 2).unwrap().to_string(), expected);
    }
}

#[test]
fn each_refusal_shows_a_form_that_works() {
    for (words, players) in [
        ("", 1),
        ("chess", 1),
        ("tresure", 1),
        ("hurkle turns", 1),
        ("hurkle turns", 5),
        ("hurkle swap 2", 2),
        ("hurkle 0", 1),
        ("hurkle turns 99999999999", 3),
        ("hurkle race turns", 2),
        ("hurkle 3 8", 1),
        ("hurkle 25h", 1),
        ("hurkle -5m", 1),
    ] {
        let message = parse(words, players).err().unwrap().message.to_string();
        let (_, form) = message.split_once("Try: start ").unwrap();
        assert!(parse(form, players).is_ok(), "{words}: {message}");
    }
}
