//! A small population of turns, mutated over a few rounds and judged by rollouts.

use super::genes::{self, Breeder, Gene, Genome, MutationRates, Shares, Tactic};
use super::guess::Guess;
use super::score::Weights;
use super::{Cancelled, Search};
use crate::wars::rules::{Order, Position};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hillclimb {
    pub plans: u32,
    pub rounds: u32,
    pub finalists: usize,
    pub cheap: Rollout,
    pub deep: Rollout,
    pub weights: Weights,
    pub shares: Shares,
    pub mutations: MutationRates,
}

/// Each of its turns is the best of a charge and some random ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rollout {
    pub turns: u32,
    pub random_tries: u32,
}

impl Hillclimb {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        let (breeder, plans) = (Breeder::new(root, self.shares), search.widened(self.plans));
        let mut population: Vec<(i32, Genome)> = Vec::new();
        for _ in 0..self.rounds {
            population.truncate(plans / 4);
            let parents = population.len();
            while population.len() < plans {
                let genome = match population.len().checked_rem(parents) {
                    None => breeder.genome(&mut search.dice),
                    Some(parent) => {
                        let mut genome = population[parent].1.clone();
                        breeder.mutate(&mut genome, self.mutations, &mut search.dice);
                        genome
                    }
                };
                population.push((self.judge(root, &genome, self.cheap, search)?, genome));
            }
            population.sort_by_key(|&(score, _)| Reverse(score));
        }
        population.truncate(self.finalists);
        for (score, genome) in &mut population {
            *score = self.judge(root, genome, self.deep, search)?;
        }
        population.sort_by_key(|&(score, _)| Reverse(score));
        Ok(genes::orders(&population[0].1, root))
    }

    fn judge(&self, root: &Position, genome: &[Gene], rollout: Rollout, search: &mut Search) -> Result<i32, Cancelled> {
        search.count()?;
        let mut position = genes::outcome(genome, root);
        for _ in 0..rollout.turns {
            if position.is_decided() {
                break;
            }
            position.end_turn(&mut Guess::default());
            let sign = if position.to_move() == root.to_move() { 1 } else { -1 };
            let breeder = Breeder::new(&position, self.shares);
            search.count()?;
            let mut best = genes::outcome(&charge(&position), &position);
            for _ in 0..rollout.random_tries {
                search.count()?;
                let tried = genes::outcome(&breeder.genome(&mut search.dice), &position);
                best = std::cmp::max_by_key(tried, best, |after| sign * self.weights.score(root, after));
            }
            position = best;
        }
        Ok(self.weights.score(root, &position))
    }
}

/// Every unit gets in range of the nearest enemy that it can harm.
fn charge(position: &Position) -> Genome {
    let gene = |id| {
        let unit = position.unit(id);
        let enemies =
            position.fielded(unit.side.other()).filter(|&enemy| unit.kind.can_harm(position.unit(enemy).kind));
        let target = enemies.min_by_key(|&enemy| position.unit(enemy).at.distance(unit.at))?;
        Some(Gene { tactic: Tactic::Standoff, unit: id, target, salt: 0 })
    };
    position.fielded(position.to_move()).filter_map(gene).collect()
}
