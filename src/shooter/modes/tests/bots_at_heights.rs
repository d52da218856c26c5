//! Bots among ledges, stairs and low cover.

use super::super::Cause;
use super::bot_scenario::*;
use super::scenario::*;
use crate::engine::vec3::Vec3;
use crate::shooter::bots::Level;
use crate::shooter::map::Map;
use crate::shooter::protocol::view::Me;
use std::sync::{Arc, LazyLock};

/// By the south edge of a platform 2.4 m high, whose stairs are round the back.
const ON_PLATFORM: Vec2 = Tile::new(22, 8).centre();
const UNDER_PLATFORM: Vec2 = Tile::new(22, 11).centre();
/// On a tower 4.8 m high, from which a fall hurts.
const ON_TOWER: Vec2 = Tile::new(11, 5).centre();
const UNDER_TOWER: Vec2 = Tile::new(11, 8).centre();
const PILLAR: Tile = Tile::new(12, 15);
const LOW_WALL: Tile = Tile::new(20, 18);
const CRATE: Tile = Tile::new(32, 9);

/// A field between two hidden spawn zones.
static LEDGES: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let tile = |tile: Tile| match (tile.column, tile.row) {
        (0 | 39, _) | (_, 0 | 23) | (2.., 2 | 21) | (13..=16 | 27..=28, 4) => '#',
        (30..=34, 1 | 22) => '@',
        (_, 1) => 'd',
        (_, 22) => 'p',
        (3 | 4, 20) => '*',
        (3..=6, 12..=16) => 'a',
        (34..=37, 12..=16) => 'b',
        _ if tile == PILLAR => '=',
        _ if tile == LOW_WALL => '+',
        _ if tile == CRATE => 'x',
        _ => 'm',
    };
    let ground = |tile: Tile| match (tile.column, tile.row) {
        (13..=16 | 27..=28, 3) => '<',
        (10..=12, 3..=5) => '4',
        (20..=26, 3..=8) => '2',
        _ => '0',
    };
    let layer = |character: &dyn Fn(Tile) -> char| -> String {
        (0..24).flat_map(|row| (0..40).map(move |column| character(Tile::new(column, row))).chain(['\n'])).collect()
    };
    let legend = "p attack-pen dock South\nd defence-pen dock North\na site dock A\nb site dock B\nm lane dock Field";
    Map::load(&format!("Ledges\n\n{legend}\n\n{}\n{}", layer(&tile), layer(&ground))).unwrap()
});

/// Sends a bot to fetch the spike. Returns how long it took, and whether it fell on the way.
fn fetch_spike(from: Vec2, spike: Vec2) -> (u32, bool) {
    let (mut scenario, bot) = (BotScenario::new(0, &LEDGES), ATTACKER + 1);
    scenario.game.place(ATTACKER, spike, 0).kill([ATTACKER, 2, 3, 4]).place(bot, from, 0);
    let fell = std::cell::Cell::new(false);
    let ticks = scenario.drive([bot]).until(seconds(15), |game| {
        fell.set(fell.get() || game.me(bot).airborne);
        matches!(game.spike_mode().spike, SpikeLocation::Carried(_))
    });
    assert_eq!(scenario.game.health(bot), 100);
    (ticks, fell.get())
}

#[test]
fn a_bot_drops_off_a_ledge_and_takes_the_stairs_back_up() {
    let (down, up) = (fetch_spike(ON_PLATFORM, UNDER_PLATFORM), fetch_spike(UNDER_PLATFORM, ON_PLATFORM));
    assert!(down.1 && down.0 < seconds(2), "{down:?}");
    assert!(!up.1 && up.0 > seconds(5), "{up:?}");
}

#[test]
fn a_bot_takes_the_stairs_down_from_a_fall_that_would_hurt() {
    assert!(!fetch_spike(ON_TOWER, UNDER_TOWER).1);
}

#[test]
fn a_bot_that_takes_a_seat_on_top_of_a_crate_gets_down() {
    assert!(fetch_spike(CRATE.centre(), UNDER_PLATFORM).1);
}

/// A defending bot with a Vandal faces an attacker who stands still and cannot be killed.
fn face_off(seed: u64, level: Level, bot: Vec2, enemy: Vec2) -> BotScenario {
    let mut game = BotScenario::new(seed, &LEDGES).game;
    game.place(DEFENDER, bot, bot.angle_to(enemy)).arm(DEFENDER, Weapon::Vandal).place(ATTACKER, enemy, 0);
    game.world.players[ATTACKER].health = 1 << 20;
    let mut scenario = BotScenario::playing(game, seed, level);
    scenario.drive([DEFENDER]);
    scenario
}

/// One of the defender's shots: its state as it fired, the recoil's pitch, and what it hit.
struct Shot {
    me: Me,
    recoil: i16,
    zone: Option<HitZone>,
}

/// Two seconds of shooting, in which the bot is kept on its spot.
fn shots(mut scenario: BotScenario) -> Vec<Shot> {
    let spot = scenario.game.me(DEFENDER).position();
    let shot = |_| {
        scenario.game.world.players[DEFENDER].motion.position = spot;
        let before = scenario.game.me(DEFENDER);
        scenario.tick();
        let zone = scenario.game.events().iter().find_map(|event| match *event {
            Event::Hit { cause: Cause::Weapon(_, zone), .. } => Some(zone),
            _ => None,
        });
        let me = scenario.game.me(DEFENDER);
        (me.magazine < before.magazine).then_some(Shot { me, recoil: before.recoil_pitch, zone })
    };
    (0..seconds(2)).filter_map(shot).collect()
}

fn shots_of_ten_bots(level: Level, bot: Vec2, enemy: Vec2) -> Vec<Shot> {
    (0..10).flat_map(|seed| shots(face_off(seed, level, bot, enemy))).collect()
}

#[test]
fn a_bot_aims_up_and_down_at_an_enemy_on_another_level() {
    let below = south(UNDER_PLATFORM, metres(3));
    for (bot, enemy, sign) in [(ON_PLATFORM, below, -1), (below, ON_PLATFORM, 1)] {
        let shots = shots_of_ten_bots(Level::Normal, bot, enemy);
        let hits = shots.iter().filter(|shot| shot.zone.is_some()).count();
        assert!(shots.iter().all(|shot| i32::from(shot.me.pitch + shot.recoil) * sign > degrees(5)));
        assert!(hits * 3 > shots.len() && hits > 20, "{hits} hits in {} shots", shots.len());
    }
}

#[test]
fn a_better_bot_pulls_down_harder_against_recoil_and_some_crouch_to_spray() {
    let (bot, enemy) = (Tile::new(24, 14).centre(), Tile::new(28, 14).centre());
    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(|level| {
        let shots = shots_of_ten_bots(level, bot, enemy);
        assert!(shots.iter().any(|shot| shot.me.crouched) && shots.iter().any(|shot| !shot.me.crouched));
        let late: Vec<&Shot> = shots.iter().filter(|shot| i32::from(shot.recoil) > degrees(4)).collect();
        let above_chest = |shot: &&Shot| {
            let chest = enemy.with_z(27 * UNIT);
            i32::from(shot.me.pitch + shot.recoil - shot.me.motion().eye().pitch_to(chest))
        };
        late.iter().map(above_chest).sum::<i32>() / late.len() as i32
    });
    assert!(easy > normal && normal > hard && easy < degrees(4), "{easy}, {normal}, {hard}");
}

#[test]
fn a_bot_shoots_over_the_cover_when_only_a_head_shows() {
    let enemy = south(ON_PLATFORM, -167 * UNIT);
    let shots = shots_of_ten_bots(Level::Normal, UNDER_PLATFORM, enemy);
    let is_at_cover = |shot: &&Shot| {
        let eye = shot.me.motion().eye();
        !LEDGES.terrain.is_clear(eye, eye + Vec3::from_angles(shot.me.yaw, shot.me.pitch + shot.recoil, metres(12)))
    };
    let at_cover = shots.iter().filter(is_at_cover).count();
    assert!(at_cover * 10 < shots.len(), "{at_cover} of {} shots", shots.len());
    assert!(shots.iter().any(|shot| shot.zone == Some(HitZone::Head)));
}

#[test]
fn a_bot_holds_its_fire_when_only_a_gun_shows() {
    let (bot, enemy) = (south(PILLAR.centre(), -metres(10)), PILLAR.centre() + Vec2::new(12 * UNIT, 30 * UNIT));
    let mut scenario = face_off(0, Level::Hard, bot, enemy);
    assert!(scenario.game.wait(1).is_sent(DEFENDER, ATTACKER));
    assert!(shots(scenario).is_empty());
}

#[test]
fn a_bot_reloads_crouched_behind_low_cover() {
    let (bot, enemy) = (east(LOW_WALL.centre(), -metres(2)), east(LOW_WALL.centre(), metres(20)));
    let mut scenario = face_off(0, Level::Normal, bot, enemy);
    scenario.until(seconds(15), |game| game.me(DEFENDER).action == Action::Reload);
    scenario.until(seconds(2), |game| game.me(DEFENDER).crouched && !game.is_sent(ATTACKER, DEFENDER));
    scenario.until(seconds(3), |game| game.me(DEFENDER).action == Action::Idle && game.is_sent(ATTACKER, DEFENDER));
}

#[test]
fn a_bot_looks_up_at_the_sound_of_an_unseen_enemy_above() {
    let (bot, enemy) = (Tile::new(22, 10).centre(), Tile::new(22, 5).centre());
    let mut scenario = face_off(0, Level::Normal, bot, enemy);
    for tick in 0..seconds(1) {
        scenario.game.world.players[DEFENDER].motion.position = bot;
        let mut commands: [Commands; SEATS] = Default::default();
        commands[ATTACKER].push(Command { fire: tick % 16 == 0, ..Command::default() });
        scenario.tick_with(commands);
        assert!(!scenario.game.is_sent(DEFENDER, ATTACKER));
    }
    assert!(i32::from(scenario.game.me(DEFENDER).pitch) > degrees(10));
}
