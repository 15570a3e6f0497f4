//! Linking a player to the SSH keys that may sign in as them.
//!
//! It is never automatic, since a whole class can share a lab's account, and so its key.

use crate::hall::{Hall, Role, saving};
use crate::ids::{ConnectionId, PlayerId};
use crate::input::SshKey;
use crate::protocol::{ErrorCode, Event, Refusal, advised};
use crate::text::count;

const MAX_KEYS: usize = 10;

/// Tells a player about `link`, the first time that they could use it.
pub fn offer_link(hall: &mut Hall, connection: ConnectionId, id: PlayerId) {
    let credentials = &hall.players[id].profile().credentials;
    let is_new_key = hall.connections.ssh_key(connection).is_some_and(|key| !has(hall, id, key));
    if !is_new_key || credentials.was_offered_link || hall.connections.format_of(id).json {
        return;
    }
    let offer = "On your own computer? Type link, and its SSH key will sign you in from now on.";
    hall.screen(id).notice(Event::Link, offer);
    hall.players.profile_mut(id).credentials.was_offered_link = true;
    saving::update_profile(hall, id);
}

pub fn has(hall: &Hall, id: PlayerId, key: &SshKey) -> bool {
    hall.players[id].profile().credentials.ssh_keys.contains(key)
}

/// Lets `key` sign in as this player, and no longer as `former`, who has it now.
pub fn link(
    hall: &mut Hall,
    id: PlayerId,
    key: SshKey,
    former: Option<PlayerId>,
) -> Result<(), Refusal> {
    if hall.players[id].role() == Role::NamelessTeacher {
        let why = "An SSH key signs in a player, and never the teacher.";
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    if former != Some(id) && hall.players[id].profile().credentials.ssh_keys.len() >= MAX_KEYS {
        let why = advised(format!("You have {MAX_KEYS} keys already."), "Type unlink first.");
        return Err(Refusal::new(ErrorCode::NotAllowed, why));
    }
    hall.journal.check_capacity()?;
    if let Some(former) = former {
        hall.players.profile_mut(former).credentials.ssh_keys.retain(|other| *other != key);
        saving::save_profile(hall, former);
    }
    hall.players.profile_mut(id).credentials.ssh_keys.push(key);
    saving::save_profile(hall, id);
    let news = format!("This SSH key now signs in as {}.", hall.players[id].name());
    hall.screen(id).notice(Event::Link, advised(news, "Type unlink to stop that."));
    Ok(())
}

pub fn unlink(hall: &mut Hall, id: PlayerId) {
    let keys = std::mem::take(&mut hall.players.profile_mut(id).credentials.ssh_keys);
    let news = if keys.is_empty() {
        "No SSH key signs in as you.".into()
    } else {
        saving::save_profile(hall, id);
        let news = format!("You have unlinked {}.", count(keys.len(), "SSH key"));
        advised(news, "You will need your rejoin code, so type code to see it.")
    };
    hall.screen(id).notice(Event::Link, news);
}
