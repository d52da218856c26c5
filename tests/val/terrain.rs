//! Ray casts over a height field, against the slow way: sampling points along the line.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use val::engine::geometry::{UNIT, Vec2};
use val::engine::grid::{TILE, Tile};
use val::engine::movement::{EYE_HEIGHT, standing_place};
use val::engine::terrain::Terrain;
use val::engine::vec3::Vec3;
use val::shooter::map::TileRows;

/// Walls that touch at a corner, stairs in all four directions, their open sides, ledges, and cover of two heights.
pub fn obstacle_course() -> TileRows {
    let layer = |rows: [&str; 6]| rows.map(String::from).to_vec();
    let floor = layer(["mmmmmmmm", "m#mmmmxm", "mm#mmmmm", "m+mmmm%m", "mmmmmmmm", "mmmmm##m"]);
    let heights = layer(["00012222", "0#012232", "00#00121", "01000020", "00010001", "00010##1"]);
    let cover = layer(["..>>....", "..>>..1.", ".....^..", ".1...^2v", "..>.<...", "........"]);
    TileRows { rows: floor.clone(), floor, heights, cover }
}

pub fn random_standing_place(rng: &mut Pcg32, terrain: &Terrain) -> Vec3 {
    loop {
        let point =
            Vec2::new(rng.random_range(0..terrain.columns() * TILE), rng.random_range(0..terrain.rows() * TILE));
        if !terrain.cell(Tile::at(point)).is_wall() {
            return standing_place(point, terrain);
        }
    }
}

/// How far below the surface the line gets, at worst. It is negative if the line stays above.
fn greatest_depth(terrain: &Terrain, from: Vec3, to: Vec3) -> i32 {
    let points = (0..=2048).map(|part| from + (to - from).scaled(part, 2048));
    points.map(|point| terrain.height_at(point.xy()) - point.z).max().unwrap()
}

#[test]
fn a_ray_stops_where_it_first_goes_under_the_surface() {
    let (terrain, mut rng) = (obstacle_course().terrain(), Pcg32::seed_from_u64(1));
    let mut hits = 0;
    for _ in 0..1000 {
        let from = random_standing_place(&mut rng, &terrain).raised(EYE_HEIGHT);
        let to = random_standing_place(&mut rng, &terrain).raised(rng.random_range(-20..40) * UNIT);
        let Some(hit) = terrain.raycast(from, to) else {
            assert!(greatest_depth(&terrain, from, to) < UNIT / 16, "{from:?} to {to:?}");
            continue;
        };
        hits += 1;
        let just_before = hit.point + (from - hit.point).with_length(UNIT);
        assert!(greatest_depth(&terrain, from, just_before) < UNIT / 16, "{from:?} to {to:?}");
        assert!(hit.tile.nearest_point(hit.point.xy()).within(4, hit.point.xy()));
        assert!(hit.point.z <= terrain.cell(hit.tile).top_height() + 8);
    }
    assert!((300..800).contains(&hits), "{hits}");
}

#[test]
fn a_segment_is_seen_whenever_any_point_of_it_is() {
    let (terrain, mut rng) = (obstacle_course().terrain(), Pcg32::seed_from_u64(2));
    let mut seen_only_in_the_middle = 0;
    for _ in 0..20_000 {
        let [eye, centre] = [20, 23].map(|height| random_standing_place(&mut rng, &terrain).raised(height * UNIT));
        let half_width = (centre - eye).xy().right().with_length(8 * UNIT).with_z(0);
        let ends = [centre - half_width, centre + half_width];
        let is_seen = |part| terrain.is_clear(eye, centre + half_width.scaled(part, 16));
        if (-16..=16).any(is_seen) {
            assert!(terrain.can_see_segment(eye, ends), "{eye:?} to {centre:?}");
            seen_only_in_the_middle += usize::from(!is_seen(-16) && !is_seen(16));
        }
    }
    assert!(seen_only_in_the_middle > 10, "{seen_only_in_the_middle}");
}
