//! The files built into the binary, and how a browser may keep them.
//!
//! A page names its files as `assets/VERSION/FILE`. Such an address always gives the same text, so
//! a browser keeps it, and a reload asks only whether the page itself has changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use rust_embed::{Embed, EmbeddedFile};

const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// Each page's route and text.
const PAGES: [(&str, &str); 3] = [
    ("/", include_str!("../../../web/play.html")),
    ("/board", include_str!("../../../web/board.html")),
    ("/teach", include_str!("../../../web/teach.html")),
];

/// The one script that is written into each page, in place of `{loader}`.
pub const LOADER: &str = include_str!("../../../web/scripts/shared/loader.js");

#[derive(Embed)]
#[folder = "web/scripts"]
#[prefix = "scripts/"]
struct Scripts;

#[derive(Embed)]
#[folder = "web/styles"]
#[prefix = "styles/"]
struct Styles;

/// It changes with any of the files. An open page then reloads itself.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let contents: Vec<_> = assets().map(|(path, file)| (path, file.data)).collect();
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((PAGES, contents));
    format!("{hash:016x}")
});

/// The files that the pages load, each with its path in `web/`.
fn assets() -> impl Iterator<Item = (String, EmbeddedFile)> {
    files::<Scripts>().chain(files::<Styles>())
}

fn files<Folder: Embed>() -> impl Iterator<Item = (String, EmbeddedFile)> {
    Folder::iter().filter_map(|path| Some((path.to_string(), Folder::get(&path)?)))
}

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut routes = Router::new();
    for (route, text) in PAGES {
        let page = text.replace("{version}", &VERSION).replace("{loader}", LOADER);
        routes = routes.route(route, revalidated(HTML, page.into()));
    }
    for (path, file) in assets() {
        routes = routes.route(&format!("/assets/{}/{path}", *VERSION), immutable(file));
    }
    let version = format!("hurklehall {} {}\n", env!("CARGO_PKG_VERSION"), *VERSION);
    routes.route("/version", revalidated(TEXT, version.into())).fallback(not_found)
}

/// A file that a browser asks about each time, and is sent only if it has changed.
fn revalidated<S: Clone + Send + Sync + 'static>(
    kind: &'static str,
    body: Bytes,
) -> MethodRouter<S> {
    get(async move |request: HeaderMap| -> Response {
        let tag = format!("\"{}-{}\"", env!("CARGO_PKG_VERSION"), *VERSION);
        // The header is a list, and a proxy that compresses puts `W/` before the tag.
        let kept = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        if kept.is_some_and(|tags| tags.contains(&tag)) {
            return (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response();
        }
        ([(header::CONTENT_TYPE, kind)], [(header::ETAG, tag)], body).into_response()
    })
}

/// A file that a browser never asks for twice. A page has many, so they share connections.
fn immutable<S: Clone + Send + Sync + 'static>(file: EmbeddedFile) -> MethodRouter<S> {
    let kind = [(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())];
    let keeping = [
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
        (header::CONNECTION, "keep-alive"),
    ];
    get(async move || (kind, keeping, file.data))
}

async fn not_found() -> (StatusCode, &'static str) {
    let advice = "There is no such page. Play at /, teach at /teach, and project /board.\n";
    (StatusCode::NOT_FOUND, advice)
}
