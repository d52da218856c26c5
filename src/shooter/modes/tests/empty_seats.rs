//! Seats that nobody plays.

use super::scenario::*;
use crate::shooter::rules::mode::Mode;

fn with_seats(mode: Mode, seats: &[Seat]) -> Match {
    let occupied = std::array::from_fn(|seat| seats.contains(&seat));
    Match::with_options(1, &TEST_MAP, MatchOptions { mode, occupied, ..MatchOptions::default() })
}

#[test]
fn an_empty_seat_has_a_marked_row_and_no_body_in_any_round() {
    let mut game = with_seats(Mode::Spike, &[3, 4, DEFENDER]);
    for _ in 0..3 {
        let view = game.wait_for(Phase::Live).view_of(3);
        assert_eq!(view.bodies.iter().map(|body| body.seat).collect::<Vec<_>>(), [4]);
        assert!(view.board.players.iter().all(|row| row.empty != row.alive));
        assert!(matches!(game.spike_carrier(), Some(3 | 4)));
        assert_eq!(game.kill([DEFENDER]).wait(1).round_outcome(), Some((0, RoundEndReason::Elimination)));
    }
}

#[test]
fn a_filled_seat_spawns_at_once_in_the_buy_phase_and_otherwise_next_round() {
    let mut game = with_seats(Mode::Spike, &[ATTACKER, DEFENDER]);
    game.set_occupied(1, true);
    assert!(game.is_alive(1));
    game.wait_for(Phase::Live).set_occupied(2, true);
    assert!(!game.wait(1).is_alive(2));
    assert!(game.wait_for(Phase::Buy).is_alive(2));
}

#[test]
fn emptying_the_carriers_seat_leaves_the_spike_behind_and_is_no_death() {
    let mut game = live();
    game.place(ATTACKER, LANE, 0).set_occupied(ATTACKER, false);
    let view = game.wait(1).view_of(1);
    assert_eq!((view.spike.state, view.spike.position()), (SpikeState::Dropped, LANE));
    assert!(view.board.feed.is_empty() && game.seat_totals(ATTACKER).deaths == 0 && !game.is_sent(1, ATTACKER));
}

#[test]
fn a_round_against_nobody_runs_its_time() {
    for alone in [ATTACKER, DEFENDER] {
        let mut game = with_seats(Mode::Spike, &[alone]);
        assert_eq!(game.wait_for(Phase::Over).round_outcome(), Some((1, RoundEndReason::Time)));
    }
}

#[test]
fn a_deathmatch_spawns_only_the_seats_that_are_filled() {
    let mut game = with_seats(Mode::Deathmatch, &[7]);
    game.set_occupied(2, true);
    let board = game.wait(seconds(3)).view_of(7).board;
    let living: Vec<_> = board.players.iter().filter(|row| row.alive).map(|row| (row.seat, row.rank)).collect();
    assert_eq!(living, [(2, 1), (7, 2)]);
}

#[test]
fn the_last_of_a_team_cannot_escape_elimination_by_sitting_out() {
    let mut game = with_seats(Mode::Spike, &[ATTACKER, DEFENDER]);
    game.wait_for(Phase::Live).set_occupied(DEFENDER, false);
    assert_eq!(game.wait(1).round_outcome(), Some((0, RoundEndReason::Elimination)));
}

#[test]
fn a_seat_that_is_filled_again_in_the_same_buy_phase_keeps_its_purchases() {
    let mut game = with_seats(Mode::Spike, &[ATTACKER, DEFENDER]);
    game.order(ATTACKER, Order::Buy(Item::Ghost)).unwrap();
    game.order(ATTACKER, Order::Buy(Item::AbilityC)).unwrap();
    let value = game.loadout_value(ATTACKER);
    game.set_occupied(ATTACKER, false);
    game.wait(1).set_occupied(ATTACKER, true);
    assert_eq!((game.loadout_value(ATTACKER), game.me(ATTACKER).credits), (value, 800 - value));
}

#[test]
fn sitting_out_of_a_deathmatch_is_no_quicker_than_dying() {
    let mut game = with_seats(Mode::Deathmatch, &[2, 7]);
    game.wait(seconds(5)).set_occupied(2, false);
    game.set_occupied(2, true);
    assert!(!game.wait(seconds(1)).is_alive(2) && game.wait(seconds(1)).is_alive(2));
}
