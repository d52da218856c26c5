//! A turn as a genome, an ordered list of genes: how one is generated, mutated and played.

use super::RandomChoice;
use super::average_dice::AverageDice;
use super::tactics::take_best_shot;
use crate::wars::rules::{MAX_UNITS, Order, Position, UnitId};
use arrayvec::ArrayVec;
use rand::Rng;
use rand_pcg::Pcg32;

const MAX_GENES_PER_UNIT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Attack,
    MoveTowards,
    Standoff,
    MoveAway,
    MoveAtRandom,
    MoveToBuilding,
    Idle,
    Regroup,
    Screen,
    Mend,
    Sink,
    HoldDoor,
    Repair,
    Load,
    Unload,
}

/// One tactic for one unit. A gene that cannot apply does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gene {
    pub tactic: Tactic,
    pub unit: UnitId,
    pub target: UnitId,
    /// The seed that picks the hex for `MoveAtRandom`.
    pub seed: u32,
}

impl Gene {
    /// The orders that this gene alone would give.
    pub fn orders(self, position: &Position) -> Vec<Order> {
        AverageDice::default().record(|dice| self.apply(&mut position.clone(), dice))
    }
}

pub type Genome = ArrayVec<Gene, { MAX_GENES_PER_UNIT * MAX_UNITS }>;

/// In percent. The shares that an engine adds reduce all of these in proportion.
const COMMON_SHARES: [(Tactic, u8); 7] = [
    (Tactic::Attack, 30),
    (Tactic::MoveTowards, 20),
    (Tactic::Standoff, 10),
    (Tactic::MoveAway, 10),
    (Tactic::MoveAtRandom, 10),
    (Tactic::MoveToBuilding, 10),
    (Tactic::Idle, 10),
];

/// The tactics that an engine adds to the common ones, each with its share in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TacticShares(pub &'static [(Tactic, u8)]);

impl TacticShares {
    fn draw(self, rng: &mut Pcg32) -> Tactic {
        let added: u8 = self.0.iter().map(|&(_, share)| share).sum();
        let table = if added > 0 && rng.below(100) < added.into() { self.0 } else { &COMMON_SHARES };
        rng.weighted(table)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mutation {
    Insert,
    Delete,
    Replace,
    Swap,
    Retarget,
}

/// Each mutation, with its share in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MutationRates(pub [(Mutation, u8); 5]);

/// Generates and mutates genomes for the side to move in one position, which must have an enemy.
pub struct GenomeGenerator {
    shares: TacticShares,
    army: ArrayVec<UnitId, MAX_UNITS>,
    enemies: ArrayVec<UnitId, MAX_UNITS>,
    /// For each unit, the weakest enemy that it can harm.
    weakest_enemy: [Option<UnitId>; MAX_UNITS],
}

impl GenomeGenerator {
    pub fn new(position: &Position, shares: TacticShares) -> Self {
        let (army, enemies) =
            (position.mobile_units(position.to_move()), position.units_on_board(position.to_move().other()));
        let mut weakest_enemy = [None; MAX_UNITS];
        for id in army {
            let harmable = enemies.filter(|&enemy| position.unit(id).kind.can_harm(position.unit(enemy).kind));
            weakest_enemy[usize::from(id)] = harmable.min_by_key(|&enemy| position.unit(enemy).hp);
        }
        Self { shares, army: army.collect(), enemies: enemies.collect(), weakest_enemy }
    }

    /// The units in a random order, with one to three genes each.
    pub fn genome(&self, rng: &mut Pcg32) -> Genome {
        let (mut waiting, mut genome) = (self.army.clone(), Genome::new());
        while !waiting.is_empty() {
            let unit = waiting.swap_remove(rng.below(waiting.len()));
            for _ in 0..=rng.below(MAX_GENES_PER_UNIT) {
                genome.push(self.gene(unit, rng));
            }
        }
        genome
    }

    pub fn mutate(&self, genome: &mut Genome, rates: MutationRates, rng: &mut Pcg32) {
        let (place, other) = (rng.below(genome.len()), rng.below(genome.len()));
        let unit = genome[place].unit;
        let genes = genome.iter().filter(|gene| gene.unit == unit).count();
        match rng.weighted(&rates.0) {
            Mutation::Insert if genes < MAX_GENES_PER_UNIT => genome.insert(other, self.gene(unit, rng)),
            Mutation::Delete if genes > 1 => _ = genome.remove(place),
            Mutation::Swap => genome.swap(place, other),
            Mutation::Retarget => genome[place].target = self.target(unit, rng),
            Mutation::Replace | Mutation::Insert | Mutation::Delete => genome[place] = self.gene(unit, rng),
        }
    }

    fn gene(&self, unit: UnitId, rng: &mut Pcg32) -> Gene {
        Gene { tactic: self.shares.draw(rng), unit, target: self.target(unit, rng), seed: rng.next_u32() }
    }

    fn target(&self, unit: UnitId, rng: &mut Pcg32) -> UnitId {
        let any = self.enemies[rng.below(self.enemies.len())];
        self.weakest_enemy[usize::from(unit)].filter(|_| rng.one_in(2)).unwrap_or(any)
    }
}

/// Plays the genes, and then each unit's best shot. The turn is not ended.
pub fn play(genome: &[Gene], position: &mut Position, dice: &mut AverageDice) {
    genome.iter().for_each(|gene| gene.apply(position, dice));
    position.units_on_board(position.to_move()).for_each(|id| take_best_shot(position, id, dice));
}

pub fn outcome(genome: &[Gene], position: &Position) -> Position {
    let mut after = position.clone();
    play(genome, &mut after, &mut AverageDice::default());
    after
}

pub fn orders(genome: &[Gene], position: &Position) -> Vec<Order> {
    AverageDice::default().record(|dice| play(genome, &mut position.clone(), dice))
}
