//! The files built into the binary, and the headers on every reply.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;

use super::origin;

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

/// Each file's route, type and text.
const FILES: &[(&str, &str, &str)] = &[
    // What the pages share.
    built_in!("image/svg+xml", "hurkle.svg"),
    built_in!(CSS, "theme.css"),
    built_in!(CSS, "pictures.css"),
    built_in!(SCRIPT, "scripts/cells.js"),
    built_in!(SCRIPT, "scripts/clock.js"),
    built_in!(SCRIPT, "scripts/connection.js"),
    built_in!(SCRIPT, "scripts/controls.js"),
    built_in!(SCRIPT, "scripts/debrief.js"),
    built_in!(SCRIPT, "scripts/dom.js"),
    built_in!(SCRIPT, "scripts/hurkle.js"),
    built_in!(SCRIPT, "scripts/pictures.js"),
    built_in!(SCRIPT, "scripts/tables.js"),
    built_in!(SCRIPT, "scripts/treasure.js"),
    // The play page.
    built_in!("/", HTML, "play.html"),
    built_in!(CSS, "play.css"),
    built_in!(SCRIPT, "scripts/client.js"),
    built_in!(SCRIPT, "scripts/game.js"),
    built_in!(SCRIPT, "scripts/home.js"),
    built_in!(SCRIPT, "scripts/identity.js"),
    built_in!(SCRIPT, "scripts/layout.js"),
    built_in!(SCRIPT, "scripts/match.js"),
    built_in!(SCRIPT, "scripts/play.js"),
    built_in!(SCRIPT, "scripts/reports.js"),
    built_in!(SCRIPT, "scripts/signin.js"),
    built_in!(SCRIPT, "scripts/transcript.js"),
    // The projector.
    built_in!("/board", HTML, "board.html"),
    built_in!(CSS, "board.css"),
    built_in!(SCRIPT, "scripts/board.js"),
    // The teacher's page.
    built_in!("/teach", HTML, "teach.html"),
    built_in!(CSS, "teach.css"),
    built_in!(SCRIPT, "scripts/teach.js"),
    built_in!(SCRIPT, "scripts/teach-api.js"),
    built_in!(SCRIPT, "scripts/teach-class.js"),
    built_in!(SCRIPT, "scripts/teach-client.js"),
    built_in!(SCRIPT, "scripts/teach-files.js"),
    built_in!(SCRIPT, "scripts/teach-homework.js"),
    built_in!(SCRIPT, "scripts/teach-lesson.js"),
    built_in!(SCRIPT, "scripts/teach-list.js"),
    built_in!(SCRIPT, "scripts/teach-marks.js"),
    built_in!(SCRIPT, "scripts/teach-student.js"),
];

/// Nothing inline, nothing from elsewhere, and no way to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; connect-src 'self'";

/// An open page reloads itself when this changes.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let files = BuildHasherDefault::<DefaultHasher>::new().hash_one(FILES);
    format!("hurklehall {} {files:016x}\n", env!("CARGO_PKG_VERSION"))
});

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let routes = FILES.iter().fold(Router::new(), |routes, &(route, kind, body)| {
        routes.route(route, get(async move || ([(header::CONTENT_TYPE, kind)], body)))
    });
    routes.route("/version", get(async || VERSION.as_str())).fallback(async || {
        (
            StatusCode::NOT_FOUND,
            "There is no such page. Play at /, teach at /teach, and project /board.\n",
        )
    })
}

/// Before 15.4, Safari does not count the page's own WebSocket as `'self'`, so it is named too.
fn policy(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |host: &&str| {
        host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte))
    };
    let sockets = origin::hosts(headers).filter(is_plain);
    let sockets: String = sockets.map(|host| format!(" ws://{host} wss://{host}")).collect();
    HeaderValue::try_from(format!("{POLICY}{sockets}")).unwrap_or(HeaderValue::from_static(POLICY))
}

pub async fn secure(request: Request, next: Next) -> Response {
    let policy = policy(request.headers());
    let mut response = next.run(request).await;
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    let is_upgrade = response.status() == StatusCode::SWITCHING_PROTOCOLS;
    let mut set =
        |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
    set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    // A page must not outlive the release whose frames it understands.
    set(header::CACHE_CONTROL, "no-cache");
    if !is_upgrade {
        // One request for each connection, so that one time limit covers all of it.
        set(header::CONNECTION, "close");
    }
    response
}
