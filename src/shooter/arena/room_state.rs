//! Describes a room to the people in it: in the hello, and in a `room` message whenever something changes.

use super::seating::Member;
use super::{Arena, ConnectionId};
use crate::shooter::protocol::{BannedMember, Destination, RoomInfo, RoomMember, RoomState, ServerMessage};
use crate::shooter::rules::mode::Mode;

/// The state goes to everybody, so however fast one member changes it, it is sent at most this often.
const MIN_INTERVAL_TICKS: u64 = 8;

#[derive(Default)]
pub struct RoomBroadcast {
    /// The latest `room` message, serialised once for everybody. It is empty in a public match.
    pub json: String,
    /// Something may have changed since `json` was made.
    pub is_stale: bool,
    next_tick: u64,
}

impl RoomBroadcast {
    pub const fn send_without_delay(&mut self) {
        self.next_tick = 0;
    }
}

impl Arena {
    pub(super) fn room_info(&self, id: ConnectionId) -> Option<RoomInfo> {
        let room = self.room.as_ref()?;
        Some(RoomInfo {
            options: room.options.clone(),
            maker: self.is_host(id),
            member: self.seating.member_of_connection(id).map_or(0, |member| member.id()),
            maps: self.room_maps(),
            playtest: room.is_playtest,
            last_match: room.results.first().map(|result| result.id.clone()),
        })
    }

    /// Call it at the end of each tick. A range has no teams or lobby to tell of.
    pub(super) fn publish_room_state(&mut self) {
        let is_due = self.ticks >= self.room_broadcast.next_tick && self.game.mode() != Mode::Range;
        if !is_due || !std::mem::take(&mut self.room_broadcast.is_stale) {
            return;
        }
        let Some(json) = self.room_state().map(|state| ServerMessage::Room(Box::new(state)).to_json()) else { return };
        if json != self.room_broadcast.json {
            (self.room_broadcast.json, self.room_broadcast.next_tick) = (json, self.ticks + MIN_INTERVAL_TICKS);
            self.connections.values_mut().for_each(|connection| connection.room_state_due = true);
        }
    }

    fn room_maps(&self) -> Vec<String> {
        let maps = self.room.iter().flat_map(|room| self.settings.maps.playable_in(room.options.mode));
        maps.map(|map| map.name.clone()).collect()
    }

    fn room_state(&self) -> Option<RoomState> {
        let room = self.room.as_ref()?;
        Some(RoomState {
            options: room.options.clone(),
            maps: self.room_maps(),
            custom_map: self.custom_map_choice(),
            map: self.map_title(),
            host: self.host_member().map(|host| host.id()),
            members: self.seating.members().map(|member| self.room_member(member)).collect(),
            team_names: room.team_names.clone(),
            locked: room.is_locked,
            pause: self.game.has_pause(),
            bans: room.bans.iter().map(|ban| BannedMember { id: ban.member, name: ban.name.clone() }).collect(),
            results: room.results.clone(),
        })
    }

    fn room_member(&self, member: Member) -> RoomMember {
        let holder = member.seat.and_then(|seat| self.seating.holder(seat));
        RoomMember {
            id: member.id(),
            name: member.name(),
            speaker: member.profile.speaker,
            seat: member.seat,
            ready: self.game.is_warm_up() && holder.is_some_and(|holder| holder.controller.ready),
            away: member.connection.is_none(),
            sitting_out: member.is_sitting_out,
            moving: self.seating.pending_move(member.id()).map(|place| Destination { team: place.team() }),
        }
    }
}
