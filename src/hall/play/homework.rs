//! Setting homework, listing it, and dealing its boards.
//!
//! A homework board is a solo game that is never abandoned. It waits in the database for as long as
//! its player is away, and comes back into memory with them.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use tracing::info;

use super::assignments::Assignment;
use crate::games::Rules;
use crate::hall::output::broadcast;
use crate::hall::people::sections;
use crate::hall::{Hall, saving};
use crate::ids::{HomeworkId, PlayerId, RoomCode};
use crate::input::when;
use crate::matches::Solo;
use crate::protocol::{
    Due, Ending, ErrorCode, Event, HomeworkEntry, HomeworkList, HomeworkProgress, Notice, Refusal,
    SectionDue, StudentProgress, advised,
};
use crate::records::{Change, Deadlines, HomeworkDone, Whose, is_past};
use crate::text::count;

const MAX_ASSIGNMENTS: usize = 200;
const TIME_TO_REDO: SignedDuration = SignedDuration::from_hours(7 * 24);

pub fn find(hall: &Hall, id: HomeworkId) -> Result<&Assignment, Refusal> {
    hall.assignments.get(id).ok_or_else(|| no_such_homework(id))
}

fn no_such_homework(id: HomeworkId) -> Refusal {
    let why = advised(format!("There is no homework {id}."), "Type homework for the list.");
    Refusal::new(ErrorCode::NoHomework, why)
}

/// The assignments that are for a player, with their own deadlines and progress.
pub fn list(hall: &Hall, player: PlayerId) -> HomeworkList {
    let player = &hall.players[player];
    let assignments = hall.assignments.iter().filter(|assignment| assignment.is_shown_to(player));
    let entries = assignments.map(|assignment| HomeworkEntry {
        id: assignment.id,
        game: assignment.rules.about().id,
        size: assignment.rules.size(),
        boards: assignment.boards,
        done: assignment.done_by(player),
        section: assignment.section.clone(),
        due: shown(hall, assignment.deadlines.for_player(player.profile())),
    });
    HomeworkList { assignments: entries.collect(), is_for_teacher: player.is_teacher() }
}

/// How far those whom it is for have got, and anyone else who has begun it and is not dropped.
/// Homework for the whole class leaves out the sections whose lesson it is not.
pub fn progress(hall: &Hall, assignment: &Assignment, done: Vec<HomeworkDone>) -> HomeworkProgress {
    let deadlines = &assignment.deadlines;
    let lesson = hall.section().filter(|_| assignment.section.is_none());
    let mut students = Vec::new();
    for HomeworkDone { player, boards, careful, points, has_open_board } in done {
        let has_begun = boards > 0 || has_open_board;
        let is_theirs = assignment.is_for(&player);
        let own = sections::of(&player);
        let is_in_lesson = own.is_none() || sections::is_within(own, lesson);
        if player.is_dropped() || !(has_begun || is_theirs) || !is_in_lesson {
            continue;
        }
        students.push(StudentProgress {
            number: player.id,
            section: player.school_details().and_then(|student| student.section.clone()),
            done: boards,
            careful,
            points,
            has_open_board,
            is_theirs,
            due: deadlines.students.get(&player.id).map(|own| format!("{:.0}", own.due)),
            in_force: shown(hall, deadlines.for_player(&player)),
            name: player.name,
        });
    }
    let sections = deadlines.sections.keys().map(|name| SectionDue {
        name: name.clone(),
        in_force: shown(hall, deadlines.for_section(name)),
    });
    HomeworkProgress {
        id: assignment.id,
        boards: assignment.boards,
        section: assignment.section.clone(),
        due: shown(hall, deadlines.class.due),
        sections: sections.collect(),
        students,
        lesson: lesson.map(str::to_owned),
    }
}

fn shown(hall: &Hall, due: Timestamp) -> Due {
    Due {
        due: format!("{due:.0}"),
        local_due: when::describe(due, &hall.time_zone),
        clock_due: hall.time_zone.to_datetime(due).strftime("%Y-%m-%dT%H:%M").to_string(),
        open: !is_past(due, hall.now.wall),
    }
}

/// As [`list`], without the assignments that are past due.
pub fn open_homework(hall: &Hall, player: PlayerId) -> HomeworkList {
    let mut list = list(hall, player);
    list.assignments.retain(|entry| entry.due.open);
    list
}

pub(in crate::hall) fn has_room_for_more(hall: &Hall) -> bool {
    hall.assignments.iter().len() < MAX_ASSIGNMENTS
}

/// Sets homework, for one section or for everyone, and tells those of them who are connected.
pub fn assign(
    hall: &mut Hall,
    rules: Arc<dyn Rules>,
    boards: u32,
    section: Option<String>,
    due: Timestamp,
) -> Result<(), Refusal> {
    if !has_room_for_more(hall) {
        let why = advised(
            format!("There are {MAX_ASSIGNMENTS} assignments already, so withdraw an old one."),
            "Type unassign and its number.",
        );
        return Err(Refusal::new(ErrorCode::Unavailable, why));
    }
    let title = rules.about().title;
    let deadline = when::describe(due, &hall.time_zone);
    let whom = section.as_ref().map(|section| format!(" for {section}")).unwrap_or_default();
    let deadlines = Deadlines::new(hall.now.wall, due);
    let assignment = hall.assignments.add(rules, boards, section, deadlines);
    let id = assignment.id;
    hall.journal.add(assignment.save(false));
    let boards = count(boards as usize, "board");
    let news = advised(
        format!("Homework {id} is set{whom}: {boards} of {title}, by {deadline}."),
        format!("Students: type homework {id} to play."),
    );
    let notice = Notice::new(Event::Homework, news);
    for reader in broadcast::audience(hall, RoomCode::Lobby) {
        if find(hall, id)?.is_shown_to(&hall.players[reader]) {
            hall.screen(reader).show(&notice);
        }
    }
    Ok(())
}

/// Withdraws homework. Its results are kept.
pub fn unassign(hall: &mut Hall, id: HomeworkId) -> Result<(), Refusal> {
    let mut assignment = hall.assignments.remove(id).ok_or_else(|| no_such_homework(id))?;
    // Withdrawing it ends everyone's time, including any deadlines of their own.
    let Deadlines { set_at, class, .. } = assignment.deadlines;
    assignment.deadlines = Deadlines::new(set_at, class.due.min(hall.now.wall));
    hall.journal.add(assignment.save(true));
    Ok(())
}

pub fn move_deadline(
    hall: &mut Hall,
    id: HomeworkId,
    whose: Whose,
    due: Timestamp,
) -> Result<(), Refusal> {
    if let Whose::Student(player) = whose {
        // The deadline refers to the player's row, and a guest with no result has none yet.
        saving::save_profile(hall, player);
    }
    let assignment = hall.assignments.get_mut(id).ok_or_else(|| no_such_homework(id))?;
    assignment.deadlines.set(whose, due);
    hall.journal.add(assignment.save(false));
    Ok(())
}

/// Lets a player do homework again, and makes ordinary games of their boards so far. Returns when
/// it is due for them, which is [`TIME_TO_REDO`] from now if their deadline had passed.
pub fn redo(hall: &mut Hall, id: HomeworkId, player: PlayerId) -> Result<Timestamp, Refusal> {
    let assignment = find(hall, id)?;
    let profile = hall.players[player].profile();
    let name = profile.name.clone();
    if !assignment.is_for(profile) {
        let why = format!("Homework {id} is not for {name}.");
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    let mut due = assignment.deadlines.for_player(profile);
    let open = hall.solo_games.take(player, |solo| solo.homework() == Some(id));
    let done = hall.players.get_mut(player).homework_done.remove(&id);
    if open.is_none() && done.is_none() {
        let why = format!("{name} has no boards of homework {id}, so there is nothing to redo.");
        return Err(Refusal::new(ErrorCode::NoGame, why));
    }
    let record = open.and_then(|solo| solo.result(player, Ending::CutShort, hall.now.wall));
    if let Some(record) = record.filter(|record| record.score.moves > 0) {
        saving::save_result(hall, record);
    }
    hall.journal.add(Change::Redo(id, player));
    // This keeps them in memory until the store counts their boards as the hall does.
    saving::save_profile(hall, player);
    if is_past(due, hall.now.wall) {
        due = hall.now.wall.saturating_add(TIME_TO_REDO).unwrap_or(Timestamp::MAX);
        move_deadline(hall, id, Whose::Student(player), due)?;
    }
    let deadline = when::describe(due, &hall.time_zone);
    let news = advised(
        format!("The teacher has let you start homework {id} again, by {deadline}."),
        format!("Type homework {id} to play."),
    );
    hall.screen(player).notice(Event::Homework, news);
    Ok(due)
}

/// Shows a player who has just signed in the homework that is not yet due, if there is any.
pub(in crate::hall) fn show_open(hall: &mut Hall, player: PlayerId) {
    if hall.players[player].profile().owner().is_none() {
        let list = open_homework(hall, player);
        if !list.assignments.is_empty() {
            hall.screen(player).show(&list);
        }
    }
}

/// Refuses a player who may not play this homework now.
pub(in crate::hall) fn check_open(
    hall: &Hall,
    player: PlayerId,
    id: HomeworkId,
) -> Result<&Assignment, Refusal> {
    let assignment = find(hall, id)?;
    let player = &hall.players[player];
    let due = assignment.deadlines.for_player(player.profile());
    if player.profile().owner().is_some() {
        Err(Refusal::new(ErrorCode::NotAllowed, "A bot does no homework. Sign in as yourself."))
    } else if !assignment.is_shown_to(player) {
        Err(no_such_homework(id))
    } else if assignment.done_by(player) == assignment.boards {
        Err(Refusal::new(ErrorCode::Finished, format!("You have finished homework {id}.")))
    } else if is_past(due, hall.now.wall) {
        let due = when::describe(due, &hall.time_zone);
        Err(Refusal::new(
            ErrorCode::PastDue,
            format!("Homework {id} was due on {due}. The teacher can give you longer."),
        ))
    } else {
        Ok(assignment)
    }
}

/// Puts a player who is in no game at their open board of this homework, or else at the next one.
pub(in crate::hall) fn open_board(
    hall: &mut Hall,
    player: PlayerId,
    id: HomeworkId,
) -> Result<(), Refusal> {
    let assignment = check_open(hall, player, id)?;
    let rules = Arc::clone(&assignment.rules);
    let number = assignment.done_by(&hall.players[player]) + 1;
    let boards = assignment.boards;
    let is_resumed = hall.solo_games.resume(player, |solo| solo.homework() == Some(id));
    if !is_resumed {
        hall.journal.check_capacity()?;
        info!(game = rules.about().id, mode = "solo", homework_id = id.0, "game started");
        hall.solo_games.start(player, Solo::for_homework(&rules, id, number, &mut hall.board_rng));
        saving::ensure_stored(hall, player);
    }
    let mut news = format!("Homework {id}, board {number} of {boards}.");
    if let Some(rule) = rules.careful_rule().filter(|_| number == 1) {
        news += &format!(" A board counts as careful if {rule}.");
    }
    hall.screen(player).notice(Event::Homework, news);
    Ok(())
}

/// Counts a board that a player has finished, and says how it went and what is left.
pub(in crate::hall) fn count_board(
    hall: &mut Hall,
    player: PlayerId,
    id: HomeworkId,
    is_careful: bool,
) {
    hall.players.get_mut(player).add_homework_done(id, 1);
    let Some(assignment) = hall.assignments.get(id) else { return };
    let done = assignment.done_by(&hall.players[player]);
    let verdict = match assignment.rules.careful_rule() {
        Some(_) if is_careful => "That board was careful. ",
        Some(_) => "That board was not careful. ",
        None => "",
    };
    let news = if done < assignment.boards {
        advised(
            format!("{verdict}{done} of {} done.", assignment.boards),
            format!("Type homework {id} for the next board, or replay."),
        )
    } else if is_careful {
        format!("{verdict}That finishes homework {id}. Well done!").into()
    } else {
        advised(
            format!("{verdict}That finishes homework {id}."),
            "Type replay to see it explained.",
        )
    };
    hall.screen(player).notice(Event::Homework, news);
}
