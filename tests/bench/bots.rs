//! What bots cost, on one thread: `cargo bench --bench bots`.

use std::time::Instant;
use val::shooter::bots::{Bot, Entrant, Level};
use val::shooter::headless;
use val::shooter::map::MAPS;

const MATCHES: u32 = 10;

fn main() {
    let normal = Entrant::Bots(Level::Normal);
    for map in MAPS.iter() {
        let start = Instant::now();
        Bot::new(0, map, 0, normal);
        let survey = start.elapsed();
        let rounds: u64 = (0..MATCHES).map(|seed| headless::play(seed.into(), map, [normal; 2]).rounds).sum();
        let each = (start.elapsed() - survey) / MATCHES;
        println!(
            "{}: surveyed in {survey:.1?}; {each:.0?} a match, over {MATCHES} matches of {rounds} rounds",
            map.name
        );
    }
    println!("A bot is {} bytes, besides its route and its view.", size_of::<Bot>());
}
