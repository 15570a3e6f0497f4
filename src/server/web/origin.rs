//! Which site a WebSocket's page came from.

use std::net::IpAddr;

use axum::http::{HeaderMap, Uri, header};

pub struct ForeignOrigin;

/// The page's origin, which must be this server. A program that is no browser sends none.
///
/// A page cannot set either host header, so behind a proxy the forwarded one can be believed.
pub fn check(headers: &HeaderMap) -> Result<Option<Uri>, ForeignOrigin> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(None) };
    let origin = Uri::try_from(origin.as_bytes()).map_err(|_| ForeignOrigin)?;
    let authority = origin.scheme().and(origin.authority()).ok_or(ForeignOrigin)?.as_str();
    // A browser leaves the scheme's usual port out of the origin, and some proxies put it in.
    let usual_port = if origin.scheme_str() == Some("https") { ":443" } else { ":80" };
    let is_ours = hosts(headers)
        .any(|host| host.strip_suffix(usual_port).unwrap_or(host).eq_ignore_ascii_case(authority));
    if is_ours { Ok(Some(origin)) } else { Err(ForeignOrigin) }
}

/// The names that a request was sent to. In a list from several proxies, the browser's is first.
pub fn hosts(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let values = ["host", "x-forwarded-host"].into_iter().filter_map(|name| headers.get(name));
    values.filter_map(|value| value.to_str().ok()?.split(',').next())
}

/// Whether a host that works in the teacher's browser is likely to work in a student's.
pub fn is_shareable(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => !address.is_loopback() && !address.is_unspecified(),
        Err(_) => host.contains('.') && !host.ends_with(".localhost"),
    }
}
