//! What each of the fifteen genes does.

use super::average_dice::{AverageDice, average_roll};
use super::genes::{Gene, Tactic};
use crate::wars::rules::{
    Class, Destination, Hex, Order, Position, REPAIR_HEAL, ROCKET_DEPTH, Skill, Unit, UnitId, UnitSet, Weapon, splash,
};
use std::cmp::Reverse;

/// Ground that two rockets would flood.
const SINKABLE_HEIGHT: u16 = 2 * ROCKET_DEPTH;
const KILL_BONUS: i32 = 100;

impl Gene {
    pub(super) fn apply(self, position: &mut Position, dice: &mut AverageDice) {
        if position.units_on_board(position.to_move()).contains(self.unit) {
            let unit = *position.unit(self.unit);
            GeneExecutor { position, dice, id: self.unit, unit }.run(self);
        }
    }
}

struct GeneExecutor<'a> {
    position: &'a mut Position,
    dice: &'a mut AverageDice,
    id: UnitId,
    /// As it was before the gene.
    unit: Unit,
}

impl GeneExecutor<'_> {
    /// None if the gene does not apply.
    fn run(&mut self, gene: Gene) -> Option<()> {
        let target = self.enemies().contains(gene.target).then(|| *self.position.unit(gene.target));
        match gene.tactic {
            Tactic::Attack => self.order(Order::Attack { unit: self.id, target: gene.target }),
            Tactic::MoveTowards => self.approach(target?.at),
            Tactic::Standoff => self.stand_off(target?.at),
            Tactic::MoveAway => self.flee(target?),
            Tactic::MoveAtRandom => self.wander(gene.seed),
            Tactic::MoveToBuilding => self.head_for_door(),
            Tactic::Idle => None,
            Tactic::Regroup => self.regroup(),
            Tactic::Screen => self.screen(),
            Tactic::Mend => self.mend(),
            Tactic::Sink => self.sink(),
            Tactic::HoldDoor => self.hold_door(),
            Tactic::Repair => self.repair(),
            Tactic::Load => self.load(),
            Tactic::Unload => self.unload(),
        }
    }

    fn approach(&mut self, goal: Hex) -> Option<()> {
        self.move_to_best(|hex| hex.distance(goal).into())
    }

    /// With no hex in range, it gets as near to the range as it can.
    fn stand_off(&mut self, target: Hex) -> Option<()> {
        let [near, far] = self.unit.kind.stats().range;
        self.move_to_best(|hex| match hex.distance(target) {
            distance if (near..=far).contains(&distance) => (far - distance).into(),
            distance => u32::from(far) + u32::from(distance.abs_diff(far)),
        })
    }

    fn flee(&mut self, enemy: Unit) -> Option<()> {
        let stats = enemy.kind.stats();
        let safe = stats.move_halves / 2 + stats.range[1] + 1;
        self.move_to_best(|hex| safe.saturating_sub(hex.distance(enemy.at)).into())
    }

    fn wander(&mut self, seed: u32) -> Option<()> {
        // A hash of the seed and the hex ranks the hexes in a random order.
        self.move_to_best(|hex| {
            let bits = (seed ^ (hex.column() as u32) << 8 ^ hex.row() as u32).wrapping_mul(0x9e37_79b1);
            (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) >> 16 | 1
        })
    }

    fn head_for_door(&mut self) -> Option<()> {
        let doors = self.unit.kind.captures().then(|| self.position.capturable_doors(self.unit.side))?;
        self.approach(nearest(self.unit.at, doors.map(|(_, door)| door))?)
    }

    fn regroup(&mut self) -> Option<()> {
        let (position, friends) = (&*self.position, self.friends());
        let destination = best_destination(position, self.id, |hex| {
            friends.map(|id| u32::from(hex.distance(position.unit(id).at))).sum()
        });
        self.move_to(destination)
    }

    fn screen(&mut self) -> Option<()> {
        let frailest = *self.friends().map(|id| self.position.unit(id)).min_by_key(|friend| friend.hp)?;
        let dangers =
            self.enemies().map(|id| self.position.unit(id)).filter(|enemy| enemy.kind.can_harm(frailest.kind));
        let threat = nearest(frailest.at, dangers.map(|enemy| enemy.at))?;
        self.move_to_best(|hex| 3 * u32::from(hex.distance(frailest.at)) + 2 * u32::from(hex.distance(threat)))
    }

    fn mend(&mut self) -> Option<()> {
        let footprints = (self.unit.missing_hp() > 0).then(|| self.position.board().footprints())?;
        let pieces = footprints.iter().flat_map(|footprint| footprint.pieces.iter().copied());
        let owned = pieces.filter(|&piece| self.position.owner_at(piece) == Some(self.unit.side));
        self.approach(nearest(self.unit.at, owned.filter(|&piece| self.is_free(piece)))?)
    }

    fn sink(&mut self) -> Option<()> {
        let enemies = (self.unit.kind.stats().weapon == Weapon::Barrage && self.unit.action).then(|| self.enemies())?;
        let at = |id| self.position.unit(id).at;
        let low = |&id: &UnitId| {
            self.unit.kind.can_harm(self.position.unit(id).kind)
                && (1..=SINKABLE_HEIGHT).contains(&self.position.board().height(at(id)))
        };
        let target = enemies.filter(low).min_by_key(|&id| at(id).distance(self.unit.at))?;
        self.stand_off(at(target));
        self.order(Order::Attack { unit: self.id, target })
    }

    fn hold_door(&mut self) -> Option<()> {
        let infantry = self.enemies().map(|id| self.position.unit(id)).filter(|enemy| enemy.kind.captures());
        let doors = || self.position.capturable_doors(self.unit.side.other()).map(|(_, door)| door);
        let wanted = infantry.filter_map(|enemy| nearest(enemy.at, doors()));
        self.approach(nearest(self.unit.at, wanted.filter(|&door| self.is_free(door)))?)
    }

    fn repair(&mut self) -> Option<()> {
        let gain = |friend: &Unit| Reverse(friend.missing_hp().min(REPAIR_HEAL));
        let target = self.walk_to_friend(Skill::Repair, gain)?;
        self.order(Order::Repair { unit: self.id, target })
    }

    fn load(&mut self) -> Option<()> {
        let target = self.walk_to_friend(Skill::Load, |_| ())?;
        self.order(Order::Load { unit: self.id, target })
    }

    fn unload(&mut self) -> Option<()> {
        self.position.check_ready(self.id, Skill::Unload).ok()?;
        let enemy = nearest(self.unit.at, self.enemies().map(|id| self.position.unit(id).at))?;
        let landings =
            self.unit.at.neighbours().into_iter().filter(|&to| self.position.check_unload(self.id, to).is_ok());
        self.order(Order::Unload { unit: self.id, to: nearest(enemy, landings)? })
    }

    /// Heads for the skill's best target by `rank`, the nearest of equals.
    fn walk_to_friend<Rank: Ord>(&mut self, skill: Skill, rank: impl Fn(&Unit) -> Rank) -> Option<UnitId> {
        self.position.check_ready(self.id, skill).ok()?;
        let targets = self.friends().filter(|&id| self.position.check_target(self.id, skill, id).is_ok());
        let key = |friend: &Unit| (rank(friend), friend.at.distance(self.unit.at));
        let target = targets.min_by_key(|&id| key(self.position.unit(id)))?;
        self.approach(self.position.unit(target).at);
        Some(target)
    }

    fn move_to_best(&mut self, penalty: impl Fn(Hex) -> u32) -> Option<()> {
        self.move_to(best_destination(self.position, self.id, penalty))
    }

    fn move_to(&mut self, destination: Destination) -> Option<()> {
        self.position.move_to(self.id, destination, self.dice);
        (destination.cost_halves() > 0).then_some(())
    }

    fn order(&mut self, order: Order) -> Option<()> {
        self.position.execute(order, self.dice).ok()
    }

    fn is_free(&self, hex: Hex) -> bool {
        self.position.unit_at(hex).is_none_or(|id| id == self.id)
    }

    fn friends(&self) -> UnitSet {
        self.position.units_on_board(self.unit.side).without(self.id)
    }

    fn enemies(&self) -> UnitSet {
        self.position.units_on_board(self.unit.side.other())
    }
}

fn nearest(to: Hex, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
    hexes.min_by_key(|hex| hex.distance(to))
}

/// The reachable hex with the lowest penalty, including the unit's own. Ties go to the cheapest move.
fn best_destination(position: &Position, id: UnitId, penalty: impl Fn(Hex) -> u32) -> Destination {
    let rank = |destination: Destination| penalty(destination.at()) << 4 | u32::from(destination.cost_halves());
    let mut best = Destination::stay(position.unit(id).at);
    let mut best_rank = rank(best);
    if best_rank > 0 {
        position.reach(id, |destination| {
            let rank = rank(destination);
            (best, best_rank) =
                std::hint::select_unpredictable(rank < best_rank, (destination, rank), (best, best_rank));
        });
    }
    best
}

pub fn take_best_shot(position: &mut Position, id: UnitId, dice: &mut AverageDice) {
    let unit = position.unit(id);
    if !unit.action {
        return;
    }
    let roll = average_roll(unit.kind);
    // Damage to a friend counts one and a half times. Both weights are doubled to stay whole.
    let worth = |hit: UnitId, damage: u8| {
        let hit = position.unit(hit);
        let harm = i32::from(damage.min(hit.hp)) + if damage >= hit.hp { KILL_BONUS } else { 0 };
        if hit.side == unit.side { -3 * harm } else { 2 * harm }
    };
    let shot = |target: UnitId| {
        let mut total = worth(target, position.damage(unit, position.unit(target).kind, roll));
        if unit.kind.is(Class::Artillery) {
            total +=
                position.splashed(target).map(|hit| worth(hit, position.after_wounds(unit, splash(roll)))).sum::<i32>();
        }
        (total, Reverse(target))
    };
    let in_range = |&enemy: &UnitId| unit.kind.in_range(unit.at.distance(position.unit(enemy).at));
    let targets = position.units_on_board(unit.side.other()).filter(in_range);
    let best = targets.filter(|&target| position.check_skill(id, Skill::Attack, target).is_ok()).map(shot).max();
    if let Some((1.., Reverse(target))) = best {
        position.execute(Order::Attack { unit: id, target }, dice).expect("the shot was checked");
    }
}
