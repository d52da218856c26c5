//! The hex game's search speed, and the longest that its hardest engine keeps a player waiting.
//!
//! `cargo bench --bench wars`
//!
//! Both are CPU time on one thread. It fails if a figure misses its target.

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use val::wars::ai::Engine;
use val::wars::headless::HeadlessGame;
use val::wars::maps::Map;
use val::wars::rules::RuleSet;
use val::wars::rules::Side;
use val::wars::{Game, Setup};

const CANDIDATES_A_SECOND: [(Map, RuleSet, f64); 3] = [
    (Map::Crown14, RuleSet::CLASSIC, 160_000.0),
    (Map::Random50, RuleSet::CLASSIC, 38_000.0),
    (Map::Crown14, RuleSet::ADVANCED, 400_000.0),
];
/// Later turns have fewer units, and would flatter the rate.
const OPENING_TURNS: u32 = 10;
const LONGEST_TURN: Duration = Duration::from_millis(500);

fn main() -> Result<()> {
    let feint: Engine = "feint".parse()?;
    let mut all_met = true;
    for (map, rules, target) in CANDIDATES_A_SECOND {
        let clock = ThreadTime::now();
        let mut candidates = 0;
        for seed in 1..=20 {
            let mut game = Game::new(Setup { map, map_seed: None, rules, dice_seed: seed, computers_only: true });
            for _ in 0..OPENING_TURNS {
                candidates += feint.play_turn(&mut game, seed, &AtomicBool::new(false))?.candidates;
            }
        }
        let rate = candidates as f64 / clock.elapsed().as_secs_f64();
        println!("feint on {map}, {rules}: {rate:.0} candidate turns a CPU-second (target {target})");
        all_met &= rate >= target;
    }
    for &map in Map::ALL {
        // Against an opponent that keeps its army alive, so that there is most to think about.
        let mut trial =
            HeadlessGame::new(map, None, RuleSet::CLASSIC, 1, ["marshal-hard".parse().unwrap(), Engine::default()]);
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
