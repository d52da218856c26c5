//! The HTML, which already says how the last round ended before any script has run.

use super::assets::Script;
use super::caller::Caller;
use super::reply::{self, Reply, WithHeader};
use super::room::Room;
use super::{Site, VERSION, random_bytes, session};
use crate::config::Config;
use crate::shooter::arena::Status;
use crate::shooter::rules::Team;
use crate::shooter::rules::round::Phase;
use askama::Template;
use hyper::{StatusCode, header};

const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'self'";

#[derive(Template)]
#[template(path = "shooter/page.html", config = "src/web/askama.toml")]
struct ShooterPage<'a> {
    script: &'a Script,
    nonce: &'a str,
    banner: Option<Banner>,
    round: u8,
    version: &'a str,
    config: &'a Config,
}

/// A link that leads nowhere, and the ways on from it.
#[derive(Template)]
#[template(path = "shooter/dead-end.html", config = "src/web/askama.toml")]
struct DeadEnd<'a> {
    nonce: &'a str,
    title: &'a str,
    why: &'a str,
}

/// In the words that the page's own banner will use.
#[derive(Debug, PartialEq, Eq)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    pub tone: &'static str,
}

impl Banner {
    /// `team` is the reader's, if they have a seat.
    pub fn of(status: &Status, team: Option<Team>) -> Option<Self> {
        let (winner, reason) = status.outcome?;
        let is_final = status.phase == Phase::Result;
        let home = team.unwrap_or(0);
        let name = format!("Team {}", winner + 1);
        let title = match (team.map(|team| team == winner), is_final) {
            (Some(true), false) => "Round won".to_owned(),
            (Some(false), false) => "Round lost".to_owned(),
            (None, false) => format!("{name} won the round"),
            (Some(true), true) => "Victory".to_owned(),
            (Some(false), true) => "Defeat".to_owned(),
            (None, true) => format!("{name} won"),
        };
        let score = || format!("{} – {}", status.score[home], status.score[1 - home]);
        let detail = if is_final { score() } else { reason.wording().to_owned() };
        Some(Self { title, detail, tone: if winner == home { "friend" } else { "foe" } })
    }
}

pub(super) async fn shooter(site: &Site, room: &Room, caller: &Caller<'_>) -> Reply {
    let Some(glimpse) = room.look(caller.session()).await else { return reply::stopping() };
    let nonce = nonce();
    let page = ShooterPage {
        script: site.script,
        nonce: &nonce,
        banner: Banner::of(&glimpse.status, glimpse.team),
        round: glimpse.status.round,
        version: VERSION,
        config: &site.config,
    };
    // Set here, because some proxies drop a cookie that is set on a socket's handshake.
    let cookie = session::cookie(caller.session().unwrap_or_else(session::fresh), caller.is_secure());
    html(&page, &nonce).with(header::SET_COOKIE, &cookie)
}

pub(super) fn dead_end(status: StatusCode, title: &str, why: &str) -> Reply {
    let nonce = nonce();
    let mut reply = html(&DeadEnd { nonce: &nonce, title, why }, &nonce);
    *reply.status_mut() = status;
    reply
}

/// Lets one page's own `<style>` through its policy.
pub(super) fn nonce() -> String {
    format!("{:032x}", u128::from_le_bytes(random_bytes()))
}

pub(super) fn html(page: &impl Template, nonce: &str) -> Reply {
    reply::content("text/html; charset=utf-8", page.render().expect("a page has only text to write"))
        .with(header::CONTENT_SECURITY_POLICY, &format!("{POLICY}; style-src 'self' 'nonce-{nonce}'"))
        .with(header::REFERRER_POLICY, "same-origin")
}
