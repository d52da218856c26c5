//! A turn as an ordered list of genes: how one is drawn, mutated and played.

use super::Draw;
use super::guess::Guess;
use super::tactics::take_best_shot;
use crate::wars::rules::{MAX_UNITS, Order, Position, UnitId};
use arrayvec::ArrayVec;
use rand::Rng;
use rand_pcg::Pcg32;

const MAX_GENES_A_UNIT: usize = 3;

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

/// One that cannot apply does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gene {
    pub tactic: Tactic,
    pub unit: UnitId,
    pub target: UnitId,
    /// Chooses the hex of a move at random.
    pub salt: u32,
}

impl Gene {
    /// The orders that this gene alone would give.
    pub fn orders(self, position: &Position) -> Vec<Order> {
        Guess::default().record(|fate| self.apply(&mut position.clone(), fate))
    }
}

pub type Genome = ArrayVec<Gene, { MAX_GENES_A_UNIT * MAX_UNITS }>;

/// In hundredths. What an engine adds is taken from all of these in proportion.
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
pub struct Shares(pub &'static [(Tactic, u8)]);

impl Shares {
    fn draw(self, dice: &mut Pcg32) -> Tactic {
        let added: u8 = self.0.iter().map(|&(_, share)| share).sum();
        let table = if added > 0 && dice.below(100) < added.into() { self.0 } else { &COMMON_SHARES };
        dice.weighted(table)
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

/// Draws genes for the side to move in one position, which must have an enemy.
pub struct Breeder {
    shares: Shares,
    army: ArrayVec<UnitId, MAX_UNITS>,
    enemies: ArrayVec<UnitId, MAX_UNITS>,
    /// For each unit, the weakest enemy that it can harm.
    prey: [Option<UnitId>; MAX_UNITS],
}

impl Breeder {
    pub fn new(position: &Position, shares: Shares) -> Self {
        let (army, enemies) = (position.army(position.to_move()), position.fielded(position.to_move().other()));
        let mut prey = [None; MAX_UNITS];
        for id in army {
            let harmable = enemies.filter(|&enemy| position.unit(id).kind.can_harm(position.unit(enemy).kind));
            prey[usize::from(id)] = harmable.min_by_key(|&enemy| position.unit(enemy).hp);
        }
        Self { shares, army: army.collect(), enemies: enemies.collect(), prey }
    }

    /// The units in a random order, with one to three genes each.
    pub fn genome(&self, dice: &mut Pcg32) -> Genome {
        let (mut waiting, mut genome) = (self.army.clone(), Genome::new());
        while !waiting.is_empty() {
            let unit = waiting.swap_remove(dice.below(waiting.len()));
            for _ in 0..=dice.below(MAX_GENES_A_UNIT) {
                genome.push(self.gene(unit, dice));
            }
        }
        genome
    }

    pub fn mutate(&self, genome: &mut Genome, rates: MutationRates, dice: &mut Pcg32) {
        let (place, other) = (dice.below(genome.len()), dice.below(genome.len()));
        let unit = genome[place].unit;
        let genes = genome.iter().filter(|gene| gene.unit == unit).count();
        match dice.weighted(&rates.0) {
            Mutation::Insert if genes < MAX_GENES_A_UNIT => genome.insert(other, self.gene(unit, dice)),
            Mutation::Delete if genes > 1 => _ = genome.remove(place),
            Mutation::Swap => genome.swap(place, other),
            Mutation::Retarget => genome[place].target = self.target(unit, dice),
            Mutation::Replace | Mutation::Insert | Mutation::Delete => genome[place] = self.gene(unit, dice),
        }
    }

    fn gene(&self, unit: UnitId, dice: &mut Pcg32) -> Gene {
        Gene { tactic: self.shares.draw(dice), unit, target: self.target(unit, dice), salt: dice.next_u32() }
    }

    fn target(&self, unit: UnitId, dice: &mut Pcg32) -> UnitId {
        let any = self.enemies[dice.below(self.enemies.len())];
        self.prey[usize::from(unit)].filter(|_| dice.one_in(2)).unwrap_or(any)
    }
}

/// Plays the genes, and then each unit's best shot. The turn is not ended.
pub fn play(genome: &[Gene], position: &mut Position, fate: &mut Guess) {
    genome.iter().for_each(|gene| gene.apply(position, fate));
    position.fielded(position.to_move()).for_each(|id| take_best_shot(position, id, fate));
}

pub fn outcome(genome: &[Gene], position: &Position) -> Position {
    let mut after = position.clone();
    play(genome, &mut after, &mut Guess::default());
    after
}

pub fn orders(genome: &[Gene], position: &Position) -> Vec<Order> {
    Guess::default().record(|fate| play(genome, &mut position.clone(), fate))
}
