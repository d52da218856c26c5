//! Falling, hearing, the spike and the abilities, across heights.

use super::scenario::*;
use super::terraces::*;
use crate::engine::terrain::LEVEL;
use crate::engine::vec3::Pitch;
use crate::shooter::rules::hearing::{Elevation, SoundKind};

const TERRACE: i32 = 2 * LEVEL;

fn alone(at: Vec2) -> Match {
    facing(Weapon::Vandal, at, Tile::new(37, 5).centre())
}

fn pitch(whole_degrees: i32) -> Pitch {
    (degrees(whole_degrees.abs()) * whole_degrees.signum()) as Pitch
}

/// What the defender hears while the attacker presses something.
fn heard(game: &mut Match, press: impl Fn(Command) -> Command, ticks: u32) -> Vec<(SoundKind, Elevation)> {
    let sounds = (0..ticks).flat_map(|_| game.press(ATTACKER, &press).view_of(DEFENDER).sounds);
    sounds.map(|sound| (sound.noise, sound.elevation)).collect()
}

#[test]
fn a_fall_of_over_4_m_hurts_through_shields_and_can_kill() {
    let fall = |row, health| {
        let mut game = alone(at(15, row));
        (game.world.players[ATTACKER].health, game.world.players[ATTACKER].shield) = (health, 50);
        game.hold(ATTACKER, RUN, seconds(2));
        assert_eq!(game.feet(ATTACKER).z, 0);
        game
    };
    assert_eq!(fall(TERRACE_ROW, 100).health(ATTACKER), 100);
    assert!((60..75).contains(&fall(TOWER_ROW, 100).health(ATTACKER)));
    let feed = fall(TOWER_ROW, 10).view_of(DEFENDER).board.feed;
    assert!(matches!(feed[..], [kill] if kill.fall && kill.killer.is_none() && kill.victim == ATTACKER));
}

#[test]
fn nobody_hovers_by_sending_no_commands_or_by_dying() {
    let mut silent = alone(at(2, OPEN_ROW));
    silent.hold(ATTACKER, JUMP, 20);
    let mut dead = silent.clone();
    dead.kill([ATTACKER]);
    for mut game in [silent, dead] {
        assert!(game.feet(ATTACKER).z > METRE);
        (0..seconds(1)).for_each(|_| game.tick(&Default::default()));
        assert_eq!(game.feet(ATTACKER).z, 0);
    }
}

#[test]
fn a_landing_is_heard_a_crouched_run_is_not_and_a_sound_says_its_height() {
    let mut game = facing(Weapon::Vandal, at(12, TERRACE_ROW), at(8, TERRACE_ROW));
    assert_eq!(heard(&mut game, |command| RUN(CROUCH(command)), seconds(2)), []);
    assert_eq!(heard(game.press(ATTACKER, JUMP), |command| command, seconds(1)), [(SoundKind::Land, Elevation::Above)]);
    game.place(ATTACKER, at(2, TERRACE_ROW), HALF_TURN);
    assert_eq!(heard(&mut game, FIRE, 1), [(SoundKind::Shot, Elevation::Level)]);
    game.place(DEFENDER, at(13, TOWER_ROW), 0).wait(16);
    assert_eq!(heard(&mut game, FIRE, 1), [(SoundKind::Shot, Elevation::Below)]);
}

#[test]
fn a_player_who_lands_on_an_enemy_traps_nobody() {
    let mut game = facing(Weapon::Vandal, at(15, TERRACE_ROW), at(20, TERRACE_ROW));
    while !game.press(ATTACKER, RUN).me(ATTACKER).airborne {}
    let landing = game.clone().wait(seconds(1)).feet(ATTACKER).xy();
    game.place(DEFENDER, landing, QUARTER_TURN).wait(seconds(1));
    assert_eq!(game.feet(ATTACKER).z, 0);
    for seat in [ATTACKER, DEFENDER] {
        let run = |yaw| game.clone().hold(seat, |command| Command { yaw, ..RUN(command) }, seconds(1)).feet(seat);
        assert!([QUARTER_TURN, 3 * QUARTER_TURN].map(run).iter().all(|end| !end.xy().within(metres(2), landing)));
    }
}

#[test]
fn the_spike_cannot_be_planted_on_cover_over_its_edge_or_in_the_air() {
    let mut game = alone(at(10, SITE_ROW));
    assert_eq!(game.me(ATTACKER).interaction, None);
    while Tile::at(game.press(ATTACKER, |command| RUN(CROUCH(command))).feet(ATTACKER).xy()).column == 10 {}
    assert_eq!((game.wait(8).me(ATTACKER).airborne, game.me(ATTACKER).interaction), (false, None));
    game.place(ATTACKER, at(8, SITE_ROW), 0);
    assert_eq!(game.me(ATTACKER).interaction, Some(Action::Plant));
    assert_eq!(game.press(ATTACKER, JUMP).me(ATTACKER).interaction, None);
}

#[test]
fn the_spike_is_defused_only_from_its_own_level_and_not_through_a_crate() {
    let defuses = |planted_at: Vec2, from: Vec2| {
        let mut game = alone(planted_at);
        game.hold(ATTACKER, INTERACT, seconds(4)).place(DEFENDER, from, 0);
        assert_eq!(game.view_of(DEFENDER).spike.z, game.feet(ATTACKER).z);
        game.me(DEFENDER).interaction == Some(Action::Defuse)
    };
    let (ledge, under_ledge) = (east(at(13, SITE_ROW), -18 * UNIT), east(at(12, SITE_ROW), 10 * UNIT));
    assert!(defuses(ledge, at(13, SITE_ROW)) && !defuses(ledge, under_ledge) && !defuses(under_ledge, ledge));
    let beside_crate = east(at(9, SITE_ROW), 10 * UNIT);
    assert!(!defuses(beside_crate, east(at(10, SITE_ROW), -15 * UNIT)), "from on top of the crate");
    let [north_east, east_north] = [(9, -29), (29, -9)].map(|(x, y)| at(10, SITE_ROW) + Vec2::new(x * UNIT, y * UNIT));
    assert!(!defuses(north_east, east_north), "round the crate's corner");
}

#[test]
fn a_dropped_spike_ends_on_the_floor_and_is_picked_up_only_from_its_level() {
    let dropped_at = |game: &Match| match game.spike_mode().spike {
        SpikeLocation::Dropped { position, .. } => position,
        other => panic!("{other:?}"),
    };
    let mut off_a_crate = alone(at(10, CRATE_ROW));
    let position = dropped_at(off_a_crate.kill([ATTACKER]));
    assert!(position.z == 0 && position.xy().within(metres(2), at(10, CRATE_ROW)));

    let mut off_a_ledge = alone(east(at(15, TERRACE_ROW), -20 * UNIT));
    off_a_ledge.arm(ATTACKER, Weapon::Knife).press(ATTACKER, |command| Command { drop: true, ..command });
    let position = dropped_at(&off_a_ledge);
    assert_eq!(position.z, 0);
    off_a_ledge.place(ATTACKER, east(at(15, TERRACE_ROW), 19 * UNIT), 0).wait(seconds(2));
    assert!(position.xy().within(28 * UNIT, off_a_ledge.feet(ATTACKER).xy()));
    assert_eq!(off_a_ledge.spike_carrier(), None);
    assert_eq!(
        off_a_ledge.hold(ATTACKER, RUN, 20).wait(seconds(1)).place(ATTACKER, position.xy(), 0).wait(1).spike_carrier(),
        Some(ATTACKER)
    );
}

#[test]
fn a_throw_goes_further_the_higher_it_is_aimed_and_lands_where_its_preview_was() {
    let mut last = 0;
    for look in [-40, -10, 0, 15, 33].map(pitch) {
        let mut game = alone(at(2, OPEN_ROW));
        let aim = Some(game.grant(ATTACKER, Ability::Blaze));
        let things = game.press(ATTACKER, |command| Command { aim, ..looking(look)(command) }).view_of(ATTACKER).things;
        let preview = things.iter().find(|entity| entity.preview).unwrap().point();
        let fire = game.cast_by_look(Ability::Blaze, look).wait(seconds(4)).entity(EntityKind::Fire).unwrap().position;
        assert!(fire.within(UNIT / 4, preview) && fire.z == 0 && fire.x > last, "{fire:?}, {preview:?}");
        last = fire.x;
    }
    assert!((metres(30)..metres(36)).contains(&(last - at(2, OPEN_ROW).x)), "{last}");
}

#[test]
fn a_low_throw_bounces_back_off_a_ledge_and_reach_lobs_onto_it() {
    let fire = |game: &mut Match| game.wait(seconds(3)).entity(EntityKind::Fire).unwrap().position;
    let bounced = fire(alone(at(9, TERRACE_ROW)).cast_by_look(Ability::Blaze, pitch(-10)));
    assert!(bounced.z == 0 && bounced.x < at(9, TERRACE_ROW).x, "{bounced:?}");
    for (from, to, row) in [(7, 14, TERRACE_ROW), (14, 22, TERRACE_ROW), (5, 13, CRATE_ROW), (4, 14, TOWER_ROW)] {
        let mut game = alone(at(from, row));
        let target = game.world.terrain.surface(at(to, row));
        let landed = fire(game.use_ability(ATTACKER, Ability::Blaze, metres(2 * (to - from))));
        assert!(landed.within(METRE, target), "{landed:?} for {target:?}");
    }
}

#[test]
fn fire_frost_and_shocks_stay_on_their_level() {
    for ability in [Ability::Blaze, Ability::Frost, Ability::Jolt] {
        for (column, is_hit) in [(14, true), (16, false)] {
            let mut game = facing(Weapon::Vandal, at(12, TERRACE_ROW - 2), at(column, TERRACE_ROW - 2));
            game.use_ability(ATTACKER, ability, metres(6)).wait(seconds(1));
            assert_eq!(game.health(DEFENDER) < 100 || game.me(DEFENDER).slowed, is_hit, "{ability:?} at {column}");
        }
    }
}

#[test]
fn low_cover_and_looking_down_both_save_a_player_from_a_flash() {
    let behind_cover = east(at(10, LOW_WALL_ROW), 29 * UNIT);
    let blinded = |press: &dyn Fn(Command) -> Command| {
        let mut game = facing(Weapon::Vandal, at(2, LOW_WALL_ROW), behind_cover);
        game.use_ability(ATTACKER, Ability::Flare, metres(12)).hold(DEFENDER, press, seconds(1)).me(DEFENDER).blind
    };
    let standing = blinded(&looking(0));
    assert!(standing > seconds(1) && blinded(&|command| command) == standing);
    assert_eq!(blinded(&CROUCH), 0);
    assert!(blinded(&looking(pitch(-45))) < standing);
}

#[test]
fn a_smoke_on_the_ground_is_seen_over_from_high_up() {
    for (row, is_seen) in [(OPEN_ROW, false), (TOWER_ROW, true)] {
        let mut game = facing(Weapon::Vandal, east(at(15, row), 15 * UNIT), at(35, row));
        assert_eq!(game.use_ability(ATTACKER, Ability::Shroud, metres(6)).is_sent(ATTACKER, DEFENDER), is_seen);
        assert_eq!(game.entity(EntityKind::Smoke).unwrap().position.z, 0);
    }
}

#[test]
fn a_placed_ability_goes_where_the_crosshair_meets_the_ground() {
    for (from, target) in
        [(at(2, OPEN_ROW), at(4, OPEN_ROW)), (east(at(15, TERRACE_ROW), 18 * UNIT), at(19, TERRACE_ROW))]
    {
        let mut game = alone(from);
        let look = game.world.players[ATTACKER].eye().pitch_to(target.with_z(0));
        assert!(game.cast_by_look(Ability::Slip, look).feet(ATTACKER).within(UNIT, target.with_z(0)));
    }
    let mut at_a_ledge = alone(at(9, TERRACE_ROW));
    let foot_of_ledge = east(at(11, TERRACE_ROW), 11 * UNIT).with_z(0);
    assert!(at_a_ledge.cast_by_look(Ability::Slip, 0).feet(ATTACKER).within(UNIT, foot_of_ledge));
    let mut up_the_stairs = alone(at(8, STAIRS_ROW));
    assert_eq!(up_the_stairs.use_ability(ATTACKER, Ability::Slip, metres(10)).feet(ATTACKER).z, TERRACE);
    let mut over_cover = alone(at(8, LOW_WALL_ROW));
    assert_eq!(over_cover.use_ability(ATTACKER, Ability::Slip, metres(4)).feet(ATTACKER).z, 0);
}

#[test]
fn a_barrier_pushes_out_whoever_is_there_and_drops_whoever_is_on_it() {
    for (row, column) in [(STAIRS_ROW, 10), (TERRACE_ROW, 11)] {
        let mut game = facing(Weapon::Vandal, at(column - 2, row), at(column, row));
        game.use_ability(ATTACKER, Ability::Barrier, metres(4));
        assert!(!game.world.terrain.is_floor(Tile::new(column, row)));
        let feet = game.feet(DEFENDER);
        assert!(game.world.terrain.is_floor(Tile::at(feet.xy())) && feet.z < LEVEL, "{feet:?}");
        assert!(game.place(DEFENDER, at(column, row), 0).wait(1).feet(DEFENDER).z >= TERRACE);
        assert!(game.wait(seconds(31)).feet(DEFENDER).z < LEVEL);
        assert_eq!(game.world.terrain, game.world.map.terrain);
    }
}

#[test]
fn a_wire_can_be_jumped_but_not_crouched_under() {
    for (press, is_caught) in [(JUMP, false), (CROUCH, true)] {
        let mut game = facing(Weapon::Vandal, at(2, OPEN_ROW), at(12, OPEN_ROW));
        let wire = game.use_ability(ATTACKER, Ability::Wire, metres(8)).entity(EntityKind::Wire).unwrap();
        while game.feet(DEFENDER).x > wire.position.x + 36 * UNIT {
            game.press(DEFENDER, RUN);
        }
        game.press(DEFENDER, press).hold(
            DEFENDER,
            |command| Command { jump: false, ..RUN(press(command)) },
            seconds(2),
        );
        assert!(game.feet(DEFENDER).x < wire.position.x);
        assert_eq!(game.entity(EntityKind::Wire).is_none(), is_caught);
    }
}

#[test]
fn a_sentry_and_a_dart_see_up_a_ledge_only_as_far_as_geometry_lets_them() {
    for (column, is_seen) in [(12, true), (15, false)] {
        let mut game = facing(Weapon::Vandal, at(6, TERRACE_ROW), at(column, TERRACE_ROW));
        let mut with_dart = game.clone();
        assert_eq!(
            game.use_ability(ATTACKER, Ability::Sentry, metres(4)).wait(seconds(2)).health(DEFENDER) < 100,
            is_seen
        );
        with_dart.use_ability(ATTACKER, Ability::Dart, metres(4));
        assert_eq!((0..seconds(3)).any(|_| with_dart.wait(1).me(DEFENDER).revealed), is_seen);
    }
}

#[test]
fn a_beam_follows_the_pitch_through_the_terrain() {
    let mut game = facing(Weapon::Vandal, at(2, TOWER_ROW), at(15, TOWER_ROW));
    let at_chest = game.world.players[ATTACKER].eye().pitch_to(game.world.players[DEFENDER].hitboxes().chest());
    assert_eq!(
        game.clone().cast_by_look(Ability::Lance, 0).hold(ATTACKER, looking(0), seconds(1)).health(DEFENDER),
        100
    );
    assert_eq!(game.cast_by_look(Ability::Lance, 0).hold(ATTACKER, looking(at_chest), seconds(1)).health(DEFENDER), 20);
}

#[test]
fn a_player_killed_on_a_crate_drops_their_gun_there_and_is_revived_there() {
    let mut game = alone(at(8, LOW_CRATE_ROW));
    game.place(1, at(10, LOW_CRATE_ROW), QUARTER_TURN / 2).arm(1, Weapon::Phantom).kill([1]);
    assert_eq!(game.entity(EntityKind::Gun).unwrap().position.z, LEVEL);
    game.use_ability(ATTACKER, Ability::Revive, metres(8));
    assert!(game.is_alive(1) && game.wait(8).feet(1).z == LEVEL);
}

#[test]
fn a_sentry_tells_its_team_the_direction_of_a_hidden_enemy_but_not_the_distance() {
    let [near, far] = [8, 14].map(|column| {
        let mut game = facing(Weapon::Vandal, at(2, OPEN_ROW), at(column, OPEN_ROW));
        game.use_ability(ATTACKER, Ability::Sentry, metres(4));
        let views: Vec<_> =
            (0..seconds(2)).map(|_| game.wait(1).view_of(1)).map(|view| (view.things, view.tracers)).collect();
        assert!(game.health(DEFENDER) < 100);
        views
    });
    assert_eq!(near, far);
}

#[test]
fn a_blinded_player_s_preview_finds_no_unseen_smoke() {
    let [clear, smoked] = [false, true].map(|has_smoke| {
        let mut game = facing(Weapon::Vandal, at(2, OPEN_ROW), at(12, OPEN_ROW));
        game.world.players[ATTACKER].status.blind = seconds(1);
        if has_smoke {
            game.use_ability(DEFENDER, Ability::Shroud, metres(10));
        }
        let aim = Some(game.grant(ATTACKER, Ability::Slip));
        game.press(ATTACKER, |command| Command { aim, ..command }).view_of(ATTACKER).things
    });
    assert!(clear.len() == 1 && clear == smoked);
}

#[test]
fn last_round_s_barrier_lifts_nobody_at_their_spawn() {
    let mut game = alone(at(2, OPEN_ROW));
    let spawn = game.world.map.spawns(game.me(1).side)[1];
    game.place(ATTACKER, east(spawn, -metres(4)), 0).use_ability(ATTACKER, Ability::Barrier, metres(4));
    assert!(!game.world.terrain.is_floor(Tile::at(spawn)));
    assert_eq!(game.kill(TEAMS.members(1)).wait_for(Phase::Buy).feet(1), spawn.with_z(0));
}
