//! Homework: `homework` for everyone, and the teacher's `assign`, `unassign`, `due` and `redo`.

use jiff::Timestamp;

use super::command::misused;
use super::section;
use super::target::{split_at, target};
use crate::hall::people::sections;
use crate::hall::play;
use crate::hall::play::homework;
use crate::ids::{HomeworkId, PlayerId};
use crate::input;
use crate::input::when;
use crate::protocol::{ErrorCode, Event, advised};
use crate::records::{Answer, Query, Whose, is_past};
use crate::session::asking::Asking;
use crate::session::context::{CommandContext, Handled, Interrupt, refuse};
use crate::text::count;

const MAX_BOARDS: usize = 100;

fn number(typed: &str, example: &str) -> Handled<HomeworkId> {
    match input::id(typed) {
        Some(number) => Ok(HomeworkId(number)),
        None => misused(format!("Give the homework's number, like this: {example}")),
    }
}

fn deadline(asking: &Asking<'_>, typed: &str) -> Handled<Timestamp> {
    match when::deadline(typed, asking.hall.now().wall, asking.hall.time_zone()) {
        Ok(due) => Ok(due),
        Err(unclear) => refuse(ErrorCode::Usage, unclear.to_string()),
    }
}

fn warn_of_unknown_zone(context: &mut CommandContext<'_>) {
    if let Some(warning) = when::zone_warning(context.hall.time_zone()) {
        context.screen().notice(Event::Advice, warning);
    }
}

/// Splits off the words after `for`, if there are any.
fn split_for(words: &str) -> (&str, Option<&str>) {
    match split_at(words, "for") {
        Some((before, whom)) => (before, Some(whom)),
        None => (words.trim(), None),
    }
}

/// The NAME of `section NAME`.
fn after_section(whom: &str) -> Option<&str> {
    let (first, name) = whom.split_once(' ')?;
    first.eq_ignore_ascii_case("section").then_some(name)
}

fn show_list(context: &mut CommandContext<'_>, me: PlayerId) {
    let list = homework::list(context.hall, me);
    context.screen().show(&list);
}

pub fn homework(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    if words.is_empty() {
        show_list(&mut asking.done(), me);
        return Ok(());
    }
    let id = number(words, "homework 1")?;
    if !asking.hall.players()[me].is_teacher() {
        return Ok(play::start_homework(asking.done().hall, me, id)?);
    }
    homework::find(asking.hall, id)?;
    let students = asking.fetch(Query::HomeworkProgress(id), Answer::try_as_homework_progress)?;
    let progress = homework::progress(asking.hall, homework::find(asking.hall, id)?, students);
    asking.done().screen().show(&progress);
    Ok(())
}

pub fn assign(asking: Asking<'_>, me: PlayerId, words: &str) -> Handled {
    let usage = || misused("Type it like this: assign hurkle 10 100x100 by friday");
    let (words, whom) = split_for(words);
    let mut words = words.split_whitespace();
    let Some(usual) = words.next().and_then(|game| asking.hall.config().game(game)) else {
        return usage();
    };
    // A size may stand anywhere after the game, even after the deadline.
    let (sizes, words): (Vec<&str>, Vec<&str>) =
        words.partition(|word| usual.resized(word).is_some());
    let rules = match sizes.first().and_then(|size| usual.resized(size)) {
        Some(resized) => resized?,
        None => usual.clone(),
    };
    let [boards, by, when @ ..] = &words[..] else { return usage() };
    let Some(boards) = input::number(boards) else { return usage() };
    if sizes.len() > 1 || !by.eq_ignore_ascii_case("by") {
        return usage();
    }
    if !(1..=MAX_BOARDS).contains(&boards) {
        return refuse(ErrorCode::OutOfRange, format!("Homework has 1 to {MAX_BOARDS} boards."));
    }
    let due = deadline(&asking, &when.join(" "))?;
    if is_past(due, asking.hall.now().wall) {
        return refuse(
            ErrorCode::OutOfRange,
            "That time has passed. Give a deadline in the future.",
        );
    }
    let section = match whom {
        Some(whom) => Some(section::find(&asking, after_section(whom).unwrap_or(whom))?.name),
        None => None,
    };
    let mut context = asking.done();
    homework::assign(context.hall, rules, boards as u32, section, due)?;
    show_list(&mut context, me);
    if whom.is_none()
        && let Some(lesson) = context.hall.section()
    {
        let news = advised(
            format!("That is for every section, and not only {lesson}."),
            format!("For one section, end the line with: for {lesson}"),
        );
        context.screen().notice(Event::Advice, news);
    }
    warn_of_unknown_zone(&mut context);
    let advice = "Students can only do it while this server is running and they can reach it, \
                  so it must stay on after class.";
    context.screen().notice(Event::Advice, advice);
    Ok(())
}

pub fn unassign(asking: Asking<'_>, _: PlayerId, words: &str) -> Handled {
    let id = number(words, "unassign 1")?;
    let mut context = asking.done();
    homework::unassign(context.hall, id)?;
    context
        .screen()
        .notice(Event::Homework, format!("Homework {id} is withdrawn. Its results are kept."));
    Ok(())
}

pub fn due(mut asking: Asking<'_>, _: PlayerId, words: &str) -> Handled {
    let (id, rest) = words.split_once(' ').unwrap_or((words, ""));
    let id = number(id, "due 1 friday")?;
    let (when, whom) = split_for(rest);
    let due = deadline(&asking, when)?;
    let whose = match whom {
        Some(whom) => whose(&mut asking, whom)?,
        None => Whose::Class,
    };
    let label = match &whose {
        Whose::Class => String::new(),
        Whose::Section(section) => format!(" for {section}"),
        Whose::Student(player) => format!(" for {}", asking.hall.players()[*player].name()),
    };
    let whose = within_homework(&asking, id, whose)?;
    let is_for_class = matches!(whose, Whose::Class);
    let mut context = asking.done();
    homework::move_deadline(context.hall, id, whose, due)?;

    let shown = when::describe(due, context.hall.time_zone());
    let mut news = format!("Homework {id} is now due{label} on {shown}.");
    if is_past(due, context.hall.now().wall) {
        news += " That has passed.";
    }
    let deadlines = &homework::find(context.hall, id)?.deadlines;
    let own = deadlines.students.values().chain(deadlines.sections.values());
    let later = own.filter(|own| own.due > due).count();
    if is_for_class && later > 0 {
        news += &format!(" Students and sections keep {}.", count(later, "later deadline"));
    }
    context.screen().notice(Event::Homework, news);
    warn_of_unknown_zone(&mut context);
    Ok(())
}

pub fn redo(mut asking: Asking<'_>, _: PlayerId, words: &str) -> Handled {
    const EXAMPLE: &str = "redo 1 for Ada";
    let (id, Some(name)) = split_for(words) else {
        return misused(format!("Type it like this: {EXAMPLE}"));
    };
    let id = number(id, EXAMPLE)?;
    let player = target(&mut asking, name)?;
    let mut context = asking.done();
    let due = homework::redo(context.hall, id, player)?;
    let due = when::describe(due, context.hall.time_zone());
    let name = context.hall.players()[player].name();
    let news = advised(
        format!(
            "{name} can do homework {id} again, by {due}. Their earlier boards stay as ordinary \
             games."
        ),
        format!("If someone else has their code, type reset #{player} too."),
    );
    context.screen().notice(Event::Homework, news);
    Ok(())
}

/// A player of that name comes before a section, unless the word `section` is typed.
fn whose(asking: &mut Asking<'_>, whom: &str) -> Handled<Whose> {
    if let Some(name) = after_section(whom) {
        return Ok(Whose::Section(section::find(asking, name)?.name));
    }
    match target(asking, whom) {
        Err(Interrupt::Refused(refusal)) if refusal.code == ErrorCode::NoSuchPlayer => {}
        found => return found.map(Whose::Student),
    }
    match section::find(asking, whom) {
        Err(Interrupt::Refused(refusal)) if refusal.code == ErrorCode::NoSuchSection => refuse(
            ErrorCode::NoSuchPlayer,
            advised("No player or section has that name.", "Type who, or section, for a list."),
        ),
        found => found.map(|section| Whose::Section(section.name)),
    }
}

/// Refuses a deadline for anyone whom the homework is not for. If it is for one section, a
/// deadline for that section is taken as the whole class's.
fn within_homework(asking: &Asking<'_>, id: HomeworkId, whose: Whose) -> Handled<Whose> {
    let assignment = homework::find(asking.hall, id)?;
    let Some(only) = assignment.section.as_deref() else { return Ok(whose) };
    // One who joined the section after its deadline can still be given a later one.
    let may_do_it = |player: PlayerId| {
        let player = &asking.hall.players()[player];
        assignment.is_shown_to(player)
            || sections::is_within(sections::of(player.profile()), Some(only))
    };
    match whose {
        Whose::Class => Ok(whose),
        Whose::Section(name) if sections::is_within(Some(&name), Some(only)) => Ok(Whose::Class),
        Whose::Student(player) if may_do_it(player) => Ok(whose),
        _ => refuse(ErrorCode::NotAllowed, format!("Homework {id} is only for {only}.")),
    }
}
