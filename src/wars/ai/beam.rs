//! A tree of whole random turns, sides alternating, of which only the first is played.

use super::genes::{self, Breeder, Genome, Shares};
use super::guess::Guess;
use super::score::Weights;
use super::{Cancelled, Search};
use crate::wars::rules::{Order, Position};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// The children of each parent, level by level.
    pub children: &'static [u32],
    pub keep_best: usize,
    /// A turn that looks bad at once may be a sacrifice.
    pub keep_worst: usize,
    pub weights: Weights,
    pub shares: Shares,
}

impl Beam {
    pub(super) fn plan(&self, root: &Position, search: &mut Search) -> Result<Vec<Order>, Cancelled> {
        Ok(genes::orders(&self.choose(root, root, 0, search)?.1, root))
    }

    /// The turn that the side to move would take, and what comes of it for the side at the root.
    fn choose(
        &self,
        root: &Position,
        parent: &Position,
        level: usize,
        search: &mut Search,
    ) -> Result<(i32, Genome), Cancelled> {
        let breeder = Breeder::new(parent, self.shares);
        // A child is kept as the dice that drew it, and only the survivors are played out again.
        let mut children = Vec::with_capacity(search.widened(self.children[level]));
        for birth in 0..search.widened(self.children[level]) {
            search.count()?;
            let dice = search.dice.clone();
            let child = genes::outcome(&breeder.genome(&mut search.dice), parent);
            children.push((self.weights.score(root, &child), birth, dice));
        }
        children.sort_unstable_by_key(|&(score, birth, _)| (Reverse(score), birth));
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
        for (mut score, _, mut dice) in children {
            let genome = breeder.genome(&mut dice);
            let mut child = genes::outcome(&genome, parent);
            if !last_level && !child.is_decided() {
                child.end_turn(&mut Guess::default());
                score = self.choose(root, &child, level + 1, search)?.0;
            }
            if score > chosen.0 {
                chosen = (score, genome);
            }
        }
        Ok(chosen)
    }
}
