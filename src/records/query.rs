//! What the hall asks the store, and what it answers.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use strum::EnumTryAs;

use super::daily::DailyResults;
use super::in_play::{Opponents, SavedMatch, SavedSeat, StoredPlayer};
use super::results::{Profile, Record};
use super::search::{Found, Search};
use crate::ids::{HomeworkId, MatchId, PlayerId};
use crate::input::SshKey;
use crate::name::{Name, NameKey};
use crate::protocol::{HeadToHead, Ranked, Rivalry, SectionEntry};

/// A question for the store.
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Players(Search),
    /// The player whom this key signs in.
    LinkedTo(SshKey),
    /// The first of these names that is free.
    FreeName(Vec<Name>),
    /// A player's latest results, newest first.
    History {
        player: PlayerId,
        limit: u32,
    },
    /// For each game and size among a player's latest results, the boards and their mean guesses.
    Sizes(PlayerId),
    /// A player's totals for each week in which they played, the latest first.
    Weeks(PlayerId, TimeZone),
    /// The ended matches below a number, newest first: one player's, or else everyone's.
    Matches {
        player: Option<PlayerId>,
        before: MatchId,
        limit: u32,
    },
    Match(MatchId),
    Daily(Date, PlayerId),
    /// Who played and who won each of these matches.
    Outcomes(Vec<MatchId>),
    /// A player's record against each opponent, the latest first.
    Rivals {
        player: PlayerId,
        limit: u32,
    },
    /// The record of the first of two players against the second.
    HeadToHead([PlayerId; 2], Opponents),
    /// The kicked and the dropped, the latest to join first.
    Kicked {
        limit: u32,
    },
    /// Each listed student who is not kicked, by name.
    ClassList,
    /// The sections of those students, by name.
    Sections,
    /// A listed student who has the student id of this dropped one.
    Successor(PlayerId),
    /// The players whose names contain these letters, the latest to join first.
    NameContains {
        part: NameKey,
        limit: u32,
    },
    /// What merging one player into another would have to settle.
    Overlap {
        from: PlayerId,
        into: PlayerId,
    },
    /// Every listed student, and anyone else who has begun this homework, by name.
    HomeworkProgress(HomeworkId),
    /// The head of each game's all-time table, and the reader's row.
    Scores {
        games: Vec<&'static str>,
        bots: bool,
        reader: PlayerId,
        limit: u32,
    },
}

/// The reply to the [`Query`] of the same name. Methods such as `try_as_history` take it apart.
#[derive(Clone, Debug, EnumTryAs)]
pub enum Answer {
    Players(Found<StoredPlayer>),
    LinkedTo(Option<PlayerId>),
    FreeName(Option<Name>),
    History(Vec<Record>),
    Sizes(Vec<GuessesAtSize>),
    Weeks(Vec<Week>),
    Matches(Vec<SavedMatch>),
    Match(Option<Box<PastMatch>>),
    Daily(DailyResults),
    Outcomes(Vec<MatchOutcome>),
    Rivals(Vec<Rivalry>),
    HeadToHead(HeadToHead),
    Kicked(Vec<Profile>),
    ClassList(Vec<ListedStudent>),
    Sections(Vec<SectionEntry>),
    Successor(Option<Profile>),
    NameContains(Vec<Profile>),
    Overlap(Overlap),
    HomeworkProgress(Vec<HomeworkDone>),
    Scores(Vec<Vec<Ranked>>),
    /// The store could not be read, and has logged why.
    Unavailable,
}

#[derive(Clone, Debug)]
pub struct ListedStudent {
    pub id: PlayerId,
    pub name: Name,
    pub section: Option<String>,
}

/// How far one player has got with one homework.
#[derive(Clone, Debug)]
pub struct HomeworkDone {
    pub player: Profile,
    pub boards: u32,
    pub careful: u32,
    pub points: u32,
    pub has_open_board: bool,
}

/// The work that two players both did, of which a merged player may count only one's worth.
#[derive(Clone, Debug, Default)]
pub struct Overlap {
    /// Each match that both played, and whose attempt is the better.
    pub matches: Vec<(MatchId, PlayerId)>,
    /// Each homework that both began, how many boards they did in all, and how many were set.
    pub homework: Vec<(HomeworkId, u32, u32)>,
}

/// A match and its seats, as the store has them.
#[derive(Clone, Debug)]
pub struct PastMatch {
    pub saved: SavedMatch,
    pub seats: Vec<(usize, SavedSeat)>,
}

/// Who won a match. A player who is kicked is left out.
#[derive(Clone, Debug, Default)]
pub struct MatchOutcome {
    /// Its players, if it was between two.
    pub pair: Vec<(PlayerId, Name)>,
    /// There is none if several shared the win.
    pub winner: Option<(PlayerId, Name)>,
    /// It has ended, and is not a challenge that was stopped.
    pub has_result: bool,
}

/// One player's totals for a week.
#[derive(Clone, Debug, Default)]
pub struct Week {
    pub monday: Date,
    pub boards: u32,
    pub points: u32,
    /// The sum of the boards' guesses, and how many boards have a number of guesses.
    pub guesses: (u32, u32),
    pub ignored_hints: u32,
}

/// A game, and then a size, how many boards were played at it, and their mean guesses.
pub type GuessesAtSize = (String, (String, u32, f64));
