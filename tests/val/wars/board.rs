//! What the page's board is tested against: real maps, and real turns in which every kind of event happens.

use super::{game, north, south, with};
use crate::committed::assert_committed;
use serde_json::{Value, json};
use strum::VariantArray;
use val::wars::Game;
use val::wars::maps::Map;
use val::wars::rules::Kind::*;
use val::wars::rules::{Kind, MAX_UNITS, Side};

fn aim(order: &str, unit: u8, target: u8) -> Value {
    json!({"do": order, "unit": unit, "target": target})
}

fn go(order: &str, unit: u8, to: [u8; 2]) -> Value {
    json!({"do": order, "unit": unit, "to": to})
}

/// Each order's events and the position after them.
fn play(game: &mut Game, orders: &[Value]) -> Vec<Value> {
    let step = |order: &Value| {
        let events = game.play(game.position().to_move(), serde_json::from_value(order.clone()).unwrap());
        let events = events.unwrap().to_vec();
        json!({"events": events, "after": game.position()})
    };
    orders.iter().map(step).collect()
}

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
    let mut steps = play(&mut game, &orders);
    let events = game.resign(Side::North).unwrap().to_vec();
    steps.push(json!({"events": events, "after": game.position()}));
    json!({"opening": game.opening(), "steps": steps})
}

/// Three turns under the advanced rules. The dead fill every unit number, so the unit that is built takes an old one.
fn siege(dice_seed: u64) -> Value {
    let hurt = |unit: Value, hp: u8| with(unit, "hp", hp);
    let mut units = vec![
        south(Pike, 1, 4),
        hurt(south(Lynx, 4, 3), 4),
        south(Bulwark, 6, 1),
        south(Kestrel, 6, 4),
        south(Pike, 0, 4),
        south(Sabre, 7, 0),
        south(Headquarters, 3, 5),
        north(Bulwark, 5, 1),
        hurt(north(Lynx, 8, 3), 1),
        hurt(north(Pike, 2, 1), 1),
        hurt(north(Headquarters, 8, 0), 7),
        north(Mortar, 4, 0),
        south(Nightjar, 9, 0),
    ];
    units.resize(MAX_UNITS, hurt(north(Road, 0, 0), 0));
    let marsh = |row: usize| (0..10).map(|column| if column > 6 && row > 2 { 10 } else { 90 }).collect::<Vec<_>>();
    let fires = [([2, 1], 5), ([3, 2], 6), ([3, 1], 2), ([9, 3], 6), ([8, 4], 5)];
    let fields = json!({
        "rules": "advanced",
        "turn": 7,
        "rows": ["gfffgggggg", "ffffgggggg", "ffffgggggg", "gffggggfff", "gggggggfff", "gggggggggg"],
        "heights": (0..6).map(marsh).collect::<Vec<_>>(),
        "fires": fires.map(|(at, lit_turn)| json!({"at": at, "lit_turn": lit_turn})),
        "burnt": [[3, 0], [2, 0]],
        "roads": [[0, 2], [1, 2], [2, 2]],
        "buildings": [
            {"door": [0, 5], "sealed": true},
            {"door": [5, 5], "owner": "south", "sealed": false, "production": {"kind": "Sabre", "turns_left": 1}},
            {"door": [3, 4], "pieces": [[3, 4], [3, 5], [2, 5]], "owner": "south"},
            {"door": [8, 1], "pieces": [[8, 1], [8, 0]], "owner": "north"},
        ],
        "units": units,
    });
    let end_turn = || json!({"do": "end_turn"});
    let orders = [
        go("ignite", 0, [1, 3]),
        go("move", 1, [3, 2]),
        aim("attack", 2, 7),
        aim("attack", 3, 8),
        go("move", 4, [0, 5]),
        aim("attack", 5, 10),
        end_turn(),
        aim("attack", 11, 1),
        end_turn(),
        aim("attack", 12, 10),
    ];
    let mut game = game(&fields, dice_seed);
    let steps = play(&mut game, &orders);
    json!({"opening": game.opening(), "steps": steps})
}

/// The first dice with which the barrage's wreck lights its hex, and its rockets flood a fire.
fn eventful_siege() -> Value {
    let is_eventful = |siege: &Value| {
        let barrage = &siege["steps"][3];
        let lit = barrage["events"].to_string().contains("hex_lit");
        lit && barrage["after"]["fires"].as_array().unwrap().len() < 6
    };
    (0..100).map(siege).find(is_eventful).unwrap()
}

#[test]
fn the_committed_scenes_for_the_board_are_current() {
    let opening = |map: Map| map.scenario(None).opening;
    let maps = [Map::Rotor12x18, Map::Crown14, Map::Straits16, Map::Random50];
    let maps: serde_json::Map<_, _> = maps.into_iter().map(|map| (map.to_string(), json!(opening(map)))).collect();
    let stats: serde_json::Map<_, _> =
        Kind::VARIANTS.iter().map(|kind| (format!("{kind:?}"), json!({"hp": kind.stats().hp}))).collect();
    let scenes = json!({"maps": maps, "stats": stats, "skirmish": skirmish(), "siege": eventful_siege()});
    assert_committed("tests/data/wars-board.json", &scenes.to_string());
}
