//! Sending a plain HTTP request on to HTTPS.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Json, Router};
use serde_json::json;

use super::links::Links;
use super::privacy::Arrival;
use super::site::Site;
use crate::config::PublicUrl;

pub fn to_https(public_url: Option<PublicUrl>) -> Router {
    Router::new().fallback(async move |uri: Uri, headers: HeaderMap| -> Response {
        match secure_address(public_url.as_ref(), &uri, &headers) {
            // A browser would remember a permanent one, even after HTTPS was turned off.
            Some(address) => Redirect::temporary(&address).into_response(),
            None => (StatusCode::BAD_REQUEST, "This port serves HTTPS.\n").into_response(),
        }
    })
}

/// The public address comes first, since the certificate may cover no other name.
fn secure_address(
    public_url: Option<&PublicUrl>,
    uri: &Uri,
    headers: &HeaderMap,
) -> Option<String> {
    let target = uri.path_and_query()?.as_str();
    if let Some(url) = public_url {
        let page = target.strip_prefix(url.path()).or(target.strip_prefix('/'))?;
        return Some(format!("{url}{page}"));
    }
    let host = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
    Some(format!("https://{host}{target}"))
}

/// Lets a request reach the teacher's page, and its routes, only if nobody else can read it.
pub async fn keep_teacher_private(
    State(Site { links, .. }): State<Site>,
    Extension(arrival): Extension<Arrival>,
    request: Request,
    next: Next,
) -> Response {
    let is_teachers = request.uri().path().split('/').nth(1) == Some("teach");
    if !is_teachers || arrival.is_private(request.headers(), links.public_url.as_ref()) {
        return next.run(request).await;
    }
    let page = secure_teachers_page(&links, request.headers());
    let advice = match &page {
        Some(page) => format!("Open {page} instead."),
        None => format!(
            "Open the page on the server's own computer, or with https:// on its port {}. If a \
             proxy serves HTTPS, give the server that address with --public-url.",
            links.bound.port()
        ),
    };
    let why = format!("This connection is not encrypted, so it cannot carry the key. {advice}");
    match page {
        _ if request.method() == Method::POST => {
            (StatusCode::FORBIDDEN, Json(json!({ "message": why }))).into_response()
        }
        Some(page) => Redirect::temporary(&page).into_response(),
        // The page holds no secret. It makes a request before it asks for the key, and shows `why`.
        None => next.run(request).await,
    }
}

/// `None` if the request came through a proxy that may have no HTTPS.
fn secure_teachers_page(links: &Links, headers: &HeaderMap) -> Option<String> {
    if let Some(url) = links.public_url.as_ref().filter(|url| url.is_https()) {
        return Some(format!("{url}teach"));
    }
    let host = Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()?;
    let port = host.port_u16().unwrap_or(80);
    (port == links.bound.port()).then(|| format!("https://{}:{port}/teach", host.host()))
}
