//! Feeding the projector's page. It has no session, so nothing that it sends is a command.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use axum::http::Uri;
use qrcode::QrCode;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout_at};
use tracing::debug;

use super::origin;
use super::site::Site;
use super::socket::Socket;
use crate::config::PublicUrl;
use crate::hall::views;
use crate::ids::RoomCode;
use crate::input::Input;
use crate::protocol::CloseReason;
use crate::server::TICK;
use crate::server::limits::connection_limit::Permit;
use crate::server::shared::Shared;
use crate::server::transport::{self, Cause, Transport};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Frame<'a> {
    /// This is sent only when it has changed, since its QR code is large.
    join: Option<Join>,
    #[serde(flatten)]
    view: &'a View,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct View {
    /// Whether the page's token is the right one. `None` until it has sent one.
    has_token: Option<bool>,
    /// `None` if there is no such room.
    #[cfg_attr(test, ts(as = "Option<views::Projection>"))]
    state: Option<Value>,
}

/// The address and the commands that students are shown, with a QR code of the address.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Join {
    pub url: String,
    pub telnet: String,
    pub ssh: Option<String>,
    qr: Option<String>,
}

/// A page sends its token after this word. In the socket's URL, it would reach a proxy's log.
const TOKEN_PREFIX: &str = "view ";

pub async fn run(
    site: &Site,
    mut socket: Socket,
    peer: SocketAddr,
    room: &str,
    origin: Option<Uri>,
) {
    if let Ok(permit) = site.shared.admit(peer.ip()) {
        let cause = tokio::select! {
            Err(cause) = feed(site, &mut socket, &permit, RoomCode::parse(room), origin) => cause,
            () = permit.displaced() => Cause::Goodbye(CloseReason::NoName),
        };
        debug!(%peer, cause = cause.word(), "projector closed");
    }
    transport::close(&site.shared, &mut socket).await;
}

async fn feed(
    site: &Site,
    socket: &mut Socket,
    permit: &Permit,
    room: Option<RoomCode>,
    origin: Option<Uri>,
) -> Result<Infallible, Cause> {
    let shared = &site.shared;
    // The page connects again by itself, so this limit only ends sockets that no page holds.
    let closes = Instant::now() + shared.limits.idle_timeout;
    let mut url = site.shown_url.subscribe();
    url.mark_changed();
    let mut shown = None;
    let mut has_token = None;
    let mut debt = Duration::ZERO;
    while Instant::now() < closes && !shared.stopping.is_cancelled() {
        shared.wait_for_debt(&mut debt).await;
        let state = room.and_then(|room| project(shared, room, has_token == Some(true), &mut debt));
        let view = View { has_token, state };
        let is_url_new = url.borrow_and_update().has_changed();
        if shown.as_ref() != Some(&view) || is_url_new {
            let join = is_url_new.then(|| how_to_join(site, origin.as_ref()));
            let frame = json!(Frame { join, view: &view });
            transport::send(shared, socket, &mut frame.to_string().into()).await?;
            shown = Some(view);
        }
        let next = Instant::now() + TICK;
        // At most one heartbeat or token is read in each tick.
        if let Ok(input) = timeout_at(next, socket.receive()).await {
            match input? {
                Input::Heartbeat => {}
                Input::Line(line) => {
                    let token = line.strip_prefix(TOKEN_PREFIX).ok_or(Cause::ReadOnly)?;
                    has_token = Some(site.links.view_token.is(token));
                    if has_token == Some(true) {
                        permit.keep();
                    }
                }
                _ => return Err(Cause::ReadOnly),
            }
        }
        sleep_until(next).await;
    }
    Err(Cause::TimeLimit)
}

/// What to show of a room. The time that this takes is added to `debt`.
fn project(shared: &Shared, room: RoomCode, has_token: bool, debt: &mut Duration) -> Option<Value> {
    shared.with_hall(|hall| {
        let began = std::time::Instant::now();
        let projection = views::projection(hall, room, has_token);
        *debt += began.elapsed();
        projection
    })?
}

pub fn how_to_join(site: &Site, origin: Option<&Uri>) -> Join {
    let shown = url_for_students(site, origin);
    let host = shown.as_ref().map_or("localhost", PublicUrl::host);
    let telnet = format!("telnet {host} {}", site.telnet.port());
    let ssh = site.ssh.as_ref().map(|ssh| ssh.command(host));
    let url = shown.map(|url| url.to_string()).unwrap_or_default();
    Join { qr: qr_code(&url), url, telnet, ssh }
}

/// A line of text for each row of the code, with `#` for a dark square.
pub fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    Some(code.render().quiet_zone(false).light_color(' ').dark_color('#').build())
}

/// The play page's address. `origin` is where the browser that asks has found the server.
pub fn url_for_students(site: &Site, origin: Option<&Uri>) -> Option<PublicUrl> {
    if let Some(url) = &*site.shown_url.borrow() {
        return Some(url.clone());
    }
    // The page may have come through a proxy, whose name only the browser knows.
    if let Some(origin) = origin
        && origin.host().is_some_and(origin::is_shareable)
    {
        let mut url = origin.to_string();
        // Students' browsers would warn about a certificate that the server made.
        if !site.links.is_tls() && origin.port_u16() == Some(site.links.bound.port()) {
            url = url.replacen("https://", "http://", 1);
        }
        return url.parse().ok().or_else(|| site.links.likeliest());
    }
    site.links.likeliest()
}

#[cfg(test)]
mod tests {
    use crate::stories::page_types::PageTypes;

    #[test]
    fn page_types_are_current() {
        PageTypes::default().with::<super::Frame<'_>>("Frame").check("projector");
    }
}
