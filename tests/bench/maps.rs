//! What awkward maps at the size limit cost, beside the built-in ones: `cargo bench --bench maps [NAME]`.
//!
//! Times are this thread's CPU time. A tick is the match's and its ten bots', and has 15.6 ms.

#[path = "../val/maps/generated.rs"]
mod generated;

use cpu_time::ThreadTime;
use std::sync::Arc;
use val::shooter::bots::{Level, MapAnalysis};
use val::shooter::headless::HeadlessMatch;
use val::shooter::map::{MAPS, MAX_SIDE_TILES, Map, MapLayout};
use val::shooter::rules::mode::Mode;
use val::shooter::rules::seconds;

const SPIKE_TICKS: u32 = seconds(8 * 60);
const DEATHMATCH_TICKS: u32 = seconds(90);

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64() * 1000.0)
}

/// The time to start a match, and its mean, 99.9th-percentile and worst ticks.
fn play(map: &Arc<Map>, mode: Mode, ticks: u32) -> String {
    let (mut game, start) = milliseconds(|| HeadlessMatch::new(mode, 1, map, [Level::Normal.into(); 2]));
    let tick = |_| (!game.is_over()).then(|| milliseconds(|| game.tick()).1);
    let mut times: Vec<f64> = (0..ticks).map_while(tick).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    format!("{start:>7.2}{mean:>7.3}{:>7.2}{:>7.2}", times[times.len() * 999 / 1000], times[times.len() - 1])
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let texts = MAPS.iter().map(|map| map.text.to_string()).chain(generated::awkward_maps(MAX_SIDE_TILES, 1));
    println!("{:40}{:<29}Deathmatch", "Times in ms", "   Spike");
    println!("{:18}  check prepare    KiB{}", "", "  start   mean  99.9%  worst".repeat(2));
    for text in texts.filter(|text| text.starts_with(&wanted)) {
        let check = (0..5).map(|_| milliseconds(|| Map::inspect(&text)).1).fold(f64::INFINITY, f64::min);
        let map = Map::load(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let (_, prepare) = milliseconds(|| MapAnalysis::of(&map));
        let size = serde_json::to_vec(&MapLayout::of(&map)).unwrap().len() >> 10;
        let (spike, deathmatch) =
            (play(&map, Mode::Spike, SPIKE_TICKS), play(&map, Mode::Deathmatch, DEATHMATCH_TICKS));
        println!("{:18}{check:>7.2}{prepare:>8.0}{size:>7}{spike}{deathmatch}", map.name);
    }
}
