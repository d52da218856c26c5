//! Applies events: the only code that changes a position. It writes what an event states, and checks no rule.

use super::{BuildingState, Event, MAX_UNITS, Position, Skill, Unit, UnitId};

impl Position {
    /// An event from outside should first pass [`Position::can_apply`].
    #[inline(always)]
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::TurnStarted { side, turn } => {
                (self.to_move, self.turn) = (side, turn);
                for id in self.army(side) {
                    let unit = &mut self.units[id];
                    (unit.move_halves, unit.action) = (unit.kind.stats().move_halves, true);
                    unit.cooldown_turns = unit.cooldown_turns.saturating_sub(1);
                }
            }
            Event::UnitMoved { unit, path, cost_halves } => {
                if let Some(passenger) = self.passenger(unit) {
                    self.units[passenger].at = path.end();
                }
                self.units[unit].at = path.end();
                self.units[unit].move_halves -= cost_halves;
            }
            Event::UnitAttacked { unit, target, damage, .. } => {
                self.pay_for_skill(unit, Skill::Attack);
                self.last_attack_turn = self.turn;
                self.units[target].hp = self.units[target].hp.saturating_sub(damage);
            }
            Event::UnitDied { unit, .. } => {
                self.units[unit].hp = 0;
                self.living = self.living.map(|army| army.without(unit));
                self.passengers = self.passengers.without(unit);
            }
            Event::UnitRepaired { unit, by, amount } => {
                by.into_iter().for_each(|repairer| self.pay_for_skill(repairer, Skill::Repair));
                self.units[unit].hp += amount;
            }
            Event::UnitLoaded { unit, carrier } => {
                self.pay_for_skill(carrier, Skill::Load);
                self.passengers = self.passengers.with(unit);
                (self.units[unit].at, self.units[unit].move_halves) = (self.units[carrier].at, 0);
            }
            Event::UnitUnloaded { unit, carrier, to } => {
                self.pay_for_skill(carrier, Skill::Unload);
                self.passengers = self.passengers.without(unit);
                (self.units[unit].at, self.units[unit].move_halves) = (to, 0);
            }
            Event::TerrainModified { at, height, flooded } => {
                self.board.lower(at, height);
                if flooded {
                    self.board.flood(at);
                }
            }
            Event::BuildingCaptured { building, side, .. } => {
                self.building_states[usize::from(building)] = BuildingState { owner: Some(side), sealed: false };
            }
            Event::PrizeReleased { kind, side, at, .. } => self.add_unit(Unit::fresh(kind, side, at)),
            Event::GameEnded(_) => {}
        }
    }

    /// Whether an event names only things that exist, and keeps their numbers in range.
    pub fn can_apply(&self, event: Event) -> bool {
        let alive = |id| self.is_alive(id);
        match event {
            Event::TurnStarted { .. } | Event::GameEnded(_) => true,
            Event::UnitMoved { unit, path, cost_halves } => {
                alive(unit) && cost_halves <= self.unit(unit).move_halves && self.board.contains(path.end())
            }
            Event::UnitAttacked { unit, target, .. } => alive(unit) && alive(target),
            Event::UnitDied { unit, .. } => alive(unit),
            Event::UnitRepaired { unit, by, amount } => {
                alive(unit) && by.is_none_or(alive) && amount <= self.unit(unit).missing_hp()
            }
            Event::UnitLoaded { unit, carrier } => alive(unit) && alive(carrier),
            Event::UnitUnloaded { unit, carrier, to } => alive(unit) && alive(carrier) && self.board.contains(to),
            Event::TerrainModified { at, .. } => self.board.contains(at),
            Event::BuildingCaptured { building, .. } => usize::from(building) < self.building_states().len(),
            Event::PrizeReleased { unit, at, .. } => {
                unit == self.unit_count && usize::from(unit) < MAX_UNITS && self.board.contains(at)
            }
        }
    }

    /// Spends the action and starts the cooldown that a skill costs.
    #[inline]
    fn pay_for_skill(&mut self, id: UnitId, skill: Skill) {
        let unit = &mut self.units[id];
        let rule = skill.rule(unit.kind);
        unit.action &= !rule.spends_action;
        unit.cooldown_turns = unit.cooldown_turns.max(rule.cooldown_turns);
    }
}
