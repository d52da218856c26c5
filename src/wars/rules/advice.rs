//! Everything that the page shows about a unit's options, so that the page needs no rules of its own.

use super::{
    BUILDING_HEAL, BurningMove, Destination, FIRE_TURNS, Forecast, Hex, HexSet, Kind, MAX_ARMY, PRODUCTION_TURNS,
    Position, REPAIR_HEAL, Refusal, Rule, RuleSet, Side, Skill, SkillRule, Stats, Terrain, Tile, UnitId, Wood,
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
    /// Its lowest and highest roll as they now count, if wounds have lowered either.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub wounded_damage: Option<[u8; 2]>,
    /// The moves in `reach` that go through fire.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<BurningMove>>", optional))]
    pub burning_moves: Vec<BurningMove>,
    /// It stands in a fire that will still burn when its next turn starts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub burns_next_turn: bool,
}

/// An enemy that a unit can attack this turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttackOption {
    pub target: UnitId,
    /// Whether it can do so without moving.
    pub in_range: bool,
    /// The hexes that it can shoot from. Its own comes first; then those with the least fire on the way, those that
    /// draw no return fire, and the cheapest.
    pub from: Vec<Hex>,
    /// From any hex that `other_forecasts` does not list.
    pub forecast: Forecast,
    /// Where return fire, or burns on the way, make the shot differ from the one from the first hex.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<ForecastFrom>>", optional))]
    pub other_forecasts: Vec<ForecastFrom>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ForecastFrom {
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
    /// For lighting a fire, the woods that `hexes` lie in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Wood>>", optional))]
    pub woods: Vec<Wood>,
}

/// What the advanced rules have in store for the whole board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outlook {
    /// The hexes that fire may spread to as the next turn starts.
    pub may_catch_fire: Vec<Hex>,
    /// The sides that have no room for a prize or a new unit.
    pub full_armies: Vec<Side>,
}

impl Position {
    /// None under the classic rules.
    pub fn outlook(&self) -> Option<Outlook> {
        (!self.rules.is_classic()).then(|| Outlook {
            may_catch_fire: self.may_catch_fire(),
            full_armies: Side::BOTH.into_iter().filter(|&side| self.next_unit_id(side).is_none()).collect(),
        })
    }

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
        let rolls = unit.kind.stats().damage;
        Some(Advice {
            unit: id,
            targets,
            skills,
            threat: self.threat(id),
            wounded_damage: Some(rolls.map(|roll| self.after_wounds(unit, roll))).filter(|&damage| damage != rolls),
            burning_moves: reach.iter().filter_map(|&destination| self.burning_move(id, destination)).collect(),
            burns_next_turn: self.burns_next_turn(id, unit.at),
            reach,
        })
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
        let unit = self.unit(id);
        let can_shoot = |origin: &Destination| {
            unit.kind.in_range(origin.at().distance(self.unit(target).at)) && self.burns_on_way(id, *origin) < unit.hp
        };
        let mut origins: Vec<_> = [Destination::stay(unit.at)].iter().chain(reach).copied().filter(can_shoot).collect();
        origins.sort_by_key(|&origin| {
            (origin.at() != unit.at, self.burns_on_way(id, origin), self.shoots_back(target, unit.kind, origin.at()))
        });

        let forecast = self.forecast_from(id, *origins.first()?, target)?;
        let mut other_forecasts = Vec::<ForecastFrom>::new();
        for &origin in origins.iter().skip(1).filter(|_| !self.rules.is_classic()) {
            let other = self.forecast_from(id, origin, target)?;
            if let Some(same) = other_forecasts.iter_mut().find(|known| known.forecast == other) {
                same.from.push(origin.at());
            } else if other != forecast {
                other_forecasts.push(ForecastFrom { from: vec![origin.at()], forecast: other });
            }
        }
        let from: Vec<_> = origins.iter().map(|origin| origin.at()).collect();
        Some(AttackOption { target, in_range: from[0] == unit.at, from, forecast, other_forecasts })
    }

    fn skill_advice(&self, id: UnitId, skill: Skill) -> SkillAdvice {
        let unit = self.unit(id);
        let is_target_hex = |&to: &Hex| match skill {
            Skill::Unload => self.check_unload(id, to).is_ok(),
            Skill::Ignite => self.check_ignite(id, to).is_ok(),
            Skill::Attack | Skill::Repair | Skill::Load => false,
        };
        let is_target = |&target: &UnitId| skill != Skill::Ignite && self.check_skill(id, skill, target).is_ok();
        let hexes: Vec<_> = unit.at.neighbours().into_iter().filter(is_target_hex).collect();
        SkillAdvice {
            skill,
            wait_turns: unit.cooldown(skill),
            refusal: self.check_ready(id, skill).err(),
            targets: self.all_units_on_board().filter(is_target).collect(),
            woods: if skill == Skill::Ignite { self.woods(&hexes) } else { Vec::new() },
            hexes,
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

/// A rule set's switches and numbers, for the page's help.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RulesInfo {
    /// The advanced rules that are on.
    pub on: Vec<Rule>,
    pub building_heal: u8,
    pub repair_heal: u8,
    /// Counting both sides' turns, and the one in which it is lit.
    pub fire_turns: u32,
    /// In its owner's turns.
    pub production_turns: u8,
    pub max_army: usize,
}

impl From<RuleSet> for RulesInfo {
    fn from(rules: RuleSet) -> Self {
        Self {
            on: rules.rules().collect(),
            building_heal: BUILDING_HEAL,
            repair_heal: REPAIR_HEAL,
            fire_turns: FIRE_TURNS,
            production_turns: PRODUCTION_TURNS,
            max_army: MAX_ARMY,
        }
    }
}
