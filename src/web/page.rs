//! The shooter's HTML page and its error page. The first paint says how the last round ended, before any script runs.

use super::assets::Script;
use super::reply::{self, Reply};
use super::request_context::RequestContext;
use super::room_handle::RoomHandle;
use super::{AppState, VERSION, session};
use crate::config::Config;
use crate::shooter::arena::Status;
use crate::shooter::rules::Team;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::{Phase, headline};
use askama::Template;
use hyper::StatusCode;

#[derive(Template)]
#[template(path = "shooter/page.html", config = "src/web/askama.toml")]
struct ShooterPage<'a> {
    script: &'a Script,
    nonce: String,
    csrf_token: String,
    banner: Option<RoundBanner>,
    /// What is being joined.
    destination: String,
    version: &'a str,
    config: &'a Config,
}

/// Says why there is no room, and offers a new one or the public match.
#[derive(Template)]
#[template(path = "shooter/error.html", config = "src/web/askama.toml")]
struct ErrorPage<'a> {
    nonce: String,
    csrf_token: String,
    title: &'a str,
    why: &'a str,
}

/// The round's outcome for the first paint, worded as the script's banner will be.
#[derive(Debug, PartialEq, Eq)]
pub struct RoundBanner {
    pub title: String,
    pub detail: String,
    pub tone: &'static str,
}

impl RoundBanner {
    /// `team` is the reader's, if they have a seat.
    pub fn of(status: &Status, team: Option<Team>) -> Option<Self> {
        let (winner, reason) = status.outcome?;
        let is_final = status.phase == Phase::Result;
        let own_team = team.unwrap_or(0);
        let title = headline(status.phase, winner, team);
        let score = || format!("{} – {}", status.score[own_team], status.score[1 - own_team]);
        let detail = if is_final { score() } else { reason.wording().to_owned() };
        Some(Self { title, detail, tone: if winner == own_team { "friend" } else { "enemy" } })
    }
}

/// A room that is stored and not open has no state to show yet.
pub(super) async fn shooter(app: &AppState, room: Option<RoomHandle>, context: &RequestContext<'_>) -> Reply {
    let room_status = async { room?.status(context.player_id()).await };
    let Some(room_status) = room_status.await else { return render(app, context, None, "the room".into()) };
    let (status, banner) = (&room_status.status, RoundBanner::of(&room_status.status, room_status.team));
    let is_in_round = status.mode.is_spike() && status.phase != Phase::Lobby;
    render(app, context, banner, if is_in_round { format!("round {}", status.round) } else { "the match".into() })
}

/// The page at `/deathmatch` and the like, whose match is not chosen until its socket opens.
pub(super) fn shooter_for_mode(app: &AppState, mode: Mode, context: &RequestContext) -> Reply {
    let destination = match mode {
        Mode::Spike => "a match",
        Mode::Deathmatch => "a deathmatch",
        Mode::Range => "the range",
    };
    render(app, context, None, destination.into())
}

fn render(app: &AppState, context: &RequestContext, banner: Option<RoundBanner>, destination: String) -> Reply {
    let session = context.session_or_new();
    let page = reply::html(|nonce| ShooterPage {
        script: app.script,
        nonce,
        csrf_token: session::csrf_token(session),
        banner,
        destination,
        version: VERSION,
        config: &app.config,
    });
    // Set here, because some proxies drop a cookie that is set on a socket's handshake.
    context.with_session_cookie(session, page)
}

pub(super) fn error(context: &RequestContext, status: StatusCode, title: &str, why: &str) -> Reply {
    let session = context.session_or_new();
    let mut reply = reply::html(|nonce| ErrorPage { nonce, csrf_token: session::csrf_token(session), title, why });
    *reply.status_mut() = status;
    // Another site's form arrives without the cookie, and a new one would replace the visitor's own.
    if status == StatusCode::FORBIDDEN { reply } else { context.with_session_cookie(session, reply) }
}
