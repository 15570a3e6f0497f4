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
    let mut hosts = ["host", "x-forwarded-host"].into_iter().filter_map(|name| headers.get(name));
    let is_ours = hosts.any(|host| host.as_bytes().eq_ignore_ascii_case(authority.as_bytes()));
    if is_ours { Ok(Some(origin)) } else { Err(ForeignOrigin) }
}

/// Whether a host that works in the teacher's browser is likely to work in a student's.
pub fn is_shareable(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => !address.is_loopback() && !address.is_unspecified(),
        Err(_) => host.contains('.') && !host.ends_with(".localhost"),
    }
}
