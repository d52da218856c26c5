//! The hex game's search speed, and the longest that its hardest engine keeps a player waiting.
//!
//! `cargo run --release --example wars`
//!
//! Both are CPU time on one thread, over whole games. It fails if a figure misses its target.

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use std::time::Duration;
use val::wars::ai::{Engine, Level};
use val::wars::maps::Map;
use val::wars::rules::Side;
use val::wars::trial::Trial;

const CANDIDATES_A_SECOND: [(Map, f64); 2] = [(Map::Crown14, 160_000.0), (Map::Random50, 38_000.0)];
const LONGEST_TURN: Duration = Duration::from_millis(500);

fn main() -> Result<()> {
    let feint: Engine = "feint".parse()?;
    let mut all_met = true;
    for (map, target) in CANDIDATES_A_SECOND {
        let clock = ThreadTime::now();
        let game = |seed| {
            let mut trial = Trial::new(map, None, seed, [feint; 2]);
            trial.finish(|_| {});
            trial.candidates.iter().sum::<u64>()
        };
        let rate = (1..=6).map(game).sum::<u64>() as f64 / clock.elapsed().as_secs_f64();
        println!("feint on {map}: {rate:.0} candidate turns a CPU-second (target {target})");
        all_met &= rate >= target;
    }
    for &map in Map::ALL {
        // Against an opponent that keeps its army alive, so that there is most to think about.
        let mut trial = Trial::new(map, None, 1, [Engine::marshal(Level::Hard), Engine::default()]);
        let (mut clock, mut turns) = (ThreadTime::now(), Vec::new());
        trial.finish(|side| {
            turns.extend((side == Side::South).then(|| clock.elapsed()));
            clock = ThreadTime::now();
        });
        turns.sort();
        let (median, longest) = (turns[turns.len() / 2], turns[turns.len() - 1]);
        println!("marshal-hard on {map}: median {median:.0?}, longest {longest:.0?} of {} turns", turns.len());
        all_met &= longest <= LONGEST_TURN;
    }
    ensure!(all_met, "a target was missed");
    Ok(())
}
