//! A private room's data. What is done with it is in `admission`, `host`, `lineup`, `lobby` and `room_options`.

use super::admission::RoomBan;
use super::{Arena, ConnectionId, CustomMap, Host};
use crate::engine::rate_limiter::Rate;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{RoomOptions, RoomResult, TeamNames};
use crate::shooter::rules::Team;

/// For a host's changes to the teams, the options and the pause. Each is sent to the whole room.
const HOST_RATE: Rate = Rate::per_second(2, 20);

/// All of a room that outlasts its sockets and its match. It is plain data.
#[derive(Clone, Debug)]
pub struct PrivateRoom {
    pub options: RoomOptions,
    /// The latest map from outside the library that was chosen. `options.map` is its id while it is being played.
    pub custom_map: Option<CustomMap>,
    /// The editor opened it, to try a draft.
    pub is_playtest: bool,
    pub host: Host,
    /// The player id of a host who lost the room only by being away. Whoever is host now stands in for them.
    pub usual_host: Option<u128>,
    /// None is the default name.
    pub team_names: [Option<String>; 2],
    /// Only the host moves people.
    pub is_locked: bool,
    pub bans: Vec<RoomBan>,
    /// Newest first.
    pub results: Vec<RoomResult>,
}

impl PrivateRoom {
    pub fn new(options: RoomOptions, host: Host) -> Self {
        let options = options.fitted_to_mode();
        Self {
            options,
            custom_map: None,
            is_playtest: false,
            host,
            usual_host: None,
            team_names: [None, None],
            is_locked: false,
            bans: Vec::new(),
            results: Vec::new(),
        }
    }

    pub(super) fn team_name(&self, team: Team) -> String {
        TeamNames(self.team_names.clone()).of(team)
    }
}

/// The default names, unless this is a room with two teams.
pub(super) fn shown_team_names(room: Option<&PrivateRoom>) -> TeamNames {
    room.filter(|room| room.options.has_teams()).map(|room| TeamNames(room.team_names.clone())).unwrap_or_default()
}

impl Arena {
    /// The room, for a request that only its host may make. It counts against the host's rate limit.
    pub(super) fn room_as_host(&mut self, id: ConnectionId) -> Result<&mut PrivateRoom, Refusal> {
        let (is_host, time) = (self.is_host(id), self.time_played());
        let room = self.room.as_mut().ok_or(Refusal::NotARoom)?;
        if !is_host {
            return Err(Refusal::NotTheMaker);
        }
        if !self.host_state.changes.try_acquire(1, HOST_RATE, time) {
            return Err(Refusal::TooFast);
        }
        self.room_broadcast.is_stale = true;
        Ok(room)
    }
}
