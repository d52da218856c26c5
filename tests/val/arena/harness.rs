//! An arena with clients that decode what they are sent, as a page would.

use serde_json::Value;
use std::time::Duration;
use val::engine::codec::{self, Section};
pub use val::shooter::arena::{Arena, ConnectionId, Outgoing, Settings, Visitor};
use val::shooter::arena::{Checkpoint, CheckpointUpdate, Host, Interruption, PrivateRoom, Saved, SavedRoom, Seeds};
use val::shooter::bots::Level;
pub use val::shooter::protocol::command::Command;
pub use val::shooter::protocol::{Control, Format, Input, InputHeader, Snapshot, SpectatorFrame};
pub use val::shooter::replay::MatchResult;
use val::shooter::rules::mode::Mode;
pub use val::shooter::rules::round::Phase;
pub use val::shooter::rules::seconds;

pub struct Client {
    pub id: ConnectionId,
    pub hello: Value,
    pub notices: Vec<Value>,
    /// The latest `room` message.
    pub room: Value,
    pub snapshot: Snapshot,
    pub spectator_frame: SpectatorFrame,
    pub frames: u32,
    pub bytes: usize,
    pub closed: Option<(u16, String)>,
    /// Sent every tick, as by a visible page.
    pub command: Option<Command>,
    pub acknowledges: bool,
    pub connected: bool,
    roster: Value,
    sequence: u32,
    snapshots: <Snapshot as Section>::DeltaState,
    spectator_frames: <SpectatorFrame as Section>::DeltaState,
    inputs: <Input as Section>::DeltaState,
}

impl Client {
    pub fn seat(&self) -> Option<u64> {
        self.hello["seat"].as_u64()
    }

    pub fn team(&self) -> Option<u64> {
        self.seat().map(|seat| self.snapshot.view.board.players[seat as usize].team as u64)
    }

    pub fn spectate_reason(&self) -> Option<&str> {
        self.hello["watching"].as_str()
    }

    pub fn last_refusal(&self) -> Option<&str> {
        self.notices.iter().rev().find_map(|notice| notice["refusal"].as_str())
    }

    /// The kind of each alert so far.
    pub fn alerts(&self) -> Vec<&str> {
        self.notices.iter().filter_map(|notice| notice["alert"].as_str()).collect()
    }

    /// Their id among the room's members.
    pub fn member(&self) -> u64 {
        self.hello["room"]["member"].as_u64().unwrap()
    }

    pub fn roster(&self) -> &Value {
        &self.roster
    }

    /// The words of the latest alert that says why the arena was restored.
    pub fn restore_notice(&self) -> Option<&str> {
        self.notices.iter().rfind(|notice| notice["alert"] == "restored").and_then(|notice| notice["message"].as_str())
    }

    pub fn has_spike(&self) -> bool {
        self.seat().is_some() && self.snapshot.view.spike.carrier.map(|seat| seat as u64) == self.seat()
    }

    fn read(&mut self, message: Outgoing) {
        match message {
            Outgoing::Close { code, reason } => self.closed = Some((code, reason.to_owned())),
            Outgoing::Binary(bytes) => {
                self.bytes += bytes.len();
                self.frames += 1;
                match self.seat() {
                    Some(_) => self.snapshot = codec::decode(bytes, &mut self.snapshots).unwrap(),
                    None => self.spectator_frame = codec::decode(bytes, &mut self.spectator_frames).unwrap(),
                }
            }
            Outgoing::Text(text) => {
                self.bytes += text.len();
                let notice: Value = serde_json::from_str(text).unwrap();
                if notice["roster"].is_array() {
                    self.roster = notice["roster"].clone();
                }
                match notice["type"].as_str().unwrap() {
                    "hello" => {
                        (self.hello, self.snapshots, self.spectator_frames) =
                            (notice, Default::default(), Default::default())
                    }
                    "view" => self.snapshot = serde_json::from_value(notice).unwrap(),
                    "room" => self.room = notice,
                    _ => self.notices.push(notice),
                }
            }
        }
    }
}

pub struct TestMatch {
    pub arena: Arena,
    pub clients: Vec<Client>,
    pub results: Vec<MatchResult>,
    /// The frames of the latest match, as far as they have been handed over.
    pub replay: Vec<u8>,
    pub now: Duration,
    pub disk: Disk,
    /// The id of the match that `replay` is of.
    recorded_match: String,
}

/// What a server would have stored by now.
#[derive(Clone, Default)]
pub struct Disk {
    pub room: Option<SavedRoom>,
    pub checkpoint: Option<Checkpoint>,
    /// How much of the replay goes with the checkpoint.
    replay_bytes: usize,
    pub writes: usize,
}

/// The ban in `tests/data/saved/version-1/room.json` was hashed with this.
const ADDRESS_SALT: [u8; 8] = 1_296_668_868_u64.to_le_bytes();

fn settings() -> Settings {
    Settings {
        mode: Mode::Spike,
        seats_per_address: 1,
        bots: Level::Normal,
        build: "test",
        maps: Default::default(),
        address_salt: &ADDRESS_SALT,
    }
}

impl std::ops::Index<usize> for TestMatch {
    type Output = Client;
    fn index(&self, client: usize) -> &Client {
        &self.clients[client]
    }
}

impl TestMatch {
    pub fn new() -> Self {
        Self::with_limit(1)
    }

    pub fn with_limit(seats_per_address: usize) -> Self {
        Self::open(|settings, seeds| Arena::new(Settings { seats_per_address, ..settings }, seeds))
    }

    pub fn public_deathmatch() -> Self {
        Self::open(|settings, seeds| Arena::new(Settings { mode: Mode::Deathmatch, ..settings }, seeds))
    }

    pub fn room(host: Host) -> Self {
        Self::open(|settings, seeds| Arena::private(settings, PrivateRoom::new(Default::default(), host), seeds))
    }

    /// A room with these options, as `POST /api/rooms` takes them. Its first visitor is its host.
    pub fn room_with(options: Value) -> Self {
        let room = PrivateRoom::new(serde_json::from_value(options).unwrap(), Host::FirstVisitor);
        Self::open(|settings, seeds| Arena::private(settings, room, seeds))
    }

    pub fn open(new_arena: impl FnOnce(Settings, Seeds) -> Arena) -> Self {
        let mut seeds = 7..;
        Self {
            arena: new_arena(settings(), Box::new(move || seeds.next().unwrap())),
            clients: Vec::new(),
            results: Vec::new(),
            replay: Vec::new(),
            now: Duration::ZERO,
            disk: Disk::default(),
            recorded_match: String::new(),
        }
    }

    /// Kills the server, and starts another from the JSON that was stored. Clients are numbered from 0 again.
    pub fn restart(&mut self, why: Interruption) -> &mut Self {
        let room = self.disk.room.as_ref().map(|room| SavedRoom::from_json(&room.to_json()).unwrap());
        let read = |saved: &Checkpoint| Checkpoint::from_json(&saved.to_json(), &saved.setup().map.text).unwrap();
        let checkpoint = self.disk.checkpoint.as_ref().map(read);
        let mut seeds = self.arena.seed() + 1000..;
        self.now = Duration::ZERO;
        let saved = Saved { room, checkpoint, why };
        self.arena = Arena::restore(settings(), saved, Box::new(move || seeds.next().unwrap()), self.now);
        self.clients.clear();
        self.replay.truncate(self.disk.replay_bytes);
        self
    }

    /// Stores what a server does when it is asked to stop.
    pub fn stop(&mut self) -> &mut Self {
        self.arena.flush_saves();
        self.store();
        self
    }

    fn store(&mut self) {
        if let Some(chunk) = self.arena.take_replay_chunk() {
            if self.recorded_match != self.arena.match_id() {
                assert!(chunk.setup.is_some());
                self.recorded_match = self.arena.match_id().to_owned();
                self.replay.clear();
            }
            self.replay.extend(chunk.bytes);
        }
        let (room, update, disk) = (self.arena.take_saved_room(), self.arena.take_checkpoint(), &mut self.disk);
        disk.writes += usize::from(room.is_some()) + usize::from(update.is_some());
        disk.room = room.or(disk.room.take());
        match update {
            Some(CheckpointUpdate::Round(checkpoint)) => {
                disk.replay_bytes = if checkpoint.match_id() == self.recorded_match { self.replay.len() } else { 0 };
                disk.checkpoint = Some(checkpoint);
            }
            Some(CheckpointUpdate::Seats(checkpoint)) => disk.checkpoint = Some(checkpoint),
            Some(CheckpointUpdate::Ended) => disk.checkpoint = None,
            None => {}
        }
    }

    /// Ten seated visitors, numbered 0 to 9 in cookie and address alike.
    pub fn full() -> Self {
        let mut game = Self::new();
        (0..10).for_each(|visitor| _ = game.join(visitor, visitor));
        game
    }

    pub fn join(&mut self, cookie: u8, address: u8) -> usize {
        self.join_as(Visitor {
            session: Some(cookie.into()),
            address: Some([192, 0, 2, address].into()),
            unlisted_proxy: None,
            format: Format::Binary,
        })
    }

    pub fn join_as(&mut self, visitor: Visitor) -> usize {
        self.clients.push(Client {
            id: self.arena.join(visitor, self.now),
            hello: Value::Null,
            notices: Vec::new(),
            room: Value::Null,
            snapshot: Snapshot::default(),
            spectator_frame: SpectatorFrame::default(),
            frames: 0,
            bytes: 0,
            closed: None,
            command: None,
            acknowledges: true,
            connected: true,
            roster: Value::Null,
            sequence: 0,
            snapshots: Default::default(),
            spectator_frames: Default::default(),
            inputs: Default::default(),
        });
        self.run(1).clients.len() - 1
    }

    pub fn leave(&mut self, client: usize) -> &mut Self {
        self.clients[client].connected = false;
        self.arena.leave(self.clients[client].id, self.now);
        self.store();
        self
    }

    pub fn request(&mut self, client: usize, request: Value) -> &mut Self {
        self.arena.receive_text(self.clients[client].id, &request.to_string());
        self.run(1)
    }

    /// Makes a request, waits for the room's state to follow, and gives the refusal if there was one.
    pub fn ask(&mut self, client: usize, request: Value) -> Option<&str> {
        self.clients[client].notices.retain(|notice| notice["type"] != "refused");
        self.request(client, request).run(16).clients[client].last_refusal()
    }

    /// How `client` is listed in the latest `room` message that it got.
    pub fn listing(&self, client: usize) -> &Value {
        let members = self[client].room["members"].as_array().unwrap();
        members.iter().find(|member| member["id"] == self[client].member()).unwrap()
    }

    /// Visitors numbered from 0, in cookie and address alike.
    pub fn with_visitors(mut self, count: u8) -> Self {
        (0..count).for_each(|visitor| _ = self.join(visitor, visitor));
        self.run(16);
        self
    }

    pub fn send(&mut self, client: usize, command: Command) {
        let client = &mut self.clients[client];
        client.sequence += 1;
        let seen = if client.acknowledges { client.snapshot.link.frame } else { 0 };
        let mut bytes = Vec::new();
        codec::encode(
            &Input { stamp: InputHeader { sequence: client.sequence, seen }, command },
            &mut client.inputs,
            &mut bytes,
        );
        self.arena.receive_binary(client.id, &bytes);
    }

    pub fn hold(&mut self, client: usize, command: Command) -> &mut Self {
        self.clients[client].command = Some(command);
        self
    }

    /// Takes control from the covering bot, and stands still with a key held.
    pub fn take_control(&mut self, client: usize) -> &mut Self {
        self.hold(client, Command { walk: true, ..Command::default() }).run(1)
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            for index in 0..self.clients.len() {
                match &self.clients[index] {
                    Client { connected: false, .. } => {}
                    &Client { command: Some(command), .. } => self.send(index, command),
                    client if client.acknowledges => {
                        let frame = client.snapshot.link.frame.max(client.spectator_frame.queue.frame);
                        self.arena.receive_text(client.id, &format!(r#"{{"type":"seen","frame":{frame}}}"#));
                    }
                    _ => {}
                }
            }
            self.now += Duration::from_micros(15_625);
            self.results.extend(self.arena.tick(self.now));
            self.store();
            for index in 0..self.clients.len() {
                let client = &mut self.clients[index];
                self.arena.transmit(client.id, |message| client.read(message));
                if client.connected && client.closed.is_some() {
                    self.leave(index);
                }
            }
        }
        self
    }

    pub fn until(&mut self, happened: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..seconds(3600) {
            if happened(self) {
                return self;
            }
            self.run(1);
        }
        panic!("it did not happen in an hour of play");
    }

    pub fn until_phase(&mut self, phase: Phase) -> &mut Self {
        self.until(|game| game.arena.status().phase == phase)
    }
}
