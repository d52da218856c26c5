//! A rollout: a line played again with fresh dice, and then a few more turns between two quick engines.

use super::line::{Step, survivors};
use crate::wars::Game;
use crate::wars::ai::{Cancelled, Engine, LIKELY_PRIZE, strength};
use crate::wars::maps::Scenario;
use crate::wars::rules::{Event, Position, Side, UnitSet};
use std::sync::atomic::AtomicBool;

/// The lead of a side that has won.
const WON: i32 = 100;

/// How far `side` is ahead, from -100 to 100. Strengths are squared, since a larger army both hits harder and lasts
/// longer (Lanchester's square law).
pub fn lead(position: &Position, side: Side) -> i32 {
    if position.is_decided() {
        return WON * (i32::from(position.has_lost(side.other())) - i32::from(position.has_lost(side)));
    }
    let [own, enemy] = [side, side.other()].map(|side| i64::from(strength(position, side)).pow(2));
    (i64::from(WON) * (own - enemy) / (own + enemy).max(1)) as i32
}

/// What happened in one turn of a rollout.
#[derive(Clone, Copy, Default)]
pub struct TurnSummary {
    pub died: UnitSet,
    /// The hp that each side lost.
    pub damage: [u32; 2],
    pub captures: u32,
    pub winner: Option<Side>,
}

pub struct Rollout {
    /// Of the side that moved first, at the end.
    pub lead: i32,
    /// The line's own turn first. Turns after the end of the game are empty.
    pub turns: Vec<TurnSummary>,
}

impl Rollout {
    /// Follows `steps` while the same units live and die as when they were chosen. After that the player would have
    /// thought again, so the engine finishes the turn. Rollouts with the same `sample` share their dice.
    pub fn play(
        start: &Position,
        steps: &[Step],
        turns: usize,
        sample: u64,
        cancel: &AtomicBool,
    ) -> Result<Self, Cancelled> {
        let prizes = vec![LIKELY_PRIZE; start.building_states().len()];
        let mut game = Game::from_scenario(Scenario { opening: start.for_search(), prizes }, sample, false);
        let side = start.to_move();
        for step in steps {
            if game.play(side, step.order).is_err() || survivors(game.position()) != step.survivors {
                break;
            }
        }
        while game.outcome().is_none() && game.position().turn() < start.turn() + turns as u32 {
            Engine::rollout().play_turn(&mut game, sample, cancel)?;
        }
        Ok(Self { lead: lead(game.position(), side), turns: summarise(&game, turns) })
    }
}

fn summarise(game: &Game, turns: usize) -> Vec<TurnSummary> {
    let mut position = game.opening().clone();
    let mut summaries = vec![TurnSummary::default(); turns];
    for &event in game.events() {
        let summary = &mut summaries[((position.turn() - game.opening().turn()) as usize).min(turns - 1)];
        match event {
            Event::UnitAttacked { target: unit, damage, .. }
            | Event::UnitShotBack { target: unit, damage, .. }
            | Event::UnitBurned { unit, damage } => {
                let unit = position.unit(unit);
                summary.damage[unit.side as usize] += u32::from(damage.min(unit.hp));
            }
            Event::UnitDied { unit, .. } => summary.died = summary.died.with(unit),
            Event::BuildingCaptured { .. } => summary.captures += 1,
            Event::GameEnded(outcome) => summary.winner = outcome.winner,
            _ => {}
        }
        position.apply(event);
    }
    summaries
}
