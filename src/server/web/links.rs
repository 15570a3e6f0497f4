//! The addresses of the pages, as they are printed and shown.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::config::PublicUrl;
use crate::secret::Secret;
use crate::server::addresses;

#[derive(Clone)]
pub struct Links {
    /// What the web port listens on.
    pub bound: SocketAddr,
    pub public_url: Option<PublicUrl>,
    /// That of the certificate which the server made, for the teacher's page from another computer.
    /// `None` if the host has given one.
    pub fingerprint: Option<String>,
    /// With a class list, only a projector that has this is sent names.
    pub view_token: Secret,
}

impl Links {
    /// Whether every page is served over HTTPS alone.
    pub fn is_tls(&self) -> bool {
        self.fingerprint.is_none()
    }

    /// The play page at one of this machine's addresses, if a browser can use it there.
    pub fn at(&self, address: IpAddr) -> Option<PublicUrl> {
        let is_served = self.bound.ip().is_unspecified() || self.bound.ip() == address;
        // A certificate is for the public address alone.
        let is_distrusted = self.is_tls() && self.public_url.is_some();
        if !is_served || is_distrusted {
            return None;
        }
        let scheme = if self.is_tls() { "https" } else { "http" };
        format!("{scheme}://{}/", SocketAddr::new(address, self.bound.port())).parse().ok()
    }

    /// Every address that students could be shown, the likeliest first.
    pub fn for_students(&self) -> Vec<PublicUrl> {
        let own = addresses::reachable(self.bound.ip()).into_iter();
        let own = own.filter_map(|address| self.at(address));
        self.public_url.iter().cloned().chain(own).collect()
    }

    /// The address that students are shown, unless the teacher chooses another.
    pub fn likeliest(&self) -> Option<PublicUrl> {
        self.for_students().into_iter().next()
    }

    /// The play page for a browser on this machine. Loopback is preferred: without HTTPS, only
    /// there may the projector keep the screen awake.
    pub fn for_this_machine(&self) -> Option<PublicUrl> {
        let bound = self.bound.ip();
        let address = if bound.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { bound };
        self.at(address).or_else(|| self.public_url.clone())
    }

    /// The teacher's page, over HTTPS, for a browser on another computer.
    pub fn teachers_page_from_afar(&self) -> Option<String> {
        if let Some(url) = self.public_url.as_ref().filter(|url| url.is_https()) {
            return Some(format!("{url}teach"));
        }
        let address = *addresses::reachable(self.bound.ip()).first()?;
        Some(format!("https://{}/teach", SocketAddr::new(address, self.bound.port())))
    }

    /// The projector's link, beside the play page at `url`.
    pub fn projector(&self, url: &PublicUrl) -> String {
        format!("{url}board#view={}", self.view_token.reveal())
    }
}
