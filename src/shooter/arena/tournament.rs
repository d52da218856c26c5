//! An arena for one match of a tournament: users' programs are one team, and built-in bots the other.
//!
//! It is a locked room with no host, so no request can change the match, and no bot ever covers for a program.

use super::host::HostState;
use super::seating::{AskedBy, Move, Place};
use super::{Arena, ConnectionId, CustomMap, Host, Outgoing, PrivateRoom, Settings, Visitor};
use crate::engine::codec;
use crate::shooter::bot_runner::BotRunner;
use crate::shooter::bots::{BotKind, Level};
use crate::shooter::map::Map;
use crate::shooter::protocol::{ClientMessage, Difficulty, Format, Input, RoomOptions};
use crate::shooter::replay::{Chunk, MatchResult};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::{MatchLength, Phase};
use crate::shooter::rules::{Seat, TEAM_SIZE, Team};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// A program's player id is its seat, so this one is nobody's.
const NO_HOST: Host = Host::Session(u128::MAX);

#[derive(Clone, Debug)]
pub struct TournamentMatch {
    pub seed: u64,
    pub map: Arc<Map>,
    pub length: MatchLength,
    /// The programs' team.
    pub team: Team,
    pub opponents: BotKind,
}

impl TournamentMatch {
    pub const fn program_seats(&self) -> Range<Seat> {
        self.team * TEAM_SIZE..(self.team + 1) * TEAM_SIZE
    }
}

/// What a program's message turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    Command { seen: u32 },
    Seen { frame: u32 },
    Request,
}

/// What the latest view told a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SentView {
    pub frame: u32,
    pub phase: Phase,
    pub is_alive: bool,
}

pub struct TournamentArena {
    arena: Arena,
    team: Team,
}

impl TournamentArena {
    pub fn new(&TournamentMatch { seed, ref map, length, team, opponents }: &TournamentMatch) -> Self {
        let bots = match opponents {
            BotKind::Standard(Level::Easy) => Difficulty::Easy,
            BotKind::Standard(Level::Normal) | BotKind::Rush => Difficulty::Normal,
            BotKind::Standard(Level::Hard) => Difficulty::Hard,
        };
        let options = RoomOptions { map: Some(map.name.clone()), bots, length, ..RoomOptions::default() };
        let mut room = PrivateRoom::new(options, NO_HOST);
        room.is_locked = true;
        room.team_names[team] = Some("Your bot".to_owned());
        room.team_names[1 - team] = Some(format!("Bots: {opponents}"));
        if !Map::built_in().any(|built_in| built_in.text == map.text) {
            room.custom_map = Some(CustomMap { id: map.name.clone(), map: map.clone() });
        }
        let settings = Settings {
            mode: Mode::Spike,
            seats_per_address: TEAM_SIZE,
            bots: Level::Normal,
            build: "",
            maps: Default::default(),
            address_salt: b"",
        };
        let mut arena = Arena::private(settings, room, Box::new(move || seed));
        arena.bots = BotRunner::new(seed, map, [opponents; 2]);
        Self { arena, team }
    }

    /// Seats a program, or gives it a new connection. Seat them all before the first tick, lowest seat first.
    pub fn join(&mut self, seat: Seat, format: Format) -> ConnectionId {
        let now = self.now();
        let arena = &mut self.arena;
        let replaced = arena.seating.holder(seat).and_then(|holder| holder.connection());
        let id = arena.join(Visitor { session: Some(seat as u128), address: None, unlisted_proxy: None, format }, now);
        if let Some(replaced) = replaced {
            arena.leave(replaced, now);
        } else if let Some(member) = arena.seating.member_of_connection(id).map(|member| member.id()) {
            let onto_team = vec![Move { member, to: Place::Team(self.team) }];
            arena.seating.move_members(onto_team, AskedBy::Host, &arena.game).expect("the team has a free seat");
            arena.apply_seat_events();
        }
        id
    }

    /// Game time, which every rate limit and timeout of the match counts in.
    pub fn now(&self) -> Duration {
        self.arena.time_played()
    }

    /// Fails with the reason why the message could not be read.
    pub fn receive_text(&mut self, id: ConnectionId, text: &str) -> Result<Received, String> {
        self.receive(id, serde_json::from_str(text))
    }

    pub fn receive_binary(&mut self, id: ConnectionId, bytes: &[u8]) -> Result<Received, String> {
        let connection = self.arena.connections.get_mut(&id).ok_or("the connection is closed")?;
        let input = codec::decode::<Input>(bytes, &mut connection.input_decoder);
        self.receive(id, input.map(ClientMessage::Command))
    }

    fn receive(
        &mut self,
        id: ConnectionId,
        message: Result<ClientMessage, impl std::error::Error>,
    ) -> Result<Received, String> {
        let received = match &message {
            Ok(ClientMessage::Command(input)) => Received::Command { seen: input.stamp.seen },
            Ok(ClientMessage::Seen { frame }) => Received::Seen { frame: *frame },
            Ok(_) => Received::Request,
            Err(error) => return Err(error.to_string()),
        };
        self.arena.receive(id, message);
        Ok(received)
    }

    pub fn tick(&mut self) -> Option<MatchResult> {
        // A bot covers only for someone inactive, and the room passes on only when its host's absence has been timed.
        self.arena.seating.holders_mut().for_each(|(_, holder)| holder.controller.mark_active());
        self.arena.host_state = HostState::default();
        self.arena.tick(self.now())
    }

    pub fn take_replay_chunk(&mut self) -> Option<Chunk> {
        self.arena.take_replay_chunk()
    }

    /// Lifts flow control, since in lockstep no reader can fall behind. Returns whether it was holding views back.
    pub fn acknowledge_all(&mut self, id: ConnectionId) -> bool {
        let behind = self.arena.connections.get_mut(&id).filter(|connection| connection.is_behind());
        behind.map(|connection| connection.acknowledge(connection.frame)).is_some()
    }

    /// Sends what is due after a tick, which always ends with a view.
    pub fn transmit(&mut self, id: ConnectionId, send: impl FnMut(Outgoing)) -> SentView {
        self.arena.transmit(id, send);
        let (connection, game) = (&self.arena.connections[&id], &self.arena.game);
        let is_alive = connection.assignment.is_ok_and(|seat| game.is_alive(seat));
        SentView { frame: connection.frame, phase: game.round().phase, is_alive }
    }
}
