//! The commands for SSH keys.

use crate::hall::people::ssh_keys;
use crate::ids::PlayerId;
use crate::protocol::{ErrorCode, advised};
use crate::session::context::{CommandContext, Handled, refuse};

pub fn link(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    let Some(key) = context.hall.connections().ssh_key(context.connection).cloned() else {
        let why = advised(
            "Only an Ed25519 key can be linked, over SSH, and this connection has none.",
            "Make one with ssh-keygen -t ed25519, and connect with ssh.",
        );
        return refuse(ErrorCode::NotAllowed, why);
    };
    let is_mine = ssh_keys::has(context.hall, me, &key);
    let former = if is_mine { Some(me) } else { context.linked_player(&key)? };
    Ok(ssh_keys::link(context.hall, me, key, former)?)
}

pub fn unlink(context: &mut CommandContext<'_>, me: PlayerId, _: &str) -> Handled {
    ssh_keys::unlink(context.hall, me);
    Ok(())
}
