//! Tests of the hex game, and the helpers that build their positions.

mod advanced;
mod advice;
mod board;
mod campaign;
mod cases;
mod coach;
mod commands;
mod engines;
mod forecast;
mod friends;
mod game;
mod ladder;
mod maps;
mod marshal;
mod objectives;
mod position_json;
mod properties;
mod puzzle;
mod session;
mod summary;
mod tactics;

use serde_json::{Value, json};
use val::wars::Game;
use val::wars::maps::Scenario;
use val::wars::rules::{Kind, Position};

fn south(kind: Kind, column: u8, row: u8) -> Value {
    json!({"kind": kind, "side": "south", "at": [column, row]})
}

fn north(kind: Kind, column: u8, row: u8) -> Value {
    json!({"kind": kind, "side": "north", "at": [column, row]})
}

fn with(mut object: Value, field: &str, value: impl Into<Value>) -> Value {
    object[field] = value.into();
    object
}

/// Ten by ten hexes of grass, south to move.
fn grass_field(units: &[Value]) -> Value {
    json!({"rows": vec!["gggggggggg"; 10], "units": units})
}

fn position(fields: &Value) -> Position {
    serde_json::from_value(fields.clone()).unwrap()
}

/// Between people, with a Sabre in every building.
fn game(fields: &Value, dice_seed: u64) -> Game {
    let opening = position(fields);
    Game::from_scenario(
        Scenario { prizes: vec![Kind::Sabre; opening.building_states().len()], opening },
        dice_seed,
        false,
    )
}
