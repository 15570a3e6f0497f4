//! The fixed words of the protocol. Programs match on those that the manual lists.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, EnumIter)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Name,
    RejoinCode,
    TeacherKey,
    Command,
    /// Nothing: it is another player's turn, or the match is paused.
    Wait,
    Guess,
    Move,
    Hide,
    /// One of the set-up questions that a game lists in its `About`.
    #[serde(untagged)]
    #[strum(disabled)]
    Setup(&'static str),
}

/// Why a line was refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, EnumIter, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "snake_case"))]
#[serde(into = "&str")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    // A bad move, or a bad answer in a set-up.
    Unreadable,
    OutOfRange,
    TooFew,
    TooMany,
    WrongTotal,
    // A move at the wrong time.
    NotYourTurn,
    Paused,
    // A bad command.
    UnknownCommand,
    Usage,
    NotAllowed,
    InGame,
    // Signing in.
    BadName,
    NameRetired,
    Kicked,
    Locked,
    WrongCode,
    WrongKey,
    HoldsKey,
    // Rooms.
    NoSuchRoom,
    AlreadyThere,
    ChatOff,
    NoInvitation,
    TooSoon,
    // Matches.
    NoMatch,
    MatchRunning,
    PlayerCount,
    NoSeat,
    Finished,
    NotPaused,
    NoLimit,
    // Homework.
    NoHomework,
    PastDue,
    // A name that the teacher gave.
    Ambiguous,
    NameTaken,
    // There is nothing to show or to undo.
    NoSuchPlayer,
    NoSuchSection,
    NoBoard,
    NoGame,
    NoCode,
    NotKicked,
    // The line itself.
    LineTooLong,
    NotUtf8,
    // The server is at one of its bounds, or cannot read its database.
    Unavailable,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    // The connection.
    Display,
    Guest,
    Help,
    Here,
    Interrupt,
    Link,
    Missed,
    NameTaken,
    Slowed,
    // Saving.
    NotSaved,
    Restarted,
    Saved,
    StorageRestored,
    StorageTrouble,
    // Boards.
    Advice,
    Caption,
    Daily,
    Found,
    Hidden,
    Placed,
    SetAside,
    TakenUp,
    // Rooms.
    Arrived,
    Disconnected,
    Host,
    Left,
    // Invitations.
    Cancelled,
    Declined,
    Invited,
    Lapsed,
    Rematch,
    // Matches.
    Absent,
    Extended,
    Fault,
    Finished,
    Hide,
    HideWarning,
    MatchRunning,
    Order,
    Out,
    Paused,
    Resumed,
    SeatWarning,
    Seek,
    Skipped,
    TimeWarning,
    TurnWarning,
    Waiting,
    YourTurn,
    // The teacher's commands.
    Admitted,
    Chat,
    Confirm,
    Forgotten,
    Guessing,
    Homework,
    Merged,
    TurnedAway,
    Kicked,
    Locked,
    Loop,
    Renamed,
    Section,
    Teacher,
    Unlocked,
    Watching,
    Wiping,
}

/// Why the server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "snake_case"))]
#[serde(into = "&str")]
#[strum(serialize_all = "snake_case")]
pub enum CloseReason {
    Quit,
    Replaced,
    Kicked,
    Reset,
    Merged,
    Forgotten,
    Idle,
    NoName,
    WrongTries,
    Garbled,
    Full,
    #[strum(serialize = "full")]
    AddressFull,
    Shutdown,
}

/// How a board is played.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, EnumIter, EnumString, IntoStaticStr, Display,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "snake_case"))]
#[serde(into = "&str")]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    Solo,
    Race,
    Turns,
    Swap,
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumString, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Skill {
    Easy,
    Hard,
}

/// How a board ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, EnumString, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "snake_case"))]
#[serde(into = "&str")]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    Finished,
    /// Its player left a solo game.
    Abandoned,
    /// The match, the seat or the server ended first.
    CutShort,
}
