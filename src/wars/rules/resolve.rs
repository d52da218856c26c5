//! Resolves a legal order into events, and applies each as it is emitted.

use super::{
    Class, Death, Destination, Event, Hex, Kind, Order, Position, ROCKET_DEPTH, Refusal, Rule, Skill, UnitId, Weapon,
};
use arrayvec::ArrayVec;

pub const BUILDING_HEAL: u8 = 2;
pub const REPAIR_HEAL: u8 = 3;
pub const ROCKETS: usize = 6;

/// The splash damage to each neighbour of a barrage's target.
pub fn splash(roll: u8) -> u8 {
    roll / 4
}

/// Supplies the rolls and hidden prizes, and receives the events. A live game uses the real ones, and the AI uses
/// averages.
pub trait Dice {
    /// One of the attacker's rolls.
    fn roll(&mut self, attacker: Kind) -> u8;
    /// Which of `hexes` a rocket lands on. The first is the target's.
    fn rocket(&mut self, hexes: &[Hex]) -> Hex;
    /// A coin toss: whether a wreck, or a burning neighbour, lights a hex.
    fn ignites(&mut self) -> bool;
    fn prize(&mut self, building: usize) -> Option<Kind>;
    fn on_event(&mut self, event: Event);
}

impl Position {
    /// Carries out an order for the side to move. One that is refused changes nothing.
    pub fn execute(&mut self, order: Order, dice: &mut impl Dice) -> Result<(), Refusal> {
        match order {
            Order::Move { unit, to } => self.move_to(unit, self.check_move(unit, to)?, dice),
            Order::Attack { unit, target } => {
                self.check_skill(unit, Skill::Attack, target)?;
                self.attack(unit, target, dice);
            }
            Order::Repair { unit, target } => {
                self.check_skill(unit, Skill::Repair, target)?;
                self.heal(target, Some(unit), REPAIR_HEAL, dice);
            }
            Order::Load { unit, target } => {
                self.check_skill(unit, Skill::Load, target)?;
                self.emit(Event::UnitLoaded { unit: target, carrier: unit }, dice);
            }
            Order::Unload { unit, to } => {
                let passenger = self.check_unload(unit, to)?;
                self.emit(Event::UnitUnloaded { unit: passenger, carrier: unit, to }, dice);
                self.burn_if_in_fire(passenger, dice);
            }
            Order::Ignite { unit, to } => {
                self.check_ignite(unit, to)?;
                self.emit(Event::HexLit { at: to, by: Some(unit) }, dice);
            }
            Order::EndTurn => self.end_turn(dice),
        }
        Ok(())
    }

    /// Moves to a destination from [`Position::reach`] without finding its path again. A unit that has died since, as
    /// by return fire, stays where it is.
    pub fn move_to(&mut self, id: UnitId, mut destination: Destination, dice: &mut impl Dice) {
        if destination.cost_halves == 0 || !self.is_alive(id) {
            return;
        }
        let burns = self.burns_on_way(id, destination).min(self.unit(id).hp);
        if burns == self.unit(id).hp {
            destination = self.cut_short_by_fire(id, destination);
        }
        self.emit(Event::UnitMoved { unit: id, path: destination.path, cost_halves: destination.cost_halves }, dice);
        if burns > 0 {
            self.burn(id, burns, dice);
        }
        let unit = *self.unit(id);
        if let Some(building) = self.board.building_at(unit.at)
            && unit.kind.captures()
            && unit.hp > 0
            && self.board.footprints()[building].door == Some(unit.at)
            && self.building_states[building].owner != Some(unit.side)
        {
            self.capture(id, building, dice);
        }
    }

    pub fn end_turn(&mut self, dice: &mut impl Dice) {
        let side = self.to_move.other();
        self.emit(Event::TurnStarted { side, turn: self.turn.saturating_add(1) }, dice);
        // An objective's time has run out, and nothing that happens now may change the result.
        if self.objective.is_some() && self.is_decided() {
            return;
        }
        if !self.fires.burning().is_empty() {
            self.update_fires(dice);
        }
        for id in self.mobile_units(side) {
            if self.owner_at(self.unit(id).at) == Some(side) && self.unit(id).missing_hp() > 0 {
                self.heal(id, None, BUILDING_HEAL, dice);
            }
        }
        if self.rules.has(Rule::Production) && !self.is_decided() {
            self.produce(dice);
        }
    }

    /// Whether `target` would shoot back, if it survived an attack by a `kind` at `from`.
    #[inline]
    pub fn shoots_back(&self, target: UnitId, kind: Kind, from: Hex) -> bool {
        let target = self.unit(target);
        self.rules.has(Rule::ReturnFire) && target.kind.can_harm(kind) && target.kind.in_range(target.at.distance(from))
    }

    /// The units that a barrage on `target` would splash.
    pub fn splashed(&self, target: UnitId) -> impl Iterator<Item = UnitId> {
        let centre = self.unit(target).at;
        let caught = move |&id: &UnitId| self.unit(id).at.distance(centre) == 1 && !self.unit(id).kind.is(Class::Air);
        self.all_units_on_board().filter(caught)
    }

    /// The hexes that a barrage's rockets can land on: its centre first, then the neighbours that are on the board.
    #[inline]
    pub(super) fn barrage_area(&self, centre: Hex) -> ArrayVec<Hex, 7> {
        let around = centre.neighbours().into_iter().filter(|&hex| self.board.contains(hex));
        [centre].into_iter().chain(around).collect()
    }

    fn capture(&mut self, id: UnitId, building: usize, dice: &mut impl Dice) {
        let (side, door, opened) = (self.unit(id).side, self.unit(id).at, self.building_states[building].sealed);
        self.emit(Event::BuildingCaptured { building: building as u8, unit: id, side, opened }, dice);
        let prize = if opened { dice.prize(building) } else { None };
        if let Some(kind) = prize
            && let Some(unit) = self.next_unit_id(side)
            && let Some(at) = door.neighbours().into_iter().chain(door.ring(2, 2)).find(|&hex| self.has_room(kind, hex))
        {
            self.emit(Event::PrizeReleased { building: building as u8, unit, kind, side, at }, dice);
        }
        if self.rules.has(Rule::Production)
            && let Some(kind) = prize.or(self.building_states[building].production.map(|production| production.kind))
        {
            self.emit(Event::ProductionStarted { building: building as u8, kind }, dice);
        }
    }

    fn heal(&mut self, id: UnitId, by: Option<UnitId>, most: u8, dice: &mut impl Dice) {
        self.emit(Event::UnitRepaired { unit: id, by, amount: most.min(self.unit(id).missing_hp()) }, dice);
    }

    fn attack(&mut self, id: UnitId, target: UnitId, dice: &mut impl Dice) {
        let kind = self.unit(id).kind;
        let (weapon, roll) = (kind.stats().weapon, dice.roll(kind));
        let damage = self.damage(self.unit(id), self.unit(target).kind, roll);
        self.emit(Event::UnitAttacked { unit: id, target, weapon, damage, splash: false }, dice);
        let mut neighbours = ArrayVec::<UnitId, 6>::new();
        if weapon == Weapon::Barrage && splash(roll) > 0 {
            neighbours.extend(self.splashed(target));
        }
        for &target in &neighbours {
            let damage = self.after_wounds(self.unit(id), splash(roll));
            self.emit(Event::UnitAttacked { unit: id, target, weapon, damage, splash: true }, dice);
        }
        for hit in [target].into_iter().chain(neighbours) {
            if self.unit(hit).hp == 0 {
                self.kill(hit, Death::Shot, dice);
            }
        }
        if weapon == Weapon::Barrage {
            self.fire_rockets(self.unit(target).at, dice);
        }
        if self.shoots_back(target, kind, self.unit(id).at) && self.is_alive(target) {
            self.shoot_back(target, id, dice);
        }
    }

    /// It is one direct hit, so artillery's has no splash and no rockets.
    fn shoot_back(&mut self, id: UnitId, target: UnitId, dice: &mut impl Dice) {
        let unit = self.unit(id);
        let damage = self.damage(unit, self.unit(target).kind, dice.roll(unit.kind));
        self.emit(Event::UnitShotBack { unit: id, target, weapon: unit.kind.stats().weapon, damage }, dice);
        if self.unit(target).hp == 0 {
            self.kill(target, Death::Shot, dice);
        }
    }

    fn fire_rockets(&mut self, centre: Hex, dice: &mut impl Dice) {
        let hexes = self.barrage_area(centre);
        for _ in 0..ROCKETS {
            let at = dice.rocket(&hexes);
            let height = self.board.height(at).saturating_sub(ROCKET_DEPTH);
            let flooded = height == 0 && !self.board.is_water(at);
            self.emit(Event::TerrainModified { at, height, flooded }, dice);
            if flooded
                && let Some(id) = self.unit_at(at)
                && !self.unit(id).kind.can_enter(self.board.tile(at))
            {
                self.kill(id, Death::Drowned, dice);
            }
        }
    }

    pub(super) fn kill(&mut self, id: UnitId, cause: Death, dice: &mut impl Dice) {
        self.emit(Event::UnitDied { unit: id, cause }, dice);
        if let Some(passenger) = self.passenger(id) {
            self.emit(Event::UnitDied { unit: passenger, cause: Death::WithCarrier }, dice);
        }
        self.light_wreck(id, dice);
    }

    /// Always inlined, so that the compiler can skip building the events that a search ignores.
    #[inline(always)]
    pub(super) fn emit(&mut self, event: Event, dice: &mut impl Dice) {
        self.apply(event);
        dice.on_event(event);
    }
}
