//! Random commands and requests, legal and not, with joins and leaves, and the invariants checked after every tick.
//!
//! `VAL_CHAOS_ROUNDS=10000 cargo test --release --lib chaos` makes a long run of it.

mod lag_compensation;

use super::*;
use crate::engine::codec::{self, Record, Section};
use crate::engine::random;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::{Audience, ChatRequest, ClientMessage, Format, Input, InputHeader, Snapshot};
use crate::shooter::rules::agents::{Agent, Key};
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::seconds;
use crate::shooter::rules::weapons::Slot;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

const DEFAULT_ROUNDS: usize = 60;
const ROUNDS_PER_ARENA: usize = 30;
/// The longest buy phase, a plant at the last moment, the whole fuse, the pause and the result.
const MAX_ROUND_TICKS: u32 = seconds(25 + 100 + 45 + 5 + 12) + 2;

struct RandomClient {
    id: ConnectionId,
    command: Command,
    inputs: <Input as Section>::DeltaState,
    snapshots: <Snapshot as Section>::DeltaState,
}

fn random_command(rng: &mut Pcg32) -> Command {
    let mut command = Command {
        yaw: rng.random(),
        forward: rng.random_range(-1..=3),
        right: rng.random_range(-1..=1),
        fire: rng.random_ratio(1, 3),
        interact: rng.random_ratio(1, 4),
        drop: rng.random_ratio(1, 30),
        pick_up: rng.random_ratio(1, 10),
        equip: Slot::ALL.get(rng.random_range(0..12)).copied(),
        aim: Key::ALL.get(rng.random_range(0..12)).copied(),
        cast: Key::ALL.get(rng.random_range(0..12)).copied(),
        ..Command::default()
    };
    // Any field may hold anything that the wire can carry.
    for _ in 0..3 {
        let mut ints = command.to_ints();
        ints[rng.random_range(0..Command::FIELDS.len())] = rng.random::<i32>() >> rng.random_range(0..32);
        command = Command::from_ints(&ints).unwrap_or(command);
    }
    command
}

fn random_request(rng: &mut Pcg32) -> ClientMessage {
    let item = *Item::ALL.choose(rng).unwrap();
    let any = |rng: &mut Pcg32| rng.random::<i32>() >> rng.random_range(0..32);
    let text = |rng: &mut Pcg32| (0..rng.random_range(0..20)).filter_map(|_| char::from_u32(any(rng) as u32)).collect();
    match rng.random_range(0..18) {
        0..4 => ClientMessage::Buy { item },
        4 => ClientMessage::Sell { item },
        5 => ClientMessage::Agent { agent: *Agent::ALL.choose(rng).unwrap() },
        6 => ClientMessage::Watch { seat: rng.random::<bool>().then(|| any(rng) as usize) },
        7 => ClientMessage::TakeOver,
        8 => ClientMessage::Name { name: text(rng), id: None },
        9 => ClientMessage::Chat(ChatRequest {
            text: text(rng),
            to: *Audience::ALL.choose(rng).unwrap(),
            ..Default::default()
        }),
        10 => ClientMessage::Ping { x: any(rng), y: any(rng) },
        11 => ClientMessage::Team { team: any(rng) as usize },
        12 => ClientMessage::Remove { seat: any(rng) as usize },
        13 => ClientMessage::VoteKick { seat: rng.random_range(0..12) },
        14 => ClientMessage::Vote { yes: rng.random() },
        _ => ClientMessage::Ready { ready: true },
    }
}

impl RandomClient {
    fn act(&mut self, arena: &mut Arena, rng: &mut Pcg32, bytes: &mut Vec<u8>) {
        if rng.random_ratio(1, 24) {
            self.command = random_command(rng);
        }
        for _ in 0..*[0, 1, 1, 1, 1, 1, 2, 3].choose(rng).unwrap() {
            codec::encode(&Input { stamp: InputHeader::default(), command: self.command }, &mut self.inputs, bytes);
            arena.receive_binary(self.id, bytes);
        }
        if rng.random_ratio(1, 48) {
            arena.receive_text(self.id, &serde_json::to_string(&random_request(rng)).unwrap());
        }
        if rng.random_ratio(1, 20_000) {
            arena.receive_binary(self.id, &rng.random::<[u8; 6]>());
        }
    }

    /// Returns whether the connection is still open.
    fn read(&mut self, arena: &mut Arena) -> bool {
        let (assignment, mut snapshot, mut open) = (arena.connections[&self.id].assignment, None, true);
        arena.transmit(self.id, |message| match message {
            Outgoing::Text(text) if text.starts_with(r#"{"type":"hello""#) => self.snapshots = Default::default(),
            Outgoing::Binary(bytes) if assignment.is_ok() => {
                snapshot = Some(codec::decode::<Snapshot>(bytes, &mut self.snapshots).unwrap())
            }
            Outgoing::Close { .. } => open = false,
            _ => {}
        });
        if let Some((seat, snapshot)) = assignment.ok().zip(snapshot) {
            assert_eq!(snapshot, arena.buffers.snapshot);
            arena.game.assert_nothing_leaks(arena.game.teams().of(seat), &snapshot.view);
        }
        open
    }
}

/// The checks on reading refuse nothing that play can lead to.
fn assert_saves_can_be_read(arena: &mut Arena) {
    if let Some(room) = arena.take_saved_room() {
        assert_eq!(SavedRoom::from_json(&room.to_json()), Ok(room));
    }
    if let Some(CheckpointUpdate::Round(checkpoint) | CheckpointUpdate::Seats(checkpoint)) = arena.take_checkpoint() {
        let json = checkpoint.to_json();
        assert_eq!(Checkpoint::from_json(&json, &checkpoint.setup().map.text).map(|read| read.to_json()), Ok(json));
    }
}

fn play(seed: u64) {
    let mut rng = random::stream(seed, "chaos", 0);
    let settings = Settings {
        mode: Default::default(),
        seats_per_address: 2,
        bots: Level::Normal,
        build: "",
        maps: Default::default(),
        address_salt: b"",
    };
    let mut seeds = seed * 1000..;
    let seeds = Box::new(move || seeds.next().unwrap());
    let mut arena = match seed % 2 {
        0 => Arena::new(settings, seeds),
        _ => Arena::private(settings, PrivateRoom::new(Default::default(), Host::FirstVisitor), seeds),
    };
    let max_clients = rng.random_range(2..14);
    let (mut clients, mut bytes, mut now) = (Vec::<RandomClient>::new(), Vec::new(), Duration::ZERO);
    for _ in 0..ROUNDS_PER_ARENA {
        let (round, mut ticks) = (arena.game.round().number, 0);
        while arena.game.round().number == round {
            ticks += 1;
            assert!(ticks <= MAX_ROUND_TICKS, "seed {seed}: a round does not end");
            now += Duration::from_micros(15_625);
            if clients.len() < max_clients && rng.random_ratio(1, 200) {
                let session = Some(rng.random_range(0..40)).filter(|&session| session > 3);
                let visitor = Visitor {
                    session,
                    address: Some([10, 0, 0, rng.random_range(0..12)].into()),
                    unlisted_proxy: None,
                    format: Format::Binary,
                };
                let id = arena.join(visitor, now);
                clients.push(RandomClient {
                    id,
                    command: Command::default(),
                    inputs: Default::default(),
                    snapshots: Default::default(),
                });
            }
            clients.iter_mut().for_each(|client| client.act(&mut arena, &mut rng, &mut bytes));
            arena.tick(now);
            arena.game.assert_invariants();
            assert_saves_can_be_read(&mut arena);
            // Only one client reads in each tick, so every one of them is a slow reader.
            let reader = rng.random_range(0..max_clients);
            if reader < clients.len() && (!clients[reader].read(&mut arena) || rng.random_ratio(1, 1000)) {
                arena.leave(clients.swap_remove(reader).id, now);
            }
            assert_eq!(arena.connections.len(), clients.len());
        }
    }
}

#[test]
fn chaos_breaks_no_invariant() {
    let rounds = std::env::var("VAL_CHAOS_ROUNDS").map_or(DEFAULT_ROUNDS, |rounds| rounds.parse().unwrap());
    (0..rounds.div_ceil(ROUNDS_PER_ARENA) as u64).for_each(play);
}
