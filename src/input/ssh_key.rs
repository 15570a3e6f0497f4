//! How an SSH client says who it is.

use serde::Deserialize;

/// The fingerprint of a player's public key for SSH.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SshKey(Box<str>);

impl SshKey {
    pub fn new(fingerprint: &str) -> Self {
        Self(fingerprint.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
