//! Playing: starting a solo game, entering a match, moving, and leaving.

pub(super) mod assignments;
pub mod daily;
pub mod homework;
pub(super) mod solo_games;

use std::sync::Arc;

use tracing::info;

use super::activity::{self, Activity};
use super::rooms::match_events::{note_seat, with_match};
use super::rooms::{invitations, membership, watching};
use super::{Hall, saving};
use crate::ids::{HomeworkId, PlayerId};
use crate::input::keyboard;
use crate::matches::Solo;
use crate::protocol::{Ending, ErrorCode, Event, Messages, Mode, Refusal, advised};
use crate::records::{Change, DailyResults};

/// Starts a solo game of the game with this id. `words` may be `quick`, which skips its set-up if
/// it has one, or a size.
pub fn start_solo(hall: &mut Hall, id: PlayerId, game: &str, words: &str) -> Result<(), Refusal> {
    let usual = hall.config.game(game).filter(|rules| rules.about().modes.contains(&Mode::Solo));
    let Some(usual) = usual else {
        return Err(Refusal::new(ErrorCode::NotAllowed, "That game cannot be played alone."));
    };
    let game = usual.about().id;
    let quick = words.eq_ignore_ascii_case("quick");
    let size = keyboard::normalise_move(words).replace(' ', "");
    let rules = match usual.resized(&size) {
        Some(resized) => resized?,
        None if quick || words.is_empty() => Arc::clone(usual),
        None => {
            let other = if usual.size().is_some() { "100x100" } else { "quick" };
            let advice = format!(
                "To play alone, type {game} or {game} {other}. A host types start {game} for a \
                 match."
            );
            let why = advised("That is not understood.", advice);
            return Err(Refusal::new(ErrorCode::Usage, why));
        }
    };
    activity::check_at_menu(hall, id)?;
    let usual_size = usual.size();
    let has_usual_size = rules.size() == usual_size;
    let is_dealt = quick || rules.compose().is_none();
    let is_same_kind = |solo: &Solo| {
        !solo.is_kept()
            && solo.rules().about().id == game
            && solo.is_dealt() == is_dealt
            && (solo.rules().size() == usual_size) == has_usual_size
    };
    // Starting the same game again goes back to a board that was set aside, so none can be escaped.
    if hall.solo_games.resume(id, is_same_kind) {
        hall.screen(id).notice(Event::TakenUp, "Here is the game that you had not finished.");
        enter_solo(hall, id);
        return Ok(());
    }
    hall.journal.check_capacity()?;
    let ranked = hall.config.seed.is_none() && has_usual_size;
    let solo = Solo::start(&rules, quick, ranked, &mut hall.board_rng);
    info!(game, mode = "solo", "game started");
    hall.solo_games.start(id, solo.dealt_to(activity::actor(hall, id)));
    enter_solo(hall, id);
    Ok(())
}

/// Takes a player to their open board of this homework, or else deals the next.
pub fn start_homework(hall: &mut Hall, id: PlayerId, homework: HomeworkId) -> Result<(), Refusal> {
    activity::check_at_menu(hall, id)?;
    homework::open_board(hall, id, homework)?;
    enter_solo(hall, id);
    Ok(())
}

/// Takes a player to today's path or, once they have finished it, shows today's table.
pub fn start_daily(hall: &mut Hall, id: PlayerId, results: DailyResults) -> Result<(), Refusal> {
    daily::check_may_play(hall, id)?;
    if let Some(table) = daily::table(hall, id, results) {
        hall.screen(id).show(&table);
        return Ok(());
    }
    if daily::is_playing(hall, id) {
        hall.solo_games.set_aside(id);
    }
    activity::check_at_menu(hall, id)?;
    daily::open_board(hall, id)?;
    enter_solo(hall, id);
    Ok(())
}

/// Gives a line to the player's daily path. `results` are for the table that follows its last move.
pub fn move_in_daily(
    hall: &mut Hall,
    id: PlayerId,
    line: &str,
    results: DailyResults,
) -> Result<(), Refusal> {
    if hall.solo_games.current(id).and_then(Solo::daily) != Some(daily::today(hall)) {
        hall.solo_games.take_current(id);
        let why = advised("That day is over, and its path has closed.", "Type daily for today's.");
        return Err(Refusal::new(ErrorCode::PastDue, why));
    }
    move_solo(hall, id, line)?;
    if !daily::is_playing(hall, id)
        && let Some(table) = daily::table(hall, id, results)
    {
        hall.screen(id).show(&table);
    }
    Ok(())
}

/// Gives a line to the player's solo game.
pub fn move_solo(hall: &mut Hall, id: PlayerId, line: &str) -> Result<(), Refusal> {
    let homework = hall.solo_games.current(id).and_then(Solo::homework);
    if let Some(homework) = homework
        && let Err(refusal) = homework::check_open(hall, id, homework)
    {
        hall.solo_games.set_aside(id);
        return Err(refusal);
    }
    let actor = activity::actor(hall, id);
    let Some(solo) = hall.solo_games.current_mut(id) else { return Ok(()) };
    let is_move = solo.board().is_some();
    let mut messages = Messages::default();
    solo.play(hall.players[id].name(), line, actor, &mut messages)?;
    let is_over = solo.is_over();
    let advice = if is_over { solo.advice(&hall.config) } else { None };
    let judged = solo.board().filter(|_| is_over && homework.is_some());
    let is_careful = judged.is_some_and(|board| board.is_careful(0));
    hall.screen(id).show_all(&messages);
    if is_move {
        watching::show_move(hall, id, None, &messages, &messages);
    }
    hall.players.get_mut(id).last_solo_move = hall.now.uptime;
    if is_over {
        close_solo(hall, id, Ending::Finished);
        if let Some(homework) = homework {
            homework::count_board(hall, id, homework, is_careful);
        }
        let has_match = membership::show_open_match(hall, id);
        if !has_match
            && homework.is_none()
            && let Some(advice) = advice
        {
            hall.screen(id).show_unless_json(&advice);
        }
    }
    Ok(())
}

/// Gives a line to the match that the player has entered.
pub fn move_in_match(hall: &mut Hall, id: PlayerId, line: &str) -> Result<(), Refusal> {
    let code = hall.rooms.code_of(id);
    let actor = activity::actor(hall, id);
    with_match(hall, code, |contest, now| contest.play(id, line, actor, now)).unwrap_or(Ok(()))
}

/// Takes a player to their board in the nearest match, changing rooms if need be.
pub fn enter_match(hall: &mut Hall, id: PlayerId) -> Result<(), Refusal> {
    let (code, contest) = activity::match_to_enter(hall, id)?;
    let match_id = contest.id();
    if contest.seat(id).is_none_or(|seat| !seat.state().has_entered()) {
        let game = contest.plan().rules.about().id;
        let mode = <&str>::from(contest.plan().mode);
        info!(game, mode, match_id = match_id.0, "game started");
    }
    set_solo_aside(hall, id);
    if hall.rooms.code_of(id) != code {
        membership::move_for_match(hall, id, code);
    }
    note_seat(hall, id, code);
    hall.players.set_entered(id, Some(match_id));
    show_match_board(hall, id);
    watching::note_new_game(hall, id);
    Ok(())
}

/// Goes back to the menu. A solo game is abandoned. One that is kept, or a seat in a match, waits.
pub fn leave_game(hall: &mut Hall, id: PlayerId) {
    close_solo(hall, id, Ending::Abandoned);
    if activity::of(hall, id) == Activity::Match {
        membership::step_away(hall, id);
    }
    hall.players.set_entered(id, None);
    hall.watches.stop(id);
    look(hall, id);
}

/// Shows the player's board again, or else the menu.
pub fn look(hall: &mut Hall, id: PlayerId) {
    if activity::watched_name(hall, id).is_some() {
        return watching::show_again(hall, id);
    }
    invitations::show_again(hall, id);
    if activity::of(hall, id) == Activity::Menu {
        membership::show_room(hall, id);
    }
    show_activity(hall, id);
}

/// Shows the player's board, and any match that they could enter instead.
pub(super) fn show_activity(hall: &mut Hall, id: PlayerId) {
    if activity::of(hall, id) == Activity::Match {
        return show_match_board(hall, id);
    }
    membership::show_open_match(hall, id);
    show_solo(hall, id);
}

/// Ends the player's solo game, if they have one, and records it. One that is kept is set aside.
pub(super) fn close_solo(hall: &mut Hall, id: PlayerId, ending: Ending) {
    let Some(solo) = hall.solo_games.current(id) else { return };
    if solo.is_kept() && !solo.is_over() {
        return set_solo_aside(hall, id);
    }
    let record = solo.result(id, ending, hall.now.wall);
    let daily = solo.daily();
    if daily.is_some() {
        hall.solo_games.set_aside(id);
    } else {
        hall.solo_games.take_current(id);
    }
    let Some(record) = record else { return };
    watching::show_result(hall, None, &record);
    match daily {
        Some(date) => saving::save_result_as(hall, record, |it| Change::DailyResult(date, it)),
        None => saving::save_result(hall, record),
    }
}

/// Ends the player's solo game and all those that are set aside.
pub(super) fn close_all_solo(hall: &mut Hall, id: PlayerId, ending: Ending) {
    close_solo(hall, id, ending);
    while hall.solo_games.resume(id, |solo| !solo.is_kept()) {
        close_solo(hall, id, ending);
    }
}

/// Takes the player out of their solo game, which waits for them unless it is disposable.
fn set_solo_aside(hall: &mut Hall, id: PlayerId) {
    let Some(solo) = hall.solo_games.current(id) else { return };
    if solo.is_disposable() {
        hall.solo_games.take_current(id);
        return;
    }
    let advice = format!("Type {} later to go on with it.", solo.command(&hall.config));
    hall.solo_games.set_aside(id);
    hall.screen(id).notice(Event::SetAside, advised("Your game will wait for you.", advice));
}

/// Shows a solo game that the player has just started, or gone back to.
fn enter_solo(hall: &mut Hall, id: PlayerId) {
    invitations::remind_sender(hall, id);
    watching::note_new_game(hall, id);
    hall.players.get_mut(id).last_solo_move = hall.now.uptime;
    show_solo(hall, id);
}

fn show_solo(hall: &mut Hall, id: PlayerId) {
    let actor = activity::actor(hall, id);
    if let Some(solo) = hall.solo_games.current_mut(id) {
        hall.connections.screen_of(id).show_from(|out| solo.show(actor, out));
    }
}

fn show_match_board(hall: &mut Hall, id: PlayerId) {
    let name = hall.players[id].name().clone();
    let actor = activity::actor(hall, id);
    with_match(hall, hall.rooms.code_of(id), |contest, now| contest.enter(id, &name, actor, now));
}
