//! Beam search over random whole turns, with the sides alternating.

use super::average_dice::AverageDice;
use super::genes::{self, Genome, GenomeGenerator, TacticShares};
use super::score::Weights;
use super::{Cancelled, Search};
use crate::wars::rules::{Order, Position};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// The branching factor at each depth.
    pub children: &'static [u32],
    pub keep_best: usize,
    /// The worst turns are searched too, since one may be a good sacrifice.
    pub keep_worst: usize,
    pub weights: Weights,
    pub shares: TacticShares,
}

impl Beam {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        Ok(genes::orders(&self.choose(root, root, 0, search)?.1, root))
    }

    /// The best turn for the side to move, and its score for the side to move at the root.
    fn choose(
        &self,
        root: &Position,
        parent: &Position,
        level: usize,
        search: &mut Search,
    ) -> Result<(i32, Genome), Cancelled> {
        let generator = GenomeGenerator::new(parent, self.shares);
        // Each child is stored as the RNG state that generated it, which is smaller. Survivors are generated again.
        let mut children = Vec::with_capacity(search.widened(self.children[level]));
        for index in 0..search.widened(self.children[level]) {
            search.count_candidate()?;
            let rng = search.rng.clone();
            let child = genes::outcome(&generator.genome(&mut search.rng), parent);
            children.push((self.weights.score(root, &child), index, rng));
        }
        children.sort_unstable_by_key(|&(score, index, _)| (Reverse(score), index));
        let last_level = level + 1 == self.children.len();
        let (best, worst) = match parent.to_move() == root.to_move() {
            true if last_level => (1, 0),
            true => (self.keep_best, self.keep_worst),
            false => (0, 1),
        };
        if children.len() > best + worst {
            children.drain(best..children.len() - worst);
        }

        let mut chosen = (i32::MIN, Genome::new());
        for (mut score, _, mut rng) in children {
            let genome = generator.genome(&mut rng);
            let mut child = genes::outcome(&genome, parent);
            if !last_level && !child.is_decided() {
                child.end_turn(&mut AverageDice::default());
                // Fire can decide the game as a turn starts.
                score = match child.is_decided() {
                    true => self.weights.score(root, &child),
                    false => self.choose(root, &child, level + 1, search)?.0,
                };
            }
            if score > chosen.0 {
                chosen = (score, genome);
            }
        }
        Ok(chosen)
    }
}
