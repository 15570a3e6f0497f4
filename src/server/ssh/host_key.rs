//! The key by which SSH clients know the server.

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey};

use crate::error::{Error, Problem};
use crate::rng;

pub struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// A new key, as text.
    pub fn make() -> Result<String, Error> {
        let key = PrivateKey::random(&mut rng::new(None), Algorithm::Ed25519);
        let text = key.and_then(|key| key.to_openssh(LineEnding::LF)).map_err(unusable)?;
        Ok(text.to_string())
    }

    /// Reads what [`HostKey::make`] made.
    pub fn read(text: &str) -> Result<Self, Error> {
        PrivateKey::from_openssh(text).map(Self).map_err(unusable)
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

fn unusable(error: russh::keys::ssh_key::Error) -> Error {
    Problem::HostKey(error.to_string()).into()
}
