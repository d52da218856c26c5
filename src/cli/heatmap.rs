//! A picture of where bots die and plant: attackers' deaths in red, defenders' in blue, and plants in gold.

use crate::engine::geometry::Vec2;
use crate::engine::grid::{TILE, Tile};
use crate::shooter::headless::Record;
use crate::shooter::map::{COLUMNS, Map, ROWS, Role};
use std::io::Write;

const TILE_PIXELS: i32 = 20;
const PIXEL: i32 = TILE / TILE_PIXELS;
const WIDTH: i32 = COLUMNS * TILE_PIXELS;
const HEIGHT: i32 = ROWS * TILE_PIXELS;

type Colour = [f32; 3];

pub fn write(file: impl Write, map: &Map, record: &Record) -> Result<(), png::EncodingError> {
    let deaths = |attacking| record.deaths.iter().filter(move |death| death.1 == attacking).map(|death| death.0);
    // Scaled by the number of rounds, so that pictures of different runs can be compared.
    let weight = 60.0 / record.rounds.max(1) as f32;
    let layers: [(Vec<f32>, Colour); 3] = [
        (density(deaths(true), 16, weight), [255.0, 70.0, 85.0]),
        (density(deaths(false), 16, weight), [60.0, 170.0, 255.0]),
        (density(record.plants.iter().copied(), 6, 8.0 * weight), [255.0, 200.0, 87.0]),
    ];
    let pixel = |index: i32| {
        let point = Vec2::new(index % WIDTH * PIXEL, index / WIDTH * PIXEL);
        let Some(place) = map.place_of(Tile::at(point)) else { return [14, 22, 32] };
        let floor = match map.places[place].role {
            Role::Site => [78.0, 84.0, 88.0],
            Role::Lane => [54.0, 62.0, 72.0],
            Role::AttackPen | Role::DefencePen => [38.0, 48.0, 60.0],
        };
        let heat: f32 = layers.iter().map(|(density, _)| density[index as usize]).sum();
        let cover = 1.0 - (-heat).exp();
        std::array::from_fn(|channel| {
            let tint: f32 = layers.iter().map(|(density, colour)| density[index as usize] * colour[channel]).sum();
            (floor[channel] * (1.0 - cover) + tint / heat.max(f32::EPSILON) * cover) as u8
        })
    };

    let mut encoder = png::Encoder::new(file, WIDTH.cast_unsigned(), HEIGHT.cast_unsigned());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&(0..WIDTH * HEIGHT).flat_map(pixel).collect::<Vec<u8>>())?;
    writer.finish()
}

/// A soft spot for each point, summed pixel by pixel.
fn density(points: impl Iterator<Item = Vec2>, radius: i32, weight: f32) -> Vec<f32> {
    let mut pixels = vec![0.0; (WIDTH * HEIGHT) as usize];
    for point in points {
        let (x, y) = (point.x / PIXEL, point.y / PIXEL);
        for row in (y - radius).max(0)..(y + radius).min(HEIGHT) {
            for column in (x - radius).max(0)..(x + radius).min(WIDTH) {
                let nearness = 1.0 - ((column - x).pow(2) + (row - y).pow(2)) as f32 / radius.pow(2) as f32;
                pixels[(row * WIDTH + column) as usize] += weight * nearness.max(0.0).powi(2);
            }
        }
    }
    pixels
}
