//! The twelve units. Movement is counted in halves of a point, so that a road's cost is whole.

use super::{Rule, RuleSet, Skill, Terrain, Tile};
use crate::wars::names;
use serde::{Deserialize, Deserializer, Serialize};
use strum::VariantNames;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, VariantNames, strum::VariantArray)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Kind {
    Road,
    Pike,
    Bulwark,
    Sabre,
    Drover,
    Lynx,
    Kestrel,
    Mortar,
    Halberd,
    Nightjar,
    Shrike,
    Gunboat,
    /// Only under the advanced rules. It never moves or shoots.
    Headquarters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Infantry,
    Tank,
    Artillery,
    AntiAir,
    Air,
    Naval,
    Structure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    Laser,
    Cannon,
    Barrage,
    Missile,
    Volley,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stats {
    pub class: Class,
    pub hp: u8,
    pub move_halves: u8,
    /// Nearest and farthest.
    pub range: [u8; 2],
    /// The lowest and highest roll.
    pub damage: [u8; 2],
    pub weapon: Weapon,
    pub skills: &'static [Skill],
    #[serde(skip)]
    pub(super) entry_halves: [u8; Tile::KINDS],
}

/// A cost above any unit's movement, but small enough to add to a path's cost without overflow.
const IMPASSABLE: u8 = 100;
const ROAD_HALVES: u8 = 1;
const NO: u8 = IMPASSABLE;

const ATTACKER: &[Skill] = &[Skill::Attack];
const REPAIRER: &[Skill] = &[Skill::Attack, Skill::Repair];
const CARRIER: &[Skill] = &[Skill::Attack, Skill::Load, Skill::Unload];

/// In the order of [`Kind`]. Class, hp, move, range, damage, halves to enter each [`Terrain`], weapon, skills.
#[rustfmt::skip]
static STATS: [Stats; Kind::COUNT] = {
    use {Class::*, Weapon::*};
    [
        row(Infantry,   2, 3, [1, 2], [3, 5], [NO,  8,  4,  4, NO], Laser,   ATTACKER),     // Road
        row(Infantry,   4, 2, [1, 1], [2, 4], [NO,  2,  2,  2,  4], Laser,   REPAIRER),  // Pike
        row(Tank,      10, 2, [1, 1], [4, 6], [NO,  2,  2,  4, NO], Cannon,  ATTACKER),     // Bulwark
        row(Tank,       5, 3, [1, 1], [4, 6], [NO,  2,  2,  4, NO], Cannon,  ATTACKER),     // Sabre
        row(Tank,       6, 3, [1, 1], [3, 5], [NO,  2,  2,  3, NO], Cannon,  CARRIER), // Drover
        row(Tank,       5, 4, [1, 1], [2, 4], [NO,  2,  2,  3, NO], Cannon,  ATTACKER),     // Lynx
        row(Artillery,  3, 2, [2, 3], [3, 5], [NO,  2,  2,  4, NO], Barrage, ATTACKER),     // Kestrel
        row(Artillery,  3, 1, [2, 3], [5, 7], [NO,  4,  2,  6, NO], Barrage, ATTACKER),     // Mortar
        row(AntiAir,    8, 2, [1, 2], [4, 6], [NO,  2,  2,  4, NO], Missile, ATTACKER),     // Halberd
        row(Air,        6, 4, [1, 1], [4, 6], [ 2,  2,  2,  2,  2], Volley,  ATTACKER),     // Nightjar
        row(Air,        4, 5, [1, 1], [6, 9], [ 2,  2,  2,  2,  2], Missile, ATTACKER),     // Shrike
        row(Naval,     10, 2, [1, 2], [4, 6], [ 2, NO, NO, NO, NO], Missile, ATTACKER),     // Gunboat
        row(Structure, 20, 0, [0, 0], [0, 0], [NO,  0,  0,  0,  0], Cannon,  &[]),          // Headquarters
    ]
};

/// Damage in halves of the roll, by the attacker's [`Class`] and then the target's. Zero cannot aim.
#[rustfmt::skip]
const MATCHUP_HALVES: [[u8; 7]; 7] = [
    [2, 2, 2, 2, 0, 2, 2],
    [2, 2, 2, 4, 1, 2, 2],
    [2, 2, 2, 2, 0, 2, 2],
    [2, 1, 2, 2, 4, 2, 2],
    [2, 4, 2, 1, 2, 2, 2],
    [2, 2, 2, 2, 2, 2, 2],
    [0, 0, 0, 0, 0, 0, 0],
];

#[expect(clippy::too_many_arguments, reason = "the columns of a table")]
const fn row(
    class: Class,
    hp: u8,
    movement: u8,
    range: [u8; 2],
    damage: [u8; 2],
    costs: [u8; 5],
    weapon: Weapon,
    skills: &'static [Skill],
) -> Stats {
    let move_halves = movement * 2;
    let mut entry_halves = [IMPASSABLE; Tile::KINDS];
    let mut column = 0;
    while column < costs.len() {
        let terrain = Terrain::ALL[column];
        if costs[column] <= move_halves {
            entry_halves[Tile::new(terrain, false).index()] = costs[column];
        }
        if !matches!(class, Class::Naval) || matches!(terrain, Terrain::Water) {
            entry_halves[Tile::new(terrain, true).index()] = ROAD_HALVES;
        }
        column += 1;
    }
    Stats { class, hp, move_halves, range, damage, weapon, skills, entry_halves }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        names::deserialize(deserializer, <Self as strum::VariantArray>::VARIANTS, <Self as VariantNames>::VARIANTS)
    }
}

impl Kind {
    pub const COUNT: usize = Self::Headquarters as usize + 1;
    /// Those that move and fight.
    pub const ALL: [Self; 12] = {
        use Kind::*;
        [Road, Pike, Bulwark, Sabre, Drover, Lynx, Kestrel, Mortar, Halberd, Nightjar, Shrike, Gunboat]
    };

    #[inline]
    pub fn stats(self) -> &'static Stats {
        &STATS[self as usize]
    }

    #[inline]
    pub fn is(self, class: Class) -> bool {
        self.stats().class == class
    }

    pub fn captures(self) -> bool {
        self.is(Class::Infantry)
    }

    /// Whether fire hurts it, and its own headquarters admits it.
    #[inline]
    pub fn is_ground_unit(self) -> bool {
        !matches!(self.stats().class, Class::Air | Class::Naval | Class::Structure)
    }

    /// Under the classic rules. [`super::Position::skills`] has the others too.
    pub fn has(self, skill: Skill) -> bool {
        self.stats().skills.contains(&skill)
    }

    #[inline]
    pub fn skills_under(self, rules: RuleSet) -> &'static [Skill] {
        const PIKE_WITH_FIRE: &[Skill] = &[Skill::Attack, Skill::Repair, Skill::Ignite];
        if self == Self::Pike && rules.has(Rule::Fire) { PIKE_WITH_FIRE } else { self.stats().skills }
    }

    /// None where it cannot go, even with a whole turn's movement.
    #[inline]
    pub fn entry_halves(self, tile: Tile) -> Option<u8> {
        Some(self.stats().entry_halves[tile.index()]).filter(|&cost| cost != IMPASSABLE)
    }

    pub fn can_enter(self, tile: Tile) -> bool {
        self.entry_halves(tile).is_some()
    }

    /// Two is even; zero means that it cannot aim at `target`.
    #[inline]
    pub fn matchup_halves(self, target: Self) -> u8 {
        MATCHUP_HALVES[self.stats().class as usize][target.stats().class as usize]
    }

    pub fn can_harm(self, target: Self) -> bool {
        self.matchup_halves(target) > 0
    }

    #[inline]
    pub fn damage(self, target: Self, roll: u8) -> u8 {
        roll * self.matchup_halves(target) / 2
    }

    /// The equally likely rolls.
    pub fn rolls(self) -> std::ops::Range<u8> {
        let [low, high] = self.stats().damage;
        low..high + 1
    }

    #[inline]
    pub fn in_range(self, distance: u8) -> bool {
        let [near, far] = self.stats().range;
        (near..=far).contains(&distance)
    }
}
