//! The files built into the binary, and the headers on every reply.

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! built_in {
    ($route:literal, $kind:expr, $file:literal) => {
        ($route, $kind, include_str!(concat!("../../../web/", $file)))
    };
    ($kind:expr, $file:literal) => {
        (concat!("/", $file), $kind, include_str!(concat!("../../../web/", $file)))
    };
}

const FILES: [(&str, &str, &str); 14] = [
    built_in!("/", HTML, "play.html"),
    built_in!("/board", HTML, "board.html"),
    built_in!("image/svg+xml", "hurkle.svg"),
    built_in!(CSS, "theme.css"),
    built_in!(CSS, "play.css"),
    built_in!(CSS, "board.css"),
    built_in!(SCRIPT, "scripts/board.js"),
    built_in!(SCRIPT, "scripts/dom.js"),
    built_in!(SCRIPT, "scripts/frame.js"),
    built_in!(SCRIPT, "scripts/identity.js"),
    built_in!(SCRIPT, "scripts/connection.js"),
    built_in!(SCRIPT, "scripts/pictures.js"),
    built_in!(SCRIPT, "scripts/play.js"),
    built_in!(SCRIPT, "scripts/transcript.js"),
];

/// Nothing inline, nothing from elsewhere, and no way to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let routes = FILES.into_iter().fold(Router::new(), |routes, (route, kind, body)| {
        routes.route(route, get(async move || ([(header::CONTENT_TYPE, kind)], body)))
    });
    routes.fallback(async || {
        (StatusCode::NOT_FOUND, "There is no such page. Play at /, and project /board.\n")
    })
}

pub async fn secure(mut response: Response) -> Response {
    let is_upgrade = response.status() == StatusCode::SWITCHING_PROTOCOLS;
    let mut set =
        |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
    set(header::CONTENT_SECURITY_POLICY, POLICY);
    set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    // A page must not outlive the release whose frames it understands.
    set(header::CACHE_CONTROL, "no-cache");
    if !is_upgrade {
        // One request for each connection, so that one time limit covers all of it.
        set(header::CONNECTION, "close");
    }
    response
}
