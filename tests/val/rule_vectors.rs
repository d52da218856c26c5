//! Cases that hold the page's copies of the fire-rate, hearing and sight rules to the server's.
//! `tests/js/rule-mirrors.test.js` replays them.

use crate::committed::assert_committed;
use crate::vectors::lines;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use val::engine::geometry::Vec2;
use val::shooter::bot_runner::BotRunner;
use val::shooter::bots::Level;
use val::shooter::map::MAPS;
use val::shooter::modes::{Commands, Match};
use val::shooter::protocol::replay_frame::ReplayFrame;
use val::shooter::protocol::view::{EntityKind, View};
use val::shooter::rules::hearing::{BAND_METRES, DistanceBand, bearing};
use val::shooter::rules::weapons::{WEAPONS, Weapon};
use val::shooter::rules::{METRE, SEATS, seconds};
use val::shooter::world::{Gun, Inventory};

const TRIGGER_TICKS: usize = 320;
const SIGHT_CASES_PER_KIND: usize = 12;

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

/// Sources on either side of each band's limit, and others all round, heard from the origin.
fn hearing_cases(rng: &mut Pcg32) -> impl Iterator<Item = Value> {
    let limits = BAND_METRES.into_iter().flat_map(|metres| [0, 1].map(|beyond| Vec2::new(metres * METRE + beyond, 0)));
    let others = (0..100).map(|_| Vec2::from_angle(rng.random(), rng.random_range(1..40 * METRE)));
    limits.chain(others).map(|source| {
        json!([source.x, source.y, bearing(Vec2::ZERO, source), DistanceBand::of(Vec2::ZERO.distance(source))])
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
            blockers.map(|entity| json!([entity.kind, entity.x, entity.y, entity.size])).collect();
        let living = || frame.board.players.iter().filter(|player| player.alive);
        for viewer in living() {
            game.view(viewer.seat, tick, &mut view);
            let (eye, blind, nearsighted) = (view.me.position(), view.me.blind, view.me.nearsighted);
            for enemy in living().filter(|other| other.team != viewer.team) {
                let target = game.me(enemy.seat).position();
                let seen = view.bodies.iter().any(|body| body.seat == enemy.seat && !body.hidden);
                let kind = (seen, map.grid.is_clear(eye, target), blockers.is_empty(), blind > 0, nearsighted > 0);
                let cases = cases_by_kind.entry(kind).or_default();
                if cases.len() < SIGHT_CASES_PER_KIND {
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
    let vectors = format!("{{\"fire\":{fire},\n\"hearing\":{hearing},\n\"sight\":{sight}}}\n");
    assert_committed("tests/data/rule-vectors.json", &vectors);
}
