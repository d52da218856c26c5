//! Reads and checks the parts of a position's JSON that only the advanced rules have.

use super::{FieldError, PositionJson};
use crate::wars::rules::{Class, FIRE_TURNS, Hex, MAX_ARMY, PRODUCTION_TURNS, Position, Rule, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Fire"))]
#[serde(deny_unknown_fields)]
pub struct FireJson {
    pub at: Hex,
    pub lit_turn: u32,
}

impl PositionJson {
    /// `position` has everything else.
    pub(super) fn read_advanced(&self, position: &mut Position) -> Result<(), FieldError> {
        self.read_fires(position)?;
        self.check_production(position)?;
        check_headquarters(position)
    }

    fn read_fires(&self, position: &mut Position) -> Result<(), FieldError> {
        let has_fire = self.rules.has(Rule::Fire);
        require!(has_fire || (self.fires.is_empty() && self.burnt.is_empty()), "rules", "do not include fire");
        for (index, &FireJson { at, lit_turn }) in self.fires.iter().enumerate() {
            require!(position.is_flammable(at), "fires[{index}].at", "{at:?} is not forest, or is listed twice");
            let is_recent = position.turn.checked_sub(lit_turn).is_some_and(|age| age < FIRE_TURNS);
            require!(is_recent, "fires[{index}].lit_turn", "must be one of the last {FIRE_TURNS} turns");
            position.fires.light(at, lit_turn);
        }
        for (index, &at) in self.burnt.iter().enumerate() {
            require!(position.is_flammable(at), "burnt[{index}]", "{at:?} is not forest, or is listed twice");
            position.fires.light(at, 0);
            position.fires.put_out(at);
        }
        Ok(())
    }

    fn check_production(&self, position: &Position) -> Result<(), FieldError> {
        let is_on = self.rules.has(Rule::Production);
        for (index, building) in self.buildings.iter().enumerate() {
            let Some(production) = building.production else { continue };
            require!(is_on, "rules", "do not include production");
            let is_factory = building.owner.is_some() && !building.sealed && !position.is_headquarters(index);
            require!(is_factory, "buildings[{index}].production", "needs a factory or depot that has been captured");
            require!(!production.kind.is(Class::Structure), "buildings[{index}].production.kind", "cannot be built");
            let is_in_range = production.turns_left <= PRODUCTION_TURNS;
            require!(is_in_range, "buildings[{index}].production.turns_left", "at most {PRODUCTION_TURNS}");
        }
        let fits = Side::BOTH.into_iter().all(|side| position.mobile_units(side).len() <= MAX_ARMY);
        require!(fits || !is_on, "units", "at most {MAX_ARMY} living units a side, under production");
        Ok(())
    }
}

fn check_headquarters(position: &Position) -> Result<(), FieldError> {
    for id in position.headquarters {
        require!(position.rules.has(Rule::Headquarters), "rules", "do not include headquarters");
        let unit = position.unit(id);
        let is_only_one = position.headquarters.without(id).all(|other| position.unit(other).side != unit.side);
        require!(is_only_one, "units[{id}]", "a side has at most one Headquarters");
        let is_in_own_building = position.board.building_at(unit.at).is_some_and(|building| {
            let state = position.building_states[building];
            state.owner == Some(unit.side)
                && !state.sealed
                && position.board.footprints()[building].door != Some(unit.at)
        });
        let problem =
            "a Headquarters stands on a piece, other than the door, of an unsealed building that its side owns";
        require!(is_in_own_building || unit.hp == 0, "units[{id}].at", "{problem}");
    }
    Ok(())
}
