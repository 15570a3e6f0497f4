//! The routes behind the teacher's page.
//!
//! A sign-in is a token that the page sends in a header. It is not a cookie, so no other site can
//! make a browser send it, and no other port of this host is ever given it.

mod class_list;
mod downloads;
mod files;
mod gradebook;
mod reply;
mod sign_ins;
mod slips;
mod socket;
mod state;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use serde::{Deserialize, Serialize};
use tracing::{info, warn};

use self::reply::{Failure, Reply};
pub(super) use self::socket::{SignIn, TeacherSocket};
pub use self::state::Teach;
use super::privacy::Arrival;
use super::site::{ExtraTime, Site};
use super::{origin, projector};
use crate::hall::people::abuse;
use crate::hall::teach_page;
use crate::session::WRONG_TRY_DELAY;

const SIGN_IN_HEADER: &str = "x-sign-in";
/// Anyone can send a key, so its request is kept small. No line of the dialogue is longer.
const MAX_KEY_BYTES: usize = 64 * 1024;

pub(super) fn routes() -> Router<Site> {
    Router::new()
        .route("/teach/check", post(async || StatusCode::NO_CONTENT))
        .route("/teach/sign-out", post(sign_out))
        .route("/teach/projector", post(project))
        .route("/teach/address", post(address))
        .route("/teach/class-list", post(class_list::upload))
        .route("/teach/slips", post(slips::slips))
        .route("/teach/marks", post(downloads::marks))
        .route("/teach/gradebook", post(gradebook::fill))
        .route("/teach/overview", post(downloads::overview))
        .route("/teach/backup", post(downloads::backup))
        .route_layer(middleware::from_fn(require_sign_in))
        .route("/teach/sign-in", post(sign_in).layer(DefaultBodyLimit::max(MAX_KEY_BYTES)))
        .route("/teach/launch", post(launch).layer(DefaultBodyLimit::max(MAX_KEY_BYTES)))
        .route_layer(middleware::from_fn(require_own_origin))
}

async fn require_own_origin(request: Request, next: Next) -> Reply {
    if origin::check(request.headers()).is_err() {
        let why = "This page's address is not the server's own. If the server is behind a proxy, \
                   that must pass on the Host header.";
        return Err(Failure::new(StatusCode::FORBIDDEN, why));
    }
    Ok(next.run(request).await)
}

/// It runs before any body is read, so only a teacher can make the server take in a file.
async fn require_sign_in(
    Extension(teach): Extension<Arc<Teach>>,
    Extension(extra_time): Extension<ExtraTime>,
    request: Request,
    next: Next,
) -> Reply {
    if !teach.is_signed_in(token(request.headers())) {
        return Err(Failure::new(StatusCode::UNAUTHORIZED, "You are signed out. Sign in again."));
    }
    extra_time.grant();
    Ok(next.run(request).await)
}

fn token(headers: &HeaderMap) -> &str {
    headers.get(SIGN_IN_HEADER).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// A try takes a player's place, and a wrong one keeps it for as long as over telnet. So the same
/// limits bound how fast a key can be guessed.
async fn sign_in(
    State(Site { shared, links, .. }): State<Site>,
    Extension(teach): Extension<Arc<Teach>>,
    Extension(arrival): Extension<Arrival>,
    headers: HeaderMap,
    key: String,
) -> Reply {
    let peer = arrival.client(&headers, links.public_url.as_ref());
    let Ok(permit) = shared.admit(peer.ip()) else {
        let why = "The server has too many connections. Try again in a moment.";
        return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, why));
    };
    if teach.with_hall(|hall| hall.key().is_key(key.trim()))? {
        return Ok(admit(&teach, peer).await);
    }
    if teach.with_hall(|hall| abuse::note_wrong_key(hall, peer.ip()))? {
        warn!(%peer, code = "wrong_key", "wrong try");
    }
    // In a task of its own, the wait goes on even if the client hangs up.
    let wait = tokio::spawn(async move {
        shared.wait(WRONG_TRY_DELAY).await;
        drop(permit);
    });
    wait.await.map_err(Failure::internal)?;
    Err(Failure::new(StatusCode::UNAUTHORIZED, "That is not the teacher's key."))
}

/// Signs in the page that the server opened when it started.
async fn launch(
    Extension(teach): Extension<Arc<Teach>>,
    Extension(Arrival { peer, .. }): Extension<Arrival>,
    headers: HeaderMap,
    launch_token: String,
) -> Reply {
    if !teach.take_launch_token(&launch_token) {
        let why = "That link has been used, or is too old. Sign in with the key.";
        return Err(Failure::new(StatusCode::UNAUTHORIZED, why));
    }
    // Otherwise each start would add a sign-in, and in the end push out another device's.
    if teach.is_signed_in(token(&headers)) {
        return Ok(Json(SignedIn { token: token(&headers).to_owned() }).into_response());
    }
    Ok(admit(&teach, peer).await)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SignedIn {
    token: String,
}

async fn admit(teach: &Teach, peer: SocketAddr) -> Response {
    info!(%peer, command = "sign in", "teacher action");
    Json(SignedIn { token: teach.sign_in().await }).into_response()
}

async fn sign_out(Extension(teach): Extension<Arc<Teach>>, headers: HeaderMap) -> StatusCode {
    info!(command = "sign out", "teacher action");
    teach.sign_out(token(&headers)).await;
    StatusCode::NO_CONTENT
}

#[derive(Deserialize)]
struct Projected {
    names: Option<bool>,
    join: Option<bool>,
}

async fn project(
    Extension(teach): Extension<Arc<Teach>>,
    Query(Projected { names, join }): Query<Projected>,
) -> Reply<StatusCode> {
    teach.with_hall(|hall| {
        if let Some(is_shown) = names {
            teach_page::project_names(hall, is_shown);
        }
        if let Some(is_shown) = join {
            teach_page::project_join(hall, is_shown);
        }
        StatusCode::NO_CONTENT
    })
}

#[derive(Deserialize)]
struct Address {
    url: Option<String>,
    /// The play page's address as the teacher's browser sees it, perhaps through a proxy.
    page: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Addresses {
    choices: Vec<String>,
    chosen: Option<String>,
    /// The projector's link, at the address that is shown.
    projector: Option<String>,
    telnet: String,
    ssh: Option<String>,
    /// The fingerprint that `ssh` asks a newcomer to check.
    host_key: Option<String>,
}

/// Lists the addresses that students could be shown, and shows `url` from now on if it is given.
async fn address(State(site): State<Site>, Query(Address { url, page }): Query<Address>) -> Reply {
    let choices = site.links.for_students();
    if let Some(url) = url {
        let chosen = choices.iter().find(|choice| choice.to_string() == url);
        let gone =
            || Failure::bad_input("This machine no longer has that address. Reload the page.");
        site.shown_url.send_replace(Some(chosen.ok_or_else(gone)?.clone()));
    }
    let chosen = site.shown_url.borrow().as_ref().map(ToString::to_string);
    let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
    let page = page.and_then(|page| page.parse().ok());
    let shown = projector::url_for_students(&site, page.as_ref());
    let link = shown.map(|url| site.links.projector(&url));
    let projector::Join { telnet, ssh, .. } = projector::how_to_join(&site, page.as_ref());
    let host_key = site.ssh.map(|ssh| ssh.fingerprint);
    Ok(Json(Addresses { choices, chosen, projector: link, telnet, ssh, host_key }).into_response())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marks::Overview;
    use crate::stories::page_types::PageTypes;

    #[test]
    fn page_types_are_current() {
        PageTypes::default()
            .with::<Addresses>("Addresses")
            .with::<Failure>("Failure")
            .with::<gradebook::Report<'_>>("FillReport")
            .with::<class_list::Report<'_>>("ImportReport")
            .with::<Overview<'_>>("Overview")
            .with::<SignedIn>("SignedIn")
            .with::<slips::Slips<'_>>("Slips")
            .check("routes");
    }
}
