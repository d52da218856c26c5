//! Hill climbing: a small population of turns, mutated over a few rounds and scored by rollouts.

use super::average_dice::AverageDice;
use super::genes::{self, Gene, Genome, GenomeGenerator, MutationRates, Tactic, TacticShares};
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
    pub shares: TacticShares,
    pub mutations: MutationRates,
}

/// Simulated turns after a candidate. Each is the best of an all-out attack and `random_tries` random turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rollout {
    pub turns: u32,
    pub random_tries: u32,
}

impl Hillclimb {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        let (generator, plans) = (GenomeGenerator::new(root, self.shares), search.widened(self.plans));
        let mut population: Vec<(i32, Genome)> = Vec::new();
        for _ in 0..self.rounds {
            population.truncate(plans / 4);
            let parents = population.len();
            while population.len() < plans {
                let genome = match population.len().checked_rem(parents) {
                    None => generator.genome(&mut search.rng),
                    Some(parent) => {
                        let mut genome = population[parent].1.clone();
                        generator.mutate(&mut genome, self.mutations, &mut search.rng);
                        genome
                    }
                };
                population.push((self.evaluate(root, &genome, self.cheap, search)?, genome));
            }
            population.sort_by_key(|&(score, _)| Reverse(score));
        }
        population.truncate(self.finalists);
        for (score, genome) in &mut population {
            *score = self.evaluate(root, genome, self.deep, search)?;
        }
        population.sort_by_key(|&(score, _)| Reverse(score));
        Ok(genes::orders(&population[0].1, root))
    }

    fn evaluate(
        &self,
        root: &Position,
        genome: &[Gene],
        rollout: Rollout,
        search: &mut Search,
    ) -> Result<i32, Cancelled> {
        search.count_candidate()?;
        let mut position = genes::outcome(genome, root);
        for _ in 0..rollout.turns {
            if !position.is_decided() {
                position.end_turn(&mut AverageDice::default());
            }
            // Fire can decide the game as a turn starts.
            if position.is_decided() {
                break;
            }
            let sign = if position.to_move() == root.to_move() { 1 } else { -1 };
            let generator = GenomeGenerator::new(&position, self.shares);
            search.count_candidate()?;
            let mut best = genes::outcome(&all_out_attack(&position), &position);
            for _ in 0..rollout.random_tries {
                search.count_candidate()?;
                let tried = genes::outcome(&generator.genome(&mut search.rng), &position);
                best = std::cmp::max_by_key(tried, best, |after| sign * self.weights.score(root, after));
            }
            position = best;
        }
        Ok(self.weights.score(root, &position))
    }
}

/// Every unit gets in range of the nearest enemy that it can harm.
fn all_out_attack(position: &Position) -> Genome {
    let gene = |id| {
        let unit = position.unit(id);
        let enemies =
            position.units_on_board(unit.side.other()).filter(|&enemy| unit.kind.can_harm(position.unit(enemy).kind));
        let target = enemies.min_by_key(|&enemy| position.unit(enemy).at.distance(unit.at))?;
        Some(Gene { tactic: Tactic::Standoff, unit: id, target, seed: 0 })
    };
    position.units_on_board(position.to_move()).filter_map(gene).collect()
}
