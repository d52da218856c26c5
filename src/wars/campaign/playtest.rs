//! Plays a mission with no person, to find out how hard it is.

use super::{GuideStep, Mission, guide};
use crate::wars::Game;
use crate::wars::ai::Engine;
use crate::wars::rules::{Order, Position, Side};
use std::sync::atomic::AtomicBool;

/// Who plays the south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playtester {
    Engine(Engine),
    /// Follows the first mission's guide: it shoots whatever is nearest, and has learnt nothing since.
    Charge,
    /// Ends every turn at once.
    Pass,
}

impl Mission {
    pub fn playtest(&self, south: Playtester, seed: u64) -> Game {
        let mut game = Game::from_scenario(self.scenario.clone(), seed, false);
        while game.outcome().is_none() {
            let side = game.position().to_move();
            let orders = match if side == Side::South { south } else { Playtester::Engine(self.ai) } {
                Playtester::Engine(engine) => {
                    engine.play_turn(&mut game, seed, &AtomicBool::new(false)).expect("nothing cancels it");
                    continue;
                }
                Playtester::Charge => guide(game.position()).first().map(|&step| orders_for(step, game.position())),
                Playtester::Pass => None,
            };
            // A unit can burn on its way, and then its attack is refused.
            orders.unwrap_or(vec![Order::EndTurn]).into_iter().for_each(|order| _ = game.play(side, order));
        }
        game
    }
}

/// What picking a step's unit and then its hex does on the page.
fn orders_for(GuideStep { unit, at }: GuideStep, position: &Position) -> Vec<Order> {
    let mut options = position.advice(unit).into_iter().flat_map(|advice| advice.targets);
    let Some(option) = options.find(|option| position.unit(option.target).at == at) else {
        return vec![Order::Move { unit, to: at }];
    };
    let approach = (!option.in_range).then(|| Order::Move { unit, to: option.from[0] });
    approach.into_iter().chain([Order::Attack { unit, target: option.target }]).collect()
}
