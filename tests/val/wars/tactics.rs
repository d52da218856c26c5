//! Each of the fifteen genes, alone.

use super::{grass_field, north, position, south, with};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use val::wars::ai::{Gene, Tactic};
use val::wars::rules::Kind::*;
use val::wars::rules::{Hex, Order};

/// The gene is unit 0's, and aims at unit 1.
fn orders(tactic: Tactic, fields: &Value) -> Vec<Order> {
    Gene { tactic, unit: 0, target: 1, seed: 0 }.orders(&position(fields))
}

fn step(column: u8, row: u8) -> Order {
    Order::Move { unit: 0, to: Hex::new(column, row) }
}

/// One column of grass, so that each best hex is the only one.
fn lane(units: &[Value]) -> Value {
    json!({"rows": vec!["g"; 12], "units": units})
}

#[test]
fn the_common_genes_attack_close_stand_off_flee_and_idle() {
    let fields = lane(&[south(Kestrel, 0, 4), north(Bulwark, 0, 6)]);
    assert_eq!(orders(Tactic::Attack, &fields), [Order::Attack { unit: 0, target: 1 }]);
    assert_eq!(orders(Tactic::MoveTowards, &fields), [step(0, 5)]);
    assert_eq!(orders(Tactic::Standoff, &fields), [step(0, 3)]);
    assert_eq!(orders(Tactic::MoveAway, &fields), [step(0, 2)]);
    assert_eq!(orders(Tactic::Idle, &fields), []);
}

#[test]
fn a_random_move_can_end_anywhere_in_reach() {
    let position = position(&grass_field(&[south(Pike, 4, 4), north(Pike, 9, 9)]));
    let ends = (0..400u32).flat_map(|seed| {
        Gene { tactic: Tactic::MoveAtRandom, unit: 0, target: 1, seed: seed.wrapping_mul(0x9e37_79b9) }
            .orders(&position)
    });
    assert_eq!(BTreeSet::from_iter(ends.map(|order| format!("{order:?}"))).len(), position.destinations(0).len());
}

#[test]
fn a_gene_that_cannot_apply_does_nothing() {
    use Tactic::*;
    let fields = lane(&[south(Lynx, 0, 0), north(Bulwark, 0, 9)]);
    for tactic in [Attack, MoveAway, MoveToBuilding, Regroup, Screen, Mend, Sink, HoldDoor, Repair, Load, Unload] {
        assert_eq!(orders(tactic, &fields), [], "{tactic:?}");
    }
}

#[test]
fn building_genes_take_a_door_heal_and_hold_a_door() {
    let buildings = json!([{"door": [0, 3], "owner": "south"}, {"door": [0, 6]}]);
    let fields = |unit| with(lane(&[unit, north(Pike, 0, 11)]), "buildings", buildings.clone());
    assert_eq!(orders(Tactic::MoveToBuilding, &fields(south(Pike, 0, 4))), [step(0, 6)]);
    assert_eq!(orders(Tactic::Mend, &fields(with(south(Lynx, 0, 5), "hp", 1))), [step(0, 3)]);
    assert_eq!(orders(Tactic::HoldDoor, &fields(south(Lynx, 0, 4))), [step(0, 6)]);
}

#[test]
fn formation_genes_close_up_and_screen() {
    assert_eq!(
        orders(Tactic::Regroup, &lane(&[south(Lynx, 0, 5), north(Pike, 0, 11), south(Pike, 0, 1)])),
        [step(0, 2)]
    );
    let fields = grass_field(&[south(Lynx, 2, 3), north(Sabre, 4, 8), south(Kestrel, 4, 2), south(Bulwark, 0, 0)]);
    assert_eq!(orders(Tactic::Screen, &fields), [step(4, 3)]);
}

#[test]
fn sink_shells_the_enemy_on_low_ground() {
    let mut heights = vec![[90]; 12];
    heights[7] = [10];
    let fields =
        with(lane(&[south(Kestrel, 0, 3), north(Pike, 0, 1), north(Bulwark, 0, 7)]), "heights", json!(heights));
    assert_eq!(orders(Tactic::Sink, &fields), [step(0, 4), Order::Attack { unit: 0, target: 2 }]);
}

#[test]
fn skill_genes_repair_load_and_unload() {
    let hurt = |row, hp| with(south(Bulwark, 0, row), "hp", hp);
    let fields = lane(&[south(Pike, 0, 3), north(Pike, 0, 11), hurt(2, 9), hurt(6, 4)]);
    assert_eq!(orders(Tactic::Repair, &fields), [step(0, 5), Order::Repair { unit: 0, target: 3 }]);
    let fields = |pike| lane(&[south(Drover, 0, 3), north(Pike, 0, 11), pike]);
    assert_eq!(orders(Tactic::Load, &fields(south(Pike, 0, 0))), [step(0, 1), Order::Load { unit: 0, target: 2 }]);
    let carrying = fields(with(south(Pike, 0, 3), "inside", 0));
    assert_eq!(orders(Tactic::Unload, &carrying), [Order::Unload { unit: 0, to: Hex::new(0, 4) }]);
}
