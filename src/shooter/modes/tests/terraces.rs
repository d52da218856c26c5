//! A test map with heights, and helpers for looking up and down.

use super::scenario::*;
use crate::engine::vec3::Pitch;
use crate::shooter::map::Map;
use std::sync::{Arc, LazyLock};

/// Each lane runs west to east, with its feature in column 10. Rows count from 0.
pub const LOW_WALL_ROW: i32 = 5;
pub const LOW_CRATE_ROW: i32 = 7;
pub const CRATE_ROW: i32 = 9;
pub const TWO_CRATES_ROW: i32 = 11;
pub const CONTAINER_ROW: i32 = 13;
pub const OPEN_ROW: i32 = 16;
/// Stairs in columns 10 and 11 lead up to a 2.4 m terrace, which covers columns 12 to 15 of rows 19 to 23.
pub const STAIRS_ROW: i32 = 19;
pub const TERRACE_ROW: i32 = 22;
/// A 6 m tower, in columns 12 to 15.
pub const TOWER_ROW: i32 = 27;
/// Site A has a low crate in column 10, and a 2.4 m ledge from column 13.
pub const SITE_ROW: i32 = 31;

/// As the flat test map, its spawn zones are closed rooms.
static TERRACES: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let tile = |column, row| match (column, row) {
        (0 | 39, _) | (_, 0 | 3 | 34 | 37) => '#',
        (30..=34, 1 | 36) => '@',
        (_, 1..=2) => 'd',
        (_, 35..=36) => 'p',
        (30 | 32, 32) => '*',
        (10, LOW_WALL_ROW) => '+',
        (10, LOW_CRATE_ROW | SITE_ROW) => '-',
        (10, CRATE_ROW) | (10 | 11, TWO_CRATES_ROW) => 'x',
        (10, CONTAINER_ROW) => '%',
        (6..=15, 30..=32) => 'a',
        (35..=37, 30..=32) => 'b',
        _ => 'm',
    };
    let ground = |column, row| match (column, row) {
        (10 | 11, STAIRS_ROW) => '>',
        (12..=15, 19..=23) | (13..=15, 30..=32) => '2',
        (12..=15, 26..=28) => '5',
        _ => '0',
    };
    let layer = |character: &dyn Fn(i32, i32) -> char| {
        (0..38).map(|row| (0..40).map(|column| character(column, row)).collect()).collect::<Vec<String>>().join("\n")
    };
    let legend = "p attack-pen dock South\nd defence-pen dock North\na site dock A\nb site dock B\nm lane dock Yard";
    Map::unchecked(&format!("Terraces\n\n{legend}\n\n{}\n\n{}", layer(&tile), layer(&ground)))
});

pub const CROUCH: fn(Command) -> Command = |command| Command { crouch: true, ..command };
pub const JUMP: fn(Command) -> Command = |command| Command { jump: true, ..command };

pub const fn at(column: i32, row: i32) -> Vec2 {
    Tile::new(column, row).centre()
}

/// A live round in which the attacker faces east, with `weapon`, and the defender faces west.
pub fn facing(weapon: Weapon, attacker: Vec2, defender: Vec2) -> Match {
    let mut game = Match::new(1, &TERRACES);
    game.shorten_buy_phase();
    game.wait_for(Phase::Live).spike_mode_mut().spike = SpikeLocation::Carried(ATTACKER);
    game.place(ATTACKER, attacker, 0).arm(ATTACKER, weapon).place(DEFENDER, defender, HALF_TURN).wait(16);
    game
}

pub fn looking(pitch: Pitch) -> impl Fn(Command) -> Command + Copy {
    move |command| Command { pitch: Some(pitch), ..command }
}

impl Match {
    pub fn feet(&self, seat: Seat) -> Vec3 {
        self.world.players[seat].feet()
    }

    /// A scoped shot by the attacker, straight at `target`.
    pub fn shot_at(&self, target: Vec3) -> impl Fn(Command) -> Command + use<> {
        let eye = self.world.players[ATTACKER].eye();
        let (yaw, pitch) = (eye.yaw_to(target), Some(eye.pitch_to(target)));
        move |command| Command { fire: true, zoom: true, yaw, pitch, ..command }
    }

    /// The zone in which the defender was hit in the last tick.
    pub fn zone_hit(&self) -> Option<HitZone> {
        self.events().iter().find_map(|event| match event {
            Event::Hit { victim: DEFENDER, cause, .. } => cause.zone(),
            _ => None,
        })
    }

    pub fn cast_by_look(&mut self, ability: Ability, pitch: Pitch) -> &mut Self {
        let cast = Some(self.grant(ATTACKER, ability));
        self.press(ATTACKER, |command| Command { cast, pitch: Some(pitch), ..command })
    }

    pub fn entity(&self, kind: EntityKind) -> Option<WorldEntity> {
        self.world.entities.iter().copied().find(|entity| entity.kind == kind)
    }
}
