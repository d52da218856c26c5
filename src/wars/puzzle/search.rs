//! A depth-first search for a turn that meets the objective under the worst dice.
//!
//! It tries plays, not single orders: a unit moves and then acts, perhaps after a friend has made way for it.

use super::proof::pack;
use crate::wars::maps::Scenario;
use crate::wars::rules::{
    Destination, Goal, Hex, Kind, Order, Position, REPAIR_HEAL, Side, Skill, Unit, UnitId, UnitSet, Weapon, splash,
};
use crate::wars::worst_dice::WorstDice;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) struct Play {
    /// A friend that first moves out of the way.
    pub making_way: Option<(UnitId, Destination)>,
    pub unit: UnitId,
    pub to: Destination,
    /// None if the move itself captures a building.
    pub action: Option<Order>,
}

impl Play {
    pub fn orders(self) -> impl Iterator<Item = Order> {
        let moves = self.making_way.into_iter().chain([(self.unit, self.to)]).filter(|(_, to)| to.cost_halves() > 0);
        moves.map(|(unit, to)| Order::Move { unit, to: to.at() }).chain(self.action)
    }

    pub fn after(self, before: &Position, prizes: &[Kind]) -> Position {
        let (mut position, mut dice) = (before.clone(), WorstDice::new(prizes, drop));
        if let Some((friend, to)) = self.making_way {
            position.move_to(friend, to, &mut dice);
        }
        position.move_to(self.unit, self.to, &mut dice);
        if let Some(order) = self.action {
            // A refusal changes nothing, and the proof has the last word on any line that is found.
            let _ = position.execute(order, &mut dice);
        }
        position
    }
}

pub(super) fn is_won(position: &Position) -> bool {
    position.outcome().is_some_and(|outcome| outcome.winner == Some(Side::South))
}

/// The living enemies that the objective needs destroyed.
pub(super) fn goal_units(position: &Position) -> UnitSet {
    let enemies = position.army(Side::North);
    match position.objective().map(|objective| objective.goal) {
        Some(Goal::Destroy(unit)) => enemies.intersection(UnitSet::default().with(unit)),
        _ => enemies,
    }
}

/// Every play in which nobody makes way.
pub(super) fn direct_plays(position: &Position) -> Vec<Play> {
    let mut plays = Vec::new();
    for unit in position.units_on_board(Side::South).filter(|&unit| can_act(position, unit)) {
        add_plays(position, unit, &places(position, unit), None, &mut plays);
    }
    plays
}

fn can_act(position: &Position, id: UnitId) -> bool {
    position.unit(id).action || position.passenger(id).is_some() || open_doors(position, id).next().is_some()
}

fn open_doors(position: &Position, id: UnitId) -> impl Iterator<Item = Hex> {
    let captures = position.unit(id).kind.captures();
    position.capturable_doors(Side::South).filter(move |_| captures).map(|(_, door)| door)
}

/// Where a unit is, and where it can go, cheapest first.
fn places(position: &Position, id: UnitId) -> Vec<Destination> {
    let mut places = vec![Destination::stay(position.unit(id).at)];
    position.reach(id, |destination| places.push(destination));
    places
}

fn can_shoot_from(position: &Position, kind: Kind, hex: Hex) -> bool {
    let mut enemies = position.units_on_board(Side::North).map(|id| position.unit(id));
    enemies.any(|enemy| kind.can_harm(enemy.kind) && kind.in_range(hex.distance(enemy.at)))
}

/// Adds whatever the unit can do from each of `places`.
fn add_plays(
    position: &Position,
    unit: UnitId,
    places: &[Destination],
    making_way: Option<(UnitId, Destination)>,
    plays: &mut Vec<Play>,
) {
    let kind = position.unit(unit).kind;
    let mut add = |to, action| plays.push(Play { making_way, unit, to, action });
    for door in open_doors(position, unit) {
        places.iter().filter(|to| to.at() == door).for_each(|&to| add(to, None));
    }
    for &skill in position.skills(kind).iter().filter(|&&skill| position.check_ready(unit, skill).is_ok()) {
        let order: fn(UnitId, UnitId) -> Order = match skill {
            Skill::Attack => |unit, target| Order::Attack { unit, target },
            Skill::Repair => |unit, target| Order::Repair { unit, target },
            Skill::Load => |unit, target| Order::Load { unit, target },
            Skill::Unload => {
                for (from, to) in landings(position, unit, places) {
                    add(from, Some(Order::Unload { unit, to }));
                }
                continue;
            }
            Skill::Ignite => continue,
        };
        let [near, far] = skill.rule(kind).range;
        for target in position.all_units_on_board() {
            // Helping a friend that has already acted gains nothing in this turn.
            let is_useful = skill == Skill::Attack || position.unit(target).action;
            if is_useful && position.check_target(unit, skill, target).is_ok() {
                let is_in_range =
                    |to: &&Destination| (near..=far).contains(&to.at().distance(position.unit(target).at));
                places.iter().filter(is_in_range).for_each(|&to| add(to, Some(order(unit, target))));
            }
        }
    }
}

/// Each hex from which a carrier's passenger could shoot, with where the carrier stands to unload it there.
fn landings(position: &Position, carrier: UnitId, places: &[Destination]) -> Vec<(Destination, Hex)> {
    let Some(kind) = position.passenger(carrier).map(|id| position.unit(id).kind) else { return Vec::new() };
    let beside = places.iter().flat_map(|&from| from.at().neighbours().map(|to| (from, to)));
    beside.filter(|&(_, to)| can_shoot_from(position, kind, to) && position.has_room(kind, to)).collect()
}

/// Adds the plays that become possible once one friend has moved: a friend that has acted goes to the first hex that
/// opens them, and one that has not goes to any hex from which it can shoot later.
fn add_plays_making_way(position: &Position, plays: &mut Vec<Play>) {
    let army = position.units_on_board(Side::South);
    for unit in army.filter(|&unit| can_act(position, unit)) {
        let (mover, open) = (position.unit(unit), places(position, unit));
        let is_near = |friend: &Unit| 2 * friend.at.distance(mover.at) <= mover.move_halves && friend.move_halves > 0;
        for friend in army.without(unit).filter(|&friend| is_near(position.unit(friend))) {
            let mut closed = Vec::new();
            position.for_each_reachable(
                mover,
                mover.move_halves,
                position.all_units_on_board().without(friend),
                |to| {
                    if open.iter().all(|place| place.at() != to.at()) {
                        closed.push(to);
                    }
                },
            );
            let mut blocked_plays = Vec::new();
            add_plays(position, unit, &closed, None, &mut blocked_plays);
            if !blocked_plays.is_empty() {
                unblock(position, friend, blocked_plays, plays);
            }
        }
    }
}

fn unblock(position: &Position, friend: UnitId, mut blocked_plays: Vec<Play>, plays: &mut Vec<Play>) {
    let Unit { kind, action, .. } = *position.unit(friend);
    let mut destinations = position.destinations(friend);
    // The farthest from the enemy is the least likely to be in somebody else's way.
    let enemies = || position.units_on_board(Side::North).map(|id| position.unit(id).at);
    destinations.sort_by_key(|to| std::cmp::Reverse(enemies().map(|enemy| enemy.distance(to.at())).min()));
    for to in destinations.into_iter().filter(|to| !action || can_shoot_from(position, kind, to.at())) {
        let moved = Play { making_way: None, unit: friend, to, action: None }.after(position, &[]);
        blocked_plays.retain(|&play| {
            let is_open = moved.is_path_open(play.unit, play.to);
            plays.extend(is_open.then_some(Play { making_way: Some((friend, to)), ..play }));
            action || !is_open
        });
        if blocked_plays.is_empty() {
            break;
        }
    }
}

/// The search has used up its positions.
pub(super) struct OutOfBudget;

pub(super) struct Search<'a> {
    scenario: &'a Scenario,
    is_allowed: &'a dyn Fn(&Position, Play) -> bool,
    /// Counts down.
    positions_left: &'a mut u32,
    /// Hashes of the positions from which there is no win.
    failed: BTreeSet<u64>,
}

impl<'a> Search<'a> {
    /// A win that uses only allowed plays.
    pub fn find_win(
        scenario: &'a Scenario,
        is_allowed: &'a dyn Fn(&Position, Play) -> bool,
        positions_left: &'a mut u32,
    ) -> Result<Option<Vec<Play>>, OutOfBudget> {
        let mut search = Self { scenario, is_allowed, positions_left, failed: BTreeSet::new() };
        Ok(search.win_from(&scenario.opening)?.map(|plays| plays.into_iter().rev().collect()))
    }

    /// The plays come last first.
    fn win_from(&mut self, position: &Position) -> Result<Option<Vec<Play>>, OutOfBudget> {
        *self.positions_left = self.positions_left.checked_sub(1).ok_or(OutOfBudget)?;
        if position.outcome().is_some() {
            return Ok(is_won(position).then(Vec::new));
        }
        if !has_enough_firepower(position, &self.scenario.prizes) || !self.failed.insert(hash(position)) {
            return Ok(None);
        }
        let mut plays = direct_plays(position);
        add_plays_making_way(position, &mut plays);
        for play in plays {
            if (self.is_allowed)(position, play)
                && let Some(mut line) = self.win_from(&play.after(position, &self.scenario.prizes))?
            {
                line.push(play);
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

/// Whether at most `plays_left` plays win. Making way counts as one more.
pub(super) fn wins_within(position: &Position, prizes: &[Kind], plays_left: usize) -> bool {
    if position.outcome().is_some() {
        return is_won(position);
    }
    if plays_left == 0 || !has_enough_firepower(position, prizes) {
        return false;
    }
    let mut plays = direct_plays(position);
    if plays_left > 1 {
        add_plays_making_way(position, &mut plays);
    }
    plays.into_iter().any(|play| {
        let cost = 1 + usize::from(play.making_way.is_some());
        wins_within(&play.after(position, prizes), prizes, plays_left - cost)
    })
}

/// False only if the south cannot deal enough damage, even with nothing in its way.
fn has_enough_firepower(position: &Position, prizes: &[Kind]) -> bool {
    let (army, goals) = (position.army(Side::South), goal_units(position));
    let is_ready = |skill| army.into_iter().any(|id| position.check_ready(id, skill).is_ok());
    let repair = if is_ready(Skill::Repair) { REPAIR_HEAL } else { 0 };
    let may_ride = is_ready(Skill::Load) || is_ready(Skill::Unload);
    let ready = army.map(|id| *position.unit(id)).filter(|unit| unit.action).map(|unit| {
        let is_near_all = may_ride && unit.kind.captures();
        (Unit { hp: unit.hp + repair.min(unit.missing_hp()), ..unit }, is_near_all)
    });
    let sealed = position.building_states().iter().zip(prizes).filter(|(state, _)| state.sealed);
    let prizes = sealed.map(|(_, &kind)| (Unit::fresh(kind, Side::South, Hex::default()), true));

    let most_damage = |(unit, is_near_all): (Unit, bool)| {
        let stats = unit.kind.stats();
        // Without roads, no step costs less than a whole point.
        let reach = unit.move_halves / 2 + stats.range[1];
        let targets = goals.map(|id| position.unit(id)).filter(|it| is_near_all || it.at.distance(unit.at) <= reach);
        let hit = targets.map(|target| position.damage(&unit, target.kind, stats.damage[0]).min(target.hp)).max();
        let splash = if stats.weapon == Weapon::Barrage { splash(stats.damage[0]) } else { 0 };
        hit.unwrap_or(0).max(splash) + splash * (goals.len() as u8 - 1)
    };
    ready.chain(prizes).map(most_damage).sum::<u8>() >= goals.map(|id| position.unit(id).hp).sum::<u8>()
}

fn hash(position: &Position) -> u64 {
    let mix = |hash: u64, unit: u64| ((hash ^ hash >> 31) ^ unit).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (0..position.unit_count()).map(|id| pack(position.unit(id))).fold(0, mix)
}
