//! A heat map of where bots die and plant: attackers' deaths in red, defenders' in blue, and plants in gold.

use crate::engine::geometry::Vec2;
use crate::engine::grid::TILE;
use crate::shooter::headless::Totals;
use crate::shooter::map::Map;
use crate::shooter::map::picture::{Colour, SOLID, ground_colour, write_png};
use std::io::Write;

const PIXELS_PER_TILE: i32 = 20;
/// The length that one pixel covers.
const PIXEL: i32 = TILE / PIXELS_PER_TILE;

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
        let Some(floor) = ground_colour(map, point, PIXEL) else { return SOLID };
        let total_heat: f32 = layers.iter().map(|(heat, _)| heat[index as usize]).sum();
        let opacity = 1.0 - (-total_heat).exp();
        std::array::from_fn(|channel| {
            let tint: f32 = layers.iter().map(|(heat, colour)| heat[index as usize] * colour[channel]).sum();
            (floor[channel] * (1.0 - opacity) + tint / total_heat.max(f32::EPSILON) * opacity) as u8
        })
    };
    write_png(file, width, height, pixel)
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
