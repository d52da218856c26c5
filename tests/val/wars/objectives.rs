//! How each kind of objective is won and lost.

use super::{game, grass_field, north, position, south, with};
use serde_json::{Value, json};
use val::wars::Game;
use val::wars::rules::Kind::{Bulwark, Drover, Pike, Sabre};
use val::wars::rules::Side::{North, South};
use val::wars::rules::{Ending, Hex, Order, Position, Side};

/// A Sabre beside an enemy Pike, a Pike beside an enemy Bulwark, a Drover, and a factory.
fn field(objective: Value) -> Value {
    let units = [south(Sabre, 1, 1), south(Pike, 5, 5), north(Pike, 1, 2), north(Bulwark, 5, 4), south(Drover, 4, 5)];
    with(with(grass_field(&units), "buildings", json!([{"door": [5, 7]}])), "objective", objective)
}

fn result(objective: Value, orders: &[Order]) -> Option<(Side, Ending)> {
    let mut game = game(&field(objective), 1);
    orders.iter().for_each(|&order| play(&mut game, order));
    game.outcome().map(|outcome| (outcome.winner.unwrap(), outcome.ending))
}

fn play(game: &mut Game, order: Order) {
    game.play(game.position().to_move(), order).unwrap();
}

const KILL_NORTH_PIKE: Order = Order::Attack { unit: 0, target: 2 };
const KILL_SOUTH_PIKE: [Order; 2] = [Order::EndTurn, Order::Attack { unit: 3, target: 1 }];
const WON: Option<(Side, Ending)> = Some((South, Ending::ObjectiveMet));

#[test]
fn only_the_marked_unit_has_to_be_destroyed() {
    assert_eq!(result(json!({"goal": {"destroy": 2}, "turns": 1}), &[KILL_NORTH_PIKE]), WON);
    assert_eq!(result(json!({"goal": {"destroy": 3}, "turns": 1}), &[KILL_NORTH_PIKE]), None);
}

#[test]
fn a_capture_wins_at_once() {
    let walk_in = Order::Move { unit: 1, to: Hex::new(5, 7) };
    assert_eq!(result(json!({"goal": {"capture": 0}, "turns": 1}), &[walk_in]), WON);
}

#[test]
fn a_passenger_arrives_only_when_it_is_unloaded() {
    let (objective, star) = (json!({"goal": {"reach": {"unit": 1, "at": [4, 7]}}, "turns": 1}), Hex::new(4, 7));
    let load = Order::Load { unit: 4, target: 1 };
    assert_eq!(result(objective.clone(), &[load, Order::Move { unit: 4, to: star }]), None);
    let set_down = [load, Order::Move { unit: 4, to: Hex::new(4, 6) }, Order::Unload { unit: 4, to: star }];
    assert_eq!(result(objective, &set_down), WON);
}

#[test]
fn time_runs_out_with_the_last_turn_but_holding_out_includes_the_reply() {
    let (race, hold) = (json!({"goal": "destroy_all", "turns": 2}), json!({"goal": "hold_out", "turns": 2}));
    assert_eq!(result(race.clone(), &[Order::EndTurn; 2]), None);
    assert_eq!(result(race, &[Order::EndTurn; 3]), Some((North, Ending::OutOfTurns)));
    assert_eq!(result(hold.clone(), &[Order::EndTurn; 3]), None);
    assert_eq!(result(hold, &[Order::EndTurn; 4]), WON);
}

#[test]
fn losing_a_vital_unit_loses_the_game() {
    let (hold, lost) = (json!({"goal": "hold_out", "turns": 2}), Some((North, Ending::VitalUnitLost)));
    assert_eq!(result(with(hold.clone(), "protect", 0), &KILL_SOUTH_PIKE), None);
    assert_eq!(result(with(hold.clone(), "protect", 1), &KILL_SOUTH_PIKE), lost);
    assert_eq!(result(with(hold.clone(), "lose_no_unit", true), &KILL_SOUTH_PIKE), lost);
    assert_eq!(result(with(hold, "goal", json!({"reach": {"unit": 1, "at": [0, 0]}})), &KILL_SOUTH_PIKE), lost);
}

#[test]
fn an_objective_survives_json_and_must_name_what_exists() {
    let opening = position(&field(json!({"goal": {"destroy": 2}, "turns": 3, "protect": 1})));
    assert_eq!(position(&json!(opening)).objective(), opening.objective());
    for (objective, field_name) in [
        (json!({"goal": {"destroy": 0}, "turns": 1}), "objective.goal.destroy"),
        (json!({"goal": {"destroy": 200}, "turns": 1}), "objective.goal.destroy"),
        (json!({"goal": {"capture": 1}, "turns": 1}), "objective.goal.capture"),
        (json!({"goal": {"reach": {"unit": 2, "at": [0, 0]}}, "turns": 1}), "objective.goal.reach.unit"),
        (json!({"goal": {"reach": {"unit": 1, "at": [10, 0]}}, "turns": 1}), "objective.goal.reach.at"),
        (json!({"goal": "hold_out", "turns": 0}), "objective.turns"),
        (json!({"goal": "hold_out", "turns": 1, "protect": 3}), "objective.protect"),
    ] {
        let error = serde_json::from_value::<Position>(field(objective)).unwrap_err().to_string();
        assert!(error.starts_with(field_name), "{error}");
    }
}
