//! `/play` and `GET /api/rooms`: how many are online, and the matches that anyone may join.

use super::assets::{self, Script};
use super::history::Minimap;
use super::reply::{self, Reply};
use super::request_context::RequestContext;
use super::rooms::{RoomKind, RoomRegistry};
use super::{AppState, session};
use crate::shooter::arena::Listing;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::Phase;
use askama::Template;
use serde::Serialize;
use std::cmp::Reverse;

/// As a template, it is the part of the page that the page's script fetches again.
#[derive(Serialize, Template)]
#[template(path = "play/rooms.html", config = "src/web/askama.toml")]
struct RoomList {
    /// Everyone in any shooter match, listed or not.
    online: usize,
    rooms: Vec<ListedRoom>,
}

#[derive(Serialize)]
struct ListedRoom {
    /// Its page. Its socket is `ws` under that.
    path: String,
    /// False for a room that has a host.
    public: bool,
    #[serde(flatten)]
    listing: Listing,
}

#[derive(Template)]
#[template(path = "play/page.html", config = "src/web/askama.toml")]
struct PlayPage<'a> {
    script: &'a Script,
    nonce: String,
    csrf_token: String,
    minimaps: &'a [(&'a str, Minimap)],
    list: RoomList,
}

impl RoomList {
    /// Those with a free seat come first, and then the fullest.
    fn of(registry: &RoomRegistry) -> Self {
        let mut list = Self { online: 0, rooms: Vec::new() };
        registry.for_each(|kind, code, summary| {
            list.online += summary.sockets;
            let is_shown = match kind {
                RoomKind::Main => true,
                RoomKind::FormerMain | RoomKind::Public(_) => summary.sockets > 0,
                RoomKind::Private => summary.is_listed,
                RoomKind::Range(_) | RoomKind::Playtest => false,
            };
            if is_shown {
                let path = if kind == RoomKind::Main { "/".to_owned() } else { format!("/r/{code}") };
                list.rooms.push(ListedRoom {
                    path,
                    public: kind != RoomKind::Private,
                    listing: summary.listing.clone(),
                });
            }
        });
        list.rooms.sort_by_key(|room| (room.listing.free_seats == 0, Reverse(room.listing.players)));
        list
    }
}

impl ListedRoom {
    const fn mode_name(&self) -> &'static str {
        match self.listing.mode {
            Mode::Spike => "Spike",
            Mode::Deathmatch => "Deathmatch",
            Mode::Range => "Range",
        }
    }

    const fn has_score(&self) -> bool {
        !matches!((self.listing.phase, self.listing.mode), (Phase::Lobby, _) | (_, Mode::Range))
    }

    fn progress(&self) -> String {
        match (self.listing.phase, self.listing.mode) {
            (Phase::Lobby, _) => "In the lobby".into(),
            (Phase::Paused, _) => "Paused".into(),
            (Phase::Result, _) => "Final score".into(),
            (_, Mode::Spike) => format!("Round {}", self.listing.round),
            (_, Mode::Deathmatch) => "Most kills".into(),
            (_, Mode::Range) => "Practice".into(),
        }
    }
}

pub(super) fn page(app: &AppState, context: &RequestContext) -> Reply {
    let session = context.session_or_new();
    let page = reply::html(|nonce| PlayPage {
        script: &assets::PLAY,
        nonce,
        csrf_token: session::csrf_token(session),
        minimaps: app.maps.minimaps(),
        list: RoomList::of(&app.rooms),
    });
    context.with_session_cookie(session, page)
}

pub(super) fn fragment(app: &AppState) -> Reply {
    reply::html(|_| RoomList::of(&app.rooms))
}

pub(super) fn json(app: &AppState) -> Reply {
    reply::json(&RoomList::of(&app.rooms))
}
