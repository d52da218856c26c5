//! A legal order becomes events, each applied as it happens.

use super::{Class, Death, Event, Hex, Kind, Order, Position, ROCKET_DEPTH, Refusal, Skill, Stop, UnitId, Weapon};
use arrayvec::ArrayVec;

pub const BUILDING_HEAL: u8 = 2;
pub const REPAIR_HEAL: u8 = 3;
pub const ROCKETS: usize = 6;

/// What a barrage does to each neighbour of its target.
pub fn splash(roll: u8) -> u8 {
    roll / 4
}

/// What the rules cannot know from a position, and who hears the result. A live game has real dice and prizes;
/// a search imagines its own.
pub trait Dice {
    /// One of the attacker's rolls.
    fn roll(&mut self, attacker: Kind) -> u8;
    /// Which of `hexes` a rocket lands on. The first is the target's.
    fn rocket(&mut self, hexes: &[Hex]) -> Hex;
    fn prize(&mut self, building: usize) -> Option<Kind>;
    fn witness(&mut self, event: Event);
}

impl Position {
    /// Carries out an order for the side to move. One that is refused changes nothing.
    pub fn obey(&mut self, order: Order, fate: &mut impl Dice) -> Result<(), Refusal> {
        match order {
            Order::Move { unit, to } => self.travel(unit, self.check_move(unit, to)?, fate),
            Order::Attack { unit, target } => {
                self.check_skill(unit, Skill::Attack, target)?;
                self.attack(unit, target, fate);
            }
            Order::Repair { unit, target } => {
                self.check_skill(unit, Skill::Repair, target)?;
                self.heal(target, Some(unit), REPAIR_HEAL, fate);
            }
            Order::Load { unit, target } => {
                self.check_skill(unit, Skill::Load, target)?;
                self.happen(Event::UnitLoaded { unit: target, carrier: unit }, fate);
            }
            Order::Unload { unit, to } => {
                let passenger = self.check_unload(unit, to)?;
                self.happen(Event::UnitUnloaded { unit: passenger, carrier: unit, to }, fate);
            }
            Order::EndTurn => self.end_turn(fate),
        }
        Ok(())
    }

    /// A move to a stop that [`Position::reach`] has just given, which spares a search from finding it twice.
    pub fn travel(&mut self, id: UnitId, stop: Stop, fate: &mut impl Dice) {
        if stop.cost_halves == 0 {
            return;
        }
        self.happen(Event::UnitMoved { unit: id, path: stop.path, cost_halves: stop.cost_halves }, fate);
        let unit = *self.unit(id);
        if let Some(building) = self.board.building_at(unit.at)
            && unit.kind.captures()
            && self.board.sites()[building].door == Some(unit.at)
            && self.claims[building].owner != Some(unit.side)
        {
            self.capture(id, building, fate);
        }
    }

    pub fn end_turn(&mut self, fate: &mut impl Dice) {
        let side = self.to_move.other();
        self.happen(Event::TurnStarted { side, turn: self.turn.saturating_add(1) }, fate);
        for id in self.army(side) {
            if self.owner_at(self.unit(id).at) == Some(side) && self.unit(id).missing_hp() > 0 {
                self.heal(id, None, BUILDING_HEAL, fate);
            }
        }
    }

    /// Who a barrage on `target` would splash.
    pub fn splashed(&self, target: UnitId) -> impl Iterator<Item = UnitId> {
        let centre = self.unit(target).at;
        let caught = move |&id: &UnitId| self.unit(id).at.distance(centre) == 1 && !self.unit(id).kind.is(Class::Air);
        self.all_fielded().filter(caught)
    }

    /// The hexes that a barrage's rockets can land on: its centre first, then the neighbours that are on the board.
    #[inline]
    pub(super) fn barrage_area(&self, centre: Hex) -> ArrayVec<Hex, 7> {
        let around = centre.neighbours().into_iter().filter(|&hex| self.board.contains(hex));
        [centre].into_iter().chain(around).collect()
    }

    fn capture(&mut self, id: UnitId, building: usize, fate: &mut impl Dice) {
        let (side, door, opened) = (self.unit(id).side, self.unit(id).at, self.claims[building].sealed);
        self.happen(Event::BuildingCaptured { building: building as u8, unit: id, side, opened }, fate);
        if opened
            && let Some(kind) = fate.prize(building)
            && let Some(at) = door.neighbours().into_iter().chain(door.ring(2, 2)).find(|&hex| self.has_room(kind, hex))
        {
            self.happen(Event::PrizeReleased { building: building as u8, unit: self.unit_count, kind, side, at }, fate);
        }
    }

    fn heal(&mut self, id: UnitId, by: Option<UnitId>, most: u8, fate: &mut impl Dice) {
        self.happen(Event::UnitRepaired { unit: id, by, amount: most.min(self.unit(id).missing_hp()) }, fate);
    }

    fn attack(&mut self, id: UnitId, target: UnitId, fate: &mut impl Dice) {
        let kind = self.unit(id).kind;
        let (weapon, roll) = (kind.stats().weapon, fate.roll(kind));
        let damage = kind.damage(self.unit(target).kind, roll);
        self.happen(Event::UnitAttacked { unit: id, target, weapon, damage, splash: false }, fate);
        let mut neighbours = ArrayVec::<UnitId, 6>::new();
        if weapon == Weapon::Barrage && splash(roll) > 0 {
            neighbours.extend(self.splashed(target));
        }
        for &target in &neighbours {
            self.happen(Event::UnitAttacked { unit: id, target, weapon, damage: splash(roll), splash: true }, fate);
        }
        for hit in [target].into_iter().chain(neighbours) {
            if self.unit(hit).hp == 0 {
                self.kill(hit, Death::Shot, fate);
            }
        }
        if weapon == Weapon::Barrage {
            self.rain_rockets(self.unit(target).at, fate);
        }
    }

    fn rain_rockets(&mut self, centre: Hex, fate: &mut impl Dice) {
        let hexes = self.barrage_area(centre);
        for _ in 0..ROCKETS {
            let at = fate.rocket(&hexes);
            let height = self.board.height(at).saturating_sub(ROCKET_DEPTH);
            let flooded = height == 0 && !self.board.is_water(at);
            self.happen(Event::TerrainModified { at, height, flooded }, fate);
            if flooded
                && let Some(id) = self.unit_at(at)
                && !self.unit(id).kind.can_enter(self.board.tile(at))
            {
                self.kill(id, Death::Drowned, fate);
            }
        }
    }

    fn kill(&mut self, id: UnitId, cause: Death, fate: &mut impl Dice) {
        self.happen(Event::UnitDied { unit: id, cause }, fate);
        if let Some(passenger) = self.passenger(id) {
            self.happen(Event::UnitDied { unit: passenger, cause: Death::WithCarrier }, fate);
        }
    }

    /// Always inlined, so that a search, which witnesses little, never builds the event at all.
    #[inline(always)]
    fn happen(&mut self, event: Event, fate: &mut impl Dice) {
        self.apply(event);
        fate.witness(event);
    }
}
