//! Whole matches between bots, and the commands that run them. `docs/bots.md` has the figures from larger runs.

use crate::committed::assert_committed;
use data_encoding::HEXLOWER;
use rayon::prelude::*;
use serde_json::Value;
use std::process::{Command, Output};
use std::sync::{Arc, LazyLock};
use val::engine::statistics::Standing;
use val::shooter::bots::{Entrant, Level};
use val::shooter::headless::{self, Record};
use val::shooter::map::{MAPS, Map};
use val::shooter::rules::agents::Ability;
use val::shooter::rules::weapons::HitZone;

/// Seeds 1 to 3 on each map.
static MATCHES: LazyLock<Vec<(&Arc<Map>, u64, Record)>> = LazyLock::new(|| {
    let fixtures: Vec<_> = MAPS.iter().flat_map(|map| (1..=3).map(move |seed| (map, seed))).collect();
    fixtures
        .into_par_iter()
        .map(|(map, seed)| (map, seed, headless::play(seed, map, [Entrant::Bots(Level::Normal); 2])))
        .collect()
});

fn total() -> Record {
    MATCHES.iter().map(|(_, _, record)| record.clone()).reduce(Record::and).unwrap()
}

fn val(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_val")).args(arguments.split(' ')).output().unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_slice(&val(arguments).stdout).unwrap()
}

#[test]
fn seeded_matches_play_out_as_committed() {
    let line = |(map, seed, record): &(&Arc<Map>, u64, Record)| {
        format!("{} seed {seed}: {} rounds, {}\n", map.name, record.rounds, HEXLOWER.encode(&record.digest))
    };
    assert_committed("tests/data/match-digests.txt", &MATCHES.iter().map(line).collect::<String>());
}

#[test]
fn no_bot_stalls_or_blinds_a_friend() {
    let record = total();
    assert_eq!((record.stalls, record.team_flashes), (0, 0));
    assert!(record.ticks_blind > 0 && record.ticks_blind * 100 < record.ticks_alive * 3);
}

#[test]
fn at_most_a_quarter_of_hits_are_head_shots() {
    let hits = total().hits;
    assert!(hits[&HitZone::Head] * 4 <= hits.values().sum(), "{hits:?}");
}

#[test]
fn bots_cast_every_ability() {
    assert_eq!(total().casts.into_keys().collect::<Vec<_>>(), Ability::ALL);
}

#[test]
fn the_yardstick_plants_and_uses_no_kit() {
    let record = headless::play(1, &MAPS[0], [Entrant::Rush; 2]);
    assert!(!record.plants.is_empty() && record.casts.is_empty());
}

#[test]
fn simulate_reports_the_match_that_its_seed_names_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("heat.png");
    let report = json(&format!("simulate --matches 1 --seed 1 --map HARBOUR --json --heatmap {}", image.display()));
    let (_, _, record) = &MATCHES[0];
    assert_eq!(report["digest"], HEXLOWER.encode(&record.digest[..8]));
    let counts = ["matches", "rounds", "attack_wins", "plants", "defuses", "team_flashes", "stalls"]
        .map(|name| report[name].as_u64());
    assert_eq!(
        counts,
        [1, record.rounds, record.attack_wins, record.plants.len() as u64, record.defuses(), 0, 0].map(Some)
    );

    let mut picture = png::Decoder::new(std::io::Cursor::new(std::fs::read(image).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    let has_strong = |channel: usize| pixels.chunks(3).any(|pixel| pixel[channel] > 200 && pixel[2 - channel] < 120);
    assert!(has_strong(0) && has_strong(2), "both sides' deaths are drawn");
}

#[test]
fn a_tournament_swaps_seats_so_equals_share_it_exactly() {
    let standing = json("tournament rush rush --seeds 1 --json");
    assert_eq!((standing["games"].as_u64(), standing["share"].as_f64()), (Some(2), Some(0.5)));
}

#[test]
fn a_tournament_reports_the_first_entrants_share() {
    let text = String::from_utf8(val("tournament easy hard --seeds 2").stdout).unwrap();
    assert!(text.contains("0.0% of 4 games") && text.contains("hard is stronger than easy"), "{text}");
}

#[test]
fn bad_arguments_are_explained() {
    for (arguments, help) in [
        ("simulate --map moon", "the maps are harbour and bazaar"),
        ("simulate --matches 0", "1..=100000"),
        ("simulate --heatmap /dev/null/heat.png", "cannot write /dev/null/heat.png"),
        ("tournament normal godlike", "the bots are easy, normal, hard and rush"),
    ] {
        let output = val(arguments);
        assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains(help), "{arguments}");
    }
}

#[test]
fn the_wilson_interval_decides_the_verdict() {
    let Standing { low, high, .. } = Standing::new(81.0, 263);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    let verdicts = [39.0, 41.0, 59.0, 61.0].map(|wins| Standing::new(wins, 100).verdict("a", "b"));
    assert_eq!(
        verdicts,
        ["b is stronger than a", "no measurable difference", "no measurable difference", "a is stronger than b"]
    );
}
