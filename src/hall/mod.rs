//! All the state that connections share. Nothing here waits, or reads a clock.
//!
//! Each part has a type that owns it, such as `Players`, `Rooms`, `Connections` and `Journal`.
//! None of them changes another. Whatever changes several at once is a function that takes the
//! hall, in the folder for its subject.

pub mod activity;
pub mod deadlines;
mod output;
pub mod people;
pub mod play;
pub mod rooms;
pub mod saving;
pub mod teach_page;
pub mod views;

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub use self::output::connections::Connections;
pub use self::people::players::{Players, Role};
pub use self::rooms::{Room, Rooms};
pub use self::saving::journal::{Journal, Patience, Storage, Ticket};

use self::people::abuse::Addresses;
use self::play::assignments::Assignments;
use self::play::solo_games::SoloGames;
use self::rooms::invitations::Invitations;
use self::rooms::watches::Watches;
use self::saving::erasures::Erasure;
use crate::clock::{Now, Uptime};
use crate::config::Config;
use crate::ids::{MatchId, PlayerId};
use crate::protocol::Screen;
use crate::records::{SavedDaily, SavedServer};
use crate::rng::Rng;
use crate::secret::Secret;

/// What a hall needs that is neither configured nor restored.
pub struct Startup {
    pub key: Secret,
    /// What "friday" and a week mean.
    pub time_zone: TimeZone,
    pub board_rng: Rng,
    /// For codes and names, so it is never made from the configured seed.
    pub secret_rng: Rng,
}

/// What the teacher has switched on and off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// No new names are let in.
    pub locked: bool,
    /// Players may `say` things in rooms.
    pub chat: bool,
}

/// What the teacher has asked the projectors to show. It is not stored: each projector remembers
/// for itself whether it shows names.
#[derive(Default)]
struct ProjectorSettings {
    /// `None` until the teacher has chosen.
    show_names: Option<bool>,
    /// The match in place of which the way to join is shown.
    join_over: Option<MatchId>,
    /// When each was last chosen. A projector's own keys can undo a choice, so it can be repeated.
    names_chosen_at: Timestamp,
    join_chosen_at: Timestamp,
}

impl ProjectorSettings {
    fn shows_join(&self, room: Option<&Room>) -> bool {
        room.and_then(Room::latest_match).is_some_and(|it| Some(it.id()) == self.join_over)
    }
}

/// What is known of the batch that was last taken for the store.
struct LastBatch {
    taken_at: Uptime,
    policy: Policy,
    /// The latest batch that was not empty.
    ticket_with_changes: Ticket,
}

/// The teachers' latest warning about saving.
#[derive(Default)]
struct StorageNotice {
    at: Option<Uptime>,
    /// They have not been told since that all is well.
    is_open: bool,
}

/// The owner of all shared state. The server keeps it behind one mutex.
///
/// Call [`Hall::set_time`] first, and then any functions of this module's submodules. Each leaves
/// the hall consistent when it returns. Outside this module the parts can be read, and only the
/// connections can be changed directly.
pub struct Hall {
    config: Config,
    key: Secret,
    policy: Policy,
    now: Now,
    players: Players,
    solo_games: SoloGames,
    rooms: Rooms,
    invitations: Invitations,
    watches: Watches,
    connections: Connections,
    journal: Journal,
    erasures: Vec<Erasure>,
    addresses: Addresses,
    /// The players whose codes have been guessed at, the latest first.
    targets: Vec<PlayerId>,
    assignments: Assignments,
    /// The path of the latest day on which anyone played it.
    daily: Option<SavedDaily>,
    has_class_list: bool,
    /// Whose lesson it is. `None` is everyone's.
    section: Option<String>,
    /// It rises whenever a name or a code changes, so that the teacher's page remakes its slips.
    slips_edition: u64,
    projector: ProjectorSettings,
    time_zone: TimeZone,
    last_batch: LastBatch,
    storage_notice: StorageNotice,
    board_rng: Rng,
    secret_rng: Rng,
    is_stopping: bool,
}

impl Hall {
    /// A hall with nobody in it. `restart::open` calls this, and then fills it.
    fn new(config: Config, startup: Startup, saved: &SavedServer, now: Now) -> Self {
        let policy = Policy { locked: saved.locked, chat: saved.chat };
        let journal = Journal::new(config.bounds.unsaved);
        Self {
            config,
            key: startup.key,
            policy,
            now,
            players: Players::new(saved.last_player),
            solo_games: SoloGames::default(),
            rooms: Rooms::new(saved.last_match),
            invitations: Invitations::default(),
            watches: Watches::default(),
            connections: Connections::default(),
            journal,
            erasures: Vec::new(),
            addresses: Addresses::default(),
            targets: Vec::new(),
            assignments: Assignments::default(),
            daily: None,
            has_class_list: false,
            section: None,
            slips_edition: 0,
            projector: ProjectorSettings::default(),
            time_zone: startup.time_zone,
            last_batch: LastBatch { taken_at: now.uptime, policy, ticket_with_changes: 0 },
            storage_notice: StorageNotice::default(),
            board_rng: startup.board_rng,
            secret_rng: startup.secret_rng,
            is_stopping: false,
        }
    }

    /// Sets the time of whatever is done next. No deadline is looked at until `deadlines::tick`.
    pub fn set_time(&mut self, now: Now) {
        self.now = now;
    }

    /// The time that was last set.
    pub fn now(&self) -> Now {
        self.now
    }

    /// The settings that the server started with.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The teacher's key.
    pub fn key(&self) -> &Secret {
        &self.key
    }

    /// The server's time zone.
    pub fn time_zone(&self) -> &TimeZone {
        &self.time_zone
    }

    /// Whether a class list has been imported.
    pub fn has_class_list(&self) -> bool {
        self.has_class_list
    }

    /// The section whose lesson it is, unless it is everyone's.
    pub fn section(&self) -> Option<&str> {
        self.section.as_deref()
    }

    /// The lock and the chat setting.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// Everyone who is in memory, connected or not.
    pub fn players(&self) -> &Players {
        &self.players
    }

    /// The rooms, their members and their matches.
    pub fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    /// The changes that are not on disk yet.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The open connections.
    pub fn connections(&self) -> &Connections {
        &self.connections
    }

    /// The open connections, for a session to write to its own.
    pub fn connections_mut(&mut self) -> &mut Connections {
        &mut self.connections
    }

    /// Where to write to a player. What is written for one who is not connected goes nowhere.
    pub fn screen(&mut self, player: PlayerId) -> &mut Screen {
        self.connections.screen_of(player)
    }
}
