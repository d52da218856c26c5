//! Whole matches between bots, and the commands that run them. `docs/bots.md` has the figures from larger runs.

use crate::committed::assert_committed;
use crate::maps::map_text;
use data_encoding::HEXLOWER;
use rayon::prelude::*;
use serde_json::Value;
use std::process::{Command, Output};
use std::sync::{Arc, LazyLock};
use val::engine::statistics::WinRate;
use val::shooter::bot_runner::BotRunner;
use val::shooter::bots::{BotKind, Level, MapAnalysis};
use val::shooter::headless::{self, Totals};
use val::shooter::map::{MAPS, MAX_SIDE_TILES, Map};
use val::shooter::rules::agents::Ability;
use val::shooter::rules::weapons::HitZone;

/// Seeds 1 to 3 on each map.
static MATCHES: LazyLock<Vec<(&Arc<Map>, u64, Totals)>> = LazyLock::new(|| {
    let fixtures: Vec<_> = MAPS.iter().flat_map(|map| (1..=3).map(move |seed| (map, seed))).collect();
    fixtures
        .into_par_iter()
        .map(|(map, seed)| (map, seed, headless::play(seed, map, [BotKind::Standard(Level::Normal); 2])))
        .collect()
});

fn all_matches() -> Totals {
    MATCHES.iter().map(|(_, _, totals)| totals.clone()).reduce(Totals::merge).unwrap()
}

fn val(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_val")).args(arguments.split(' ')).output().unwrap()
}

pub fn json(arguments: &str) -> Value {
    serde_json::from_slice(&val(arguments).stdout).unwrap()
}

#[test]
fn seeded_matches_play_out_as_committed() {
    let line = |(map, seed, totals): &(&Arc<Map>, u64, Totals)| {
        format!("{} seed {seed}: {} rounds, {}\n", map.name, totals.rounds, HEXLOWER.encode(&totals.digest))
    };
    assert_committed("tests/data/match-digests.txt", &MATCHES.iter().map(line).collect::<String>());
}

#[test]
fn no_bot_stalls_or_blinds_a_teammate() {
    let totals = all_matches();
    assert_eq!((totals.stalls, totals.team_flashes), (0, 0));
    assert!(totals.ticks_blind > 0 && totals.ticks_blind * 100 < totals.ticks_alive * 3);
}

#[test]
fn at_most_a_quarter_of_hits_are_headshots() {
    let hits = all_matches().hits;
    assert!(hits[&HitZone::Head] * 4 <= hits.values().sum(), "{hits:?}");
}

#[test]
fn a_fifth_of_kills_are_across_heights_or_stances() {
    for (map, seed, Totals { kills, vertical_kills, .. }) in MATCHES.iter() {
        assert!(
            vertical_kills * 5 >= *kills && vertical_kills < kills,
            "{vertical_kills} of {kills} on {} {seed}",
            map.name
        );
    }
}

#[test]
fn bots_cast_every_ability() {
    assert_eq!(all_matches().casts.into_keys().collect::<Vec<_>>(), Ability::ALL);
}

#[test]
fn the_rush_baseline_plants_and_uses_no_abilities() {
    let totals = headless::play(1, &MAPS[0], [BotKind::Rush; 2]);
    assert!(!totals.plants.is_empty() && totals.casts.is_empty());
}

/// Walled spawn zones north and south, a site on each side, and a lattice of blocks between them.
fn town_text(columns: i32, rows: i32) -> String {
    let (middle, sites) = (columns / 2, 5..9);
    map_text(columns, rows, |column, row| match (column, row) {
        _ if [1, rows - 2].contains(&row) && (middle - 2..=middle + 2).contains(&column) => '@',
        (_, ..=2) => 'd',
        _ if row >= rows - 3 => 'p',
        _ if [3, rows - 4].contains(&row) && (column - middle).abs() < 6 => '#',
        (2..=6, _) if sites.contains(&row) => 'a',
        _ if (columns - 7..columns - 2).contains(&column) && sites.contains(&row) => 'b',
        _ if row == rows - 4 && [3, columns - 3].contains(&column) => '*',
        _ if row < rows - 4 && (column + row / 6 * 3) % 7 >= 4 && row % 6 >= 4 => '#',
        _ => 'm',
    })
}

fn town(columns: i32, rows: i32) -> Arc<Map> {
    Map::load(&town_text(columns, rows)).unwrap()
}

#[test]
fn bots_play_whole_matches_on_maps_of_other_sizes() {
    let sizes = [(30, 44), (64, 24), (MAX_SIDE_TILES, 20), (20, MAX_SIDE_TILES)];
    // On the longest map nine rounds in ten end before a plant, so it may take a few matches to see one.
    let play = |&(columns, rows): &(i32, i32)| {
        let map = town(columns, rows);
        (1..=4).fold(Totals::default(), |totals, seed| match totals.plants.is_empty() {
            true => totals.merge(headless::play(seed, &map, [Level::Normal.into(); 2])),
            false => totals,
        })
    };
    for (size, totals) in sizes.iter().zip(sizes.par_iter().map(play).collect::<Vec<_>>()) {
        let Totals { rounds, stalls, .. } = totals;
        let (kills, plants) = (totals.attacker_deaths.len() + totals.defender_deaths.len(), totals.plants.len());
        let figures = format!("{size:?}: {rounds} rounds, {kills} kills, {plants} plants, {stalls} stalls");
        assert!(kills as u64 > 3 * rounds && plants > 0 && stalls == 0, "{figures}");
    }
}

#[test]
fn a_map_and_its_analysis_are_shared_by_matches_and_freed_after_the_last() {
    let map = town(MAX_SIDE_TILES, MAX_SIDE_TILES);
    let analysis = Arc::downgrade(&MapAnalysis::of(&map));
    let runners = [1, 2].map(|seed| BotRunner::new(seed, &map, [Level::Normal; 2]));
    assert!(analysis.ptr_eq(&Arc::downgrade(&MapAnalysis::of(&map))));
    drop(map);
    assert!(analysis.upgrade().is_some());
    drop(runners);
    assert!(analysis.upgrade().is_none());
}

#[test]
fn simulate_reports_the_match_that_its_seed_gives_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("heat.png");
    let report = json(&format!("simulate --matches 1 --seed 1 --map HARBOUR --json --heatmap {}", image.display()));
    let (_, _, totals) = &MATCHES[0];
    assert_eq!(report["digest"], HEXLOWER.encode(&totals.digest[..8]));
    let counts = ["matches", "rounds", "attack_wins", "plants", "defuses", "team_flashes", "stalls"]
        .map(|name| report[name].as_u64());
    assert_eq!(
        counts,
        [1, totals.rounds, totals.attack_wins, totals.plants.len() as u64, totals.defuses(), 0, 0].map(Some)
    );

    let mut picture = png::Decoder::new(std::io::Cursor::new(std::fs::read(image).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    let has_strong = |channel: usize| pixels.chunks(3).any(|pixel| pixel[channel] > 200 && pixel[2 - channel] < 120);
    assert!(has_strong(0) && has_strong(2), "both sides' deaths are drawn");

    // Few tiles have any heat, so a level's median is its floor's own colour.
    let (terrain, width) = (&MAPS[0].terrain, picture.info().width as usize);
    let brightness_of = |level| {
        let tiles = terrain.tiles().filter(|&tile| terrain.cell(tile) == val::engine::terrain::Cell::floor(level));
        let middles = tiles.map(|tile| (tile.row as usize * 20 + 10) * width + tile.column as usize * 20 + 10);
        let mut greens: Vec<u8> = middles.map(|index| pixels[index * 3 + 1]).collect();
        greens.sort_unstable();
        greens[greens.len() / 2]
    };
    assert!(brightness_of(0) < brightness_of(2), "higher ground is lighter");
}

#[test]
fn simulate_checks_a_map_file_and_draws_it_at_its_own_size() {
    let folder = tempfile::tempdir().unwrap();
    let (file, image) = (folder.path().join("town.txt"), folder.path().join("heat.png"));
    let simulate = |text: String| {
        std::fs::write(&file, text).unwrap();
        let output =
            val(&format!("simulate --matches 1 --bots rush --map {} --heatmap {}", file.display(), image.display()));
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let (succeeded, messages) = simulate(town_text(70, 16));
    assert!(succeeded && messages.contains("advice: A can be entered from 1 lane"), "{messages}");
    let picture = png::Decoder::new(std::io::Cursor::new(std::fs::read(&image).unwrap())).read_info().unwrap();
    assert_eq!(picture.info().size(), (1400, 320));

    let (succeeded, messages) = simulate(town_text(70, 16).replacen('#', "m", 1));
    assert!(!succeeded && messages.contains("town.txt:9:1: error: The edge of the map is open"), "{messages}");
}

#[test]
fn a_tournament_swaps_teams_so_equal_bots_win_exactly_half() {
    let win_rate = json("tournament rush rush --seeds 1 --json");
    assert_eq!((win_rate["games"].as_u64(), win_rate["share"].as_f64()), (Some(2), Some(0.5)));
}

#[test]
fn a_tournament_reports_the_first_teams_share() {
    let text = String::from_utf8(val("tournament easy hard --seeds 2").stdout).unwrap();
    assert!(text.contains("0.0% of 4 games") && text.contains("hard is stronger than easy"), "{text}");
}

#[test]
fn bad_arguments_are_explained() {
    for (arguments, help) in [
        ("simulate --map moon", "the maps are harbour, bazaar, citadel, crossroads"),
        ("simulate --map crossroads", "Crossroads cannot be played in the spike mode"),
        ("tournament easy hard --map crossroads", "Crossroads cannot be played in the spike mode"),
        ("simulate --mode golf", "spike, deathmatch"),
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
    let WinRate { low, high, .. } = WinRate::new(81.0, 263);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    let verdicts = [39.0, 41.0, 59.0, 61.0].map(|wins| WinRate::new(wins, 100).verdict("a", "b"));
    assert_eq!(
        verdicts,
        ["b is stronger than a", "no measurable difference", "no measurable difference", "a is stronger than b"]
    );
}
