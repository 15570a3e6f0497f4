//! The way that a request came: who sent it, and whether the teacher's key can travel that way.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};

use super::origin;
use crate::config::PublicUrl;
use crate::server::addresses;

/// A proxy adds one of these, unless it is told not to.
const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

/// How a connection reached the web port.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub peer: SocketAddr,
    /// The address of this machine that it came to.
    pub here: IpAddr,
    pub is_tls: bool,
}

impl Arrival {
    /// Who sent a request. A proxy on this machine says that at the end of `X-Forwarded-For`, after
    /// anything that its client has claimed. No other computer's word is taken, and a server with
    /// no public address has no proxy.
    pub fn client(self, headers: &HeaderMap, public_url: Option<&PublicUrl>) -> SocketAddr {
        let has_proxy = public_url.is_some() && addresses::is_local(self.peer.ip(), self.here);
        let list = headers.get_all("x-forwarded-for").iter().next_back();
        let last = list.and_then(|list| list.to_str().ok()?.rsplit(',').next());
        match last.and_then(|address| address.trim().parse::<IpAddr>().ok()) {
            Some(address) if has_proxy => SocketAddr::new(address.to_canonical(), self.peer.port()),
            _ => self.peer,
        }
    }

    /// Whether the request has crossed no network unencrypted, as far as that can be told. A client
    /// that lies in its headers gives away only its own secrets.
    pub fn is_private(self, headers: &HeaderMap, public_url: Option<&PublicUrl>) -> bool {
        let is_local = addresses::is_local(self.peer.ip(), self.here);
        if is_local && self.is_direct(headers) {
            return true;
        }
        if began_as_http(headers) {
            return false;
        }
        let is_its_proxy = |url: &PublicUrl| {
            url.is_https() && (is_local || origin::hosts(headers).any(|host| url.has_host(host)))
        };
        self.is_tls || public_url.is_some_and(is_its_proxy)
    }

    /// Whether a request from this machine began here, and did not come through a proxy here.
    fn is_direct(self, headers: &HeaderMap) -> bool {
        let is_this_machine = |host: &str| match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => {
                address.is_loopback() || address.is_unspecified() || address == self.here
            }
            Err(_) => {
                host.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case("localhost"))
            }
        };
        let mut hosts = origin::hosts(headers).map(Authority::try_from);
        !PROXY_HEADERS.iter().any(|&name| headers.contains_key(name))
            && hosts.all(|host| host.is_ok_and(|host| is_this_machine(host.host())))
            && page(headers).is_none_or(|page| page.host().is_some_and(is_this_machine))
    }
}

/// Whether the browser, or the first proxy, says that it used plain HTTP.
fn began_as_http(headers: &HeaderMap) -> bool {
    if let Some(page) = page(headers) {
        return page.scheme_str() != Some("https");
    }
    let schemes = headers.get("x-forwarded-proto").and_then(|value| value.to_str().ok());
    schemes.and_then(|schemes| schemes.split(',').next()) == Some("http")
}

fn page(headers: &HeaderMap) -> Option<Uri> {
    Uri::try_from(headers.get(header::ORIGIN)?.as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `request` is the peer's address, and then headers, all parted by commas.
    fn arrive(request: &str, is_tls: bool) -> (Arrival, HeaderMap) {
        let mut parts = request.split(", ");
        let peer = SocketAddr::new(parts.next().unwrap().parse().unwrap(), 50_000);
        let headers = parts.map(|header| header.split_once(": ").unwrap());
        let headers = headers.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        (Arrival { peer, here: [192, 0, 2, 1].into(), is_tls }, headers.collect())
    }

    fn is_private(request: &str, is_tls: bool, public_url: &str) -> bool {
        let (arrival, headers) = arrive(request, is_tls);
        arrival.is_private(&headers, public_url.parse().ok().as_ref())
    }

    #[test]
    fn only_a_proxy_on_this_machine_can_say_who_its_client_is() {
        for (request, client) in [
            ("127.0.0.1, x-forwarded-for: 192.0.2.7", "192.0.2.7"),
            ("127.0.0.1, x-forwarded-for: 192.0.2.66,::ffff:192.0.2.7", "192.0.2.7"),
            ("127.0.0.1, x-forwarded-for: 192.0.2.66, x-forwarded-for: 192.0.2.7", "192.0.2.7"),
            ("127.0.0.1, x-forwarded-for: unknown", "127.0.0.1"),
            ("192.0.2.7, x-forwarded-for: 192.0.2.66", "192.0.2.7"),
        ] {
            let (arrival, headers) = arrive(request, false);
            let public_url = "https://games.example".parse().ok();
            let found = arrival.client(&headers, public_url.as_ref());
            assert_eq!(found.ip().to_string(), client, "{request}");
            assert_eq!(arrival.client(&headers, None), arrival.peer, "{request}");
        }
    }

    #[test]
    fn this_machine_is_private_and_another_is_so_only_over_tls() {
        for request in [
            "127.0.0.1, host: 127.0.0.1:8023",
            "::1, host: [::1]:8023, origin: http://[::1]:8023",
            "127.0.0.1, host: localhost:9000, origin: http://localhost:9000",
            "192.0.2.1, host: 192.0.2.1:8023, origin: http://192.0.2.1:8023",
        ] {
            assert!(is_private(request, false, ""), "{request}");
        }
        for request in ["192.0.2.7, host: 192.0.2.1:8023", "192.0.2.7, host: localhost:8023"] {
            assert!(!is_private(request, false, "") && is_private(request, true, ""), "{request}");
            assert!(!is_private(request, false, "https://games.example"), "{request}");
        }
    }

    #[test]
    fn a_proxy_is_private_only_with_an_https_public_url_and_a_browser_that_used_it() {
        for request in [
            "127.0.0.1, host: games.example",
            "127.0.0.1, host: 127.0.0.1:8023, x-forwarded-for: 192.0.2.7",
            "127.0.0.1, host: games.example, origin: https://games.example",
            "192.0.2.9, host: GAMES.example:443, x-forwarded-proto: https",
        ] {
            assert!(is_private(request, false, "https://games.example/hurkle"), "{request}");
            assert!(!is_private(request, false, "http://games.example"), "{request}");
            assert!(!is_private(request, false, ""), "{request}");
        }
        for request in [
            "127.0.0.1, host: games.example, origin: http://games.example",
            "127.0.0.1, host: 127.0.0.1:8023, origin: http://games.example",
            "127.0.0.1, host: games.example, x-forwarded-proto: http",
            "192.0.2.7, host: games.example:8023",
        ] {
            assert!(!is_private(request, false, "https://games.example"), "{request}");
        }
    }
}
