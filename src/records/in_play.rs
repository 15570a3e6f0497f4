//! The stored form of everything that is in play, from which a restart brings it back.
//!
//! These are facts, such as a board's layout and moves, and not copies of the hall's own types. So
//! those can change freely. The types that derive `Serialize` are stored as JSON, and every later
//! release must read them. Times are in milliseconds.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::Actor;
use super::daily::SavedDaily;
use super::deadlines::Deadlines;
use super::results::{Profile, Tallies};
use crate::games::SavedBoard;
use crate::ids::{HomeworkId, MatchId, PlayerId, RoomCode};
use crate::name::Name;
use crate::protocol::{HeadToHead, Mode, Skill};

/// All that the store holds of the last run.
pub struct SavedHall {
    pub server: SavedServer,
    /// Each player, with what the permanent tables hold of them, if anything.
    pub players: Vec<(SavedPlayer, Option<StoredPlayer>)>,
    /// The players whose codes have been guessed at, the latest first.
    pub targets: Vec<StoredPlayer>,
    pub has_class_list: bool,
    /// Whose lesson it is.
    pub section: Option<String>,
    pub assignments: Vec<SavedAssignment>,
    pub daily: Option<SavedDaily>,
    /// Those that are neither homework nor a daily path.
    pub solo_games: Vec<(PlayerId, u32, SavedSolo)>,
    pub rooms: Vec<(RoomCode, SavedRoom)>,
    /// The matches that the rooms refer to. Only a room's latest comes with its seats.
    pub matches: Vec<(SavedMatch, Vec<(usize, SavedSeat)>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct SavedServer {
    pub locked: bool,
    pub chat: bool,
    /// The highest numbers ever given out, so that none is used twice.
    pub last_player: PlayerId,
    pub last_match: MatchId,
    /// The last moment at which the server is known to have been running, on both clocks.
    pub uptime: u64,
    pub wall: Timestamp,
}

/// A player who is connected, or whose place is held.
#[derive(Clone, Debug)]
pub struct SavedPlayer {
    pub profile: Profile,
    /// Their room, and their place in its order of arrival.
    pub membership: Option<(RoomCode, u64)>,
    pub entered: Option<MatchId>,
    /// They have disconnected, and no visit of theirs lasted more than a moment.
    pub is_brief: bool,
}

/// What the permanent tables hold of a player that has to be in memory whenever they are.
#[derive(Clone, Debug)]
pub struct StoredPlayer {
    pub profile: Profile,
    /// How many boards of each assignment they have finished.
    pub homework_done: Vec<(HomeworkId, u32)>,
    /// Their open homework boards and their latest daily path, each with its slot.
    pub kept_games: Vec<(u32, SavedSolo)>,
}

#[derive(Clone, Debug)]
pub struct SavedAssignment {
    pub id: HomeworkId,
    pub game: String,
    pub rules: String,
    pub boards: u32,
    /// The one section that it is for. Without one, it is for everyone.
    pub section: Option<String>,
    pub deadlines: Deadlines,
    pub is_withdrawn: bool,
}

/// A set-up or a board, and how far it has got.
#[derive(Clone, Debug)]
pub enum SavedPlay {
    /// The answers so far, in the game's own JSON.
    Setup(String),
    /// A board that a player has hidden for somebody else.
    Hidden(SavedBoard),
    /// A board that its player has not been shown.
    Unseen(SavedBoard),
    Open(SavedBoard),
}

#[derive(Clone, Debug)]
pub struct SavedSolo {
    pub game: String,
    pub rules: String,
    pub play: SavedPlay,
    pub is_dealt: bool,
    pub ranked: bool,
    pub actor: Actor,
    /// The homework that it is for, and which of that one's boards it is.
    pub homework: Option<(HomeworkId, u32)>,
    /// The day whose path it is.
    pub daily: Option<Date>,
    /// The player is in this game now. Otherwise it has been set aside.
    pub is_current: bool,
}

#[derive(Clone, Debug)]
pub struct SavedRoom {
    pub host: Option<PlayerId>,
    pub latest_match: Option<MatchId>,
    /// The ended matches that a debrief shows or compares with, the oldest first.
    pub ended_matches: Vec<MatchId>,
    pub rematch: Option<Rematch>,
}

/// How to start a room's latest match again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rematch {
    /// In the words that `start` takes.
    pub plan: String,
}

/// Whom a match was started for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponents {
    /// Everyone who was in the room.
    Room,
    /// Two players, of whom one challenged the other.
    Challenge,
    /// One player, and the computer.
    Computer(Skill),
}

impl Opponents {
    /// How well the computer plays, if it has a seat.
    pub fn computer(self) -> Option<Skill> {
        if let Self::Computer(skill) = self { Some(skill) } else { None }
    }

    /// What a seat is called as a rival. Each of the computer's levels is a rival of its own.
    pub fn name_of(self, player: PlayerId, name: &Name) -> Name {
        match self.computer().filter(|_| player == PlayerId::COMPUTER) {
            Some(skill) => Name::trusted(&format!("{name} ({skill})")),
            None => name.clone(),
        }
    }
}

/// Why a match ended. The database holds the variant's name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, EnumString, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum End {
    /// Every player had finished, or had lost their seat.
    Played,
    TimeUp,
    /// Its host or the server ended it, or both players of a challenge had gone. Such a challenge
    /// is in nobody's record.
    Stopped,
    /// A player gave up a challenge.
    Resigned,
    /// A player kept their rival waiting for too long.
    Deserted,
}

#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub id: MatchId,
    /// Format 1 did not record it.
    pub room: Option<RoomCode>,
    pub game: String,
    pub rules: String,
    pub mode: Mode,
    pub boards: u32,
    pub practice: bool,
    pub ranked: bool,
    /// A teacher started it.
    pub is_teachers: bool,
    /// The one section that it is for. Without one, it is for everyone.
    pub section: Option<String>,
    pub started_at: Timestamp,
    /// How many were in its final standings. It is 0 until the end.
    pub players: u32,
    pub tallies: Tallies,
    /// Those of the match that its debrief compares with.
    pub previous: Option<Tallies>,
    pub opponents: Opponents,
    /// Format 3 did not record it.
    pub end: Option<End>,
    /// The seat that won, unless nobody or several did.
    pub winner: Option<usize>,
    /// Between a challenge's players before it, as the first sees it. It is worked out from the
    /// earlier matches, and not stored.
    pub record: HeadToHead,
    /// `None` once the match has ended.
    pub progress: Option<SavedProgress>,
}

/// What only a running match has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedProgress {
    pub clock: SavedClock,
    pub limit: Option<SavedCountdown>,
    pub turn_timeout: u64,
    pub hide_timeout: u64,
    pub seat_timeout: u64,
    /// How many seats it began with. Any later ones are latecomers'.
    pub first_seats: usize,
    /// Its size is not the configured one.
    pub has_own_size: bool,
    /// Where the boards that are still to be dealt come from.
    pub seed: [u8; 32],
    pub seed_position: u64,
    pub mode: SavedMode,
}

/// Match time is `banked`, plus the uptime that has passed since `running_since`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedClock {
    pub banked: u64,
    pub running_since: Option<u64>,
}

/// Both moments are in match time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedCountdown {
    pub ends: u64,
    pub warns: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "phase", rename_all = "snake_case")]
pub enum SavedMode {
    Race,
    Turns {
        layout: String,
        moves: String,
        played: usize,
        dealt_in: Vec<usize>,
        mover: usize,
        countdown: Option<SavedCountdown>,
        skips: Vec<u8>,
    },
    Hiding {
        countdown: Option<SavedCountdown>,
    },
    Seeking,
}

#[derive(Clone, Debug)]
pub struct SavedSeat {
    pub player: PlayerId,
    pub name: Name,
    pub state: SeatState,
    pub boards: u32,
    pub passed: u32,
    pub points: u32,
    pub tiebreak: i32,
    /// On the boards that have a result. Format 3 did not record the computer's.
    pub moves: Option<u32>,
    pub has_moved: bool,
    pub extra_time: u64,
    /// This is read from the player's row, and not stored with the seat.
    pub is_kicked: bool,
    /// A bot has played in this seat.
    pub bot: bool,
    pub play: Option<SavedPlay>,
    /// In a swap, the seat whose player hid the board that this one was given.
    pub hidden_by: Option<usize>,
    /// Who has played on the open board.
    pub actor: Actor,
}

/// Where a seat stands. The database holds the variant's name.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum SeatState {
    /// The player has not typed `play` yet.
    Invited,
    /// The player is at their board.
    Present,
    /// The player has entered, and has since disconnected or typed `menu`.
    Away,
    /// Every board has been played.
    Finished,
    /// The player lost the seat without entering, or by a kick that was undone. In a race they can
    /// come in as a latecomer.
    Missed,
    /// The player lost the seat after entering.
    Out,
    /// The player gave up a challenge, and so lost it.
    Conceded,
    /// The player has gone, with no result, and is left out of the standings.
    Withdrawn,
}

impl SeatState {
    /// Whether the match still waits for this seat.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Invited | Self::Present | Self::Away)
    }

    pub fn has_entered(self) -> bool {
        matches!(self, Self::Present | Self::Away | Self::Finished | Self::Out | Self::Conceded)
    }
}
