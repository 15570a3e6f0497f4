//! Everything that the server says which belongs to no game.
//!
//! Each message is one struct. Its fields are its JSON, and its [`Message::write`] is its text, so
//! the two cannot disagree. `docs/bots.md` describes the JSON, and a test keeps that list complete.

mod account;
mod class;
mod codes;
mod daily;
mod debrief;
mod dialogue;
mod help;
mod homework;
mod output;
mod past;
mod ranks;
mod result;
mod rivals;
mod room;
mod roster;
mod screen;
mod standings;
mod status;

pub use self::account::{Code, Goodbye, Greeting, Held, Welcome};
pub use self::class::{FoundPlayer, KickedList, PlayerKind, PlayerList, SectionEntry, SectionList};
pub use self::codes::{Ask, CloseReason, Ending, ErrorCode, Event, Mode, Skill};
pub use self::daily::{Daily, DailyRow};
pub use self::debrief::{Bar, Debrief, Figures};
pub use self::dialogue::{Messages, Notice, Prompt, Refusal, readable};
pub use self::help::{Detail, Help, HelpEntry};
pub use self::homework::{
    Due, HomeworkEntry, HomeworkList, HomeworkProgress, SectionDue, StudentProgress,
};
pub use self::output::{Completion, Output, Panel};
pub use self::past::{History, MatchList, MatchListEntry, MatchResult, PastGame, WeekTotals};
pub use self::ranks::{Ranked, Scores, number_ranks};
pub use self::result::{BoardResult, Verdict, WatchedResult};
pub use self::rivals::{HeadToHead, Rivalry, Rivals};
pub use self::room::{Announcement, Invitation, InvitationKind, RoomView, Said};
pub use self::roster::{Elsewhere, NamedPlayer, Progress, Roster, RosterEntry, Status};
#[cfg(test)]
pub use self::screen::ForBrowser;
pub use self::screen::{Client, Format, KeptBoard, Message, Screen, Wording, advised};
pub use self::standings::{Scoreboard, Standing, Standings, Waiting};
pub use self::status::{MatchStatus, OpenBoard, Wait};
