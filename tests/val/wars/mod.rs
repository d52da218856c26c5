mod board;
mod cases;
mod commands;
mod engines;
mod forecast;
mod game;
mod maps;
mod marshal;
mod properties;
mod sheets;
mod table;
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
fn meadow(units: &[Value]) -> Value {
    json!({"rows": vec!["gggggggggg"; 10], "units": units})
}

fn position(sheet: &Value) -> Position {
    serde_json::from_value(sheet.clone()).unwrap()
}

/// Between people, with a Sabre in every building.
fn game(sheet: &Value, dice_seed: u64) -> Game {
    let opening = position(sheet);
    Game::from_scenario(Scenario { prizes: vec![Kind::Sabre; opening.claims().len()], opening }, dice_seed, false)
}
