//! Random commands and requests, legal and not, with joins and leaves, and the invariants checked after every tick.
//!
//! `VAL_CHAOS_ROUNDS=10000 cargo test --release --lib chaos` makes a long run of it.

mod rewind;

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

const USUAL_ROUNDS: usize = 60;
const ROUNDS_AN_ARENA: usize = 30;
/// The longest buy phase, a plant at the last moment, the whole fuse, the pause and the result.
const MAX_ROUND_TICKS: u32 = seconds(25 + 100 + 45 + 5 + 12) + 2;

struct Stranger {
    id: LinkId,
    command: Command,
    inputs: <Input as Section>::Memory,
    snapshots: <Snapshot as Section>::Memory,
}

fn random_command(rolls: &mut Pcg32) -> Command {
    let mut command = Command {
        yaw: rolls.random(),
        forward: rolls.random_range(-1..=3),
        right: rolls.random_range(-1..=1),
        fire: rolls.random_ratio(1, 3),
        interact: rolls.random_ratio(1, 4),
        drop: rolls.random_ratio(1, 30),
        pick_up: rolls.random_ratio(1, 10),
        equip: Slot::ALL.get(rolls.random_range(0..12)).copied(),
        aim: Key::ALL.get(rolls.random_range(0..12)).copied(),
        cast: Key::ALL.get(rolls.random_range(0..12)).copied(),
        ..Command::default()
    };
    // Any field may hold anything that the wire can carry.
    for _ in 0..3 {
        let mut ints = command.to_ints();
        ints[rolls.random_range(0..Command::FIELDS.len())] = rolls.random::<i32>() >> rolls.random_range(0..32);
        command = Command::from_ints(&ints).unwrap_or(command);
    }
    command
}

fn random_request(rolls: &mut Pcg32) -> ClientMessage {
    let item = *Item::ALL.choose(rolls).unwrap();
    let any = |rolls: &mut Pcg32| rolls.random::<i32>() >> rolls.random_range(0..32);
    let text =
        |rolls: &mut Pcg32| (0..rolls.random_range(0..20)).filter_map(|_| char::from_u32(any(rolls) as u32)).collect();
    match rolls.random_range(0..18) {
        0..4 => ClientMessage::Buy { item },
        4 => ClientMessage::Sell { item },
        5 => ClientMessage::Agent { agent: *Agent::ALL.choose(rolls).unwrap() },
        6 => ClientMessage::Watch { seat: rolls.random::<bool>().then(|| any(rolls) as usize) },
        7 => ClientMessage::TakeOver,
        8 => ClientMessage::Name { name: text(rolls), id: None },
        9 => ClientMessage::Chat(ChatRequest {
            text: text(rolls),
            to: *Audience::ALL.choose(rolls).unwrap(),
            ..Default::default()
        }),
        10 => ClientMessage::Ping { x: any(rolls), y: any(rolls) },
        11 => ClientMessage::Team { team: any(rolls) as usize },
        12 => ClientMessage::Remove { seat: any(rolls) as usize },
        13 => ClientMessage::VoteKick { seat: rolls.random_range(0..12) },
        14 => ClientMessage::Vote { yes: rolls.random() },
        _ => ClientMessage::Ready { ready: true },
    }
}

impl Stranger {
    fn act(&mut self, arena: &mut Arena, rolls: &mut Pcg32, bytes: &mut Vec<u8>) {
        if rolls.random_ratio(1, 24) {
            self.command = random_command(rolls);
        }
        for _ in 0..*[0, 1, 1, 1, 1, 1, 2, 3].choose(rolls).unwrap() {
            codec::encode(&Input { stamp: InputHeader::default(), command: self.command }, &mut self.inputs, bytes);
            arena.receive_binary(self.id, bytes);
        }
        if rolls.random_ratio(1, 48) {
            arena.receive_text(self.id, &serde_json::to_string(&random_request(rolls)).unwrap());
        }
        if rolls.random_ratio(1, 20_000) {
            arena.receive_binary(self.id, &rolls.random::<[u8; 6]>());
        }
    }

    /// Returns whether the link is still open.
    fn read(&mut self, arena: &mut Arena) -> bool {
        let (place, mut snapshot, mut open) = (arena.links[&self.id].place, None, true);
        arena.transmit(self.id, |message| match message {
            Outgoing::Text(text) if text.starts_with(r#"{"type":"hello""#) => self.snapshots = Default::default(),
            Outgoing::Binary(bytes) if place.is_ok() => {
                snapshot = Some(codec::decode::<Snapshot>(bytes, &mut self.snapshots).unwrap())
            }
            Outgoing::Close { .. } => open = false,
            _ => {}
        });
        if let Some((seat, snapshot)) = place.ok().zip(snapshot) {
            assert_eq!(snapshot, arena.scratch.snapshot);
            arena.game.assert_nothing_leaks(arena.game.teams().of(seat), &snapshot.view);
        }
        open
    }
}

fn play(seed: u64) {
    let mut rolls = random::stream(seed, "chaos", 0);
    let settings = Settings { seats_per_address: 2, bots: Level::Normal, build: "" };
    let mut seeds = seed * 1000..;
    let seeds = Box::new(move || seeds.next().unwrap());
    let mut arena = match seed % 2 {
        0 => Arena::new(settings, seeds),
        _ => Arena::private(settings, Room { options: Default::default(), maker: Host::FirstVisitor }, seeds),
    };
    let crowd = rolls.random_range(2..14);
    let (mut strangers, mut bytes, mut now) = (Vec::<Stranger>::new(), Vec::new(), Duration::ZERO);
    for _ in 0..ROUNDS_AN_ARENA {
        let (round, mut ticks) = (arena.game.round().number, 0);
        while arena.game.round().number == round {
            ticks += 1;
            assert!(ticks <= MAX_ROUND_TICKS, "seed {seed}: a round does not end");
            now += Duration::from_micros(15_625);
            if strangers.len() < crowd && rolls.random_ratio(1, 200) {
                let session = Some(rolls.random_range(0..40)).filter(|&session| session > 3);
                let visitor = Visitor {
                    session,
                    address: Some([10, 0, 0, rolls.random_range(0..12)].into()),
                    unlisted_proxy: None,
                    format: Format::Binary,
                };
                let id = arena.join(visitor, now);
                strangers.push(Stranger {
                    id,
                    command: Command::default(),
                    inputs: Default::default(),
                    snapshots: Default::default(),
                });
            }
            strangers.iter_mut().for_each(|stranger| stranger.act(&mut arena, &mut rolls, &mut bytes));
            arena.tick(now);
            arena.game.assert_invariants();
            // One reader a tick, so that each is also a slow one.
            let reader = rolls.random_range(0..crowd);
            if reader < strangers.len() && (!strangers[reader].read(&mut arena) || rolls.random_ratio(1, 1000)) {
                arena.leave(strangers.swap_remove(reader).id, now);
            }
            assert_eq!(arena.links.len(), strangers.len());
        }
    }
}

#[test]
fn chaos_breaks_no_invariant() {
    let rounds = std::env::var("VAL_CHAOS_ROUNDS").map_or(USUAL_ROUNDS, |rounds| rounds.parse().unwrap());
    (0..rounds.div_ceil(ROUNDS_AN_ARENA) as u64).for_each(play);
}
