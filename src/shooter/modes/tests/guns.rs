//! Guns: hit zones, damage, rate of fire, spread, lag compensation and pickups.

use super::scenario::*;
use crate::engine::geometry::centidegrees;
use crate::shooter::rules::weapons::{SUBTICKS_PER_TICK, shield_damage};

fn scoped_shot(yaw: u16) -> impl Fn(Command) -> Command {
    move |command| Command { fire: true, zoom: true, yaw, ..command }
}

#[test]
fn the_zone_is_how_closely_the_shot_passes_the_centre() {
    for (aside, zone) in
        [(0, Some(HitZone::Head)), (19, Some(HitZone::Head)), (22, Some(HitZone::Body)), (58, Some(HitZone::Body))]
            .into_iter()
            .chain([(62, Some(HitZone::Limb)), (88, Some(HitZone::Limb)), (93, None)])
    {
        let mut game = duel(Weapon::Operator, metres(40));
        game.place(DEFENDER, south(east(LANE, metres(40)), aside * UNIT / 10), 0).press(ATTACKER, scoped_shot(0));
        assert_eq!(game.view_of(ATTACKER).hits.first().and_then(|hit| hit.zone), zone, "{aside} tenths aside");
    }
}

#[test]
fn a_vandal_head_shot_kills_through_full_shields_at_any_range_and_a_phantoms_within_15_m() {
    let kills = |weapon: Weapon, distance| {
        let damage = weapon.spec().damage(HitZone::Head, distance);
        damage - shield_damage(damage, 50) >= 100
    };
    assert!(kills(Weapon::Vandal, metres(120)));
    assert!(kills(Weapon::Phantom, metres(15)));
    assert!(!kills(Weapon::Phantom, metres(15) + 1));
    assert_eq!([15, 16, 31].map(|range| Weapon::Phantom.spec().damage(HitZone::Body, metres(range))), [39, 35, 31]);
}

#[test]
fn a_shield_takes_two_thirds_until_it_is_spent() {
    let mut game = duel(Weapon::Knife, METRE);
    game.world.players[DEFENDER].shield = 50;
    game.press(ATTACKER, FIRE);
    assert_eq!((game.health(DEFENDER), game.world.players[DEFENDER].shield), (83, 17));
    game.hold(ATTACKER, FIRE, millis(500));
    assert_eq!((game.health(DEFENDER), game.world.players[DEFENDER].shield), (50, 0));
}

#[test]
fn the_knife_reaches_a_metre_and_a_half() {
    assert_eq!(duel(Weapon::Knife, 29 * UNIT).press(ATTACKER, FIRE).health(DEFENDER), 50);
    assert_eq!(duel(Weapon::Knife, 31 * UNIT).press(ATTACKER, FIRE).health(DEFENDER), 100);
}

#[test]
fn a_vandal_empties_in_2_46_seconds_and_then_reloads_itself() {
    let mut game = live();
    let first = game.arm(ATTACKER, Weapon::Vandal).press(ATTACKER, FIRE).world.tick;
    while game.me(ATTACKER).magazine > 0 {
        game.press(ATTACKER, FIRE);
    }
    assert_eq!(game.world.tick - first, 158, "24 intervals are 157.5 ticks");
    assert_eq!(game.wait(1).me(ATTACKER).action, Action::Reload);
    let me = game.wait(millis(2500)).me(ATTACKER);
    assert_eq!((me.magazine, me.reserve, me.action), (25, 50, Action::Idle));
}

#[test]
fn a_gap_in_the_commands_releases_no_burst() {
    let mut game = live();
    game.arm(ATTACKER, Weapon::Vandal).press(ATTACKER, FIRE);
    (0..64).for_each(|_| game.tick(&Default::default()));
    let mut catching_up: [Commands; SEATS] = Default::default();
    catching_up[ATTACKER] = [FIRE(Command::default()); 2].into();
    (0..6).for_each(|_| game.tick(&catching_up));
    assert_eq!(game.me(ATTACKER).magazine, 23);
}

#[test]
fn a_sidearm_fires_once_a_click_and_no_faster_than_its_rate() {
    let mut game = live();
    assert_eq!(game.arm(ATTACKER, Weapon::Ghost).hold(ATTACKER, FIRE, seconds(1)).me(ATTACKER).magazine, 14);
    for _ in 0..32 {
        game.wait(1).press(ATTACKER, FIRE);
    }
    assert_eq!(game.me(ATTACKER).magazine, 7);
}

#[test]
fn spread_grows_with_speed_and_with_a_burst_and_recovers() {
    let spread = |game: &Match| game.world.players[ATTACKER].spread();
    let mut game = duel(Weapon::Vandal, metres(90));
    game.place(DEFENDER, SITE, 0);
    assert_eq!(spread(game.hold(ATTACKER, RUN, 2)), centidegrees(25), "under 30% of full speed");
    assert_eq!(spread(game.hold(ATTACKER, RUN, 8)), centidegrees(625));
    assert_eq!(spread(game.wait(8).hold(ATTACKER, FIRE, 8)), centidegrees(25) + 2 * centidegrees(35));
    assert_eq!(spread(game.hold(ATTACKER, FIRE, 90)), centidegrees(25) + centidegrees(300));
    assert_eq!(spread(game.wait(millis(400))), centidegrees(25));
}

#[test]
fn a_shot_on_the_run_is_rarely_a_head_shot() {
    let head_shots = |press: fn(Command) -> Command| {
        let mut game = duel(Weapon::Vandal, metres(20));
        let mut shoot = || {
            game.world.players[DEFENDER].health = 1000;
            game.place(ATTACKER, LANE, 0).arm(ATTACKER, Weapon::Vandal).hold(ATTACKER, press, 26);
            game.press(ATTACKER, |command| FIRE(press(command)))
                .view_of(ATTACKER)
                .hits
                .iter()
                .any(|hit| hit.zone == Some(HitZone::Head))
        };
        (0..100).filter(|_| shoot()).count()
    };
    assert_eq!(head_shots(|command| command), 100);
    assert!(head_shots(RUN) <= 2);
}

#[test]
fn two_players_can_kill_each_other_in_one_tick() {
    let mut game = duel(Weapon::Sheriff, metres(5));
    game.arm(DEFENDER, Weapon::Sheriff).press_all(&[(ATTACKER, &FIRE), (DEFENDER, &FIRE)]);
    assert!(!game.is_alive(ATTACKER) && !game.is_alive(DEFENDER));
    assert!(game.world.kill_feed.iter().all(|line| line.head_shot && line.weapon == Some(Weapon::Sheriff)));
}

#[test]
fn bullets_pass_teammates_and_stop_at_walls() {
    let mut game = duel(Weapon::Operator, metres(20));
    game.place(1, east(LANE, metres(10)), 0).press(ATTACKER, scoped_shot(0));
    assert_eq!((game.health(1), game.health(DEFENDER)), (100, 0));
    game.place(ATTACKER, SITE, 0).place(6, BEHIND_WALL, 0).wait(seconds(2)).press(ATTACKER, scoped_shot(0));
    assert_eq!((game.me(ATTACKER).magazine, game.health(6)), (3, 100));
}

/// The zone hit by aiming at where a running defender was `age` ticks ago, stamped with that moment.
fn rewound_shot(age: u32) -> Option<HitZone> {
    let mut game = duel(Weapon::Operator, metres(30));
    game.world.players[DEFENDER].yaw = QUARTER_TURN;
    let before = game.hold(DEFENDER, RUN, 20).world.players[DEFENDER].position();
    let (drawn_tick, drawn) =
        (Some(game.world.tick), before.lerp(game.press(DEFENDER, RUN).world.players[DEFENDER].position(), 128));
    let shot = |command| Command {
        drawn_tick,
        drawn_part: 128,
        click_yaw: Some(LANE.angle_to(drawn)),
        ..scoped_shot(999)(command)
    };
    game.hold(DEFENDER, RUN, age - 2).press_all(&[(DEFENDER, &RUN), (ATTACKER, &shot)]);
    game.view_of(ATTACKER).hits.first().and_then(|hit| hit.zone)
}

#[test]
fn a_shot_is_judged_where_the_target_was_drawn_up_to_200_ms_ago() {
    assert_eq!([6, 13].map(rewound_shot), [Some(HitZone::Head); 2]);
    assert_eq!(rewound_shot(seconds(1)), None);
}

#[test]
fn a_hit_slows_its_target_briefly() {
    let mut game = duel(Weapon::Knife, METRE);
    let full = game.me(DEFENDER).speed;
    assert!(game.press(ATTACKER, FIRE).me(DEFENDER).speed < full);
    assert_eq!(game.wait(millis(400)).me(DEFENDER).speed, full);
}

#[test]
fn nothing_fires_in_the_buy_phase_or_while_equipping() {
    assert_eq!(in_buy_phase().wait(seconds(2)).press(ATTACKER, FIRE).me(ATTACKER).magazine, 12);
    let mut game = duel(Weapon::Vandal, metres(20));
    game.press(ATTACKER, |command| Command { equip: Some(Slot::Sidearm), ..command });
    assert_eq!(game.wait(millis(750) - 3).press(ATTACKER, FIRE).me(ATTACKER).magazine, 12);
    assert_eq!(game.wait(1).press(ATTACKER, FIRE).me(ATTACKER).magazine, 11);
}

#[test]
fn a_gun_is_handed_over_with_its_ammunition() {
    let mut game = duel(Weapon::Vandal, metres(90));
    game.place(1, east(LANE, metres(3)), 0)
        .press(ATTACKER, FIRE)
        .press(ATTACKER, |command| Command { drop: true, ..command });
    assert_eq!((game.me(ATTACKER).primary, game.me(ATTACKER).weapon), (None, Weapon::Classic));
    let teammate = game.wait(1).press(1, |command| Command { equip: Some(Slot::Primary), ..command }).me(1);
    assert_eq!((teammate.weapon, teammate.magazine), (Weapon::Vandal, 24));
}

#[test]
fn the_dead_drop_their_gun_and_it_is_swapped_for_only_when_asked() {
    let mut game = duel(Weapon::Spectre, metres(2));
    game.arm(DEFENDER, Weapon::Phantom).kill([DEFENDER]).wait(2);
    assert_eq!((game.me(ATTACKER).weapon, game.me(ATTACKER).pick_up), (Weapon::Spectre, Some(Weapon::Phantom)));
    let me = game.press(ATTACKER, |command| Command { pick_up: true, ..command }).me(ATTACKER);
    assert_eq!((me.weapon, me.pick_up), (Weapon::Phantom, Some(Weapon::Spectre)));
}

#[test]
fn an_assist_is_40_damage_within_5_seconds() {
    for (weapon, delay, assists) in
        [(Weapon::Knife, seconds(4), 1), (Weapon::Knife, seconds(6), 0), (Weapon::Classic, 1, 0)]
    {
        let mut game = duel(weapon, METRE);
        game.press(ATTACKER, |command| Command { yaw: turned(0, degrees(12)), ..FIRE(command) }).wait(delay);
        assert!(game.health(DEFENDER) < 100);
        game.place(1, LANE, 0).arm(1, Weapon::Operator).press(1, scoped_shot(0));
        assert_eq!(
            (game.world.players[1].stats.kills, game.world.players[ATTACKER].stats.assists),
            (1, assists),
            "{weapon} {delay}"
        );
    }
}

#[test]
fn nothing_fires_while_reloading_or_planting() {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).press(ATTACKER, FIRE).press(ATTACKER, |command| Command { reload: true, ..command });
    assert_eq!(game.wait(seconds(1)).press(ATTACKER, FIRE).me(ATTACKER).magazine, 11);
    game.hold(ATTACKER, INTERACT, seconds(1));
    let me = game.press(ATTACKER, |command| FIRE(INTERACT(command))).me(ATTACKER);
    assert_eq!((me.action, me.magazine), (Action::Plant, 11));
}

#[test]
fn ammunition_runs_out() {
    let me = live().arm(ATTACKER, Weapon::Vandal).hold(ATTACKER, FIRE, seconds(20)).me(ATTACKER);
    assert_eq!((me.magazine, me.reserve, me.action), (0, 0, Action::Idle));
}

#[test]
fn the_operator_is_exact_only_when_scoped() {
    let mut game = duel(Weapon::Operator, metres(20));
    let mut spread = |zoom| {
        game.press(ATTACKER, |command| Command { zoom, ..command });
        game.world.players[ATTACKER].spread()
    };
    assert_eq!([spread(true), spread(false)], [0, degrees(5)]);
}

#[test]
fn a_hit_does_less_from_further_away() {
    let damage = |range| duel(Weapon::Phantom, metres(range)).press(ATTACKER, FIRE).view_of(ATTACKER).hits[0].damage;
    assert_eq!([14, 16].map(damage), [156, 140]);
}

#[test]
fn the_recap_and_the_score_count_no_more_damage_than_the_victim_had_to_lose() {
    let mut game = duel(Weapon::Phantom, metres(14));
    game.world.players[DEFENDER].shield = 25;
    let recap = game.press(ATTACKER, FIRE).view_of(DEFENDER).recap;
    let attacker = &game.world.players[ATTACKER];
    assert_eq!((recap[0].taken, attacker.recap[DEFENDER].dealt, attacker.stats.damage), (125, 125, 125));
}

#[test]
fn a_shot_is_not_rewound_into_an_earlier_life() {
    let mut game = duel(Weapon::Operator, metres(20));
    let drawn_tick = Some(game.world.tick);
    let is_hit = |game: &mut Match| {
        let view = game.press(ATTACKER, |command| Command { drawn_tick, ..scoped_shot(0)(command) }).view_of(ATTACKER);
        !view.hits.is_empty()
    };
    assert!(is_hit(game.clone().place(DEFENDER, SITE, 0)));
    game.world.players[DEFENDER].spawn(SITE.with_z(0), 0);
    assert!(!is_hit(&mut game));
}

#[test]
fn the_guns_are_as_the_manual_says() {
    let manual = include_str!("../../../../docs/playing.md").replace(',', "");
    for spec in Weapon::ALL[1..].iter().map(|gun| gun.spec()) {
        let rate = (f64::from(100 * seconds(1) * SUBTICKS_PER_TICK) / f64::from(spec.interval_parts)).round() / 100.0;
        let [head, body, limb] = spec.falloff[0].damage;
        let row = format!("| {} | {} | {} | {rate} | {head} / {body} / {limb}", spec.name, spec.price, spec.magazine);
        assert!(manual.contains(&row), "docs/playing.md has no {row}");
    }
}
