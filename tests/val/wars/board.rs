//! What the page's board is tested against: real maps, and a real turn in which every kind of event happens.

use super::{game, north, south, with};
use crate::committed::assert_committed;
use serde_json::{Value, json};
use val::wars::maps::Map;
use val::wars::rules::Kind::*;
use val::wars::rules::Side;

fn skirmish() -> Value {
    let marsh = |row: usize| (0..8).map(|column| if column > 4 && row < 4 { 10 } else { 90 }).collect::<Vec<_>>();
    let fields = json!({
        "rows": ["gggggsss", "gggggsss", "ggfggsss", "gggggsss", "gggggggg"],
        "heights": (0..5).map(marsh).collect::<Vec<_>>(),
        "roads": [[5, 1], [5, 2], [6, 3], [7, 2], [7, 1]],
        "buildings": [{"door": [0, 4], "sealed": true}, {"door": [6, 2], "pieces": [[6, 2], [5, 1], [6, 1], [7, 1]]}],
        "units": [
            south(Kestrel, 4, 2), south(Pike, 0, 3), with(south(Drover, 1, 3), "hp", 2), south(Road, 1, 2),
            south(Sabre, 2, 1), south(Nightjar, 5, 4), south(Shrike, 7, 4),
            north(Lynx, 0, 1), with(north(Drover, 2, 0), "hp", 1), with(north(Pike, 2, 0), "inside", 8),
            north(Halberd, 6, 4), north(Bulwark, 6, 2), north(Bulwark, 6, 1), north(Mortar, 7, 1), north(Lynx, 7, 2),
        ],
    });
    let aim = |order: &str, unit: u8, target: u8| json!({"do": order, "unit": unit, "target": target});
    let go = |order: &str, unit: u8, to: [u8; 2]| json!({"do": order, "unit": unit, "to": to});
    let orders = [
        go("move", 1, [0, 4]),
        aim("repair", 1, 2),
        aim("attack", 3, 7),
        aim("load", 2, 3),
        go("move", 2, [3, 3]),
        go("unload", 2, [3, 2]),
        aim("attack", 4, 8),
        aim("attack", 5, 10),
        aim("attack", 6, 10),
        aim("attack", 0, 11),
        json!({"do": "end_turn"}),
    ];
    let mut game = game(&fields, 1);
    let mut steps = Vec::new();
    for order in orders {
        let events = game.play(Side::South, serde_json::from_value(order).unwrap()).unwrap().to_vec();
        steps.push(json!({"events": events, "after": game.position()}));
    }
    let events = game.resign(Side::North).unwrap().to_vec();
    steps.push(json!({"events": events, "after": game.position()}));
    json!({"opening": game.opening(), "steps": steps})
}

#[test]
fn the_committed_scenes_for_the_board_are_current() {
    let opening = |map: Map| map.scenario(None).opening;
    let maps = [Map::Rotor12x18, Map::Crown14, Map::Straits16, Map::Random50];
    let maps: serde_json::Map<_, _> = maps.into_iter().map(|map| (map.to_string(), json!(opening(map)))).collect();
    assert_committed("tests/data/wars-board.json", &json!({"maps": maps, "skirmish": skirmish()}).to_string());
}
