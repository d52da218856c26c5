//! A saved room: all of a private room but its match.

use super::map::SavedCustomMap;
use crate::engine::hex_id::HexId;
use crate::engine::saved::{self, FormatError, require};
use crate::shooter::arena::admission::MAX_BANS;
use crate::shooter::arena::lobby::MAX_RESULTS;
use crate::shooter::arena::seating::{MAX_MEMBER_ID, Regulars, SavedMember};
use crate::shooter::arena::{Arena, Host, ObserverToken, PrivateRoom, RoomBan};
use crate::shooter::map::MapLibrary;
use crate::shooter::protocol::observer::MAX_DELAY_SECONDS;
use crate::shooter::protocol::{MemberId, RoomOptions, RoomResult, TEAM_NAME_LIMIT};
use crate::shooter::rules::TEAM_SIZE;
use serde::{Deserialize, Serialize};

/// A new field with a default needs no new version. A change that an older release would misread does.
const VERSION: u32 = 1;

/// It has no cookie or address. The options and results are in the form that the socket gives them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRoom {
    options: RoomOptions,
    custom_map: Option<SavedCustomMap>,
    /// None for a host with no cookie, who cannot be known again.
    host: Option<HexId>,
    usual_host: Option<HexId>,
    team_names: [Option<String>; 2],
    locked: bool,
    pub(super) members: Vec<SavedMember>,
    pub(super) regulars: Regulars,
    bans: Vec<SavedBan>,
    results: Vec<RoomResult>,
    pub(super) observer_link: Option<SavedObserverLink>,
    /// The room's place in the rotation of maps.
    pub(super) matches_finished: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedBan {
    member: MemberId,
    name: String,
    player: Option<HexId>,
    address_hash: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedObserverLink {
    pub token: ObserverToken,
    pub delay_seconds: u32,
}

impl SavedRoom {
    pub const fn options(&self) -> &RoomOptions {
        &self.options
    }

    /// The host's player id.
    pub fn host(&self) -> Option<u128> {
        self.host.map(|host| host.0)
    }

    pub fn observer_token(&self) -> Option<ObserverToken> {
        self.observer_link.map(|link| link.token)
    }

    pub fn to_json(&self) -> String {
        saved::to_json(VERSION, self)
    }

    pub fn from_json(json: &str) -> Result<Self, FormatError> {
        let room: Self = saved::from_json(VERSION, json)?;
        require((1..=TEAM_SIZE).contains(&room.options.team_size), "the team size is impossible")?;
        require(
            room.team_names.iter().flatten().all(|name| TEAM_NAME_LIMIT.allows(name)),
            "a team's name is too long",
        )?;
        require(room.bans.len() <= MAX_BANS && room.results.len() <= MAX_RESULTS, "it has too many bans or results")?;
        require(room.bans.iter().all(|ban| ban.member <= MAX_MEMBER_ID), "a ban's number is too large")?;
        require(room.regulars.is_possible(), "the remembered teams are impossible")?;
        require(room.observer_link.is_none_or(|it| it.delay_seconds <= MAX_DELAY_SECONDS), "the delay is too long")?;
        SavedMember::check_all(&room.members)?;
        Ok(room)
    }

    pub(super) fn to_private_room(&self, maps: MapLibrary) -> PrivateRoom {
        let ban = |ban: &SavedBan| RoomBan {
            member: ban.member,
            name: ban.name.clone(),
            session: ban.player.map(|player| player.0),
            address_hash: ban.address_hash,
        };
        let custom_map = self.custom_map.clone().map(|saved| saved.0);
        let options = self.options.clone().checked(maps, custom_map.as_ref());
        PrivateRoom {
            // A map that this server no longer has gives way to the rotation.
            options: options.unwrap_or(RoomOptions { map: None, ..self.options }),
            custom_map,
            is_playtest: false,
            host: self.host().map_or(Host::FirstVisitor, Host::Session),
            usual_host: self.usual_host.map(|host| host.0),
            team_names: self.team_names.clone(),
            is_locked: self.locked,
            bans: self.bans.iter().map(ban).collect(),
            results: self.results.clone(),
        }
    }
}

impl Arena {
    pub(super) fn save_room(&self) -> Option<SavedRoom> {
        let room = self.room.as_ref().filter(|room| !room.is_playtest)?;
        let ban = |ban: &RoomBan| SavedBan {
            member: ban.member,
            name: ban.name.clone(),
            player: ban.session.map(HexId),
            address_hash: ban.address_hash,
        };
        let link = self.observer_link.as_ref();
        Some(SavedRoom {
            options: room.options.clone(),
            custom_map: room.custom_map.clone().map(SavedCustomMap),
            host: room.host.player_id().map(HexId),
            usual_host: room.usual_host.map(HexId),
            team_names: room.team_names.clone(),
            locked: room.is_locked,
            members: self.with_expected(self.seating.save_members()),
            regulars: self.seating.regulars.clone(),
            bans: room.bans.iter().map(ban).collect(),
            results: room.results.clone(),
            observer_link: link.map(|link| SavedObserverLink { token: link.token, delay_seconds: link.delay }),
            matches_finished: self.matches_finished as u32,
        })
    }
}
