//! What an attack can do, and the odds of each result, worked out exactly before it is ordered.

use super::{Destination, Hex, Position, ROCKET_DEPTH, ROCKETS, Skill, Terrain, Tile, Unit, UnitId, Weapon, splash};
use serde::Serialize;

/// A percentage is 0 or 100 only if that is certain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Forecast {
    /// The equally likely damages, lowest first, not capped by the target's hp.
    pub by_roll: Vec<u8>,
    /// The chance that the target is destroyed, by the hit or by drowning.
    pub kill_percent: u8,
    /// The splash damage of each roll. Empty unless the weapon is a barrage.
    pub splash_by_roll: Vec<u8>,
    /// The units that take the splash damage.
    pub splashed: Vec<UnitId>,
    /// The chance of each unit's death, for those that may die: the target, its neighbours and their passengers.
    pub casualties: Vec<Casualty>,
    /// The hexes that the rockets may flood.
    pub floods: Vec<Flood>,
    /// What the target may do to the attacker in return.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub return_fire: Option<ReturnFire>,
    /// The lowest and highest damage that the attacker would do at full hp, if wounds have lowered either.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub unwounded: Option<[u8; 2]>,
    /// The hexes that the wrecks of the casualties may set on fire, the attacker's included.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Hex>>", optional))]
    pub may_ignite: Vec<Hex>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReturnFire {
    /// The lowest and the highest, if the target survives.
    pub damage: [u8; 2],
    /// The chance that the target survives and destroys the attacker.
    pub kill_percent: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Casualty {
    pub unit: UnitId,
    /// The chance that it dies, of any cause.
    pub kill_percent: u8,
    /// The chance that it survives the damage and then drowns.
    pub drown_percent: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Flood {
    pub at: Hex,
    pub percent: u8,
}

/// An exact probability: `favourable` of `total` equally likely outcomes.
#[derive(Clone, Copy)]
struct Chance {
    favourable: u64,
    total: u64,
}

impl Chance {
    const NEVER: Self = Self { favourable: 0, total: 1 };

    /// The chance of both, for independent events.
    fn and(self, other: Self) -> Self {
        Self { favourable: self.favourable * other.favourable, total: self.total * other.total }
    }

    fn complement(self) -> Self {
        Self { favourable: self.total - self.favourable, ..self }
    }

    /// Rounded to the nearest, except that only a certainty is 0 or 100.
    fn percent(self) -> u8 {
        let nearest = ((100 * self.favourable + self.total / 2) / self.total) as u8;
        if self.favourable == 0 || self.favourable == self.total { nearest } else { nearest.clamp(1, 99) }
    }
}

impl Position {
    /// From where the unit stands. None unless `target` is an enemy that it can harm.
    pub fn forecast(&self, id: UnitId, target: UnitId) -> Option<Forecast> {
        self.forecast_from(id, Destination::stay(self.unit(id).at), target)
    }

    /// After a move to `origin`, with the burns that the unit takes on its way.
    pub fn forecast_from(&self, id: UnitId, origin: Destination, target: UnitId) -> Option<Forecast> {
        self.check_target(id, Skill::Attack, target).ok()?;
        let hp = self.unit(id).hp.saturating_sub(self.burns_on_way(id, origin));
        let attacker = Unit { at: origin.at(), hp, ..*self.unit(id) };
        let (kind, victim) = (attacker.kind, self.unit(target));
        let by_roll: Vec<_> = kind.rolls().map(|roll| self.damage(&attacker, victim.kind, roll)).collect();
        let (mut splash_by_roll, mut splashed, mut flood_chances) = (Vec::new(), Vec::new(), Vec::new());
        if kind.stats().weapon == Weapon::Barrage {
            splash_by_roll.extend(kind.rolls().map(|roll| self.after_wounds(&attacker, splash(roll))));
            // Artillery cannot fire at a neighbour, so an attacker that is beside the target now will have moved away.
            splashed.extend(self.splashed(target).filter(|&unit| unit != id));
            let area = self.barrage_area(victim.at);
            flood_chances.extend(area.iter().map(|&hex| (hex, self.flood_chance(hex, area.len()))));
        }

        let neighbours = splashed.iter().map(|&unit| (unit, &splash_by_roll));
        let flood_under = |unit| {
            let flood = flood_chances.iter().find(|(hex, _)| *hex == self.unit(unit).at);
            flood.map_or(Chance::NEVER, |&(_, chance)| chance)
        };
        let return_fire = self.return_fire(&attacker, target, &by_roll, flood_under(target));
        let mut casualties = Vec::new();
        for (unit, damages) in [(target, &by_roll)].into_iter().chain(neighbours) {
            let casualty = self.casualty(unit, damages, flood_under(unit));
            let passenger = self.passenger(unit).map(|unit| Casualty { unit, drown_percent: 0, ..casualty });
            casualties.extend([casualty].into_iter().chain(passenger));
        }
        let kill_percent = casualties[0].kill_percent;
        casualties.retain(|casualty| casualty.kill_percent > 0);
        let floods = flood_chances.into_iter().map(|(at, chance)| Flood { at, percent: chance.percent() });
        let floods = floods.filter(|flood| flood.percent > 0).collect();

        let at_full_hp = kind.stats().damage.map(|roll| kind.damage(victim.kind, roll));
        let unwounded = Some(at_full_hp).filter(|&damage| damage != [by_roll[0], by_roll[by_roll.len() - 1]]);
        // A hex that floods cannot burn, so a unit that can only drown leaves no wreck.
        let wrecks = casualties.iter().filter(|it| it.kill_percent > it.drown_percent).map(|it| self.unit(it.unit));
        let own_wreck = return_fire.as_ref().filter(|answer| answer.kill_percent > 0).map(|_| &attacker);
        let may_ignite =
            wrecks.chain(own_wreck).filter(|unit| self.wreck_may_ignite(unit)).map(|unit| unit.at).collect();
        Some(Forecast {
            by_roll,
            kill_percent,
            splash_by_roll,
            splashed,
            casualties,
            floods,
            return_fire,
            unwounded,
            may_ignite,
        })
    }

    /// None if `target`, which takes one of `damages`, can never shoot back.
    fn return_fire(&self, attacker: &Unit, target: UnitId, damages: &[u8], flood: Chance) -> Option<ReturnFire> {
        if !self.shoots_back(target, attacker.kind, attacker.at) {
            return None;
        }
        let victim = self.unit(target);
        let mut answers = Vec::new();
        for &damage in damages.iter().filter(|&&damage| damage < victim.hp) {
            let survivor = Unit { hp: victim.hp - damage, ..*victim };
            answers.extend(victim.kind.rolls().map(|roll| self.damage(&survivor, attacker.kind, roll)));
        }
        let lethal = Chance {
            favourable: answers.iter().filter(|&&damage| damage >= attacker.hp).count() as u64,
            total: (damages.len() * victim.kind.rolls().len()) as u64,
        };
        Some(ReturnFire {
            damage: [*answers.iter().min()?, *answers.iter().max()?],
            kill_percent: lethal.and(drowning_chance(victim, flood).complement()).percent(),
        })
    }

    /// The odds for a unit that takes one of `damages`, and whose hex floods with the chance `flood`.
    fn casualty(&self, id: UnitId, damages: &[u8], flood: Chance) -> Casualty {
        let unit = self.unit(id);
        let survivable = damages.iter().filter(|&&damage| damage < unit.hp).count();
        let survives_damage = Chance { favourable: survivable as u64, total: damages.len() as u64 };
        let sinks = drowning_chance(unit, flood);
        Casualty {
            unit: id,
            kill_percent: survives_damage.and(sinks.complement()).complement().percent(),
            drown_percent: survives_damage.and(sinks).percent(),
        }
    }

    /// The binomial chance that enough rockets land on `hex` to flood it, when each picks one of `area_size` hexes.
    fn flood_chance(&self, hex: Hex, area_size: usize) -> Chance {
        if self.board.is_water(hex) {
            return Chance::NEVER;
        }
        let (rockets, other_hexes) = (ROCKETS as u32, area_size as u64 - 1);
        let hits_needed = u32::from(self.board.height(hex).div_ceil(ROCKET_DEPTH));
        let outcomes_with = |hits| binomial(rockets, hits) * other_hexes.pow(rockets - hits);
        Chance { favourable: (hits_needed..=rockets).map(outcomes_with).sum(), total: (area_size as u64).pow(rockets) }
    }
}

fn drowning_chance(unit: &Unit, flood: Chance) -> Chance {
    if unit.kind.can_enter(Tile::new(Terrain::Water, false)) { Chance::NEVER } else { flood }
}

/// The ways to choose `chosen` of `count` things.
fn binomial(count: u32, chosen: u32) -> u64 {
    (0..chosen).fold(1, |ways, taken| ways * u64::from(count - taken) / u64::from(taken + 1))
}
