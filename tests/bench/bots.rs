//! How long bots take to analyse each map and to play a match on it, on one thread: `cargo bench --bench bots`.

use std::time::Instant;
use val::shooter::bots::{Bot, Level, MapAnalysis};
use val::shooter::headless;
use val::shooter::map::MAPS;

const MATCHES: u32 = 10;

fn main() {
    for map in MAPS.iter() {
        let start = Instant::now();
        MapAnalysis::of(map);
        let analysis = start.elapsed();
        let play = |seed: u32| headless::play(seed.into(), map, [Level::Normal.into(); 2]).rounds;
        let rounds: u64 = (0..MATCHES).map(play).sum();
        let per_match = (start.elapsed() - analysis) / MATCHES;
        println!(
            "{}: analysed in {analysis:.1?}; {per_match:.0?} a match, over {MATCHES} matches of {rounds} rounds",
            map.name
        );
    }
    println!("A bot is {} bytes, besides its path and its view.", size_of::<Bot>());
}
