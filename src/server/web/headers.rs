//! The headers on every reply.

use std::sync::LazyLock;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::{origin, pages};

/// Nothing inline but the loader, nothing from elsewhere, and no way to turn a string into markup.
static POLICY: LazyLock<String> = LazyLock::new(|| {
    let loader = BASE64_STANDARD.encode(Sha256::digest(pages::LOADER));
    format!(
        "default-src 'none'; script-src 'self' 'sha256-{loader}'; style-src 'self'; \
         img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; connect-src 'self'"
    )
});

pub async fn add(request: Request, next: Next) -> Response {
    let policy = policy(request.headers());
    let is_teachers_page = request.uri().path() == "/teach";
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if is_teachers_page {
        // Another page of the same host could otherwise open this one, and reach into it.
        headers.insert("cross-origin-opener-policy", HeaderValue::from_static("same-origin"));
    }
    // Only versioned files set these two, so that they are cached and share connections.
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    headers.entry(header::CONNECTION).or_insert(HeaderValue::from_static("close"));
    response
}

/// Before 15.4, Safari does not count the page's own WebSocket as `'self'`, so it is named too.
fn policy(request: &HeaderMap) -> HeaderValue {
    let mut policy = POLICY.clone();
    for host in origin::hosts(request) {
        // The client chooses its Host header, so it must not be able to add to the policy.
        if host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte)) {
            policy += &format!(" ws://{host} wss://{host}");
        }
    }
    HeaderValue::try_from(policy).expect("the policy is plain ASCII")
}
