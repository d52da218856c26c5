//! `/maps/ID`: a map's page, which needs no script, and its buttons.

use super::link_preview;
use super::source::MapSource;
use crate::engine::geometry::{UNIT, Vec2};
use crate::shooter::arena::custom_map_title;
use crate::shooter::map::{Map, Role};
use crate::shooter::protocol::RoomOptions;
use crate::shooter::replay::Layout;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::Side;
use crate::web::history::{Minimap, ROBOTS};
use crate::web::reply::{self, HttpError, Reply, WithHeader};
use crate::web::request_context::RequestContext;
use crate::web::{AppState, page, room_routes, session};
use askama::Template;
use hyper::{StatusCode, header};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

#[derive(Template)]
#[template(path = "maps/page.html", config = "src/web/askama.toml")]
struct MapPage<'a> {
    nonce: String,
    csrf_token: String,
    map: &'a MapSource,
    title: String,
    /// The page's own address, whole if the request says which host it is for.
    link: String,
    is_author: bool,
    plan: Option<Plan>,
}

/// A map seen from above.
struct Plan {
    layout: Layout,
    minimap: Minimap,
    /// Each marker's class, and where it is in world units.
    markers: Vec<(&'static str, i32, i32)>,
}

impl Plan {
    fn of(map: &Map) -> Self {
        let kinds: [(_, &[Vec2]); 3] =
            [("attack", map.spawns(Side::Attack)), ("defence", map.spawns(Side::Defence)), ("orb", &map.orbs)];
        let markers =
            kinds.iter().flat_map(|&(class, points)| points.iter().map(move |it| (class, it.x / UNIT, it.y / UNIT)));
        let mut layout = Layout::of(map);
        let minimap = Minimap::of(&layout);
        // A spawn zone's name would lie under its markers.
        let is_labelled =
            |letter| map.places.iter().any(|it| it.letter == letter && matches!(it.role, Role::Site | Role::Lane));
        layout.places.retain(|place| is_labelled(place.letter));
        Self { minimap, layout, markers: markers.collect() }
    }
}

impl MapPage<'_> {
    const fn kind(&self) -> &'static str {
        match self.map.mode {
            Mode::Spike => "Spike map",
            Mode::Deathmatch => "Deathmatch map",
            Mode::Range => "Practice range",
        }
    }

    const fn pitch(&self) -> &'static str {
        match self.map.mode {
            Mode::Spike => "Plant or defuse, up to five against five. Bots play the free seats.",
            Mode::Deathmatch => "Up to ten players, each for themselves. Bots play the free seats.",
            Mode::Range => "Alone with every gun and agent.",
        }
    }
}

pub async fn show(app: &AppState, context: &RequestContext<'_>, id: &str) -> Reply {
    try_show(app, context, id).await.unwrap_or_else(|error| {
        let title = if error.status == StatusCode::NOT_FOUND { "No such map" } else { "One moment" };
        page::error(context, error.status, title, &error.message)
    })
}

async fn try_show(app: &AppState, context: &RequestContext<'_>, id: &str) -> Result<Reply, HttpError> {
    let map = MapSource::find(app, id).await?;
    let plan = map.draw(app, context, |map| Plan::of(&map)).await?;
    let session = context.session_or_new();
    let site = context.site_url().unwrap_or_default();
    let page = reply::html(|nonce| MapPage {
        nonce,
        csrf_token: session::csrf_token(session),
        map: &map,
        title: if map.published_at.is_some() {
            custom_map_title(&map.name, app.maps.library)
        } else {
            map.name.clone()
        },
        link: format!("{site}/maps/{}", utf8_percent_encode(&map.id, NON_ALPHANUMERIC)),
        is_author: map.sender_as_author(context).is_some(),
        plan,
    });
    // Its link is all that keeps it private.
    Ok(context.with_session_cookie(session, page.with(ROBOTS, "noindex, nofollow")))
}

pub async fn download(app: &AppState, id: &str) -> Result<Reply, HttpError> {
    let map = MapSource::find(app, id).await?;
    let disposition = format!("attachment; filename=\"{}.txt\"", file_stem(&map.name));
    Ok(reply::content("text/plain; charset=utf-8", map.text).with(header::CONTENT_DISPOSITION, &disposition))
}

/// Only ASCII letters, digits and dashes, which are safe in a header and on any file system.
fn file_stem(name: &str) -> String {
    let words: Vec<_> = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "map".to_owned() } else { words.join("-").to_ascii_lowercase() }
}

/// Opens a lobby on the map, and leads into it.
pub async fn play(app: &AppState, context: &RequestContext<'_>, id: &str) -> Reply {
    match MapSource::find(app, id).await {
        Ok(MapSource { id, mode, .. }) => {
            room_routes::create_from_form(app, context, RoomOptions { mode, map: Some(id), ..Default::default() }).await
        }
        Err(error) => page::error(context, error.status, "Cannot make a room", &error.message),
    }
}

pub async fn delete(app: &AppState, context: &RequestContext<'_>, id: &str) -> Reply {
    let deleted = async {
        context.require_same_origin()?;
        MapSource::find(app, id).await?.delete(app, context).await
    };
    match deleted.await {
        // A double click finds it gone.
        Ok(()) | Err(HttpError { status: StatusCode::NOT_FOUND, .. }) => {
            reply::error(StatusCode::SEE_OTHER, "The map has been deleted.").with(header::LOCATION, "/me")
        }
        Err(error) => page::error(context, error.status, "Cannot delete the map", &error.message),
    }
}
