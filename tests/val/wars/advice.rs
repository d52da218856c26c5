//! What a player is told of the advanced rules before an order, against what the order then does.

use super::{game, north, position, south, with};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use val::wars::rules::Kind::*;
use val::wars::rules::{Event, FIRE_TURNS, Hex, MAX_ARMY, Order, Side};

const POSITIONS: u64 = 40;
const DICE_SEEDS: u64 = 12;

/// Six by six hexes of forest roads, a third of them burning, with wounded units. Unit 0 is the south's.
fn burning_wood(seed: u64) -> Value {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut hexes: Vec<_> = (0..6).flat_map(|column| (0..6).map(move |row| [column, row])).collect();
    hexes.shuffle(&mut rng);
    let fires: Vec<_> =
        hexes[..12].iter().map(|at| json!({"at": at, "lit_turn": rng.random_range(11 - FIRE_TURNS..=10)})).collect();
    hexes.shuffle(&mut rng);
    let unit = |(side, &[column, row]): (fn(_, _, _) -> Value, &[u8; 2])| {
        let kind = *[Road, Pike, Bulwark, Lynx, Kestrel, Halberd, Nightjar].choose(&mut rng).unwrap();
        with(side(kind, column, row), "hp", rng.random_range(1..=kind.stats().hp))
    };
    let units: Vec<_> = [south, south, north, north, north].into_iter().zip(&hexes).map(unit).collect();
    json!({"rules": "advanced", "rows": vec!["ffffff"; 6], "roads": hexes, "turn": 10, "fires": fires, "units": units})
}

fn burns_of_unit_0(events: &[Event]) -> u8 {
    events.iter().map(|event| if let Event::UnitBurned { unit: 0, damage } = event { *damage } else { 0 }).sum()
}

#[test]
fn every_move_burns_as_forecast_now_and_next_turn() {
    let (mut fatal, mut burnt_again) = (0, 0);
    for fields in (0..POSITIONS).map(burning_wood) {
        let advice = position(&fields).advice(0).unwrap();
        for to in advice.reach.iter().map(|destination| destination.at()) {
            let (mut game, forecast) = (game(&fields, 1), advice.burning_moves.iter().find(|it| it.to == to));
            let burns = burns_of_unit_0(game.play(Side::South, Order::Move { unit: 0, to }).unwrap());
            assert_eq!(burns, forecast.map_or(0, |it| it.damage), "{fields} to {to:?}");
            assert_eq!(!game.position().is_alive(0), forecast.is_some_and(|it| it.is_fatal));
            let Some(after) = game.position().advice(0) else {
                fatal += 1;
                continue;
            };
            assert_eq!(after.burns_next_turn, forecast.is_some_and(|it| it.burns_next_turn));
            let was_burning = game.position().fires().is_burning(to);
            game.play(Side::South, Order::EndTurn).unwrap();
            if was_burning && let Ok(events) = game.play(Side::North, Order::EndTurn) {
                assert_eq!(burns_of_unit_0(events) > 0, after.burns_next_turn, "{fields} to {to:?}");
                burnt_again += u32::from(after.burns_next_turn);
            }
        }
    }
    assert!(fatal > 0 && burnt_again > 0);
}

#[test]
fn a_shot_from_any_offered_hex_does_and_draws_what_that_hex_forecasts() {
    let (mut differing, mut answers, mut wrecks) = (0, 0, 0);
    for fields in (0..POSITIONS).map(burning_wood) {
        for option in position(&fields).advice(0).unwrap().targets {
            for (&from, dice_seed) in option.from.iter().flat_map(|from| (0..DICE_SEEDS).map(move |seed| (from, seed)))
            {
                let other = option.other_forecasts.iter().find(|other| other.from.contains(&from));
                let forecast = other.map_or(&option.forecast, |other| &other.forecast);
                differing += u32::from(other.is_some());
                let mut game = game(&fields, dice_seed);
                if from != game.position().unit(0).at {
                    game.play(Side::South, Order::Move { unit: 0, to: from }).unwrap();
                }
                let events = game.play(Side::South, Order::Attack { unit: 0, target: option.target }).unwrap().to_vec();
                let mut was_answered = false;
                for event in events {
                    match event {
                        Event::UnitAttacked { damage, splash: false, .. } => {
                            assert!(forecast.by_roll.contains(&damage))
                        }
                        Event::UnitShotBack { damage, .. } => {
                            let [least, most] = forecast.return_fire.as_ref().unwrap().damage;
                            assert!((least..=most).contains(&damage));
                            (was_answered, answers) = (true, answers + 1);
                        }
                        Event::HexLit { at, .. } => {
                            assert!(forecast.may_ignite.contains(&at));
                            wrecks += 1;
                        }
                        _ => {}
                    }
                }
                assert_eq!(was_answered, forecast.return_fire.is_some() && game.position().is_alive(option.target));
            }
        }
    }
    assert!(differing > 0 && answers > 0 && wrecks > 0);
}

#[test]
fn fire_spreads_to_the_hexes_that_may_catch_it_and_no_others() {
    for fields in (0..10).map(burning_wood) {
        let mut lit = BTreeSet::new();
        for dice_seed in 0..30 {
            let mut game = game(&fields, dice_seed);
            let events = game.play(Side::South, Order::EndTurn).unwrap();
            lit.extend(events.iter().filter_map(|it| if let Event::HexLit { at, .. } = it { Some(*at) } else { None }));
        }
        assert_eq!(Vec::from_iter(lit), position(&fields).outlook().unwrap().may_catch_fire);
    }
}

#[test]
fn a_unit_that_has_to_move_is_first_offered_a_hex_that_draws_no_return_fire() {
    // Along the road, it can stop beside the Bulwark or two hexes from it.
    let units = [with(south(Halberd, 0, 0), "hp", 4), north(Bulwark, 0, 4)];
    let fields = json!({"rules": "advanced", "rows": vec!["g"; 6], "roads": [[0, 1], [0, 2], [0, 3]], "units": units});
    let advice = position(&fields).advice(0).unwrap();
    let option = &advice.targets[0];
    assert_eq!(option.from, [Hex::new(0, 2), Hex::new(0, 3)]);
    assert!(option.forecast.return_fire.is_none() && option.other_forecasts[0].forecast.return_fire.is_some());
    assert_eq!((advice.wounded_damage, option.forecast.unwounded), (Some([2, 3]), Some([2, 3])));
    assert_eq!(option.forecast.by_roll, [1, 1, 2]);
}

#[test]
fn lighting_a_fire_is_forecast_with_each_wood_and_the_ground_units_in_it() {
    let units = [south(Pike, 0, 2), north(Sabre, 0, 0), north(Nightjar, 0, 3)];
    let fields = json!({"rules": "fire", "rows": ["f", "f", "g", "f", "g", "f"], "units": units});
    let ignite = position(&fields).advice(0).unwrap().skills.pop().unwrap();
    assert_eq!(
        json!(ignite.woods),
        json!([{"hexes": [[0, 1], [0, 0]], "units": [1]}, {"hexes": [[0, 3]], "units": []}])
    );
}

#[test]
fn a_full_army_is_pointed_out() {
    let mut units: Vec<_> = (0..MAX_ARMY as u8).map(|row| south(Pike, 0, row)).collect();
    units.push(north(Pike, 1, 0));
    let fields = json!({"rules": "production", "rows": vec!["gg"; MAX_ARMY], "units": units});
    assert_eq!(position(&fields).outlook().unwrap().full_armies, [Side::South]);
}
