//! Cases that hold the JavaScript mirrors of `step_movement` and the codec identical to the Rust originals.

use crate::committed::assert_committed;
use crate::terrain::{obstacle_course, random_standing_place};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use val::engine::codec::{self, Section};
use val::engine::geometry::{UNIT, Vec2};
use val::engine::movement::{Motion, Steering, step_movement};
use val::engine::terrain::Terrain;
use val::engine::vec3::Vec3;
use val::{frame, names, record};

const WALKS: usize = 120;
const LEGS_PER_WALK: usize = 5;

/// A JSON array with one case on each line.
pub fn lines(cases: impl Iterator<Item = Value>) -> String {
    format!("[\n{}\n]", cases.map(|case| case.to_string()).collect::<Vec<_>>().join(",\n"))
}

pub fn steering(rng: &mut Pcg32) -> Steering {
    let max_axis = [1, 64, i16::MAX][rng.random_range(0..3)];
    let yaw = if rng.random() { rng.random() } else { rng.random_range(0..8) << 13 };
    let [forward, right] = [(); 2].map(|()| rng.random_range(-max_axis..=max_axis));
    Steering {
        yaw,
        forward,
        right,
        walk: rng.random_ratio(1, 4),
        crouch: rng.random_ratio(1, 4),
        jump: rng.random_ratio(1, 3),
    }
}

fn offset(rng: &mut Pcg32, max: i32) -> Vec2 {
    Vec2::new(rng.random_range(-max..=max), rng.random_range(-max..=max))
}

/// Each leg is a steering held for some ticks, and the motion at its end. An error in any step carries on to that end.
fn walk(rng: &mut Pcg32, terrain: &Terrain) -> Value {
    let start = random_standing_place(rng, terrain);
    let blocker = |rng: &mut Pcg32| start + offset(rng, 36 * UNIT).with_z([0, 24, -48][rng.random_range(0..3)] * UNIT);
    let blockers: Vec<Vec3> = (0..rng.random_range(0..4)).map(|_| blocker(rng)).collect();
    let mut motion = Motion::standing_at(start);
    let legs = [(); LEGS_PER_WALK].map(|()| {
        let (steering, ticks) = (steering(rng), rng.random_range(1..48));
        let speed = [0, 229, 432, 459, 729][rng.random_range(0..5)];
        motion = (0..ticks).fold(motion, |motion, _| step_movement(motion, steering, speed, terrain, &blockers));
        let Steering { yaw, forward, right, walk, crouch, jump } = steering;
        let Motion { position, velocity, z, vz, airborne, crouch_fatigue, .. } = motion;
        let end =
            json!([position.x, position.y, z, velocity.x, velocity.y, vz, airborne, motion.crouch, crouch_fatigue]);
        json!([yaw, forward, right, walk, crouch, jump, speed, ticks, end])
    });
    json!({ "start": start, "blockers": blockers, "legs": legs })
}

#[test]
fn the_committed_movement_vectors_are_current() {
    let (tiles, mut rng) = (obstacle_course(), Pcg32::seed_from_u64(1));
    let walks = lines((0..WALKS).map(|_| walk(&mut rng, &tiles.terrain())));
    assert_committed("tests/data/movement-vectors.json", &format!("{{\"map\":{},\"walks\":{walks}}}\n", json!(tiles)));
}

names! {
    pub enum Colour { Red, Green, Blue }
}

record! {
    /// One field of each kind that a table can describe.
    pub struct Sample {
        wild: i32 => drifts(),
        coarse: i32 => drifts().shift(4),
        maybe: Option<u32> => drifts(),
        flag: bool,
        colour: Colour,
        tint: Option<Colour>,
        signed: Option<i16>,
    }
}

record! {
    pub struct Member {
        age: u32 => drifts(),
        id: u8 => key(),
    }
}

frame! {
    pub struct Up {
        first: Sample,
        second: Member,
    }
}

frame! {
    pub struct Down {
        one: Sample,
        list: Vec<Member>,
        events: Vec<Sample>,
    }
}

/// Mostly steady, so that predictions come true, and now and then as far off as an integer can be.
fn sample(rng: &mut Pcg32, tick: u32) -> Sample {
    let steady = Sample { coarse: 48 * (20 - tick as i32), maybe: Some(tick), ..Sample::default() };
    if rng.random_ratio(2, 3) {
        return steady;
    }
    let [colour, tint] = [(); 2].map(|()| Colour::ALL[rng.random_range(0..3)]);
    Sample {
        wild: [i32::MIN, i32::MAX, -1, rng.random()][rng.random_range(0..4)],
        maybe: rng.random::<bool>().then_some(0),
        flag: rng.random(),
        colour,
        tint: rng.random::<bool>().then_some(tint),
        signed: [None, Some(-1), Some(0), Some(-8192), Some(7)][rng.random_range(0..5)],
        ..steady
    }
}

fn stream<S: Section + serde::Serialize>(messages: impl Iterator<Item = S>) -> String {
    let (mut memory, mut bytes) = (S::DeltaState::default(), Vec::new());
    let cases = lines(messages.map(|message| {
        codec::encode(&message, &mut memory, &mut bytes);
        json!({ "bytes": bytes, "message": message })
    }));
    format!("{{\"table\":{},\"cases\":{cases}}}", json!(codec::table::<S>()))
}

#[test]
fn the_committed_wire_vectors_are_current() {
    let mut rng = Pcg32::seed_from_u64(2);
    let up = stream((0..30).map(|tick| Up { first: sample(&mut rng, tick), second: Member { age: tick, id: 3 } }));
    let mut members: u8 = 0;
    let down = stream((0..40).map(|tick| {
        if tick % 4 == 1 {
            members = rng.random_range(0..32);
        }
        let list = (0..5).filter(|id| members >> id & 1 == 1).map(|id| Member { age: tick, id }).collect();
        let events = (0..rng.random_range(-3..3)).map(|_| sample(&mut rng, tick)).collect();
        Down { one: sample(&mut rng, tick), list, events }
    }));
    assert_committed("tests/data/wire-vectors.json", &format!("{{\"up\":{up},\n\"down\":{down}}}\n"));
}
