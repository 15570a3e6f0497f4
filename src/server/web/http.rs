//! One HTTP connection, and the time that it is given.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tracing::debug;

use super::privacy::Arrival;
use super::site::ExtraTime;
use crate::server::shared::Shared;

/// A connection takes new requests for this long.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
/// A connection is closed this long after it opens, even in the middle of a reply.
pub const TIMEOUT: Duration = Duration::from_secs(10);
/// A signed-in teacher's connection gets this much longer, since it may carry a large file.
const TEACHER_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_HEADER_BYTES: usize = 16 * 1024;

/// Ends with the last reply, at the time limit, or when the connection becomes a WebSocket.
pub async fn answer(
    shared: &Shared,
    routes: &Router,
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    arrival: Arrival,
    extra_time: ExtraTime,
) {
    let routes = TowerToHyperService::new(routes.clone());
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(arrival);
        request.extensions_mut().insert(extra_time.clone());
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.max_buf_size(MAX_HEADER_BYTES).half_close(true);
    let connection = builder.serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());

    let requests = async {
        tokio::select! {
            ended = &mut connection => return ended,
            () = shared.wait(KEEP_ALIVE) => {}
        }
        // An idle connection closes at once, and a busy one after its reply.
        connection.as_mut().graceful_shutdown();
        connection.await
    };
    let ended = tokio::select! {
        ended = requests => ended,
        () = time_limit(shared, &extra_time) => Ok(()),
    };
    if let Err(error) = ended {
        debug!(peer = %arrival.peer, %error, "bad HTTP connection");
    }
}

async fn time_limit(shared: &Shared, extra_time: &ExtraTime) {
    shared.wait(TIMEOUT).await;
    if extra_time.is_granted() {
        shared.wait(TEACHER_TIMEOUT).await;
    }
}
