//! The commands for SSH keys.

use crate::hall::people::ssh_keys;
use crate::ids::PlayerId;
use crate::protocol::{ErrorCode, advised};
use crate::session::asking::Asking;
use crate::session::context::{Handled, refuse};

pub fn link(mut asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    let Some(key) = asking.hall.connections().ssh_key(asking.connection).cloned() else {
        let why = advised(
            "Only an Ed25519 key can be linked, over SSH, and this connection has none.",
            "Make one with ssh-keygen -t ed25519, and connect with ssh.",
        );
        return refuse(ErrorCode::NotAllowed, why);
    };
    let is_mine = ssh_keys::has(asking.hall, me, &key);
    let former = if is_mine { Some(me) } else { asking.linked_player(&key)? };
    Ok(ssh_keys::link(asking.done().hall, me, key, former)?)
}

pub fn unlink(asking: Asking<'_>, me: PlayerId, _: &str) -> Handled {
    ssh_keys::unlink(asking.done().hall, me);
    Ok(())
}
