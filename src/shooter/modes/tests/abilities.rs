//! Each of the twenty abilities, and how they are charged.

use super::scenario::*;
use crate::shooter::rules::flash::blind_ticks;

/// The attacker casts at the defender's feet, 10 m away, and it has time to land.
fn cast_at_defender(ability: Ability) -> Match {
    let mut game = duel(Weapon::Vandal, metres(10));
    game.use_ability(ATTACKER, ability, metres(10)).wait(millis(500));
    game
}

fn across_the_wall() -> Match {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).place(DEFENDER, BEHIND_WALL, 0);
    game
}

#[test]
fn a_preview_is_exactly_where_the_cast_lands() {
    for &ability in Ability::ALL {
        let mut game = live();
        game.place(ATTACKER, SITE, turned(0, degrees(20))).place(1, east(SITE, metres(3)), 0).place(
            2,
            east(SITE, metres(4)),
            0,
        );
        game.kill([2]).world.players[1].health = 10;
        let (aim, reach) = (Some(game.grant(ATTACKER, ability)), metres(16));
        let previews = game
            .press(ATTACKER, |command| Command { aim, reach: Some(reach as u32), ..command })
            .view_of(ATTACKER)
            .things;
        game.use_ability(ATTACKER, ability, reach);
        assert!(game.world.events.contains(&Event::Cast { seat: ATTACKER, ability }));
        while game.count(ATTACKER, EntityKind::Projectile) > 0 {
            game.wait(1);
        }
        let places = |things: Vec<crate::shooter::protocol::view::Entity>| {
            let own = things.iter().filter(|entity| entity.ability == Some(ability));
            own.map(|entity| (entity.kind, entity.x, entity.y, entity.size)).collect::<std::collections::BTreeSet<_>>()
        };
        assert!(previews.iter().any(|entity| entity.preview), "{ability}");
        assert_eq!(places(previews), places(game.view_of(ATTACKER).things), "{ability}");
    }
}

#[test]
fn a_cast_needs_a_charge_and_a_live_round() {
    let cast = |key| move |command| Command { cast: Some(key), ..command };
    assert_eq!(in_buy_phase().press(0, cast(Key::E)).me(0).hasted, 0);
    assert_eq!(live().press(0, cast(Key::C)).count(0, EntityKind::Projectile), 0);
    assert_eq!(live().press(0, cast(Key::X)).me(0).rekindling, 0);
}

#[test]
fn shroud_holds_two_and_each_comes_back_after_25_seconds() {
    let mut game = live();
    let cast = |command| Command { cast: Some(Key::E), ..command };
    game.place(1, LANE, 0).hold(1, cast, seconds(2));
    assert_eq!(game.count(1, EntityKind::Smoke), 2);
    let held = [22, 1, 24, 1].map(|wait| game.wait(seconds(wait) + 1).view_of(1).kit[Key::E as usize].held);
    assert_eq!(held, [0, 1, 1, 2]);
}

#[test]
fn ult_points_come_from_kills_plants_and_orbs() {
    let points = |game: &Match| game.world.players[ATTACKER].kit.charges(Key::X);
    assert_eq!(points(duel(Weapon::Sheriff, metres(5)).press(ATTACKER, FIRE)), 1);
    let mut game = planted();
    assert_eq!(points(&game), 1);
    game.place(ATTACKER, game.world.map.orbs[0], 0).hold(ATTACKER, INTERACT, seconds(3));
    assert_eq!((points(&game), game.count(ATTACKER, EntityKind::Orb)), (2, 1));
    game.wait_for(Phase::Buy);
    assert_eq!((points(&game), game.world.entities.len()), (2, 2));
}

#[test]
fn blaze_burns_50_a_second_for_6_seconds_and_spares_teammates() {
    let mut game = cast_at_defender(Ability::Blaze);
    game.place(1, east(LANE, metres(9)), 0).place(6, east(LANE, metres(15)), 0).world.players[DEFENDER].health = 1000;
    game.wait(seconds(8));
    assert_eq!([DEFENDER, 1, 6].map(|seat| game.health(seat)), [700, 100, 100]);
}

#[test]
fn a_flash_is_full_within_75_degrees_and_close_and_fades_with_both() {
    let blinded = |off_centre, units| {
        blind_ticks(LANE.with_z(0), turned(0, degrees(off_centre)), None, east(LANE, units * UNIT).with_z(0))
    };
    assert_eq!([0, 37, -37, 60, 180].map(|off| blinded(off, 80)), [128, 128, 128, 0, 0]);
    assert!((50..80).contains(&blinded(49, 80)));
    assert_eq!([220, 339, 340].map(|units| blinded(0, units)), [64, 1, 0]);
}

#[test]
fn a_flash_blinds_both_teams_and_takes_every_enemy_from_the_view() {
    for flash in [Ability::Flare, Ability::Glare, Ability::Pall] {
        let mut game = duel(Weapon::Vandal, metres(10));
        game.place(6, east(LANE, metres(10)), 0).use_ability(ATTACKER, flash, metres(5)).wait(millis(500));
        assert_eq!([ATTACKER, DEFENDER, 6].map(|seat| game.me(seat).blind > 0), [true, true, false]);
        assert!(!game.is_sent(DEFENDER, ATTACKER) && game.is_sent(DEFENDER, 6) && game.is_sent(6, ATTACKER));
        assert!(game.wait(seconds(2)).is_sent(DEFENDER, ATTACKER));
    }
}

#[test]
fn pall_passes_the_wall_that_flare_bounces_off() {
    for (flash, reaches) in [(Ability::Pall, true), (Ability::Flare, false)] {
        let mut game = across_the_wall();
        game.use_ability(ATTACKER, flash, metres(17)).wait(millis(1400));
        assert_eq!(game.me(DEFENDER).blind > 0, reaches, "{flash}");
    }
}

#[test]
fn surge_is_35_percent_for_4_seconds() {
    let mut game = duel(Weapon::Vandal, metres(90));
    assert_eq!(game.use_ability(ATTACKER, Ability::Surge, 0).wait(seconds(4) - 1).me(ATTACKER).speed, 432 * 135 / 100);
    assert_eq!(game.wait(1).me(ATTACKER).speed, 432);
}

#[test]
fn rekindle_undoes_a_death_within_10_seconds() {
    for (delay, survives) in [(9, true), (11, false)] {
        let mut game = duel(Weapon::Vandal, metres(5));
        game.place(ATTACKER, SITE, 0)
            .use_ability(ATTACKER, Ability::Rekindle, 0)
            .place(ATTACKER, LANE, 0)
            .wait(seconds(delay));
        game.arm(DEFENDER, Weapon::Sheriff).press(DEFENDER, FIRE);
        assert_eq!((game.health(ATTACKER) == 100, game.me(ATTACKER).position() == SITE), (survives, survives));
        assert_eq!(game.world.kill_feed.is_empty(), survives);
    }
}

#[test]
fn slip_goes_up_to_12_metres_and_stops_at_a_wall() {
    let landed =
        |from| live().place(ATTACKER, from, 0).use_ability(ATTACKER, Ability::Slip, metres(50)).me(ATTACKER).position();
    assert_eq!(landed(LANE), east(LANE, metres(12)));
    assert_eq!(landed(SITE), east(SITE, 171 * UNIT));
}

#[test]
fn smokes_block_sight_for_their_time() {
    for (smoke, lasts) in [(Ability::Shroud, 15), (Ability::Screen, 7)] {
        let mut game = duel(Weapon::Vandal, metres(20));
        game.use_ability(ATTACKER, smoke, metres(10)).wait(seconds(lasts) - 2);
        assert!(!game.is_sent(ATTACKER, DEFENDER) && !game.is_sent(DEFENDER, ATTACKER));
        assert_eq!(game.count(DEFENDER, EntityKind::Smoke), 1);
        assert!(game.wait(millis(500)).is_sent(ATTACKER, DEFENDER));
    }
}

#[test]
fn eclipse_leaves_enemies_within_30_metres_6_metres_of_sight() {
    let mut game = duel(Weapon::Vandal, metres(7));
    game.place(6, east(LANE, metres(5)), 0).place(7, east(LANE, metres(31)), 0).use_ability(
        ATTACKER,
        Ability::Eclipse,
        0,
    );
    assert_eq!([DEFENDER, 6, 7].map(|seat| game.is_sent(seat, ATTACKER)), [false, true, true]);
    assert!(game.wait(seconds(5)).is_sent(DEFENDER, ATTACKER));
}

#[test]
fn jolt_does_75_at_its_centre_and_less_towards_3_metres() {
    let damage = |aside| {
        let mut game = duel(Weapon::Vandal, metres(11));
        game.place(DEFENDER, south(east(LANE, metres(11)), aside), 0).use_ability(ATTACKER, Ability::Jolt, metres(11));
        100 - game.wait(seconds(1)).health(DEFENDER)
    };
    assert_eq!([0, metres(3) - UNIT, metres(3) + UNIT].map(damage), [75, 26, 0]);
}

#[test]
fn a_dart_reveals_twice_to_the_whole_team_unless_it_is_shot() {
    let mut game = cast_at_defender(Ability::Dart);
    game.place(DEFENDER, east(LANE, metres(25)), HALF_TURN).place(6, BEHIND_WALL, 0);
    let mut shot_down = game.clone();
    let revealed: Vec<bool> = (0..seconds(5)).map(|_| game.wait(1).is_sent(1, DEFENDER)).collect();
    assert_eq!(revealed.windows(2).filter(|pair| pair == &[false, true]).count(), 2);
    assert_eq!(shot_down.press(DEFENDER, FIRE).count(ATTACKER, EntityKind::Dart), 0);
    assert!((0..seconds(5)).all(|_| !shot_down.wait(1).is_sent(1, DEFENDER)));
}

#[test]
fn lance_strikes_three_times_through_walls_and_reveals() {
    let mut game = across_the_wall();
    game.world.players[DEFENDER].health = 1000;
    assert_eq!(game.use_ability(ATTACKER, Ability::Lance, 0).count(DEFENDER, EntityKind::Beam), 1);
    assert!(game.is_sent(DEFENDER, ATTACKER), "the beam points back at its caster");
    assert!(game.wait(seconds(1)).view_of(1).bodies.iter().any(|body| body.seat == DEFENDER && body.hidden));
    assert_eq!(game.wait(seconds(4)).health(DEFENDER), 1000 - 3 * 80);
}

#[test]
fn a_barrier_stops_sight_bodies_and_bullets_until_it_is_shot_down() {
    let mut game = duel(Weapon::Operator, metres(20));
    game.use_ability(ATTACKER, Ability::Barrier, metres(6)).hold(ATTACKER, RUN, seconds(2)).wait(16);
    assert_eq!((game.me(ATTACKER).position(), game.count(DEFENDER, EntityKind::Barrier)), (east(LANE, 91 * UNIT), 3));
    for _ in 0..3 {
        assert!(!game.is_sent(ATTACKER, DEFENDER));
        game.press(ATTACKER, FIRE).wait(seconds(2));
    }
    assert_eq!((game.is_sent(ATTACKER, DEFENDER), game.health(DEFENDER)), (true, 100));
    game.wait(seconds(22));
    assert_eq!(game.world.terrain, game.world.map.terrain);
}

#[test]
fn a_barrier_moves_aside_whoever_stands_in_it() {
    let mut game = duel(Weapon::Vandal, metres(6) + UNIT);
    assert_eq!(game.use_ability(ATTACKER, Ability::Barrier, metres(6)).me(DEFENDER).position(), east(LANE, 149 * UNIT));
}

#[test]
fn frost_halves_speed_while_one_stands_in_it_and_earns_an_assist() {
    let mut game = cast_at_defender(Ability::Frost);
    assert_eq!(game.me(DEFENDER).speed, Weapon::Classic.spec().speed / 2);
    assert!(!game.clone().place(DEFENDER, SITE, 0).wait(10).me(DEFENDER).slowed);
    game.place(1, LANE, 0).arm(1, Weapon::Sheriff).press(1, FIRE);
    assert_eq!(game.world.players[ATTACKER].stats.assists, 1);
}

#[test]
fn mend_gives_a_faced_teammate_60_or_oneself_30_and_is_not_wasted() {
    let mut game = live();
    game.place(0, LANE, 0).place(1, east(LANE, metres(5)), 0);
    assert!(game.use_ability(0, Ability::Mend, 0).world.players[0].kit.is_ready(Key::E));
    (game.world.players[0].health, game.world.players[1].health) = (20, 20);
    game.use_ability(0, Ability::Mend, 0).wait(seconds(1)).place(0, LANE, HALF_TURN).use_ability(0, Ability::Mend, 0);
    assert_eq!([0, 1].map(|seat| game.health(seat)), [50, 80]);
}

#[test]
fn revive_stands_a_teammate_up_at_full_health() {
    let mut game = live();
    let me =
        game.place(0, LANE, 0).place(1, east(LANE, metres(5)), 0).kill([1]).use_ability(0, Ability::Revive, 0).me(1);
    assert_eq!((me.health, me.weapon, me.position()), (100, Weapon::Classic, east(LANE, metres(5))));
}

#[test]
fn a_wire_catches_the_first_enemy_to_cross_unless_it_is_shot() {
    let mut game = duel(Weapon::Vandal, metres(10));
    game.use_ability(ATTACKER, Ability::Wire, metres(6)).place(ATTACKER, SITE, 0);
    assert_eq!(game.clone().press(DEFENDER, FIRE).count(ATTACKER, EntityKind::Wire), 0);
    let me = game.hold(DEFENDER, RUN, seconds(1)).me(DEFENDER);
    assert!(me.slowed && me.revealed && game.is_sent(1, DEFENDER));
    assert_eq!(game.count(ATTACKER, EntityKind::Wire), 0);
}

#[test]
fn a_sentry_fires_light_bursts_at_what_is_in_front_and_has_100_health() {
    let mut game = duel(Weapon::Vandal, metres(15));
    game.use_ability(ATTACKER, Ability::Sentry, metres(4))
        .place(ATTACKER, SITE, 0)
        .place(6, LANE, 0)
        .wait(millis(2500));
    assert_eq!([DEFENDER, 6].map(|seat| game.health(seat)), [70, 100]);
    let standing = [1, 7, 7].map(|ticks| {
        game.arm(DEFENDER, Weapon::Vandal).wait(ticks).press(DEFENDER, FIRE).count(ATTACKER, EntityKind::Sentry)
    });
    assert_eq!(standing, [1, 1, 0]);
}

#[test]
fn lockdown_stops_enemies_within_25_metres_firing_and_casting_for_6_seconds() {
    let mut game = duel(Weapon::Vandal, metres(20));
    game.place(6, east(LANE, metres(30)), 0).use_ability(ATTACKER, Ability::Lockdown, metres(2)).wait(seconds(8) - 1);
    assert_eq!([ATTACKER, DEFENDER, 6].map(|seat| game.me(seat).suppressed), [0, seconds(6), 0]);
    let me = game.press(DEFENDER, FIRE).use_ability(DEFENDER, Ability::Surge, 0).me(DEFENDER);
    assert_eq!((me.magazine, me.hasted), (12, 0));
    assert_eq!(game.wait(seconds(6)).press(DEFENDER, FIRE).me(DEFENDER).magazine, 11);
}

#[test]
fn rekindle_saves_from_the_blast_only_with_an_anchor_outside_it() {
    for (anchor, survives) in [(east(SITE, metres(40)), true), (east(SITE, metres(5)), false)] {
        let mut game = planted();
        game.wait(seconds(40)).place(ATTACKER, anchor, 0).use_ability(ATTACKER, Ability::Rekindle, 0);
        assert_eq!(game.place(ATTACKER, SITE, 0).wait_for(Phase::Over).is_alive(ATTACKER), survives);
    }
}

#[test]
fn a_dead_players_recap_says_nothing_of_what_their_sentry_does_next() {
    let mut game = duel(Weapon::Vandal, metres(15));
    game.use_ability(ATTACKER, Ability::Sentry, metres(4)).kill([ATTACKER]).wait(seconds(2));
    assert!(game.health(DEFENDER) < 100 && game.view_of(ATTACKER).recap.is_empty());
}

#[test]
fn a_wall_shelters_from_fire_frost_flashes_darts_and_sentries() {
    for ability in [Ability::Blaze, Ability::Frost, Ability::Flare, Ability::Dart, Ability::Sentry] {
        let is_reached_from = |from| {
            let mut game = live();
            game.place(ATTACKER, from, 0).place(DEFENDER, east(from, 150 * UNIT), HALF_TURN);
            game.use_ability(ATTACKER, ability, 90 * UNIT);
            let mut states = (0..seconds(2)).map(|_| game.wait(1).me(DEFENDER));
            states.any(|me| me.health < 100 || me.slowed || me.blind > 0 || me.revealed)
        };
        assert_eq!([LANE, east(AT_WALL, -metres(4))].map(is_reached_from), [true, false], "{ability}");
    }
}

#[test]
fn nobody_is_revived_through_a_wall() {
    let mut game = live();
    game.place(0, AT_WALL, 0).place(1, BEHIND_WALL, 0).kill([1]).use_ability(0, Ability::Revive, 0);
    assert!(!game.is_alive(1) && game.world.players[0].kit.is_ready(Key::X));
}

#[test]
fn slip_stops_at_a_smoke() {
    let mut game = live();
    game.place(ATTACKER, LANE, 0).use_ability(ATTACKER, Ability::Shroud, metres(10)).wait(seconds(1));
    let landed = game.use_ability(ATTACKER, Ability::Slip, metres(12)).me(ATTACKER).position();
    assert!(landed.within(METRE / 2, east(LANE, metres(6))), "{landed:?}");
}

#[test]
fn a_blind_or_a_reveal_earns_an_assist() {
    for ability in [Ability::Flare, Ability::Dart] {
        let mut game = duel(Weapon::Vandal, metres(10));
        game.use_ability(ATTACKER, ability, metres(6)).wait(millis(1500));
        game.place(1, LANE, 0).arm(1, Weapon::Sheriff).press(1, FIRE);
        assert_eq!(game.world.players[ATTACKER].stats.assists, 1, "{ability}");
    }
}

#[test]
fn dying_in_ones_own_fire_earns_nothing() {
    let mut game = live();
    game.place(ATTACKER, LANE, 0).use_ability(ATTACKER, Ability::Blaze, metres(2)).wait(seconds(3));
    let (player, credits) = (&game.world.players[ATTACKER], game.me(ATTACKER).credits);
    assert_eq!((player.stats.deaths, player.stats.kills, credits, player.kit.charges(Key::X)), (1, 0, 800, 0));
}

#[test]
fn a_lockdown_that_is_shot_never_goes_off() {
    let mut game = duel(Weapon::Vandal, metres(8));
    game.use_ability(ATTACKER, Ability::Lockdown, metres(2)).place(ATTACKER, SITE, 0);
    game.arm(DEFENDER, Weapon::Vandal).hold(DEFENDER, FIRE, seconds(1));
    assert_eq!(game.wait(seconds(8)).me(DEFENDER).suppressed, 0);
}
