//! What a private room adds to an arena: chosen teams, and a maker who sets it up.

use super::{Arena, LinkId};
use crate::engine::rate_limiter::Rate;
use crate::shooter::bots::Level;
use crate::shooter::map::{MAPS, Map};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Difficulty, RoomInfo, RoomOptions};
use crate::shooter::rules::{SEATS, Seat, Team};
use std::time::Duration;

/// Each makes a new match, and a hello for everybody in the room.
const RESTARTS: Rate = Rate::one_in(Duration::from_secs(5), 5);

/// Who may set a room up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Session(u128),
    /// Made by a program with no cookie: it belongs to whoever comes first.
    FirstVisitor,
    /// That first visitor had no cookie either, so it is theirs while they stay.
    Link(LinkId),
}

#[derive(Clone, Debug)]
pub struct Room {
    pub options: RoomOptions,
    pub maker: Host,
}

impl RoomOptions {
    /// The same options with the map spelt as it names itself.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        if let Some(name) = &mut self.map {
            name.clone_from(&Map::named(name).ok_or(Refusal::UnknownMap)?.name);
        }
        Ok(self)
    }

    pub(super) const fn level(&self) -> Level {
        match self.bots {
            Difficulty::Easy => Level::Easy,
            Difficulty::Normal => Level::Normal,
            Difficulty::Hard => Level::Hard,
        }
    }
}

impl Arena {
    fn is_maker(&self, id: LinkId) -> bool {
        let session = self.links.get(&id).and_then(|link| link.session);
        self.room.as_ref().is_some_and(|room| room.maker == session.map_or(Host::Link(id), Host::Session))
    }

    pub(super) fn room_card(&self, id: LinkId) -> Option<RoomInfo> {
        let maps = MAPS.iter().map(|map| map.name.as_str()).collect();
        self.room.as_ref().map(|room| RoomInfo { options: room.options.clone(), maker: self.is_maker(id), maps })
    }

    pub(super) fn choose_team(&mut self, id: LinkId, team: Team) -> Result<(), Refusal> {
        self.room.as_ref().ok_or(Refusal::NotARoom)?;
        self.speak(id)?;
        self.seating.change_team(id, team, &self.game)?;
        self.follow_seating();
        Ok(())
    }

    fn room_of_maker(&mut self, id: LinkId) -> Result<&mut Room, Refusal> {
        let is_maker = self.is_maker(id);
        let room = self.room.as_mut().ok_or(Refusal::NotARoom)?;
        if is_maker { Ok(room) } else { Err(Refusal::NotTheMaker) }
    }

    /// The match under way is abandoned, and never stored.
    pub(super) fn restart(&mut self, id: LinkId, options: Option<RoomOptions>) -> Result<(), Refusal> {
        self.room_of_maker(id)?;
        let options = options.map(RoomOptions::checked).transpose()?;
        if !self.restarts.spend(1, RESTARTS, self.time_played()) {
            return Err(Refusal::TooFast);
        }
        if let Some(options) = options {
            self.room_of_maker(id)?.options = options;
        }
        self.restart_due = true;
        Ok(())
    }

    pub(super) fn remove(&mut self, id: LinkId, seat: Seat) -> Result<(), Refusal> {
        self.room_of_maker(id)?;
        let tenant = Some(seat).filter(|&seat| seat < SEATS).and_then(|seat| self.seating.tenant(seat));
        tenant.filter(|tenant| tenant.link() != Some(id)).ok_or(Refusal::NobodyToRemove)?;
        self.seating.remove(seat);
        self.follow_seating();
        Ok(())
    }
}
