//! Applies events: the only code that changes a position. It writes what an event states, and checks no rule.

use super::{Class, Event, Kind, PRODUCTION_TURNS, Position, Production, Rule, Skill, Unit, UnitId};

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
                    unit.repair_cooldown = unit.repair_cooldown.saturating_sub(1);
                    unit.ignite_cooldown = unit.ignite_cooldown.saturating_sub(1);
                }
                if self.rules.has(Rule::Production) {
                    let owned = self.building_states.iter_mut().filter(|state| state.owner == Some(side));
                    for production in owned.filter_map(|state| state.production.as_mut()) {
                        production.turns_left = production.turns_left.saturating_sub(1);
                    }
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
            Event::UnitShotBack { target: unit, damage, .. } | Event::UnitBurned { unit, damage } => {
                self.units[unit].hp = self.units[unit].hp.saturating_sub(damage);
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
                    self.fires.put_out(at);
                }
            }
            Event::BuildingCaptured { building, side, .. } => {
                let state = &mut self.building_states[usize::from(building)];
                (state.owner, state.sealed) = (Some(side), false);
            }
            Event::PrizeReleased { unit, kind, side, at, .. } => self.put_unit(unit, Unit::fresh(kind, side, at)),
            Event::HexLit { at, by } => {
                by.into_iter().for_each(|unit| self.pay_for_skill(unit, Skill::Ignite));
                self.fires.light(at, self.turn);
            }
            Event::HexBurntOut { at } => self.fires.put_out(at),
            Event::ProductionStarted { building, kind } => self.start_production(building, kind),
            Event::UnitBuilt { building, unit, kind, side, at } => {
                self.put_unit(unit, Unit::fresh(kind, side, at));
                self.start_production(building, kind);
            }
            Event::GameEnded(_) => {}
        }
    }

    /// Whether an event names only things that exist, and keeps their numbers in range.
    pub fn can_apply(&self, event: Event) -> bool {
        let alive = |id| self.is_alive(id);
        let is_building = |building| usize::from(building) < self.building_states().len();
        let can_build = |building, kind: Kind| is_building(building) && !kind.is(Class::Structure);
        match event {
            Event::TurnStarted { .. } | Event::GameEnded(_) => true,
            Event::UnitMoved { unit, path, cost_halves } => {
                alive(unit) && cost_halves <= self.unit(unit).move_halves && self.board.contains(path.end())
            }
            Event::UnitAttacked { unit, target, .. } | Event::UnitShotBack { unit, target, .. } => {
                alive(unit) && alive(target)
            }
            Event::UnitDied { unit, .. } | Event::UnitBurned { unit, .. } => alive(unit),
            Event::UnitRepaired { unit, by, amount } => {
                alive(unit) && by.is_none_or(alive) && amount <= self.unit(unit).missing_hp()
            }
            Event::UnitLoaded { unit, carrier } => alive(unit) && alive(carrier),
            Event::UnitUnloaded { unit, carrier, to } => alive(unit) && alive(carrier) && self.board.contains(to),
            Event::TerrainModified { at, .. } => self.board.contains(at),
            Event::BuildingCaptured { building, .. } => is_building(building),
            Event::PrizeReleased { building, unit, kind, side, at }
            | Event::UnitBuilt { building, unit, kind, side, at } => {
                can_build(building, kind) && self.next_unit_id(side) == Some(unit) && self.board.contains(at)
            }
            Event::HexLit { at, by } => self.is_flammable(at) && by.is_none_or(alive),
            Event::HexBurntOut { at } => self.fires.is_burning(at),
            Event::ProductionStarted { building, kind } => can_build(building, kind),
        }
    }

    fn start_production(&mut self, building: u8, kind: Kind) {
        self.building_states[usize::from(building)].production =
            Some(Production { kind, turns_left: PRODUCTION_TURNS });
    }

    /// Spends the action and starts the cooldown that a skill costs.
    #[inline]
    fn pay_for_skill(&mut self, id: UnitId, skill: Skill) {
        let unit = &mut self.units[id];
        let rule = skill.rule(unit.kind);
        unit.action &= !rule.spends_action;
        match skill {
            Skill::Repair => unit.repair_cooldown = rule.cooldown_turns,
            Skill::Ignite => unit.ignite_cooldown = rule.cooldown_turns,
            Skill::Attack | Skill::Load | Skill::Unload => {}
        }
    }
}
