//! Shooting in three dimensions: hitboxes, lag compensation, cover, penetration, recoil and auto-aim.

use super::scenario::*;
use super::terraces::*;
use crate::engine::geometry::centidegrees;
use crate::engine::movement::PHYSICS;
use crate::engine::vec3::Pitch;
use crate::shooter::protocol::view::Tracer;
use crate::shooter::rules::MAX_PITCH;
use crate::shooter::rules::recoil::RECOVERY_TICKS;

fn in_the_open(weapon: Weapon) -> Match {
    facing(weapon, at(2, OPEN_ROW), at(12, OPEN_ROW))
}

/// Against the east face of the cover in column 10.
fn tight_behind(row: i32) -> Vec2 {
    east(at(10, row), metres(1) + PHYSICS.radius)
}

/// The yaw and the pitch of a tracer, in hundredths of a degree.
fn direction(tracer: &Tracer) -> [i32; 2] {
    let path = Vec3::new(tracer.x - tracer.from_x, tracer.y - tracer.from_y, tracer.rise);
    [Vec3::ZERO.yaw_to(path).cast_signed(), Vec3::ZERO.pitch_to(path)].map(|angle| i32::from(angle) * 36_000 / 65_536)
}

/// Where each shot of a magazine goes.
fn spray(weapon: Weapon, seed: u32, press: impl Fn(Command) -> Command) -> Vec<[i32; 2]> {
    let mut game = facing(weapon, at(2, OPEN_ROW), at(2, 4));
    game.world.players[ATTACKER].spread_rng = crate::engine::random::stream(seed.into(), "bullets", 0);
    game.hold(ATTACKER, &press, 16);
    let ticks = 0..weapon.spec().magazine * weapon.spec().interval_parts / 256 + 1;
    let tracers = ticks.flat_map(|_| game.press(ATTACKER, |command| FIRE(press(command))).view_of(ATTACKER).tracers);
    tracers.map(|tracer| direction(&tracer)).collect()
}

#[test]
fn the_zone_is_the_part_under_the_crosshair_standing_or_crouched() {
    use HitZone::{Body, Head, Limb};
    let standing = [(0, 36, None), (0, 34, Some(Head)), (2, 32, Some(Head)), (4, 32, None), (0, 28, Some(Body))];
    let lower = [(5, 20, Some(Body)), (8, 25, Some(Limb)), (0, 10, Some(Limb)), (10, 10, None)];
    let crouched = [(0, 32, None), (0, 24, None), (0, 21, Some(Head)), (0, 14, Some(Body)), (0, 4, Some(Limb))];
    let cases = standing.into_iter().chain(lower).map(|case| (false, case)).chain(crouched.map(|case| (true, case)));
    for (crouch, (aside, height, zone)) in cases {
        let mut game = in_the_open(Weapon::Operator);
        let pose = |command| Command { crouch, ..command };
        let shot = game.hold(DEFENDER, pose, 16).shot_at(south(at(12, OPEN_ROW), aside * UNIT).with_z(height * UNIT));
        assert_eq!(game.press_all(&[(ATTACKER, &shot), (DEFENDER, &pose)]).zone_hit(), zone, "{aside}, {height}");
    }
}

#[test]
fn a_head_is_hit_from_far_above_and_from_far_below() {
    let (on_tower, under_it) = (east(at(15, TOWER_ROW), 18 * UNIT), at(19, TOWER_ROW));
    for (attacker, defender) in [(on_tower, under_it), (under_it, on_tower)] {
        let mut game = facing(Weapon::Operator, attacker, defender);
        let shot = game.shot_at(game.world.players[DEFENDER].hitboxes().head());
        assert_eq!(game.press(ATTACKER, shot).zone_hit(), Some(HitZone::Head));
    }
}

#[test]
fn lag_compensation_rewinds_crouching_and_jumping() {
    const LAG_TICKS: u32 = millis(100);
    for (press, ticks_before) in [(CROUCH, 1), (JUMP, 2), (JUMP, 30)] {
        let mut game = in_the_open(Weapon::Operator);
        let head = game.hold(DEFENDER, press, ticks_before).world.players[DEFENDER].hitboxes().head();
        let (shot, drawn_tick) = (game.shot_at(head), Some(game.world.tick));
        game.hold(DEFENDER, press, LAG_TICKS);
        let zone = |drawn_tick| {
            let shot = |command| Command { drawn_tick, ..shot(command) };
            game.clone().press_all(&[(ATTACKER, &shot), (DEFENDER, &press)]).zone_hit()
        };
        assert_eq!(zone(drawn_tick), Some(HitZone::Head));
        assert_ne!(zone(None), Some(HitZone::Head));
    }
}

#[test]
fn low_cover_hides_a_crouched_player_from_the_level_but_not_from_above() {
    let mut game = facing(Weapon::Operator, east(at(10, LOW_WALL_ROW), -metres(11)), tight_behind(LOW_WALL_ROW));
    assert!(game.is_sent(ATTACKER, DEFENDER));
    game.hold(DEFENDER, CROUCH, 16);
    assert!(!game.is_sent(ATTACKER, DEFENDER) && !game.is_sent(DEFENDER, ATTACKER));
    assert_eq!(game.clone().press_all(&[(ATTACKER, &FIRE), (DEFENDER, &CROUCH)]).zone_hit(), None);
    let aiming_up = |command| looking(MAX_PITCH)(CROUCH(command));
    assert!(game.clone().press(DEFENDER, aiming_up).is_sent(ATTACKER, DEFENDER), "their gun shows");

    // From the tower, across the low crate on the site.
    let behind = south(at(10, SITE_ROW), metres(1) + PHYSICS.radius);
    game.place(ATTACKER, at(12, TOWER_ROW + 1), 0).place(DEFENDER, behind, 0).hold(DEFENDER, CROUCH, 16);
    assert!(game.is_sent(ATTACKER, DEFENDER));
    let shot = game.shot_at(game.world.players[DEFENDER].hitboxes().head());
    assert_eq!(game.press_all(&[(ATTACKER, &shot), (DEFENDER, &CROUCH)]).zone_hit(), Some(HitZone::Head));
}

#[test]
fn a_ledge_hides_whoever_is_close_under_it_from_whoever_is_back_from_it() {
    let mut game = facing(Weapon::Vandal, at(12, TERRACE_ROW), at(16, TERRACE_ROW));
    assert!(!game.is_sent(ATTACKER, DEFENDER) && !game.is_sent(DEFENDER, ATTACKER));
    game.place(ATTACKER, at(15, TERRACE_ROW), 0);
    assert!(game.is_sent(ATTACKER, DEFENDER) && game.is_sent(DEFENDER, ATTACKER));
}

#[test]
fn one_wooden_crate_lets_heavy_bullets_through_at_half_damage_and_tells_the_shooter_nothing() {
    use Weapon::{Classic, Ghost, Operator, Phantom, Sheriff, Spectre, Vandal};
    let wood = [(Vandal, 20), (Phantom, 19), (Sheriff, 27), (Operator, 75), (Spectre, 0), (Ghost, 0), (Classic, 0)];
    let others = [(TWO_CRATES_ROW, (Operator, 0)), (CONTAINER_ROW, (Operator, 0))];
    for (row, (weapon, damage)) in wood.map(|case| (CRATE_ROW, case)).into_iter().chain(others) {
        let mut game = facing(weapon, at(8, row), at(13, row));
        let mut nobody_there = game.clone();
        nobody_there.place(DEFENDER, at(13, row + 1), 0);
        let shot = game.shot_at(game.world.players[DEFENDER].hitboxes().chest());
        assert_eq!(100 - game.press(ATTACKER, &shot).health(DEFENDER), damage, "{weapon:?} in row {row}");
        let [view, twin] = [&game, &*nobody_there.press(ATTACKER, &shot)].map(|game| game.view_of(ATTACKER));
        assert_eq!((view.hits, view.tracers), (twin.hits, twin.tracers));
    }
}

#[test]
fn legs_can_be_shot_through_a_low_crate_but_not_through_a_low_wall() {
    for (row, health) in [(LOW_CRATE_ROW, 40), (LOW_WALL_ROW, 100)] {
        let mut game = facing(Weapon::Operator, at(2, row), tight_behind(row));
        let shot = game.shot_at(tight_behind(row).with_z(10 * UNIT));
        assert_eq!(game.press(ATTACKER, shot).health(DEFENDER), health);
        assert_eq!(game.view_of(ATTACKER).hits, []);
    }
}

#[test]
fn sprays_share_a_pattern_that_climbs_and_then_swings() {
    for weapon in [Weapon::Vandal, Weapon::Phantom, Weapon::Spectre] {
        let sprays = [1, 2, 3].map(|seed| spray(weapon, seed, looking(0)));
        for spray in &sprays {
            assert_eq!(spray.len(), weapon.spec().magazine as usize);
            for (shot, kick) in spray.iter().zip(weapon.spec().recoil) {
                let error = Vec2::new(centidegrees(shot[0].abs()) * shot[0].signum(), centidegrees(shot[1]));
                assert!(
                    error.within(centidegrees(90), Vec2::new(kick[0].into(), kick[1].into())),
                    "{shot:?} for {kick:?}"
                );
            }
            assert!(spray[0][1].abs() <= 42 && spray[9][1] > 270, "{weapon:?}: {spray:?}");
            assert!(spray.iter().any(|shot| shot[0] > 80) && spray.iter().any(|shot| shot[0] < -80));
        }
        assert_ne!(sprays[0], sprays[1]);
    }
}

#[test]
fn recoil_is_less_when_crouched_and_recovers_even_without_commands() {
    let climb = |press: &dyn Fn(Command) -> Command| {
        let mut game = in_the_open(Weapon::Vandal);
        game.hold(ATTACKER, press, 16).hold(ATTACKER, |command| FIRE(press(command)), seconds(1));
        (i32::from(game.me(ATTACKER).recoil_pitch), game)
    };
    let (standing, mut game) = climb(&looking(900));
    assert_eq!(climb(&|command| CROUCH(looking(900)(command))).0, standing * 85 / 100);
    assert!(standing > degrees(5));
    assert_eq!(game.clone().hold(ATTACKER, looking(0), RECOVERY_TICKS).me(ATTACKER).recoil_pitch, 0);
    (0..seconds(1)).for_each(|_| game.tick(&Default::default()));
    assert_eq!(game.me(ATTACKER).recoil_pitch, 0);
}

#[test]
fn with_no_pitch_random_spread_replaces_the_pattern() {
    let late_shots: Vec<[i32; 2]> =
        (0..8).flat_map(|seed| spray(Weapon::Vandal, seed, |command| command).split_off(10)).collect();
    let pitches = || late_shots.iter().map(|shot| shot[1]);
    assert!((pitches().sum::<i32>() / late_shots.len() as i32).abs() < 50);
    assert!(pitches().min() < Some(-200) && pitches().max() > Some(200));
}

#[test]
fn with_no_pitch_the_server_aims_at_an_enemy_in_sight_up_to_45_degrees() {
    let scoped = |command| Command { zoom: true, ..FIRE(command) };
    let edge = east(at(12, TOWER_ROW), -18 * UNIT);
    for (from, zone) in [(2, Some(HitZone::Head)), (8, Some(HitZone::Head)), (10, None)] {
        let mut game = facing(Weapon::Operator, at(from, TOWER_ROW), edge);
        assert!(game.is_sent(ATTACKER, DEFENDER));
        assert_eq!(game.press(ATTACKER, scoped).zone_hit(), zone, "from column {from}");
    }
    let mut blind = facing(Weapon::Operator, at(2, TOWER_ROW), edge);
    blind.world.players[ATTACKER].status.blind = 10;
    assert_eq!((blind.press(ATTACKER, scoped).zone_hit(), blind.me(ATTACKER).pitch), (None, 0));
}

#[test]
fn with_no_pitch_only_an_exposed_part_is_hit() {
    // From below, a player who is back from the terrace's edge shows only their head.
    for (aside, zone) in [(0, Some(HitZone::Head)), (4, None)] {
        let defender = at(15, TERRACE_ROW);
        let mut game = facing(Weapon::Operator, at(10, TERRACE_ROW), south(defender, aside * UNIT));
        let eye = game.world.players[ATTACKER].eye();
        let shows = |game: &Match, part| game.world.terrain.is_clear(eye, part);
        while !shows(&game, game.world.players[DEFENDER].hitboxes().head().raised(-2 * UNIT)) {
            let nearer = east(game.feet(DEFENDER).xy(), -UNIT);
            game.place(DEFENDER, nearer, 0);
        }
        assert!(!shows(&game, game.world.players[DEFENDER].hitboxes().chest()));
        assert_eq!(game.wait(1).press(ATTACKER, |command| Command { zoom: true, ..FIRE(command) }).zone_hit(), zone);
    }
}

#[test]
fn a_jump_ruins_accuracy_and_pitch_is_limited() {
    let mut game = in_the_open(Weapon::Vandal);
    assert!(game.press(ATTACKER, JUMP).me(ATTACKER).spread.cast_signed() > degrees(10));
    for (sent, kept) in [(Pitch::MAX, MAX_PITCH), (Pitch::MIN, -MAX_PITCH), (-1, -1)] {
        let wild = |command| Command { click_pitch: Some(sent), ..FIRE(looking(sent)(command)) };
        assert_eq!(game.wait(16).press(ATTACKER, wild).me(ATTACKER).pitch, kept);
    }
}

#[test]
fn a_hit_through_a_crate_looks_like_a_miss_to_everyone_who_cannot_see_the_victim() {
    for (row, pitch) in [(CRATE_ROW, Some(-500)), (LOW_CRATE_ROW, None)] {
        let mut game = facing(Weapon::Vandal, at(2, row), tight_behind(row));
        // A teammate who sees where misses land, and not who is behind the crate.
        game.place(1, at(3, row), 0).hold(DEFENDER, CROUCH, 16).world.players[DEFENDER].health = 10_000;
        let mut twin = game.clone();
        twin.place(DEFENDER, east(at(11, TWO_CRATES_ROW), 29 * UNIT), HALF_TURN);
        let fire = |command| Command { pitch, ..FIRE(command) };
        let mut hits = 0;
        for _ in 0..seconds(20) {
            let [tracers, twin_tracers] = [&mut game, &mut twin].map(|game| {
                game.press_all(&[(ATTACKER, &fire), (DEFENDER, &CROUCH)]);
                [ATTACKER, 1].map(|viewer| game.view_of(viewer).tracers)
            });
            assert_eq!(tracers, twin_tracers, "row {row}");
            hits += usize::from(game.zone_hit().is_some());
        }
        assert!(hits >= 5, "{hits} hits in row {row}");
    }
}

#[test]
fn with_no_pitch_an_enemy_close_above_on_low_cover_can_be_hit() {
    for weapon in [Weapon::Knife, Weapon::Vandal] {
        let on_cover = east(at(10, LOW_WALL_ROW), -10 * UNIT);
        let mut game = facing(weapon, east(on_cover, -20 * UNIT), on_cover);
        assert!(game.press(ATTACKER, FIRE).zone_hit().is_some(), "{weapon:?}");
    }
}
