//! What the hex game's coach costs, for a short game and for one ten times as long.
//!
//! `cargo bench --bench coach`
//!
//! Every figure is CPU time on one thread.

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use val::wars::ai::Engine;
use val::wars::coach::{Hint, Line, Reviewer};
use val::wars::maps::Map;
use val::wars::rules::{RuleSet, Side};
use val::wars::{Game, Setup};

/// Each game is reviewed as far as its short length, and then ten times as far.
const GAMES: [(Map, usize); 2] = [(Map::Rotor12x18, 6), (Map::Random50, 10)];
const SEEDS: u64 = 200;
static NEVER: AtomicBool = AtomicBool::new(false);

fn main() -> Result<()> {
    for (map, short) in GAMES {
        let turns = long_game(map, 10 * short)?;
        for length in [short, 10 * short] {
            print!("{map}, {length} turns: ");
            review(&turns[..length])?;
        }
        let clock = ThreadTime::now();
        Hint::find(&turns[short].start, &NEVER)?;
        println!("{map}, a hint in turn {}: {:.0?}", short + 1, clock.elapsed());
    }
    Ok(())
}

/// The first seed's game between two middling players that lasts for `length` turns.
fn long_game(map: Map, length: usize) -> Result<Vec<Line>> {
    let engine: Engine = "level-4".parse()?;
    let play = |seed| {
        let rules = RuleSet::ADVANCED;
        let mut game = Game::new(Setup { map, map_seed: None, rules, dice_seed: seed, computers_only: true });
        while game.outcome().is_none() && game.position().turn() <= length as u32 {
            engine.play_turn(&mut game, seed, &NEVER).ok()?;
        }
        Some(Line::split(game.opening(), game.events())).filter(|turns| turns.len() >= length)
    };
    (1..=SEEDS).find_map(play).with_context(|| format!("no game on {map} lasted {length} turns"))
}

fn review(turns: &[Line]) -> Result<()> {
    let events: Vec<_> = turns.iter().flat_map(|turn| turn.events.clone()).collect();
    let (clock, mut longest_step) = (ThreadTime::now(), Duration::ZERO);
    let mut reviewer = Reviewer::new(&turns[0].start, &events, &[Side::South], 1);
    while !reviewer.is_done() {
        let step_clock = ThreadTime::now();
        reviewer.step(&NEVER)?;
        longest_step = longest_step.max(step_clock.elapsed());
    }
    let side = &reviewer.finish().sides[0];
    let (judged, mistakes) = (side.turns_judged, side.mistake_count);
    println!("{:.1?}, longest step {longest_step:.0?}; {mistakes} mistakes in {judged} turns judged", clock.elapsed());
    Ok(())
}
