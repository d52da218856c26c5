//! Bots on maps that no designer would draw. `tests/bench/maps.rs` times the same maps.

use super::generated::awkward_maps;
use rayon::prelude::*;
use val::engine::grid::Tile;
use val::engine::movement::EYE_HEIGHT;
use val::engine::viewshed::viewshed;
use val::shooter::bots::Level;
use val::shooter::headless::{HeadlessMatch, Totals};
use val::shooter::map::{MAX_SIDE_TILES, Map};
use val::shooter::rules::mode::Mode;
use val::shooter::rules::seconds;

fn play(text: &str, mode: Mode, ticks: u32) -> (String, Totals) {
    let map = Map::load(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let mut game = HeadlessMatch::new(mode, 1, &map, [Level::Normal.into(); 2]);
    for _ in 0..ticks {
        if !game.is_over() {
            game.tick();
        }
    }
    (format!("{} in {mode}", map.name), game.into_totals())
}

#[test]
fn bots_find_each_other_on_small_odd_maps() {
    awkward_maps(22, 2).par_iter().for_each(|text| {
        for (mode, ticks) in [(Mode::Spike, seconds(130)), (Mode::Deathmatch, seconds(20))] {
            let (name, totals) = play(text, mode, ticks);
            assert!(totals.kills > 0, "{name}");
        }
    });
}

#[test]
fn bots_get_about_on_odd_maps_at_the_size_limit() {
    awkward_maps(MAX_SIDE_TILES, 3).par_iter().for_each(|text| {
        for (mode, ticks) in [(Mode::Spike, seconds(35)), (Mode::Deathmatch, seconds(5))] {
            let (name, totals) = play(text, mode, ticks);
            assert!(totals.ticks_alive > 0 && totals.stalls == 0, "{name}: {} stalls", totals.stalls);
        }
    });
}

#[test]
fn the_estimated_view_of_open_ground_mostly_agrees_with_rays() {
    for text in awkward_maps(48, 4) {
        let map = Map::load(&text).unwrap();
        let (terrain, floor) = (&map.terrain, map.grid.open());
        let eye = |tile: Tile| terrain.surface(tile.centre()).raised(EYE_HEIGHT);
        let (mut agreed, mut tried) = (0, 0);
        for from in floor.sample(10) {
            let estimate = viewshed(terrain, from, EYE_HEIGHT);
            agreed += floor.filter(|to| estimate.contains(to) == terrain.is_clear(eye(from), eye(to))).count();
            tried += floor.count();
        }
        assert!(agreed * 100 >= tried * 85, "{}: {agreed} of {tried}", map.name);
    }
}
