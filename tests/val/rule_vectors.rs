//! Cases that hold the page's copies of the fire-rate, recoil, hearing and sight rules to the server's.
//! `tests/js/rule-mirrors.test.js` replays them.

use crate::committed::assert_committed;
use crate::vectors::lines;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use val::engine::geometry::Vec2;
use val::engine::vec3::Vec3;
use val::shooter::bot_runner::BotRunner;
use val::shooter::bots::Level;
use val::shooter::map::MAPS;
use val::shooter::modes::{Commands, Match};
use val::shooter::protocol::replay_frame::ReplayFrame;
use val::shooter::protocol::view::{EntityKind, View};
use val::shooter::rules::hearing::{BAND_METRES, DistanceBand, Elevation, LEVEL_SOUND_HEIGHT, bearing};
use val::shooter::rules::hitboxes::Hitboxes;
use val::shooter::rules::recoil::Burst;
use val::shooter::rules::weapons::{WEAPONS, Weapon};
use val::shooter::rules::{METRE, SEATS, seconds};
use val::shooter::world::{Gun, Inventory};

const TRIGGER_TICKS: usize = 320;
const RECOIL_SHOTS: usize = 32;
const SIGHT_CASES_PER_KIND: usize = 8;

/// A trigger that is down (1) and up (0) for up to `max_run` ticks at a time, and the ticks, from 1, on which it fires.
fn fire_case(rng: &mut Pcg32, weapon: Weapon, max_run: usize) -> Value {
    let runs = ["1", "0"].into_iter().cycle().map(|state| state.repeat(rng.random_range(1..=max_run)));
    let trigger: Vec<u8> = runs.flat_map(String::into_bytes).take(TRIGGER_TICKS).collect();
    let mut inventory = Inventory::default();
    inventory.put(Gun::new(weapon));
    inventory.slot = weapon.spec().slot;
    let is_down = |tick: usize| tick > 0 && trigger[tick - 1] == b'1';
    let shots: Vec<usize> = (1..=TRIGGER_TICKS)
        .filter(|&tick| is_down(tick) && inventory.try_fire(tick as u32, !is_down(tick - 1), false))
        .collect();
    json!({ "weapon": weapon, "trigger": String::from_utf8_lossy(&trigger), "shots": shots })
}

/// Shots at up to `max_gap` commands apart. Each row is the gap, the burst as `me` would give it at the gap's end, and
/// whether the shot that follows is crouched.
fn recoil_case(rng: &mut Pcg32, weapon: Weapon, max_gap: u32) -> Value {
    let mut burst = Burst::default();
    let shots = [(); RECOIL_SHOTS].map(|()| {
        let (gap, is_crouched) = (rng.random_range(1..=max_gap), rng.random_ratio(1, 3));
        (0..gap).for_each(|_| burst.advance());
        let ((length, ticks), [yaw, pitch]) = (burst.progress(), burst.kick());
        burst.add_shot(weapon.spec(), is_crouched);
        json!([gap, length, ticks, yaw, pitch, is_crouched])
    });
    json!({ "weapon": weapon, "shots": shots })
}

/// Sources on either side of each band's limit and of level, and others all round, heard from the origin.
fn hearing_cases(rng: &mut Pcg32) -> impl Iterator<Item = Value> {
    let limits =
        BAND_METRES.into_iter().flat_map(|metres| [0, 1].map(|beyond| Vec3::new(metres * METRE + beyond, 0, 0)));
    let heights = [-1, 1].into_iter().flat_map(|up| [0, 1].map(|beyond| up * (LEVEL_SOUND_HEIGHT + beyond)));
    let others = (0..100).map(|_| {
        Vec2::from_angle(rng.random(), rng.random_range(1..40 * METRE)).with_z(rng.random_range(-6 * METRE..6 * METRE))
    });
    limits.chain(heights.map(|z| Vec3::new(METRE, 0, z))).chain(others).map(|source| {
        let band = DistanceBand::of(Vec3::ZERO.distance(source));
        json!([source, bearing(Vec2::ZERO, source.xy()), band, Elevation::of(source.z)])
    })
}

/// Who sees whom in a match between bots. A few cases of each kind are kept, so that the rare kinds are there too.
fn sight_cases() -> impl Iterator<Item = Value> {
    let map = &MAPS[0];
    let (mut game, mut bots) = (Match::new(1, map), BotRunner::new(1, map, [Level::default(); 2]));
    let mut commands: [Commands; SEATS] = Default::default();
    let (mut frame, mut view) = (ReplayFrame::default(), View::default());
    let mut cases_by_kind: BTreeMap<_, Vec<Value>> = BTreeMap::new();
    for tick in 0..seconds(600) {
        bots.play(&mut game, [true; SEATS], &mut commands);
        game.tick(&commands);
        if tick % 16 != 0 {
            continue;
        }
        game.fill_replay_frame(&mut frame);
        let blockers =
            frame.things.iter().filter(|entity| matches!(entity.kind, EntityKind::Smoke | EntityKind::Barrier));
        let blockers: Vec<Value> =
            blockers.map(|entity| json!([entity.kind, entity.x, entity.y, entity.z, entity.size])).collect();
        let living = || frame.board.players.iter().filter(|player| player.alive);
        for viewer in living() {
            game.view(viewer.seat, tick, &mut view);
            let (eye, blind, nearsighted) = (view.me.motion().eye(), view.me.blind, view.me.nearsighted);
            for enemy in living().filter(|other| other.team != viewer.team) {
                let me = game.me(enemy.seat);
                let body = Hitboxes::of(&me.motion());
                let seen = view.bodies.iter().any(|body| body.seat == enemy.seat && !body.hidden);
                let exposure = [body.head(), body.chest()].map(|part| map.terrain.is_clear(eye, part));
                let is_level = (me.z, me.crouch) == (view.me.z, view.me.crouch);
                let kind = (seen, exposure, is_level, blockers.is_empty(), blind > 0, nearsighted > 0);
                let cases = cases_by_kind.entry(kind).or_default();
                if cases.len() < SIGHT_CASES_PER_KIND {
                    let target = json!([me.x, me.y, me.z, me.yaw, me.pitch, me.crouch]);
                    cases.push(json!([eye, blind, nearsighted, blockers, target, seen]));
                }
            }
        }
    }
    cases_by_kind.into_values().flatten()
}

#[test]
fn the_committed_rule_vectors_are_current() {
    let mut rng = Pcg32::seed_from_u64(3);
    let patterns = WEAPONS.iter().flat_map(|spec| [3, 12, 150].map(|max_run| (spec.weapon, max_run)));
    let fire = lines(patterns.map(|(weapon, max_run)| fire_case(&mut rng, weapon, max_run)));
    let (hearing, sight) = (lines(hearing_cases(&mut rng)), lines(sight_cases()));
    let bursts = WEAPONS.iter().flat_map(|spec| [8, 30].map(|max_gap| (spec.weapon, max_gap)));
    let recoil = lines(bursts.map(|(weapon, max_gap)| recoil_case(&mut rng, weapon, max_gap)));
    let vectors = format!("{{\"fire\":{fire},\n\"recoil\":{recoil},\n\"hearing\":{hearing},\n\"sight\":{sight}}}\n");
    assert_committed("tests/data/rule-vectors.json", &vectors);
}
