//! The hall's largest bounds. These drive it directly, since so many sessions would be slow.

use std::sync::Arc;

use super::classroom::Classroom;
use crate::games::CATALOGUE;
use crate::hall::Hall;
use crate::message::Format;
use crate::name::Name;
use crate::records::PlayerId;

fn enrol(hall: &mut Hall, link: u64) -> PlayerId {
    hall.connect(link, Format::default(), Arc::default());
    hall.enrol(link, Some(Name::trusted(&link.to_string())))
}

#[test]
fn the_longest_gone_is_let_go_when_too_many_are_held() {
    let mut class = Classroom::new();
    for link in 0..20_002 {
        let id = enrol(&mut class.hall, link);
        class.hall.start_solo(id, CATALOGUE[0], true).unwrap();
        class.hall.disconnect(link);
    }
    class.wait(2);
    assert_eq!(class.hall.census(), [0, 20_000]);
    assert_eq!(class.stored(&["player", "ending"]), ["0 abandoned", "1 abandoned"]);
}

#[test]
fn no_game_starts_while_too_many_results_wait_for_the_disk() {
    let hall = &mut Classroom::new().hall;
    let id = enrol(hall, 0);
    let refusal = (0..200_000).find_map(|_| {
        let refusal = hall.start_solo(id, CATALOGUE[0], true).err();
        hall.menu(id);
        refusal
    });
    assert_eq!((refusal.unwrap().code, hall.unsaved_count()), ("unavailable", 100_000));
}

#[test]
fn a_race_has_at_most_a_thousand_seats() {
    let mut class = Classroom::new();
    let teacher = class.teacher();
    (1..=1000).for_each(|link| _ = enrol(&mut class.hall, link));
    assert_eq!(class.refusal(teacher, "start hurkle"), "");
    let late = enrol(&mut class.hall, 1001);
    assert_eq!(class.hall.enter_match(late).unwrap_err().code, "no_seat");
    class.say(teacher, "end");
    assert_eq!(class.refusal(teacher, "start hurkle"), "player_count");
}
