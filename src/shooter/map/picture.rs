//! A map seen from above, a pixel at a time, for heat maps and link previews.
//! Higher ground is lighter, chevrons point up the stairs, and teeth point down from ledges.

use super::{Map, Role, tile_rows};
use crate::engine::geometry::Vec2;
use crate::engine::grid::{TILE, Tile};
use crate::engine::terrain::{LEVEL, Shape};
use std::io::Write;

pub type Colour = [f32; 3];

pub const SOLID: [u8; 3] = [14, 22, 32];
const SITE: Colour = [64.0, 66.0, 60.0];
const LANE: Colour = [42.0, 50.0, 60.0];
const SPAWN_ZONE: Colour = [32.0, 42.0, 56.0];
/// Added to each channel of the floor for each level of height.
const LIGHT_PER_LEVEL: f32 = 13.0;
const LOW_WOOD: Colour = [150.0, 118.0, 78.0];
const TALL_WOOD: Colour = [88.0, 60.0, 34.0];
const METAL: Colour = [40.0, 84.0, 92.0];
const STONE: Colour = [150.0, 148.0, 142.0];
const CHEVRON: Colour = [196.0, 202.0, 210.0];
const TOOTH: Colour = [8.0, 12.0, 18.0];

/// Writes a PNG image. `pixel` is given each one's index, row by row.
pub fn write_png(
    file: impl Write,
    width: i32,
    height: i32,
    pixel: impl Fn(i32) -> [u8; 3],
) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(file, width.cast_unsigned(), height.cast_unsigned());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&(0..width * height).flat_map(pixel).collect::<Vec<u8>>())?;
    writer.finish()
}

/// None for a building or a pillar. `pixel` is the length that one pixel covers.
pub fn ground_colour(map: &Map, point: Vec2, pixel: i32) -> Option<Colour> {
    let (tile, terrain) = (Tile::at(point), &map.terrain);
    let cell = terrain.cell(tile);
    // From the middle of the tile: how far in a direction, and how far to either side of that line.
    let offset = |(east, south): (i32, i32)| {
        let from_centre = point + Vec2::new(pixel / 2, pixel / 2) - tile.centre();
        (from_centre.x * east + from_centre.y * south, (from_centre.x * south - from_centre.y * east).abs())
    };
    let is_chevron = |(along, aside): (i32, i32)| aside < TILE / 3 && (along + aside - TILE / 6).abs() <= pixel;
    let is_tooth = |above: Tile| {
        let (along, aside) = offset((above.column - tile.column, above.row - tile.row));
        terrain.is_floor(above)
            && terrain.can_drop(above, tile)
            && TILE / 2 - along + 2 * (aside - TILE / 4).abs() < TILE * 2 / 5
    };
    Some(match cell.shape {
        Shape::Wall => return None,
        Shape::SoftCover if cell.top - cell.ground > 1 => TALL_WOOD,
        Shape::SoftCover => LOW_WOOD,
        Shape::HardCover if map.tiles.floor_at(tile) == tile_rows::METAL => METAL,
        Shape::HardCover => STONE,
        Shape::Stairs(uphill) if is_chevron(offset(uphill.step())) => CHEVRON,
        _ if tile.neighbours().into_iter().any(is_tooth) => TOOTH,
        _ => {
            let floor = match map.places[map.place_of(tile)?].role {
                Role::Site => SITE,
                Role::Lane => LANE,
                Role::AttackSpawnZone | Role::DefenceSpawnZone => SPAWN_ZONE,
            };
            floor.map(|channel| channel + LIGHT_PER_LEVEL * terrain.height_at(point) as f32 / LEVEL as f32)
        }
    })
}
