//! Descriptions of the hall, for players, the teacher and the projector. None changes it.

mod page;
mod projector;
mod room;
mod roster;

#[cfg(test)]
pub use self::{page::Page, projector::Projection};

pub use self::page::{fingerprint, page};
pub use self::projector::projection;
pub use self::room::{announcement, closed_match, open_match, room, room_without_menu};
pub use self::roster::{roster, whole_class};
