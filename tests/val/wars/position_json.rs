//! Validation of positions given as JSON.

use super::{grass_field, north, south, with};
use serde_json::{Value, json};
use val::wars::rules::Kind::*;
use val::wars::rules::{Position, PositionJson};

fn field_at_fault(fields: Value) -> String {
    Position::try_from(serde_json::from_value::<PositionJson>(fields).unwrap()).unwrap_err().field
}

#[test]
fn a_bad_board_names_its_field() {
    let pond = || json!({"rows": ["gw", "gg"], "units": []});
    for (field, value, named) in [
        ("rows", json!([]), "rows"),
        ("rows", json!(["g".repeat(61)]), "rows[0]"),
        ("rows", json!(["gg", "g"]), "rows[1]"),
        ("rows", json!(["gg", "gé"]), "rows[1]"),
        ("turn", json!(0), "turn"),
        ("last_attack_turn", json!(2), "last_attack_turn"),
        ("heights", json!([[90, 0]]), "heights"),
        ("heights", json!([[90, 0], [90]]), "heights[1]"),
        ("heights", json!([[90, 0], [0, 90]]), "heights[1][0]"),
        ("roads", json!([[0, 0], [1, 0]]), "roads[1]"),
        ("roads", json!([[5, 5]]), "roads[0]"),
        ("buildings", json!([{"door": [1, 0]}]), "buildings[0].door"),
        ("buildings", json!([{"door": [0, 0], "pieces": [[0, 1]]}]), "buildings[0].door"),
        ("buildings", json!([{"door": [0, 0]}, {"door": [0, 0]}]), "buildings[1].pieces"),
        ("buildings", json!(vec![json!({}); 13]), "buildings"),
    ] {
        assert_eq!(field_at_fault(with(pond(), field, value)), named);
    }
}

#[test]
fn a_bad_unit_names_its_field() {
    let riding = |kind, carrier| with(south(kind, 1, 1), "inside", carrier);
    for (units, named) in [
        (vec![with(south(Pike, 2, 2), "hp", 5)], "units[1].hp"),
        (vec![with(south(Pike, 2, 2), "move_halves", 5)], "units[1].move_halves"),
        (vec![with(south(Lynx, 2, 2), "cooldown_turns", 1)], "units[1].cooldown_turns"),
        (vec![south(Pike, 10, 0)], "units[1].at"),
        (vec![south(Gunboat, 2, 2)], "units[1].at"),
        (vec![north(Pike, 1, 1)], "units[1].at"),
        (vec![riding(Lynx, 0)], "units[1].inside"),
        (vec![riding(Pike, 1)], "units[1].inside"),
        (vec![riding(Pike, 200)], "units[1].inside"),
        (vec![riding(Pike, 0), riding(Pike, 0)], "units[2].inside"),
        (vec![with(north(Pike, 1, 1), "inside", 0)], "units[1].inside"),
        (vec![with(south(Pike, 2, 2), "inside", 0)], "units[1].at"),
        (vec![south(Pike, 2, 2); 32], "units"),
    ] {
        assert_eq!(field_at_fault(grass_field(&[vec![south(Drover, 1, 1)], units].concat())), named);
    }
}
