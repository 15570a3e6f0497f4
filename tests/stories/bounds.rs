//! The hall's largest bounds. These drive it directly, since so many sessions would be slow.

use std::task::Waker;

use super::classroom::Classroom;
use crate::hall::{Hall, play, presence};
use crate::ids::{ConnectionId, PlayerId};
use crate::name::Name;
use crate::protocol::{ErrorCode, Format};

fn sign_up(hall: &mut Hall, number: u64) -> PlayerId {
    presence::connect(hall, ConnectionId(number), Format::default(), Waker::noop().clone());
    presence::sign_up(hall, ConnectionId(number), Some(Name::trusted(&number.to_string())))
}

#[test]
fn the_longest_gone_is_let_go_when_too_many_are_held() {
    let mut class = Classroom::new();
    for number in 0..20_002 {
        let id = sign_up(&mut class.hall, number);
        play::start_solo(&mut class.hall, id, "hurkle", true).unwrap();
        presence::disconnect(&mut class.hall, ConnectionId(number));
    }
    class.wait(2);
    assert_eq!(class.census(), [0, 20_000]);
    assert_eq!(class.stored(&["player", "ending"]), ["0 abandoned", "1 abandoned"]);
}

#[test]
fn no_game_starts_while_too_many_results_wait_for_the_disk() {
    let hall = &mut Classroom::new().hall;
    let id = sign_up(hall, 0);
    let refusal = (0..200_000).find_map(|_| {
        let refusal = play::start_solo(hall, id, "hurkle", true).err();
        play::leave_game(hall, id);
        refusal
    });
    assert_eq!((refusal.unwrap().code, hall.journal().len()), (ErrorCode::Unavailable, 100_000));
}

#[test]
fn a_race_has_at_most_a_thousand_seats() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    (1..=1000).for_each(|number| _ = sign_up(&mut class.hall, number));
    assert_eq!(class.refusal(teacher, "start hurkle"), "");
    let late = sign_up(&mut class.hall, 1001);
    assert_eq!(play::enter_match(&mut class.hall, late).unwrap_err().code, ErrorCode::NoSeat);
    class.say(teacher, "end");
    assert_eq!(class.refusal(teacher, "start hurkle"), "player_count");
}
