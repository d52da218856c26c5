//! What a private room adds to an arena: chosen teams, and a maker who sets it up.

use super::{Arena, LinkId, Visitor};
use crate::engine::rate_limiter::Rate;
use crate::shooter::bots::Level;
use crate::shooter::map::{MAPS, Map};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Alert, Difficulty, RoomInfo, RoomOptions};
use crate::shooter::rules::{Seat, Team};
use std::time::Duration;

/// Each makes a new match, and a hello for everybody in the room.
const RESTARTS: Rate = Rate::one_in(Duration::from_secs(5), 5);
/// How long a host may be gone before the player who has been in the room longest takes over.
const HOST_TIMEOUT: Duration = Duration::from_secs(60);

/// Who may set a room up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Session(u128),
    /// Made by a program with no cookie: it belongs to whoever comes first.
    FirstVisitor,
    /// That first visitor had no cookie either, so it is theirs while they stay.
    Link(LinkId),
}

impl Host {
    fn of(id: LinkId, session: Option<u128>) -> Self {
        session.map_or(Self::Link(id), Self::Session)
    }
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
        let session = self.links.get(&id).and_then(|link| link.visitor.session);
        self.room.as_ref().is_some_and(|room| room.maker == Host::of(id, session))
    }

    pub(super) fn on_join_room(&mut self, id: LinkId, visitor: &Visitor) {
        if let Some(room) = self.room.as_mut().filter(|room| room.maker == Host::FirstVisitor) {
            room.maker = Host::of(id, visitor.session);
        }
    }

    pub(super) fn on_leave_room(&mut self, id: LinkId, now: Duration) {
        if let Some(room) = self.room.as_mut().filter(|room| room.maker == Host::Link(id)) {
            room.maker = Host::FirstVisitor;
        }
        // An empty room does not tick, so the host's minute has to start here.
        self.update_host(now);
    }

    /// Hands the room on once its host has been gone too long.
    pub(super) fn update_host(&mut self, now: Duration) {
        let Some(room) = &mut self.room else { return };
        if self.links.iter().any(|(&id, link)| room.maker == Host::of(id, link.visitor.session)) {
            self.host_absent_since = None;
            return;
        }
        if now < *self.host_absent_since.get_or_insert(now) + HOST_TIMEOUT {
            return;
        }
        let connected =
            self.seating.holders().filter_map(|(seat, holder)| Some((holder.arrived_by, holder.link()?, seat)));
        let Some((_, id, seat)) = connected.min() else { return };
        let Some(link) = self.links.get_mut(&id) else { return };
        (room.maker, self.host_absent_since) = (Host::of(id, link.visitor.session), None);
        // Only a hello says who may set the room up.
        link.greet();
        link.alert(Alert::NewHost, "The host has left, so you are the host now.");
        let message = format!("{} is the host now.", self.roster[seat].name);
        self.alert_room(id, Alert::NewHost, |_| message.clone());
    }

    pub(super) fn room_card(&self, id: LinkId) -> Option<RoomInfo> {
        let maps = MAPS.iter().map(|map| map.name.clone()).collect();
        let options = self.room.as_ref()?.options.clone();
        Some(RoomInfo { options, maker: self.is_maker(id), maps, last_match: self.last_match.clone() })
    }

    pub(super) fn choose_team(&mut self, id: LinkId, team: Team) -> Result<(), Refusal> {
        self.room.as_ref().ok_or(Refusal::NotARoom)?;
        self.limit_chat_rate(id)?;
        let seat = self.seating.seat_of_link(id).ok_or(Refusal::NoSeat)?;
        self.seating.change_team(seat, team, &self.game)?;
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
        let target =
            self.seating.holder(seat).filter(|holder| holder.link() != Some(id)).ok_or(Refusal::NobodyToRemove)?;
        if let Some(target) = target.link() {
            self.announce_departure(target, "was kicked");
        }
        self.seating.kick(seat);
        self.follow_seating();
        Ok(())
    }
}
