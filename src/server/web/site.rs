//! What a request's handler is given.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::watch;

use super::links::Links;
use crate::config::PublicUrl;
use crate::server::limits::connection_limit::Permit;
use crate::server::shared::Shared;
use crate::server::ssh::Entrance;

#[derive(Clone)]
pub struct Site {
    pub shared: Arc<Shared>,
    pub telnet: SocketAddr,
    pub ssh: Option<Entrance>,
    pub links: Links,
    /// The address that students are shown, if the settings or the teacher's page have chosen one.
    pub shown_url: watch::Sender<Option<PublicUrl>>,
}

/// Lets one connection keep its place, and outlast the usual time limit, for a teacher's upload or
/// download.
#[derive(Clone)]
pub struct ExtraTime {
    is_granted: Arc<AtomicBool>,
    permit: Arc<Permit>,
}

impl ExtraTime {
    pub fn new(permit: Permit) -> Self {
        Self { is_granted: Arc::default(), permit: Arc::new(permit) }
    }

    pub fn grant(&self) {
        self.is_granted.store(true, Ordering::Relaxed);
        self.permit.keep();
    }

    pub fn is_granted(&self) -> bool {
        self.is_granted.load(Ordering::Relaxed)
    }
}
