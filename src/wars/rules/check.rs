//! Validates orders: whether one is legal, and if not, why.

use super::{Class, Destination, Hex, Kind, Position, Skill, Target, UnitId};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("There is no such unit.")]
    NoSuchUnit,
    #[error("That unit is not yours.")]
    NotYourUnit,
    #[error("That unit is inside a carrier.")]
    Aboard,
    #[error("The unit cannot reach that hex this turn.")]
    Unreachable,
    #[error("The unit does not have that skill.")]
    NoSuchSkill,
    #[error("The unit has already acted this turn.")]
    ActionSpent,
    #[error("That skill is not ready yet.")]
    CoolingDown,
    #[error("The target is out of range.")]
    OutOfRange,
    #[error("Only an enemy can be attacked.")]
    NotAnEnemy,
    #[error("Infantry and artillery cannot harm aircraft.")]
    CannotHarm,
    #[error("Only a damaged friend that is not infantry can be repaired.")]
    NotRepairable,
    #[error("Only friendly infantry can board.")]
    NotFriendlyInfantry,
    #[error("The carrier is full.")]
    CarrierFull,
    #[error("The carrier is empty.")]
    CarrierEmpty,
    #[error("A passenger needs an empty hex that it can enter, with no building.")]
    NoRoom,
    #[error("Only forest that has not burnt can be lit.")]
    NothingToBurn,
    #[error("There is no move to take back.")]
    NothingToUndo,
}

#[inline]
fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Position {
    pub(super) fn check_move(&self, id: UnitId, to: Hex) -> Result<Destination, Refusal> {
        self.check_actor(id)?;
        let mut found = None;
        self.reach(id, |destination| found = found.or((destination.at() == to).then_some(destination)));
        found.ok_or(Refusal::Unreachable)
    }

    /// Checks everything about using a skill except its target.
    #[inline]
    pub fn check_ready(&self, id: UnitId, skill: Skill) -> Result<(), Refusal> {
        self.check_actor(id)?;
        let unit = self.unit(id);
        let rule = skill.rule(unit.kind);
        require(self.skills(unit.kind).contains(&skill), Refusal::NoSuchSkill)?;
        require(unit.cooldown(skill) == 0, Refusal::CoolingDown)?;
        require(unit.action || !rule.spends_action, Refusal::ActionSpent)?;
        match skill {
            Skill::Load => require(self.passenger(id).is_none(), Refusal::CarrierFull),
            Skill::Unload => require(self.passenger(id).is_some(), Refusal::CarrierEmpty),
            Skill::Attack | Skill::Repair | Skill::Ignite => Ok(()),
        }
    }

    /// Whether `target` is the sort of unit that the skill is for, however far away it is.
    #[inline]
    pub fn check_target(&self, id: UnitId, skill: Skill, target: UnitId) -> Result<(), Refusal> {
        self.check_on_board(target)?;
        let (unit, target) = (self.unit(id), self.unit(target));
        let (friend, infantry) = (unit.side == target.side, target.kind.is(Class::Infantry));
        match skill.rule(unit.kind).target {
            Target::Enemy => {
                require(!friend, Refusal::NotAnEnemy)?;
                require(unit.kind.can_harm(target.kind), Refusal::CannotHarm)
            }
            Target::DamagedVehicle => require(friend && !infantry && target.missing_hp() > 0, Refusal::NotRepairable),
            Target::FriendlyInfantry => require(friend && infantry, Refusal::NotFriendlyInfantry),
            Target::EmptyHex => Err(Refusal::NoRoom),
            Target::UnburntForest => require(self.is_flammable(target.at), Refusal::NothingToBurn),
        }
    }

    #[inline]
    pub fn check_skill(&self, id: UnitId, skill: Skill, target: UnitId) -> Result<(), Refusal> {
        self.check_ready(id, skill)?;
        self.check_target(id, skill, target)?;
        self.check_range(id, skill, self.unit(target).at)
    }

    /// Returns the passenger that would land.
    pub fn check_unload(&self, id: UnitId, to: Hex) -> Result<UnitId, Refusal> {
        self.check_ready(id, Skill::Unload)?;
        self.check_range(id, Skill::Unload, to)?;
        self.passenger(id).filter(|&passenger| self.has_room(self.unit(passenger).kind, to)).ok_or(Refusal::NoRoom)
    }

    pub fn check_ignite(&self, id: UnitId, to: Hex) -> Result<(), Refusal> {
        self.check_ready(id, Skill::Ignite)?;
        self.check_range(id, Skill::Ignite, to)?;
        require(self.is_flammable(to), Refusal::NothingToBurn)
    }

    /// Whether a passenger or a prize can be put down here.
    pub fn has_room(&self, kind: Kind, hex: Hex) -> bool {
        kind.can_enter(self.board.tile(hex)) && self.board.building_at(hex).is_none() && self.unit_at(hex).is_none()
    }

    #[inline]
    fn check_range(&self, id: UnitId, skill: Skill, to: Hex) -> Result<(), Refusal> {
        let [near, far] = skill.rule(self.unit(id).kind).range;
        require((near..=far).contains(&self.unit(id).at.distance(to)), Refusal::OutOfRange)
    }

    #[inline]
    fn check_actor(&self, id: UnitId) -> Result<(), Refusal> {
        self.check_on_board(id)?;
        require(self.unit(id).side == self.to_move, Refusal::NotYourUnit)
    }

    #[inline]
    fn check_on_board(&self, id: UnitId) -> Result<(), Refusal> {
        require(self.is_alive(id), Refusal::NoSuchUnit)?;
        require(!self.passengers.contains(id), Refusal::Aboard)
    }
}
