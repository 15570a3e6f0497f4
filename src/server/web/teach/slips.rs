//! The slips that are handed out: each student's name and code, and a QR code of the play page.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::reply::Reply;
use super::state::Teach;
use crate::ids::PlayerId;
use crate::marks::Exporter;
use crate::records::{Profile, Student};
use crate::server::web::projector::{Join, how_to_join, qr_code};
use crate::server::web::site::Site;

/// A browser would be slow to draw more.
const MAX_SLIPS: usize = 2000;

#[derive(Deserialize)]
pub struct Options {
    section: Option<String>,
    /// One student's number, for their slip alone.
    student: Option<i64>,
    /// How many of the slips come before those that are wanted.
    #[serde(default)]
    skip: usize,
    /// The play page's address as the teacher's browser sees it, perhaps through a proxy.
    page: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slips<'a> {
    url: &'a str,
    telnet: &'a str,
    ssh: Option<&'a str>,
    slips: Vec<Slip<'a>>,
    /// How many come after these.
    more: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Slip<'a> {
    name: &'a str,
    id: Option<String>,
    email: Option<String>,
    section: Option<String>,
    code: &'a str,
    link: String,
    qr: Option<String>,
}

pub async fn slips(
    State(site): State<Site>,
    Extension(teach): Extension<Arc<Teach>>,
    Query(options): Query<Options>,
) -> Reply {
    let join = how_to_join(&site, options.page.and_then(|page| page.parse().ok()).as_ref());
    let make = move |database: &_| {
        let exporter = Exporter::in_server(database, Timestamp::now())?;
        let mut students = exporter.class_list(options.section)?;
        if let Some(number) = options.student {
            students.retain(|student| student.id == PlayerId(number));
        }
        let Join { url, telnet, ssh, .. } = &join;
        let more = students.len().saturating_sub(options.skip).saturating_sub(MAX_SLIPS);
        let wanted = students.iter().skip(options.skip).take(MAX_SLIPS);
        let slips = wanted.map(|student| slip(url, student)).collect();
        Ok(Json(Slips { url, telnet, ssh: ssh.as_deref(), slips, more }).into_response())
    };
    teach.work(make).await
}

fn slip<'a>(url: &str, profile: &'a Profile) -> Slip<'a> {
    let name = profile.name.as_str();
    let code = profile.code.reveal();
    let Student { student_id, email, section, .. } = profile.student().cloned().unwrap_or_default();
    // A link stays in the browser's history, where the next student could follow it. So it has the
    // name and not the code. A browser never sends a fragment, so no proxy's log has the name.
    let mut fragment = form_urlencoded::Serializer::new(String::new());
    fragment.append_pair("name", name);
    let link = format!("{url}#{}", fragment.finish());
    let qr = qr_code(&link);
    Slip { name, id: student_id, email, section, code, link, qr }
}
