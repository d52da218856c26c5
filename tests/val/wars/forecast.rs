//! An attack's forecast against what the rules then do.

use super::{grass_field, north, position, south, with};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use val::wars::rules::Kind::*;
use val::wars::rules::{Casualty, Death, Dice, Event, Forecast, Hex, Kind, Order, Position, Terrain, Tile, UnitId};

const POSITIONS: u64 = 60;
const TRIALS: u32 = 2000;
/// Over four standard deviations of a frequency in `TRIALS` trials, plus the forecast's rounding.
const TOLERANCE_PERCENT: f64 = 5.5;

/// Rolls fairly, and counts what happens.
struct CountingDice {
    rng: Pcg32,
    damages: BTreeSet<u8>,
    splash_damages: BTreeSet<u8>,
    splashed: BTreeSet<UnitId>,
    deaths: BTreeMap<UnitId, u32>,
    drownings: BTreeMap<UnitId, u32>,
    floods: BTreeMap<Hex, u32>,
}

impl CountingDice {
    fn new(seed: u64) -> Self {
        let (damages, splash_damages, splashed, deaths, drownings, floods) = Default::default();
        Self { rng: Pcg32::seed_from_u64(seed), damages, splash_damages, splashed, deaths, drownings, floods }
    }
}

impl Dice for CountingDice {
    fn roll(&mut self, attacker: Kind) -> u8 {
        self.rng.random_range(attacker.rolls())
    }

    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        *hexes.choose(&mut self.rng).unwrap()
    }

    fn ignites(&mut self) -> bool {
        self.rng.random()
    }

    fn prize(&mut self, _: usize) -> Option<Kind> {
        None
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::UnitAttacked { damage, splash: false, .. } => _ = self.damages.insert(damage),
            Event::UnitAttacked { target, damage, .. } => {
                self.splash_damages.insert(damage);
                self.splashed.insert(target);
            }
            Event::UnitDied { unit, cause } => {
                *self.deaths.entry(unit).or_default() += 1;
                *self.drownings.entry(unit).or_default() += u32::from(cause == Death::Drowned);
            }
            Event::TerrainModified { at, flooded: true, .. } => *self.floods.entry(at).or_default() += 1,
            _ => {}
        }
    }
}

/// A small, low, crowded board. Unit 0 is the south's attacker, and is usually artillery.
fn random_position(rng: &mut Pcg32) -> Position {
    const SIDE: u8 = 5;
    let mut random_height = || if rng.random_ratio(1, 6) { 0 } else { rng.random_range(1..=75u16) };
    let mut heights: [[u16; SIDE as usize]; SIDE as usize] =
        std::array::from_fn(|_| std::array::from_fn(|_| random_height()));
    let mut hexes: Vec<_> = (0..SIDE).flat_map(|column| (0..SIDE).map(move |row| (column, row))).collect();
    hexes.shuffle(rng);
    let mut units = Vec::new();
    for &(column, row) in &hexes[..11] {
        let kinds = if units.is_empty() && rng.random_ratio(3, 4) { &[Kestrel, Mortar][..] } else { &Kind::ALL };
        let kind = *kinds.choose(rng).unwrap();
        let height = &mut heights[usize::from(row)][usize::from(column)];
        let terrain = if *height == 0 { Terrain::Water } else { Terrain::Grass };
        if !kind.can_enter(Tile::new(terrain, false)) {
            *height = if *height == 0 { 10 } else { 0 };
        }
        let unit = if units.is_empty() || rng.random_ratio(1, 3) { south } else { north };
        units.push(with(unit(kind, column, row), "hp", rng.random_range(1..=kind.stats().hp)));
        if kind == Drover {
            units.push(with(unit(Pike, column, row), "inside", units.len() - 1));
        }
    }
    let rows = heights.map(|row| String::from_iter(row.map(|height| if height == 0 { 'w' } else { 'g' })));
    position(&json!({"rows": rows, "heights": heights, "units": units}))
}

#[track_caller]
fn assert_frequency(count: Option<&u32>, forecast_percent: u8) {
    let percent = 100.0 * f64::from(count.copied().unwrap_or(0)) / f64::from(TRIALS);
    let tolerance = if matches!(forecast_percent, 0 | 100) { 0.0 } else { TOLERANCE_PERCENT };
    assert!((percent - f64::from(forecast_percent)).abs() <= tolerance, "{percent}%, not {forecast_percent}%");
}

fn assert_matches(forecast: &Forecast, seen: &CountingDice, position: &Position, target: UnitId) {
    assert_eq!(seen.damages, forecast.by_roll.iter().copied().collect());
    assert_eq!(seen.splashed, forecast.splashed.iter().copied().collect());
    assert!(seen.splash_damages.iter().all(|damage| forecast.splash_by_roll.contains(damage)));
    assert_frequency(seen.deaths.get(&target), forecast.kill_percent);
    for unit in 0..position.unit_count() {
        let casualty = forecast.casualties.iter().find(|casualty| casualty.unit == unit);
        assert_frequency(seen.deaths.get(&unit), casualty.map_or(0, |casualty| casualty.kill_percent));
        assert_frequency(seen.drownings.get(&unit), casualty.map_or(0, |casualty| casualty.drown_percent));
    }
    for hex in position.board().hexes() {
        let flood = forecast.floods.iter().find(|flood| flood.at == hex);
        assert_frequency(seen.floods.get(&hex), flood.map_or(0, |flood| flood.percent));
    }
}

#[test]
fn every_forecast_matches_the_outcomes_of_its_attack_on_random_positions() {
    let (mut drownings, mut moves_first) = (0, 0);
    for seed in 0..POSITIONS {
        let mut rng = Pcg32::seed_from_u64(seed);
        let position = random_position(&mut rng);
        for option in position.advice(0).unwrap().targets {
            let (mut aiming, mut dice) = (position.clone(), CountingDice::new(seed));
            let from = *option.from.choose(&mut rng).unwrap();
            if from != position.unit(0).at {
                aiming.execute(Order::Move { unit: 0, to: from }, &mut dice).unwrap();
                moves_first += 1;
            }
            for _ in 0..TRIALS {
                aiming.clone().execute(Order::Attack { unit: 0, target: option.target }, &mut dice).unwrap();
            }
            println!("seed {seed}, from {from:?}: {option:?}");
            assert_matches(&option.forecast, &dice, &position, option.target);
            drownings += dice.drownings.values().sum::<u32>();
        }
    }
    assert!(drownings > TRIALS && moves_first > POSITIONS, "the positions no longer cover floods and moves");
}

#[test]
fn artillery_that_steps_back_to_fire_is_not_warned_of_its_own_splash() {
    let position = position(&grass_field(&[south(Kestrel, 4, 5), north(Bulwark, 4, 4), south(Pike, 4, 3)]));
    assert_eq!(position.advice(0).unwrap().targets[0].forecast.splashed, [2]);
}

#[test]
fn a_target_that_outlasts_every_roll_is_safe_only_above_six_rockets_depth() {
    let forecast_at = |height: u16| {
        let field = grass_field(&[south(Kestrel, 4, 6), north(Bulwark, 4, 4)]);
        position(&with(field, "heights", vec![vec![height; 10]; 10])).forecast(0, 1).unwrap()
    };
    // One rocket of six is enough: 1 - (6/7)^6.
    assert_eq!(forecast_at(10).casualties, [Casualty { unit: 1, kill_percent: 60, drown_percent: 60 }]);
    assert_eq!((forecast_at(60).kill_percent, forecast_at(60).floods.len()), (1, 7));
    assert_eq!((forecast_at(61).kill_percent, forecast_at(61).floods.len()), (0, 0));
}
