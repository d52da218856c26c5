//! The deathmatch rules, and the warm-up that shares them.

use super::scenario::*;
use crate::shooter::rules::deathmatch::{RESPAWN_TICKS, SPAWN_PROTECTION_TICKS};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::{MatchLength, RESULT_TICKS};

pub fn options() -> MatchOptions {
    MatchOptions { mode: Mode::Deathmatch, ..MatchOptions::default() }
}

/// Everybody stands in a row along the firing lane, 4 m apart and facing east, with no spawn protection left.
fn in_a_row(options: MatchOptions) -> Match {
    let mut game = Match::with_options(1, &TEST_MAP, options);
    for seat in 0..SEATS {
        game.place(seat, east(LANE, metres(4) * seat as i32), 0);
    }
    game.wait(SPAWN_PROTECTION_TICKS);
    game
}

impl Match {
    /// Waits until `victim` can be hurt, and has `killer` shoot them dead, away from everybody else.
    fn frag(&mut self, killer: Seat, victim: Seat) -> &mut Self {
        while [killer, victim].iter().any(|&seat| !self.is_alive(seat) || self.me(seat).protected > 0) {
            self.wait(1);
        }
        self.place(killer, AT_WALL, HALF_TURN).place(victim, east(AT_WALL, -metres(2)), 0);
        self.world.players[victim].health = 1;
        self.wait(1).arm(killer, Weapon::Vandal).press(killer, FIRE);
        assert!(!self.is_alive(victim));
        self.place(killer, east(LANE, metres(4) * killer as i32), 0)
    }
}

#[test]
fn every_other_seat_is_hidden_by_walls_and_keeps_its_health_and_pings_secret() {
    let mut game = in_a_row(options());
    game.order(1, Order::Ping(SITE)).unwrap();
    let view = game.wait(1).view_of(0);
    assert_eq!(view.bodies.len(), SEATS - 1);
    assert!(view.bodies.iter().all(|body| view.is_enemy(body.seat) && body.health.is_none()));
    assert!(view.pings.is_empty() && view.callouts.is_empty());
    assert!(!game.place(0, SITE, 0).place(1, BEHIND_WALL, 0).is_sent(0, 1));
}

#[test]
fn every_other_seat_blocks_movement_and_is_hurt_by_a_granted_ability() {
    let mut game = in_a_row(options());
    assert_eq!(game.hold(0, RUN, seconds(2)).me(0).position(), east(LANE, metres(4) - 18 * UNIT));
    game.place(0, LANE, 0).use_ability(0, Ability::Jolt, metres(8)).wait(seconds(1));
    assert!(game.health(2) < 100);
}

#[test]
fn every_agent_is_played() {
    let game = in_a_row(options());
    assert!(Agent::ALL.iter().all(|&agent| (0..SEATS).any(|seat| game.me(seat).agent == agent)));
}

#[test]
fn the_dead_see_nobody_and_respawn_after_a_second_and_a_half() {
    let mut game = in_a_row(options());
    game.frag(0, 1);
    assert_eq!((game.seat_totals(0).kills, game.seat_totals(1).deaths, game.me(1).respawn_in), (1, 1, RESPAWN_TICKS));
    let view = game.wait(RESPAWN_TICKS - 1).view_of(1);
    assert!(!view.me.is_alive() && view.bodies.is_empty() && (0..SEATS).all(|body| !game.may_follow(1, body)));
    assert_eq!(view.recap.iter().map(|row| (row.seat, row.hits_taken)).collect::<Vec<_>>(), [(0, 1)]);
    let me = game.wait(1).me(1);
    assert_eq!((me.spawns, me.health, me.protected, me.respawn_in), (2, 100, SPAWN_PROTECTION_TICKS, 0));
    assert!(game.world.entities.is_empty(), "the dead leave no guns");
}

#[test]
fn spawn_protection_stops_bullets_until_it_runs_out() {
    let mut game = in_a_row(options());
    game.frag(0, 1).wait(RESPAWN_TICKS).place(0, LANE, 0).place(1, east(LANE, metres(2)), 0).wait(1);
    assert!(game.view_of(0).bodies.iter().all(|body| body.protected == (body.seat == 1)));
    assert_eq!(game.press(0, FIRE).health(1), 100);
    assert!(game.wait(SPAWN_PROTECTION_TICKS).press(0, FIRE).health(1) < 100);
}

#[test]
fn firing_ends_spawn_protection_before_any_bullet_of_that_tick_lands() {
    let mut game = in_a_row(options());
    game.frag(0, 1).wait(RESPAWN_TICKS).place(0, LANE, 0).place(1, east(LANE, metres(2)), HALF_TURN).wait(1);
    game.arm(1, Weapon::Vandal).press_all(&[(0, &FIRE), (1, &FIRE)]);
    assert!(game.health(0) < 100 && game.health(1) < 100);
}

#[test]
fn a_kill_refills_health_and_ammunition_but_not_the_rate_of_fire() {
    let mut game = in_a_row(options());
    game.arm(0, Weapon::Operator).place(1, east(LANE, METRE), 0).wait(1).world.players[0].health = 7;
    let me = game.press(0, FIRE).me(0);
    assert_eq!((game.is_alive(1), me.health, me.magazine, me.reserve), (false, 100, 5, 10));
    assert!(me.cooldown > seconds(1));
}

#[test]
fn two_who_kill_each_other_both_score_and_both_stay_dead() {
    let mut game = in_a_row(options());
    game.place(1, east(LANE, metres(2)), HALF_TURN).wait(1);
    (game.world.players[0].health, game.world.players[1].health) = (1, 1);
    let board = game.press_all(&[(0, &FIRE), (1, &FIRE)]).view_of(0).board;
    for seat in [0, 1] {
        let row = board.players[seat];
        assert_eq!((row.alive, board.teams[seat].score, row.streak, game.health(seat)), (false, 1, 0, 0));
    }
}

#[test]
fn any_gun_is_free_for_the_next_life_and_nothing_else_is_sold() {
    let mut game = in_a_row(options());
    game.order(1, Order::Buy(Item::Sheriff)).unwrap();
    let view = game.view_of(1);
    assert_eq!((view.me.weapon, view.shop.len()), (Weapon::Vandal, 7));
    assert!(view.shop.iter().all(|offer| offer.price == 0 && offer.owned == (offer.item == Item::Sheriff)));
    let me = game.frag(0, 1).wait(RESPAWN_TICKS).me(1);
    assert_eq!((me.weapon, me.primary), (Weapon::Sheriff, None));
    game.order(1, Order::Buy(Item::Operator)).unwrap();
    assert_eq!(game.me(1).weapon, Weapon::Operator, "a protected player gets it at once");
    for order in [Order::Buy(Item::HeavyShield), Order::Buy(Item::AbilityC), Order::Sell(Item::Operator)] {
        assert_eq!(game.order(1, order), Err(Refusal::NotInThisMode));
    }
}

#[test]
fn no_ability_is_ever_ready_and_a_streak_ends_with_a_death() {
    let mut game = in_a_row(options());
    for _ in 0..8 {
        assert!(game.frag(0, 1).view_of(0).kit.iter().all(|slot| !slot.ready && slot.held == 0));
    }
    assert_eq!(game.view_of(5).board.players[0].streak, 8);
    assert_eq!(game.frag(1, 0).view_of(5).board.players[0].streak, 0);
}

#[test]
fn the_first_to_the_kill_limit_wins_and_only_then_is_damage_shown() {
    for (length, limit) in [(MatchLength::Full, 30), (MatchLength::Short, 15)] {
        let mut game = in_a_row(MatchOptions { length, ..options() });
        game.frag(2, 1);
        for _ in 0..limit {
            assert_eq!((game.winner(), game.view_of(0).board.players[7].damage), (None, 0));
            game.frag(7, 1);
        }
        assert_eq!((game.round_outcome(), game.score()), (Some((7, RoundEndReason::KillLimit)), [limit, 1]));
        assert!(game.view_of(0).board.players[7].damage > 0);
        assert!(!game.wait(RESULT_TICKS - 1).is_finished() && !game.is_alive(1) && game.wait(1).is_finished());
    }
}

#[test]
fn after_six_minutes_the_most_kills_win_and_a_tie_goes_to_whoever_got_there_first() {
    let mut game = in_a_row(options());
    game.frag(2, 1).frag(6, 1).frag(6, 1).frag(2, 1);
    while game.winner().is_none() {
        game.wait(1);
    }
    assert_eq!((game.round().tick, game.round_outcome()), (seconds(360), Some((6, RoundEndReason::Time))));
    assert_eq!([6, 2].map(|seat| game.view_of(0).board.players[seat].rank), [1, 2]);
}

#[test]
fn a_seats_new_holder_brings_their_own_score() {
    let mut game = in_a_row(options());
    game.frag(0, 1).frag(0, 1).change_holder(0, 0);
    game.change_holder(4, 29);
    assert_eq!(game.wait(1).score(), [29, 0]);
    assert_eq!(game.frag(4, 1).winner(), Some(4));
}

#[test]
fn a_warm_up_keeps_the_rooms_teams_and_nobody_wins_it() {
    let mut game = in_a_row(MatchOptions { warm_up: true, ..MatchOptions::default() });
    for _ in 0..31 {
        game.frag(ATTACKER, DEFENDER);
    }
    let view = game.view_of(ATTACKER);
    assert_eq!((game.mode(), game.teams(), game.winner(), game.score()), (Mode::Deathmatch, TEAMS, None, [0, 0]));
    assert_eq!((view.board.round.phase, view.board.teams.len(), view.kit.len()), (Phase::Lobby, 2, 4));
    assert!(!game.may_follow(DEFENDER, DEFENDER + 1));
}
