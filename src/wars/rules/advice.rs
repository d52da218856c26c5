//! Everything that the page shows about a unit's options, so that the page needs no rules of its own.

use super::{
    Destination, Forecast, Hex, HexSet, Kind, Position, Refusal, Rule, RuleSet, Skill, SkillRule, Stats, Terrain, Tile,
    UnitId,
};
use serde::Serialize;
use std::collections::BTreeMap;

/// One unit's options and threat. Only a unit of the side to move has `reach`, `targets` or ready skills.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Advice {
    pub unit: UnitId,
    pub reach: Vec<Destination>,
    pub targets: Vec<AttackOption>,
    pub skills: Vec<SkillAdvice>,
    pub threat: Vec<Hex>,
}

/// An enemy that a unit can attack this turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttackOption {
    pub target: UnitId,
    /// Whether it can do so without moving.
    pub in_range: bool,
    /// The hexes that it can shoot from, cheapest first.
    pub from: Vec<Hex>,
    pub forecast: Forecast,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SkillAdvice {
    pub skill: Skill,
    /// The cooldown left, in its side's turns.
    pub wait_turns: u8,
    /// Why it cannot be used now on any target.
    pub refusal: Option<Refusal>,
    /// The units that it can be used on from where the unit stands.
    pub targets: Vec<UnitId>,
    /// For unloading and lighting a fire, the hexes.
    pub hexes: Vec<Hex>,
}

impl Position {
    /// None unless the unit is alive and on a hex of its own.
    pub fn advice(&self, id: UnitId) -> Option<Advice> {
        if !self.all_units_on_board().contains(id) {
            return None;
        }
        let unit = self.unit(id);
        let mut reach = if unit.side == self.to_move { self.destinations(id) } else { Vec::new() };
        reach.sort_by_key(|destination| destination.cost_halves);
        let targets = self.all_units_on_board().filter_map(|target| self.attack_option(id, target, &reach)).collect();
        let skills = self.skills(unit.kind).iter().map(|&skill| self.skill_advice(id, skill)).collect();
        Some(Advice { unit: id, reach, targets, skills, threat: self.threat(id) })
    }

    /// The hexes that a unit could attack next turn. Enemies block its path, but friends are assumed to move away.
    pub fn threat(&self, id: UnitId) -> Vec<Hex> {
        let unit = self.unit(id);
        if !unit.kind.has(Skill::Attack) {
            return Vec::new();
        }
        let stats = unit.kind.stats();
        let mut threatened = HexSet::EMPTY;
        let mut aim = |from: Hex| from.ring(stats.range[0], stats.range[1]).for_each(|hex| threatened.insert(hex));
        aim(unit.at);
        self.for_each_reachable(unit, stats.move_halves, self.units_on_board(unit.side.other()), |destination| {
            aim(destination.at())
        });
        self.board.hexes().filter(|&hex| threatened.contains(hex)).collect()
    }

    fn attack_option(&self, id: UnitId, target: UnitId, reach: &[Destination]) -> Option<AttackOption> {
        self.check_ready(id, Skill::Attack).ok()?;
        let (unit, forecast) = (self.unit(id), self.forecast(id, target)?);
        let origins = [unit.at].into_iter().chain(reach.iter().map(|destination| destination.at()));
        let from: Vec<_> = origins.filter(|hex| unit.kind.in_range(hex.distance(self.unit(target).at))).collect();
        Some(AttackOption { target, in_range: *from.first()? == unit.at, from, forecast })
    }

    fn skill_advice(&self, id: UnitId, skill: Skill) -> SkillAdvice {
        let unit = self.unit(id);
        let is_target_hex = |&to: &Hex| match skill {
            Skill::Unload => self.check_unload(id, to).is_ok(),
            Skill::Ignite => self.check_ignite(id, to).is_ok(),
            Skill::Attack | Skill::Repair | Skill::Load => false,
        };
        let is_target = |&target: &UnitId| skill != Skill::Ignite && self.check_skill(id, skill, target).is_ok();
        SkillAdvice {
            skill,
            wait_turns: unit.cooldown(skill),
            refusal: self.check_ready(id, skill).err(),
            targets: self.all_units_on_board().filter(is_target).collect(),
            hexes: unit.at.neighbours().into_iter().filter(is_target_hex).collect(),
        }
    }
}

/// One row of the unit table.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnitInfo {
    pub kind: Kind,
    #[serde(flatten)]
    pub stats: Stats,
    pub captures: bool,
    /// Water, sand, grass, forest and mountain, none where it cannot go.
    pub entry_halves: [Option<u8>; 5],
    /// In the order of its skills.
    pub skill_rules: Vec<SkillRule>,
    /// Its damage to each kind, in halves of the roll: 4 is double, and 0 cannot aim.
    #[cfg_attr(test, ts(type = "Record<Kind, number>"))]
    pub matchup_halves: BTreeMap<Kind, u8>,
}

/// Every kind that a game under these rules can have.
pub fn unit_table(rules: RuleSet) -> Vec<UnitInfo> {
    let kinds = Kind::ALL.into_iter().chain(rules.has(Rule::Headquarters).then_some(Kind::Headquarters));
    let row = |kind: Kind| UnitInfo {
        kind,
        stats: Stats { skills: kind.skills_under(rules), ..*kind.stats() },
        captures: kind.captures(),
        entry_halves: Terrain::ALL.map(|terrain| kind.entry_halves(Tile::new(terrain, false))),
        skill_rules: kind.skills_under(rules).iter().map(|skill| skill.rule(kind)).collect(),
        matchup_halves: kinds.clone().map(|target| (target, kind.matchup_halves(target))).collect(),
    };
    kinds.clone().map(row).collect()
}
