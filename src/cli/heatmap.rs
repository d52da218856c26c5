//! A heat map of where bots die and plant: attackers' deaths in red, defenders' in blue, and plants in gold.
//! Higher ground is lighter, chevrons point up the stairs, and teeth point down from ledges.

use crate::engine::geometry::Vec2;
use crate::engine::grid::{TILE, Tile};
use crate::engine::terrain::{LEVEL, Shape};
use crate::shooter::headless::Totals;
use crate::shooter::map::{Map, Role, tile_rows};
use std::io::Write;

const PIXELS_PER_TILE: i32 = 20;
/// The length that one pixel covers.
const PIXEL: i32 = TILE / PIXELS_PER_TILE;

type Colour = [f32; 3];

const SOLID: [u8; 3] = [14, 22, 32];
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

/// How one kind of event is drawn.
struct Brush {
    colour: Colour,
    radius_pixels: i32,
    /// The heat at the centre of a spot where the event happens once in every round.
    heat: f32,
}

const ATTACKER_DEATH: Brush = Brush { colour: [255.0, 70.0, 85.0], radius_pixels: 16, heat: 60.0 };
const DEFENDER_DEATH: Brush = Brush { colour: [60.0, 170.0, 255.0], radius_pixels: 16, heat: 60.0 };
const PLANT: Brush = Brush { colour: [255.0, 200.0, 87.0], radius_pixels: 6, heat: 480.0 };

/// Writes a PNG image.
pub fn write(file: impl Write, map: &Map, totals: &Totals) -> Result<(), png::EncodingError> {
    let (width, height) = (map.grid.columns() * PIXELS_PER_TILE, map.grid.rows() * PIXELS_PER_TILE);
    let layers =
        [(ATTACKER_DEATH, &totals.attacker_deaths), (DEFENDER_DEATH, &totals.defender_deaths), (PLANT, &totals.plants)]
            .map(|(brush, points)| (brush.paint(points, totals.rounds, width, height), brush.colour));
    let pixel = |index: i32| {
        let point = Vec2::new(index % width * PIXEL, index / width * PIXEL);
        let Some(floor) = ground_colour(map, point) else { return SOLID };
        let total_heat: f32 = layers.iter().map(|(heat, _)| heat[index as usize]).sum();
        let opacity = 1.0 - (-total_heat).exp();
        std::array::from_fn(|channel| {
            let tint: f32 = layers.iter().map(|(heat, colour)| heat[index as usize] * colour[channel]).sum();
            (floor[channel] * (1.0 - opacity) + tint / total_heat.max(f32::EPSILON) * opacity) as u8
        })
    };

    let mut encoder = png::Encoder::new(file, width.cast_unsigned(), height.cast_unsigned());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&(0..width * height).flat_map(pixel).collect::<Vec<u8>>())?;
    writer.finish()
}

/// None for a building or a pillar.
fn ground_colour(map: &Map, point: Vec2) -> Option<Colour> {
    let (tile, terrain) = (Tile::at(point), &map.terrain);
    let cell = terrain.cell(tile);
    // From the middle of the tile: how far in a direction, and how far to either side of that line.
    let offset = |(east, south): (i32, i32)| {
        let from_centre = point + Vec2::new(PIXEL / 2, PIXEL / 2) - tile.centre();
        (from_centre.x * east + from_centre.y * south, (from_centre.x * south - from_centre.y * east).abs())
    };
    let is_chevron = |(along, aside): (i32, i32)| aside < TILE / 3 && (along + aside - TILE / 6).abs() <= PIXEL;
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

impl Brush {
    /// Each pixel's heat: a soft spot for each point. It is divided by `rounds`, so that runs can be compared.
    fn paint(&self, points: &[Vec2], rounds: u64, width: i32, height: i32) -> Vec<f32> {
        let (radius, weight) = (self.radius_pixels, self.heat / rounds.max(1) as f32);
        let mut pixels = vec![0.0; (width * height) as usize];
        for point in points {
            let (x, y) = (point.x / PIXEL, point.y / PIXEL);
            for row in (y - radius).max(0)..(y + radius).min(height) {
                for column in (x - radius).max(0)..(x + radius).min(width) {
                    let nearness = 1.0 - ((column - x).pow(2) + (row - y).pow(2)) as f32 / radius.pow(2) as f32;
                    pixels[(row * width + column) as usize] += weight * nearness.max(0.0).powi(2);
                }
            }
        }
        pixels
    }
}
