//! The web port: three built-in pages, their WebSocket, and a health check.

mod certificate;
mod headers;
mod http;
mod links;
mod origin;
mod pages;
mod privacy;
mod projector;
mod redirect;
mod site;
mod socket;
mod teach;
mod tls;

use std::net::SocketAddr;
use std::sync::{Arc, Once};

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router, middleware};
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::sync::watch;

pub(super) use self::certificate::Certificate;
pub(crate) use self::links::Links;
use self::privacy::Arrival;
use self::site::{ExtraTime, Site};
use self::socket::Socket;
pub(super) use self::teach::Teach;
use self::teach::{SignIn, TeacherSocket};
use self::tls::Opened;
pub(super) use self::tls::Tls;
use super::connection;
use super::limits::connection_limit::{Admitted, ConnectionLimit};
use super::shared::Shared;
use super::ssh::Entrance;
use super::transport::{self, Peekable, Transport};
use crate::hall::Storage;
use crate::protocol::Client;
use crate::session::Peer;

/// Plain connections are counted apart from players, since each page load opens several.
const MAX_HTTP: usize = 4096;
const MAX_HTTP_PER_ADDRESS: usize = 3072;
/// A line up to this much over the limit is refused as on telnet. A longer one ends the connection.
const OVERSIZE_ALLOWANCE: usize = 4096;

/// What the port's connections share.
pub(super) struct Port {
    shared: Arc<Shared>,
    routes: Router,
    /// What a request with no TLS gets. With the host's own certificate, that is a redirect.
    plain_routes: Router,
    tls: Arc<Tls>,
    connection_limit: Arc<ConnectionLimit>,
}

impl Port {
    /// `telnet` and `ssh` are the other ports.
    pub fn new(
        shared: Arc<Shared>,
        teach: Arc<Teach>,
        tls: Arc<Tls>,
        links: Links,
        telnet: SocketAddr,
        ssh: Option<Entrance>,
    ) -> Arc<Self> {
        let public_url = links.public_url.clone();
        let is_tls = links.is_tls();
        let shown_url = watch::Sender::new(public_url.clone());
        let site = Site { shared: Arc::clone(&shared), telnet, ssh, links, shown_url };
        let mut routes = pages::routes()
            .merge(teach::routes())
            .route("/ws", get(upgrade))
            .route("/health", get(health))
            .layer(middleware::from_fn_with_state(site.clone(), redirect::keep_teacher_private))
            .layer(middleware::from_fn(headers::add))
            .layer(Extension(teach))
            .with_state(site);
        // A proxy may pass its own path on, or take it off.
        if let Some(url) = public_url.as_ref().filter(|url| url.path() != "/") {
            routes = routes.clone().nest_service(url.path(), routes);
        }
        let plain_routes = if is_tls {
            redirect::to_https(public_url).layer(middleware::from_fn(headers::add))
        } else {
            routes.clone()
        };
        let connection_limit = ConnectionLimit::new(MAX_HTTP, MAX_HTTP_PER_ADDRESS);
        Arc::new(Self { shared, routes, plain_routes, tls, connection_limit })
    }

    /// The whole life of one connection, unless it becomes a WebSocket.
    pub async fn serve(self: Arc<Self>, stream: TcpStream, peer: SocketAddr) {
        let Ok(Admitted { permit, .. }) = self.connection_limit.admit(peer.ip()) else { return };
        let displaced = permit.displaced();
        tokio::select! {
            () = self.answer(stream, peer, ExtraTime::new(permit)) => {}
            () = displaced => {}
        }
    }

    async fn answer(&self, stream: TcpStream, peer: SocketAddr, time: ExtraTime) {
        let shared = &self.shared;
        let Ok(here) = stream.local_addr() else { return };
        let arrival = |is_tls| Arrival { peer, here: here.ip().to_canonical(), is_tls };
        let opened = tokio::select! {
            opened = self.tls.open(stream) => opened,
            () = shared.wait(http::TIMEOUT) => return,
        };
        match opened {
            Ok(Opened::Secure(stream)) => {
                http::answer(shared, &self.routes, stream, arrival(true), time).await;
            }
            Ok(Opened::Plain(stream)) => {
                http::answer(shared, &self.plain_routes, stream, arrival(false), time).await;
            }
            Err(error) => tracing::debug!(%peer, %error, "failed TLS handshake"),
        }
    }
}

async fn health(State(Site { shared, .. }): State<Site>) -> (StatusCode, &'static str) {
    if shared.connection_limit.is_full() {
        return (StatusCode::SERVICE_UNAVAILABLE, "the server is full\n");
    }
    let storage = shared.with_hall(|hall| hall.journal().storage().clone());
    if storage != Some(Storage::Working) {
        return (StatusCode::SERVICE_UNAVAILABLE, "results cannot be saved\n");
    }
    (StatusCode::OK, "ok\n")
}

#[derive(Deserialize)]
struct Purpose {
    /// The room to project. Without it, the socket is a player's.
    board: Option<String>,
    /// The socket is that of the teacher's page.
    teacher: Option<String>,
}

async fn upgrade(
    State(site): State<Site>,
    Extension(arrival): Extension<Arrival>,
    Extension(teach): Extension<Arc<Teach>>,
    Query(Purpose { board, teacher }): Query<Purpose>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let peer = arrival.client(&headers, site.links.public_url.as_ref());
    let Ok(upgrade) = upgrade else { return refuse_plain_request(&headers, peer) };
    let Ok(origin) = origin::check(&headers) else {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            tracing::warn!(%peer, "refused a page from another origin: a proxy must pass on Host");
        });
        return (StatusCode::FORBIDDEN, "that page is from another origin\n").into_response();
    };
    let is_private = arrival.is_private(&headers, site.links.public_url.as_ref());
    let sign_in = SignIn::check(teach, &headers).filter(|_| is_private);
    if teacher.is_some() && sign_in.is_none() {
        return (StatusCode::UNAUTHORIZED, "that page is signed out\n").into_response();
    }
    let line_bytes = site.shared.limits.line_bytes;
    let upgrade = upgrade
        .protocols([SignIn::PROTOCOL])
        .read_buffer_size(256)
        .write_buffer_size(0)
        .max_frame_size(line_bytes + OVERSIZE_ALLOWANCE)
        .max_message_size(line_bytes + OVERSIZE_ALLOWANCE);
    let task = site.shared.tasks.token();
    upgrade.on_upgrade(async move |socket| {
        let socket = Socket::new(socket, line_bytes);
        let page = |client| Peer { address: peer, client, is_private };
        match (board, sign_in) {
            (Some(room), _) => projector::run(&site, socket, peer, &room, origin).await,
            (None, Some(sign_in)) => {
                let socket = TeacherSocket { socket, sign_in };
                converse(&site.shared, socket, page(Client::TeachersPage)).await;
            }
            (None, None) => converse(&site.shared, socket, page(Client::PlayPage)).await,
        }
        drop(task);
    })
}

async fn converse(shared: &Shared, socket: impl Transport, peer: Peer) {
    let mut client = Peekable::new(socket);
    connection::run(shared, &mut client, &peer, shared.admit(peer.address.ip())).await;
    transport::close(shared, &mut client.transport).await;
}

/// Answers a request for the WebSocket that is no upgrade. Pages retry, so the log says it once.
fn refuse_plain_request(headers: &HeaderMap, peer: SocketAddr) -> Response {
    const ADVICE: &str = "a WebSocket request came without its upgrade: a proxy must use HTTP/1.1, \
        and pass on the Upgrade and Connection headers";
    static WARNING: Once = Once::new();
    if headers.contains_key(header::SEC_WEBSOCKET_KEY) {
        WARNING.call_once(|| tracing::warn!(%peer, "{ADVICE}"));
    }
    (StatusCode::BAD_REQUEST, ADVICE).into_response()
}
