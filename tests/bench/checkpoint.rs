//! What a checkpoint costs the tick, and what it costs to write, read and restore, over full matches with ten seats taken.
//!
//! `cargo bench --bench checkpoint`

use std::hint::black_box;
use std::time::{Duration, Instant};
use val::shooter::arena::{Arena, Checkpoint, CheckpointUpdate, Interruption, Saved, Settings, Visitor};
use val::shooter::protocol::Format;
use val::shooter::rules::mode::Mode;
use val::shooter::rules::{SEATS, TICK};

const MATCHES: u64 = 3;

#[derive(Default)]
struct Timings(Vec<Duration>);

impl Timings {
    fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let outcome = black_box(work());
        self.0.push(began.elapsed());
        outcome
    }

    fn print(mut self, name: &str) {
        self.0.sort();
        let [median, p90] = [50, 90].map(|percent| self.0[self.0.len() * percent / 100].as_secs_f64() * 1e6);
        println!("{name:<28} {:>7} {median:>10.1} {p90:>10.1}", self.0.len());
    }
}

fn main() {
    let settings = Settings {
        mode: Mode::Spike,
        seats_per_address: 1,
        bots: Default::default(),
        build: "",
        maps: Default::default(),
        address_salt: b"",
    };
    let [mut plain, mut saving, mut writing, mut reading, mut restoring] = Default::default();
    let mut largest = 0;
    for seed in 0..MATCHES {
        let mut arena = Arena::new(settings, Box::new(move || seed));
        for player in 0..SEATS as u128 {
            let visitor =
                Visitor { session: Some(player), address: None, unlisted_proxy: None, format: Format::Binary };
            arena.join(visitor, Duration::ZERO);
        }
        for tick in 1.. {
            let began = Instant::now();
            let (result, _, update) = (arena.tick(TICK * tick), arena.take_replay_chunk(), arena.take_checkpoint());
            let Timings(times) = if update.is_some() { &mut saving } else { &mut plain };
            times.push(began.elapsed());
            if let Some(CheckpointUpdate::Round(checkpoint)) = update {
                let json = Timings::measure(&mut writing, || checkpoint.to_json());
                let read =
                    Timings::measure(&mut reading, || Checkpoint::from_json(&json, &checkpoint.setup().map.text));
                let saved = Saved { room: None, checkpoint: Some(read.unwrap()), why: Interruption::Restart };
                Timings::measure(&mut restoring, || Arena::restore(settings, saved, Box::new(|| 0), Duration::ZERO));
                largest = largest.max(json.len());
            }
            if result.is_some() {
                break;
            }
        }
    }
    println!("{:<28} {:>7} {:>10} {:>10}", "", "count", "median µs", "p90 µs");
    plain.print("An ordinary tick");
    saving.print("A tick with a checkpoint");
    writing.print("Writing its JSON");
    reading.print("Reading and checking it");
    restoring.print("Restoring an arena");
    println!("The largest checkpoint is {largest} bytes.");
}
