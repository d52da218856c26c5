//! The worked cases in `tests/data/wars-cases.json`.

use serde_json::{Value, from_value, json};
use val::wars::rules::{Dice, Event, Hex, Kind, Order, Position, Side, Skill};

/// Middle rolls, rockets that land where they are told, and a Sabre in every building.
#[derive(Default)]
struct Scripted {
    rockets: Vec<Hex>,
}

impl Dice for Scripted {
    fn roll(&mut self, attacker: Kind) -> u8 {
        attacker.stats().damage.iter().sum::<u8>().div_ceil(2)
    }

    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        let hex = if self.rockets.is_empty() { hexes[0] } else { self.rockets.remove(0) };
        assert!(hexes.contains(&hex));
        hex
    }

    fn ignites(&mut self) -> bool {
        unreachable!("the classic rules have no fire")
    }

    fn prize(&mut self, _: usize) -> Option<Kind> {
        Some(Kind::Sabre)
    }

    fn on_event(&mut self, _: Event) {}
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn hex(value: &Value) -> Hex {
    from_value(value.clone()).unwrap()
}

fn scaled(value: &Value, by: f64) -> u16 {
    (value.as_f64().unwrap() * by).round() as u16
}

fn side(value: &Value) -> Side {
    Side::BOTH[value.as_u64().unwrap() as usize]
}

fn position(case: &Value) -> Position {
    let board = &case["board"];
    let level = |row: &Value| row.as_str().unwrap().chars().map(|letter| 100 * u16::from(letter != 'w')).collect();
    let mut heights: Vec<Vec<u16>> = list(&board["rows"]).iter().map(level).collect();
    for spot in list(&board["heights"]) {
        let at = hex(&spot["at"]);
        heights[at.row() as usize][at.column() as usize] = scaled(&spot["height"], 100.0);
    }
    let pieces = list(&case["buildings"]);
    let building = |door: &Value| {
        let joined =
            |piece: &&Value| *piece == door || door["structure"].is_string() && piece["structure"] == door["structure"];
        let pieces: Vec<_> = pieces.iter().filter(joined).map(|piece| &piece["at"]).collect();
        json!({"door": door["at"], "pieces": pieces, "sealed": door["prize"] == true})
    };
    let unit = |unit: &Value| json!({"kind": unit["unit"], "side": side(&unit["side"]), "at": unit["at"], "hp": unit["hp"], "inside": unit["inside"]});
    from_value(json!({
        "rows": board["rows"],
        "heights": heights,
        "roads": list(&board["roads"]),
        "buildings": pieces.iter().filter(|piece| piece["door"] != false).map(building).collect::<Vec<_>>(),
        "units": list(&case["units"]).iter().map(unit).collect::<Vec<_>>(),
    }))
    .unwrap()
}

fn duel(attacker: &Value, target: &Value, target_height: f64) -> Position {
    position(&json!({
        "board": {"rows": ["g", "g", "g", if target == "Gunboat" { "w" } else { "g" }, "w"],
                  "heights": [{"at": [0, 3], "height": target_height}]},
        "units": [{"unit": attacker, "side": 0, "at": [0, if attacker == "Gunboat" { 4 } else { 0 }]},
                  {"unit": target, "side": 1, "at": [0, 3]}],
    }))
}

fn distance(case: &Value) {
    for row in list(&case["expect"]) {
        assert_eq!(row[2], hex(&row[0]).distance(hex(&row[1])), "{row}");
    }
}

fn neighbours(case: &Value) {
    assert_eq!(json!(hex(&case["hex"]).neighbours()), case["expect"]);
}

fn reach(case: &Value) {
    let mut found: Vec<_> = position(case)
        .destinations(0)
        .iter()
        .map(|destination| (destination.at(), destination.cost_halves().into()))
        .collect();
    found.sort();
    let expected = list(&case["expect"]).iter().map(|row| (hex(&json!([row[0], row[1]])), scaled(&row[2], 2.0)));
    assert_eq!(found, expected.collect::<Vec<_>>());
}

fn damage(case: &Value) {
    for row in list(&case["expect"]) {
        let position = duel(&row["attacker"], &row["target"], f64::from(row["target"] != "Gunboat"));
        assert_eq!(position.check_target(0, Skill::Attack, 1).is_ok(), row["allowed"] != false, "{row}");
        let Some(forecast) = position.forecast(0, 1) else { continue };
        assert_eq!(json!(forecast.by_roll), row["by_roll"], "{row}");
        assert_eq!(json!([forecast.by_roll.first(), forecast.by_roll.last()]), json!([row["min"], row["max"]]));
        assert_eq!(json!(forecast.splash_by_roll), json!(list(&row["splash_by_roll"])), "{row}");
    }
}

fn barrage(case: &Value) {
    let (before, expect) = (position(case), &case["expect"]);
    let mut after = before.clone();
    let mut dice = Scripted { rockets: list(&case["rockets"]).iter().map(hex).collect() };
    after.execute(Order::Attack { unit: 0, target: 1 }, &mut dice).unwrap();
    assert_eq!(dice.rockets, []);
    let hp = |id| if after.is_alive(id) { json!(after.unit(id).hp) } else { json!("dead") };
    assert_eq!(Value::from_iter((0..after.unit_count()).map(hp)), expect["hp"]);

    let ground = |position: &Position, at| (position.board().tile(at), position.board().height(at));
    let changed: Vec<_> = after.board().hexes().filter(|&at| ground(&before, at) != ground(&after, at)).collect();
    assert_eq!(changed, list(&expect["changed_hexes"]).iter().map(|row| hex(&row["at"])).collect::<Vec<_>>());
    for (at, row) in changed.into_iter().zip(list(&expect["changed_hexes"])) {
        let (tile, height) = ground(&after, at);
        assert_eq!((json!(tile.terrain()), height), (row["terrain"].clone(), scaled(&row["height"], 100.0)));
        assert_eq!(tile.road(), row["road"].as_bool().unwrap_or(before.board().tile(at).road()));
    }
    check_buildings(case, &after);
}

fn flooding(case: &Value) {
    for row in list(&case["expect"]) {
        let mut position = duel(&json!("Kestrel"), &json!("Bulwark"), row[0].as_f64().unwrap());
        let (target, sea) = (Hex::new(0, 3), Hex::new(0, 4));
        let mut barrages = 0;
        while !position.board().is_water(target) {
            // One rocket of each barrage hits, and the target is mended before the next.
            let mut dice = Scripted { rockets: vec![target, sea, sea, sea, sea, sea] };
            position.apply(Event::TurnStarted { side: Side::South, turn: 1 });
            position.apply(Event::UnitRepaired { unit: 1, by: None, amount: position.unit(1).missing_hp() });
            position.execute(Order::Attack { unit: 0, target: 1 }, &mut dice).unwrap();
            barrages += 1;
        }
        assert_eq!(row[1], barrages, "{row}");
    }
}

fn sequence(case: &Value) {
    let mut position = position(case);
    for step in list(&case["steps"]) {
        let order = if step["do"] == "start_turn" { Order::EndTurn } else { from_value(step.clone()).unwrap() };
        let before = position.clone();
        let legal = position.execute(order, &mut Scripted::default()).is_ok();
        assert_eq!(step["expect_legal"], legal, "{step}");
        assert!(legal || position == before, "{step}");
        assert!(order != Order::EndTurn || position.to_move() == side(&step["side"]));
    }
    for (id, expected) in (0..).zip(list(&case["expect"]["units"])) {
        assert_eq!(position.is_alive(id), expected != "dead", "unit {id}");
        if position.is_alive(id) {
            let unit = position.unit(id);
            assert_eq!(
                json!([unit.at, unit.hp, unit.move_halves, unit.action, unit.repair_cooldown]),
                json!([
                    expected["at"],
                    expected["hp"],
                    scaled(&expected["movement_left"], 2.0),
                    expected["action_left"],
                    expected["repair_wait"].as_u64().unwrap_or(0)
                ]),
                "unit {id}"
            );
        }
    }
    check_buildings(case, &position);
}

fn check_buildings(case: &Value, position: &Position) {
    for (piece, expected) in list(&case["buildings"]).iter().zip(list(&case["expect"]["buildings"])) {
        let state =
            position.board().building_at(hex(&piece["at"])).map(|building| position.building_states()[building]);
        let found = state.map_or(
            json!("destroyed"),
            |state| json!({"owner": state.owner.map(|side| side as u8), "prize_inside": state.sealed}),
        );
        assert_eq!(&found, expected);
    }
}

/// The case starts on the door, so the step onto it is taken from a hex that the prize does not need.
fn prize_placement(case: &Value) {
    let mut case = case.clone();
    let door = hex(&case["units"][0]["at"]);
    let start = door.step(5);
    let row = &mut case["board"]["rows"][start.row() as usize];
    let mut letters = row.as_str().unwrap().to_owned();
    if letters.as_bytes()[start.column() as usize] == b'w' {
        // A Pike can climb what is as closed to a Sabre as water.
        letters.replace_range(start.column() as usize..=start.column() as usize, "m");
    }
    *row = json!(letters);
    case["units"][0]["at"] = json!(start);
    let mut position = position(&case);
    let prize = position.unit_count();
    position.execute(Order::Move { unit: 0, to: door }, &mut Scripted::default()).unwrap();
    assert!(position.is_alive(prize));
    assert_eq!(position.unit(prize).at, hex(&case["expect"]));
}

#[test]
fn wars_cases() {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/wars-cases.json")).unwrap();
    let file: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap();
    for (section, body) in file.iter().filter(|(section, _)| *section != "about") {
        let check = match section.as_str() {
            "distance" => distance,
            "neighbours" => neighbours,
            "reach" => reach,
            "damage" => damage,
            "barrage" => barrage,
            "flooding" => flooding,
            "sequences" => sequence,
            "prize_placement" => prize_placement,
            _ => panic!("nothing checks the section {section}"),
        };
        assert!(!list(&body["cases"]).is_empty(), "{section} has no cases");
        for case in list(&body["cases"]) {
            println!("{section}: {}", case["name"]);
            check(case);
        }
    }
}
