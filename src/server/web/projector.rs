//! Feeding the projector's page. It has no session, so nothing that it sends is a command.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use axum::http::Uri;
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;
use tokio::time::{Instant, sleep_until, timeout_at};
use tracing::debug;

use super::origin;
use super::site::Site;
use super::socket::Socket;
use crate::hall::views;
use crate::ids::RoomCode;
use crate::input::Input;
use crate::server::connection::{Cause, Transport, linger, send};
use crate::server::shared::timed;
use crate::server::{TICK, addresses};

pub async fn run(
    site: &Site,
    socket: &mut Socket,
    peer: SocketAddr,
    room: &str,
    origin: Option<Uri>,
) {
    if let Ok(_permit) = site.shared.connection_limit.admit(peer.ip()) {
        let Err(cause) = feed(site, socket, RoomCode::parse(room), origin).await;
        debug!(%peer, cause, "projector closed");
    }
    linger(&site.shared, socket).await;
}

async fn feed(
    site: &Site,
    socket: &mut Socket,
    room: Option<RoomCode>,
    origin: Option<Uri>,
) -> Result<Infallible, Cause> {
    let shared = &site.shared;
    // The page connects again by itself, so this limit only ends sockets that no page holds.
    let closes = Instant::now() + shared.limits.idle_timeout;
    let (mut url, mut shown) = (site.shown_url.subscribe(), String::new());
    url.mark_changed();
    let mut debt = Duration::ZERO;
    while Instant::now() < closes && !shared.stopping.is_cancelled() {
        shared.wait_off(&mut debt).await;
        let state = room.and_then(|room| {
            shared.with_hall(|hall| timed(&mut debt, || views::projection(hall, room)))?
        });
        let state = state.unwrap_or_else(|| "null".to_owned());
        let is_url_new = url.borrow_and_update().has_changed();
        let join = is_url_new.then(|| how_to_join(site, origin.as_ref()));
        if state != shown || join.is_some() {
            send(shared, socket, format!(r#"{{"join":{},"state":{state}}}"#, json!(join))).await?;
            shown = state;
        }
        let next = Instant::now() + TICK;
        // At most one heartbeat is read in each tick.
        if let Ok(input) = timeout_at(next, socket.receive()).await
            && input? != Input::Heartbeat
        {
            return Err("read_only");
        }
        sleep_until(next).await;
    }
    Err("time_limit")
}

pub fn how_to_join(site: &Site, origin: Option<&Uri>) -> serde_json::Value {
    let shared = origin.and_then(|origin| {
        Some((origin, origin.host().filter(|host| origin::is_shareable(host))?))
    });
    let (url, host) = match (&*site.shown_url.borrow(), shared) {
        (Some(url), _) => (url.to_string(), url.host().to_owned()),
        // Perhaps through a proxy, whose name only the browser knows.
        (None, Some((origin, host))) => {
            (origin.to_string(), host.trim_matches(['[', ']']).to_owned())
        }
        (None, None) => {
            let best = addresses::reachable(site.web.ip())[0];
            (format!("http://{}/", SocketAddr::new(best, site.web.port())), best.to_string())
        }
    };
    let qr = QrCode::new(&url).ok().map(|code| code.render::<svg::Color<'_>>().build());
    json!({ "url": url, "telnet": format!("telnet {host} {}", site.telnet.port()), "qr": qr })
}
