//! Phases, the spike, and who wins a round.

use super::scenario::*;

#[test]
fn the_buy_phase_keeps_everybody_in_their_pen() {
    let mut game = Match::new(1, &crate::shooter::map::MAPS[0]);
    for yaw in (0..8).map(|eighth| eighth * 8192) {
        let position = game.hold(ATTACKER, |command| Command { yaw, ..RUN(command) }, seconds(3)).world.players
            [ATTACKER]
            .position();
        assert_eq!(game.world.map.role_at(position), Some(crate::shooter::map::Role::AttackSpawnZone));
    }
}

#[test]
fn phases_last_as_long_as_the_rules_say() {
    let mut game = in_buy_phase();
    let ticks = [Phase::Live, Phase::Over, Phase::Buy, Phase::Live].map(|phase| game.wait_for(phase).world.tick);
    assert_eq!(ticks, [25, 125, 130, 145].map(seconds));
    assert_eq!(game.spike_mode().past_rounds[0].reason, RoundEndReason::Time);
}

#[test]
fn bodies_are_held_still_after_a_round() {
    let mut game = live();
    game.place(ATTACKER, LANE, 0).kill(5..10).wait(1).hold(ATTACKER, RUN, seconds(2));
    assert_eq!(
        (game.round_outcome(), game.world.players[ATTACKER].position()),
        (Some((0, RoundEndReason::Elimination)), LANE)
    );
}

#[test]
fn planting_needs_the_spike_and_a_site_roots_the_planter_and_restarts() {
    let mut game = live();
    assert_eq!(game.place(ATTACKER, LANE, 0).place(1, SITE, 0).me(ATTACKER).interaction, None);
    assert_eq!(game.me(1).interaction, None);
    game.place(ATTACKER, SITE, 0).press(ATTACKER, INTERACT).hold(
        ATTACKER,
        |command| RUN(INTERACT(command)),
        seconds(3),
    );
    assert_eq!(game.world.players[ATTACKER].position(), SITE);
    assert_eq!(game.wait(1).hold(ATTACKER, INTERACT, seconds(4) - 1).spike_mode().round.phase, Phase::Live);
    let round = game.press(ATTACKER, INTERACT).round();
    assert_eq!((round.phase, round.clock), (Phase::Planted, seconds(45)));
}

#[test]
fn a_plant_begun_at_97_seconds_loses_on_time_and_leaves_no_fuse() {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).wait(seconds(97)).hold(ATTACKER, INTERACT, seconds(5));
    assert_eq!(game.round_outcome(), Some((1, RoundEndReason::Time)));
    game.wait_for(Phase::Live).wait(seconds(60));
    assert_eq!((game.spike_mode().round.phase, game.view_of(ATTACKER).spike.state), (Phase::Live, SpikeState::Carried));
}

#[test]
fn a_plant_finished_at_the_last_moment_plays_on_without_attackers() {
    let mut game = live();
    game.place(ATTACKER, SITE, 0)
        .wait(millis(95_900))
        .hold(ATTACKER, INTERACT, seconds(4))
        .kill(0..5)
        .wait(seconds(44));
    assert_eq!(game.round_outcome(), None);
    assert_eq!(game.wait(seconds(1)).round_outcome(), Some((0, RoundEndReason::Blast)));
}

#[test]
fn a_defuse_on_the_fuses_last_tick_has_one_outcome_and_one_payout() {
    for (late, outcome, credits) in [(0, (1, RoundEndReason::Defuse), 3800), (1, (0, RoundEndReason::Blast), 2700)] {
        let mut game = planted();
        game.place(DEFENDER, east(SITE, METRE), 0).wait(seconds(38) + late).hold(DEFENDER, INTERACT, seconds(9));
        assert_eq!((game.round_outcome(), game.spike_mode().wallets[DEFENDER].credits), (Some(outcome), credits));
        assert_eq!(game.score().iter().sum::<u8>(), 1);
    }
}

#[test]
fn the_defuse_checkpoint_stays_for_the_next_defender() {
    for (killed_after, kept) in [(3400, 0), (3600, 3500)] {
        let mut game = planted();
        game.place(DEFENDER, east(SITE, METRE), 0).place(6, south(SITE, METRE), 0);
        game.hold(DEFENDER, INTERACT, millis(killed_after)).kill([DEFENDER]);
        assert_eq!(game.hold(6, INTERACT, millis(7000 - kept) - 1).round_outcome(), None);
        assert_eq!(game.press(6, INTERACT).round_outcome(), Some((1, RoundEndReason::Defuse)));
    }
}

#[test]
fn the_blast_kills_within_35_metres() {
    let mut game = planted();
    game.place(DEFENDER, east(SITE, metres(34)), 0).place(6, east(SITE, metres(36)), 0).wait(seconds(45));
    assert_eq!([ATTACKER, DEFENDER, 6].map(|seat| game.is_alive(seat)), [false, false, true]);
}

#[test]
fn the_spike_drops_with_its_carrier_and_only_attackers_pick_it_up() {
    let mut game = live();
    game.place(ATTACKER, LANE, 0).kill([ATTACKER]).place(DEFENDER, LANE, 0).wait(seconds(2));
    assert_eq!((game.view_of(1).spike.state, game.view_of(1).spike.position()), (SpikeState::Dropped, LANE));
    assert_eq!(game.place(1, east(LANE, METRE), 0).wait(1).spike_mode().spike, SpikeLocation::Carried(1));
}

#[test]
fn the_spike_always_lies_where_a_body_can_stand() {
    let mut thrown_at_a_wall = live();
    thrown_at_a_wall.place(ATTACKER, east(SITE, 170 * UNIT), 0).arm(ATTACKER, Weapon::Knife);
    thrown_at_a_wall.press(ATTACKER, |command| Command { drop: true, ..command });
    let mut under_a_barrier = live();
    under_a_barrier.place(ATTACKER, east(LANE, metres(6)), 0).kill([ATTACKER]).place(DEFENDER, LANE, 0);
    assert_eq!(
        under_a_barrier.use_ability(DEFENDER, Ability::Barrier, metres(6)).count(DEFENDER, EntityKind::Barrier),
        3
    );
    let mut blinking_into_a_wall = live();
    blinking_into_a_wall.place(ATTACKER, SITE, 0).use_ability(ATTACKER, Ability::Slip, metres(12)).kill([ATTACKER]);

    for game in [thrown_at_a_wall, under_a_barrier, blinking_into_a_wall] {
        let SpikeLocation::Dropped { position, .. } = game.spike_mode().spike else { panic!("not dropped") };
        assert!(game.world.terrain.is_floor(Tile::at(position.xy())));
        assert_eq!(crate::engine::movement::clear_of_walls(position, &game.world.terrain), position.xy());
    }
}

#[test]
fn sides_swap_after_round_12_and_13_to_12_is_a_result() {
    let mut game = in_buy_phase();
    for round in 1..=24 {
        assert_eq!(game.me(0).side == crate::shooter::rules::round::Side::Attack, round <= 12, "round {round}");
        game.win_round(round % 2);
    }
    assert_eq!((game.score(), game.winner()), ([12, 12], None));
    game.win_round(1);
    assert_eq!((game.score(), game.winner(), game.spike_mode().round.phase), ([12, 13], Some(1), Phase::Result));
    assert!(!game.is_finished() && game.wait(seconds(12)).is_finished());
}

#[test]
fn one_defender_at_a_time_defuses_and_no_attacker() {
    let mut game = planted();
    assert_eq!(game.me(ATTACKER).interaction, None);
    game.place(DEFENDER, east(SITE, METRE), 0).place(6, south(SITE, METRE), 0);
    game.press_all(&[(DEFENDER, &INTERACT), (6, &INTERACT)]);
    assert_eq!([DEFENDER, 6].map(|seat| game.me(seat).action), [Action::Defuse, Action::Idle]);
}

#[test]
fn nobody_defuses_round_a_corner() {
    let corner = Tile::new(15, 20).centre() - Vec2::new(20 * UNIT, 20 * UNIT);
    let mut game = planted();
    game.spike_mode_mut().spike = SpikeLocation::Planted {
        position: game.world.terrain.surface(corner + Vec2::new(-9 * UNIT, 14 * UNIT)),
        half_defused: false,
    };
    let mut offered = |x| game.place(DEFENDER, corner + Vec2::new(x * UNIT, -9 * UNIT), 0).me(DEFENDER).interaction;
    assert_eq!([offered(0), offered(14)], [Some(Action::Defuse), None]);
}

#[test]
fn a_carried_spike_can_be_given_only_to_a_living_attacker() {
    let mut game = live();
    game.kill([1]);
    for (receiver, carrier) in [(1, ATTACKER), (DEFENDER, ATTACKER), (2, 2)] {
        game.give_spike(receiver);
        assert_eq!(game.spike_carrier(), Some(carrier));
    }
    let mut game = planted();
    game.give_spike(2);
    assert_eq!(game.spike_carrier(), None);
}

#[test]
fn no_barrier_covers_a_planted_spike() {
    let mut game = planted();
    game.place(ATTACKER, east(SITE, -metres(4)), 0).wait(seconds(1)).use_ability(ATTACKER, Ability::Barrier, metres(4));
    assert_eq!(game.count(ATTACKER, EntityKind::Barrier), 2);
    assert!(game.world.terrain.is_floor(Tile::at(SITE)));
}
