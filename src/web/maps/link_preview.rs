//! The picture that chat apps show beside a map's link. It is a PNG, because they do not show SVG.

use super::source::MapSource;
use crate::engine::geometry::Vec2;
use crate::engine::grid::{TILE, Tile};
use crate::shooter::map::Map;
use crate::shooter::map::picture::{SOLID, ground_colour, write_png};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::rules::round::Side;
use crate::web::AppState;
use crate::web::reply::{self, HttpError, Reply, WithHeader};
use crate::web::request_context::RequestContext;
use hyper::header;

/// The size that Open Graph readers expect.
pub const WIDTH: i32 = 1200;
pub const HEIGHT: i32 = 630;
/// The heat map's ground is dim, so that its spots stand out. Here there are none.
const BRIGHTNESS: f32 = 1.45;
const ATTACKER: [u8; 3] = [255, 70, 85];
const DEFENDER: [u8; 3] = [63, 224, 197];
const MARKER_RADIUS: i32 = TILE * 2 / 5;

pub async fn picture(app: &AppState, context: &RequestContext<'_>, id: &str) -> Result<Reply, HttpError> {
    let file = MapSource::find(app, id).await?.draw(app, context, |map| draw(&map)).await?;
    Ok(reply::content("image/png", file.ok_or(Refusal::MapNotPlayable)?)
        .with(header::CACHE_CONTROL, "private, max-age=86400"))
}

/// The whole map in the middle of the picture, with a dot for each spawn.
fn draw(map: &Map) -> Vec<u8> {
    let (columns, rows) = (map.grid.columns(), map.grid.rows());
    let tile_pixels = (WIDTH / columns).min(HEIGHT / rows);
    let (width, height) = (columns * tile_pixels, rows * tile_pixels);
    let colour_at = |index: i32| {
        let (x, y) = (index % WIDTH - (WIDTH - width) / 2, index / WIDTH - (HEIGHT - height) / 2);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return None;
        }
        let point = Vec2::new(x * TILE / tile_pixels, y * TILE / tile_pixels);
        let ground = ground_colour(map, point, TILE / tile_pixels)?.map(|channel| (channel * BRIGHTNESS) as u8);
        let centre = Tile::at(point).centre();
        let has_spawn = |side| map.spawns(side).contains(&centre) && centre.distance(point) < MARKER_RADIUS;
        let spawn =
            [(Side::Attack, ATTACKER), (Side::Defence, DEFENDER)].into_iter().find(|&(side, _)| has_spawn(side));
        Some(spawn.map_or(ground, |(_, colour)| colour))
    };
    let mut file = Vec::new();
    write_png(&mut file, WIDTH, HEIGHT, |index| colour_at(index).unwrap_or(SOLID)).expect("it is written to memory");
    file
}
