//! Checks on a map's layout. What makes it unplayable is an error; what only makes it unfair is advice.
//!
//! Each check returns whether it passed, since the later ones rely on the earlier.

mod contents;
mod fairness;
mod reach;
mod walks;

use super::Map;
use super::problem::Problems;
use super::source::Source;
use crate::engine::tile_set::TileSet;
use walks::Walks;

struct Checker<'a> {
    source: &'a Source<'a>,
    map: &'a Map,
    walkways: TileSet,
    problems: &'a mut Problems,
}

pub fn run(source: &Source, map: &Map, problems: &mut Problems) {
    if !source.drawing.are_tiles_aligned {
        return;
    }
    let mut checker = Checker { source, map, walkways: map.walkways(), problems };
    checker.check_edge();
    let has_contents = source.are_places_sound && checker.check_contents();
    let is_connected = checker.check_reach();
    if has_contents && is_connected && map.mode.is_spike() {
        let walks = Walks::new(map, &checker.walkways);
        checker.check_time_to_plant(&walks);
        checker.advise_on_fairness(&walks);
    }
}
