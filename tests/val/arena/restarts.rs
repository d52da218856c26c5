//! A spike match that is restored from its checkpoint.

use super::harness::*;
use crate::replay::frames;
use rand::RngExt;
use serde_json::{Value, json};
use val::engine::random;
use val::shooter::arena::Interruption::{Failure, Restart, Unused, Upgrade};
use val::shooter::arena::Vacancy;
use val::shooter::protocol::view::PublicView;
use val::shooter::replay::PlayerResult;
use val::shooter::rules::economy::STARTING_CREDITS;
use val::shooter::rules::round::Side;

fn short_match(visitors: u8) -> TestMatch {
    TestMatch::room_with(json!({"length": "short", "map": "harbour"})).with_visitors(visitors)
}

impl TestMatch {
    /// Stops in the tick that starts the round.
    fn until_round(&mut self, round: u8) -> &mut Self {
        self.until(|game| game.arena.status().round == round)
    }

    /// Plays the start of this round, which a restart then undoes.
    fn play_some_of_the_round(&mut self) -> &mut Self {
        self.until_phase(Phase::Live).run(seconds(5))
    }

    fn board(&self, client: usize) -> &PublicView {
        &self[client].snapshot.view.board
    }

    /// All that a player can see of what one round hands on to the next.
    fn standing(&self, client: usize) -> Value {
        let (board, view) = (self.board(client), &self[client].snapshot.view);
        let me = view.me;
        json!({
            "round": board.round.number, "teams": board.teams, "players": board.players, "history": board.history,
            "seat": me.seat, "side": me.side, "agent": me.agent, "credits": me.credits, "kit": view.kit,
            "guns": [me.primary, me.sidearm], "shield": me.shield, "health": me.health, "at": [me.x, me.y],
        })
    }

    fn bodies_by_team(&self, client: usize) -> [usize; 2] {
        [0, 1].map(|team| self.board(client).players.iter().filter(|it| it.team == team && it.alive).count())
    }
}

#[test]
fn round_1_starts_again_with_the_purchases_undone_and_the_same_id() {
    let mut game = short_match(2);
    let (id, seed) = (game.arena.match_id().to_owned(), game.arena.seed());
    game.request(1, json!({"type": "buy", "item": "sheriff"})).play_some_of_the_round();
    assert!(game[1].snapshot.view.me.credits < STARTING_CREDITS);

    game.restart(Restart);
    let [second, first] = [1, 0].map(|visitor| game.join(visitor, visitor));
    assert_eq!([first, second].map(|client| game[client].seat()), [Some(0), Some(5)]);
    let (round, me) = (game.board(second).round, game[second].snapshot.view.me);
    assert_eq!((round.number, round.phase, me.credits, me.side), (1, Phase::Buy, STARTING_CREDITS, Side::Defence));
    assert_eq!(game[first].restore_notice(), Some("The server restarted, so round 1 starts again."));
    assert!(game.arena.match_id() == id && game.arena.seed() != seed);
}

#[test]
fn a_later_round_starts_again_as_it_first_did_before_and_after_half_time() {
    let mut game = short_match(1);
    game.request(0, json!({"type": "agent", "agent": "rook"}));
    let mut client = 0;
    for (round, side) in [(3, Side::Attack), (4, Side::Attack), (5, Side::Defence)] {
        let at_start = game.until_round(round).standing(client);
        client = game.play_some_of_the_round().restart(Upgrade).join(0, 0);
        assert_eq!(game.standing(client), at_start);
        let me = game[client].snapshot.view.me;
        assert_eq!((me.side, me.credits == STARTING_CREDITS), (side, round == 5));
    }
    assert_eq!(game[client].restore_notice(), Some("The server was updated, so round 5 starts again."));
}

#[test]
fn a_round_that_is_decided_is_never_played_again() {
    // The second round, and the last of the half.
    for round in [2, 4] {
        let [mut killed, mut spared] = [short_match(1), short_match(1)];
        killed.until_round(round).until_phase(Phase::Over).restart(Restart).join(0, 0);
        assert_eq!(killed.standing(0), spared.until_round(round + 1).standing(0));
    }
}

#[test]
fn a_paused_match_is_still_paused_and_so_is_one_whose_pause_was_still_to_come() {
    let mut game = short_match(2);
    game.until_round(2).play_some_of_the_round();
    assert_eq!(game.ask(0, json!({"type": "pause"})), None);
    for _ in 0..2 {
        game.restart(Restart).join(0, 0);
        game.join(1, 1);
        let round = game.run(seconds(40)).board(0).round;
        assert_eq!((round.number, round.phase, &game[1].room["pause"]), (2, Phase::Paused, &json!(true)));
    }
    game.ask(0, json!({"type": "resume"}));
    game.restart(Restart).join(0, 0);
    assert_eq!(game.board(0).round.phase, Phase::Buy);
}

#[test]
fn the_first_player_back_waits_briefly_for_the_others_and_sees_why() {
    let mut game = short_match(3);
    for (client, name) in [(1, "Ada"), (2, "Bo")] {
        game.ask(client, json!({"type": "name", "name": name}));
    }
    game.until_round(2).restart(Restart).now += std::time::Duration::from_secs(600);
    game.join(0, 0);
    let why = "The server restarted, so round 2 starts again.";
    assert_eq!(game[0].restore_notice().unwrap(), format!("{why} Waiting for Bo and Ada to reconnect."));

    // Being ready does not cut the wait short.
    let clock = game.take_control(0).request(0, json!({"type": "ready", "ready": true})).board(0).round.clock;
    assert_eq!(game.run(seconds(10)).board(0).round.clock, clock);
    game.join(1, 1);
    assert_eq!(game[0].restore_notice().unwrap(), format!("{why} Waiting for Bo to reconnect."));
    game.join(2, 2);
    assert!((0..3).all(|client| game[client].restore_notice() == Some(why) && game[client].seat().is_some()));
    assert_eq!(game.run(seconds(2)).board(0).round.phase, Phase::Live);
    assert!(!game[0].alerts().contains(&"joined"), "nothing hides the line that says why");
}

#[test]
fn a_second_restart_waits_again_but_nobody_waits_for_someone_who_had_left() {
    let mut game = short_match(3);
    game.leave(2).run(16).restart(Restart).join(0, 0);
    game.run(seconds(1)).restart(Failure).join(0, 0);
    let notice = "The server hit an error, so round 1 starts again. Waiting for Player 6 to reconnect.";
    assert_eq!(game[0].restore_notice(), Some(notice));
}

#[test]
fn a_missing_player_is_covered_for_and_it_is_never_six_against_four() {
    let mut game = TestMatch::room_with(json!({})).with_visitors(11);
    let seats: Vec<_> = (0..11).map(|client| game[client].seat()).collect();
    game.play_some_of_the_round().restart(Restart);
    // The one who was waiting is back first, and the last player never comes.
    let waiting = game.join(10, 10);
    let back: Vec<_> = (0..9).rev().map(|visitor| (visitor, game.join(visitor, visitor))).collect();
    assert!(back.iter().all(|&(visitor, client)| game[client].seat() == seats[usize::from(visitor)]));
    assert_eq!(game.run(seconds(14))[waiting].seat(), None);

    assert_eq!(game.until_phase(Phase::Live).bodies_by_team(back[0].1), [5, 5]);
    assert!(game.now.as_secs() <= 15 + 25);
    assert_eq!(game.until(|game| game[waiting].seat().is_some())[waiting].seat(), seats[9]);
}

#[test]
fn empty_seats_stay_empty_and_a_player_who_never_returns_leaves_one() {
    let mut game = TestMatch::room_with(json!({"bots": "none", "team_size": 2})).with_visitors(3);
    game.restart(Restart).join(0, 0);
    game.join(1, 1);
    assert_eq!(game.bodies_by_team(0), [2, 1]);
    assert_eq!(game.run(seconds(80)).bodies_by_team(0), [1, 1]);
}

#[test]
fn seats_that_changed_in_mid_round_are_restored_as_they_last_were() {
    let mut game = short_match(2);
    game.until_round(2).play_some_of_the_round();
    let member = game[1].member();
    game.ask(0, json!({"type": "move", "member": member, "team": null}));
    let newcomer = game.join(2, 2);
    let seat = game.run(16)[newcomer].seat();

    game.restart(Restart);
    let [benched, newcomer, _] = [1, 2, 0].map(|visitor| game.join(visitor, visitor));
    assert_eq!((game[benched].spectate_reason(), game[newcomer].seat()), (Some("benched"), seat));
    let result = &game.until_phase(Phase::Result).results[0];
    let rounds_of = |player| result.people.iter().find(|it| it.player_id == Some(player)).unwrap().rounds as usize;
    assert_eq!([0, 1, 2].map(rounds_of), [result.rounds.len(), 1, result.rounds.len() - 1]);
}

#[test]
fn a_match_that_has_just_ended_is_not_resumed_or_finished_twice() {
    let mut game = short_match(1);
    let id = game.until(|game| !game.results.is_empty()).results[0].id.clone();
    assert!(game.disk.checkpoint.is_none());
    game.restart(Restart).join(0, 0);
    assert_eq!((game.arena.status().round, game.arena.status().score), (1, [0, 0]));
    assert!(game.arena.match_id() != id && game[0].hello["room"]["last_match"] == id);
    assert_eq!(game[0].restore_notice(), Some("The server restarted, so a new match has started."));
}

#[test]
fn a_match_that_the_host_abandons_is_not_restored() {
    let mut game = short_match(1);
    game.until_round(2).request(0, json!({"type": "restart"}));
    assert_eq!(
        game.disk.checkpoint.as_ref().map(|saved| (saved.match_id(), saved.round())),
        Some((game.arena.match_id(), 1))
    );
    let left_behind = game.disk.checkpoint.clone();
    assert!(game.request(0, json!({"type": "lobby"})).disk.checkpoint.is_none());

    // Even if a kill came between the room's write and the checkpoint's.
    assert_eq!(game.ask(0, json!({"type": "options", "options": {"mode": "deathmatch", "map": null}})), None);
    game.disk.checkpoint = left_behind;
    game.restart(Restart).join(0, 0);
    assert!(game.arena.status().phase == Phase::Lobby && game.disk.checkpoint.is_none());
}

#[test]
fn a_match_left_unfinished_goes_on_with_no_wait() {
    let mut game = short_match(2);
    game.until_round(2).restart(Unused).join(1, 1);
    assert_eq!(game[0].restore_notice(), Some("This match was left unfinished, so round 2 starts again."));
    assert_eq!((game[0].seat(), game.run(seconds(15)).arena.status().phase), (Some(5), Phase::Live));
}

#[test]
fn whoever_comes_back_to_a_public_match_that_was_given_up_is_told() {
    let mut game = TestMatch::new().with_visitors(1);
    game.disk.checkpoint = None;
    game.restart(Failure).join(0, 0);
    assert_eq!(game[0].restore_notice(), Some("The server hit an error, so a new match has started."));
}

#[test]
fn a_public_seat_is_kept_for_its_player_along_with_their_speaker_number() {
    let mut game = TestMatch::full();
    let (seat, roster) = (game[7].seat(), game.run(16)[7].roster().clone());
    game.restart(Restart);
    let visitor = Visitor { session: Some(7), address: None, unlisted_proxy: None, format: Format::Binary };
    assert_eq!(game.arena.vacancy_for(&visitor, game.now), Vacancy::OwnSeat);
    let stranger = game.join(20, 20);
    let back: Vec<_> = (0..10).map(|visitor| game.join(visitor, visitor)).collect();
    assert_eq!((game[stranger].seat(), game[back[7]].seat(), game[back[7]].roster()), (None, seat, &roster));
}

#[test]
fn an_address_still_has_one_seat_in_the_public_match() {
    let mut game = TestMatch::new().with_visitors(3);
    let seat = game[1].seat();
    // A neighbour who is back first gives way to the player whose seat it was.
    let neighbour = game.restart(Restart).join(11, 1);
    assert!(game[neighbour].seat().is_some());
    let player = game.join(1, 1);
    assert_eq!((game[player].seat(), game[neighbour].spectate_reason()), (seat, Some("address")));

    // Nor do two cookies that had a seat each bring both to one address, or a late one push a neighbour out of a round.
    let second_cookie = game.join(2, 1);
    let neighbour = game.join(10, 0);
    let late = game.until_phase(Phase::Live).join(0, 0);
    assert_eq!([second_cookie, late].map(|client| game[client].spectate_reason()), [Some("address"); 2]);
    assert!(game[neighbour].seat().is_some());
}

#[test]
fn nobody_can_make_the_arena_save_more_than_about_once_a_second() {
    let mut game = short_match(1);
    let writes = game.disk.writes;
    for _ in 0..40 {
        let client = game.join(1, 1);
        game.run(15).leave(client).run(16);
    }
    // For the room and the checkpoint, in each of 20 seconds, after a burst.
    assert!((40..=2 * (20 + 8)).contains(&(game.disk.writes - writes)), "{}", game.disk.writes - writes);
    let writes = game.run(seconds(2)).disk.writes;
    assert_eq!(game.run(seconds(2)).disk.writes, writes);
}

/// Everything that is counted twice, by seat, by person or by round, agrees, and the replay is of that one match.
fn assert_is_one_whole_match(result: &MatchResult, replay: &[u8]) {
    let rounds = &result.rounds;
    assert!(rounds.iter().map(|round| round.number).eq(1..=result.score[0] + result.score[1]));
    assert_eq!(rounds.iter().filter(|round| round.winner == 0).count(), usize::from(result.score[0]));
    assert!(rounds.iter().flat_map(|it| [it.buy_tick, it.live_tick, it.end_tick]).chain([result.ticks]).is_sorted());

    let kills: Vec<_> = rounds.iter().flat_map(|round| &round.kills).collect();
    for seat in &result.players {
        assert_eq!(kills.iter().filter(|kill| usize::from(kill.victim) == seat.seat).count() as u32, seat.deaths);
    }
    let figures = |it: &PlayerResult| {
        [it.kills, it.deaths, it.assists, it.damage, it.hits, it.head_hits, it.first_kills, it.plants]
    };
    for seat in &result.players {
        let [person] =
            result.people.iter().filter(|it| it.player.seat == seat.seat && it.finished).collect::<Vec<_>>()[..]
        else {
            panic!("seat {} has not one holder: {:?}", seat.seat, result.people)
        };
        assert_eq!((figures(&person.player), person.rounds as usize), (figures(seat), rounds.len()));
        assert_eq!(person.stints.iter().map(|stint| stint.to_tick).collect::<Vec<_>>(), [result.ticks]);
        let hits_by_gun: u32 = person.weapons.values().map(|weapon| weapon.hits).sum();
        assert_eq!((hits_by_gun, person.player_id.is_some()), if seat.human { (seat.hits, true) } else { (0, false) });
    }

    let frames: Vec<_> = frames(replay).collect();
    assert!(frames.is_sorted_by(|one, next| one.board.round.tick < next.board.round.tick));
    assert_eq!(frames.last().unwrap().board.round.tick, result.ticks);
    for kill in &kills {
        let frame = &frames[frames.partition_point(|frame| frame.board.round.tick < kill.tick)];
        assert!(frame.board.feed.iter().any(|line| frame.board.round.tick - line.age == kill.tick), "{kill:?}");
    }
    let fatal_hits = frames.iter().flat_map(|frame| &frame.strikes).filter(|strike| strike.fatal).count() as u32;
    assert_eq!(fatal_hits, result.players.iter().map(|seat| seat.kills).sum::<u32>());
}

#[test]
fn a_match_that_is_restored_at_random_moments_loses_no_round_and_has_one_whole_report_and_replay() {
    let mut restores = 0;
    for seed in 0..3 {
        let mut rng = random::stream(seed, "restarts", 0);
        let map = ["harbour", "bazaar", "citadel"][seed as usize];
        let mut game = TestMatch::room_with(json!({"length": "short", "map": map})).with_visitors(1);
        let (id, mut at_start) = (game.arena.match_id().to_owned(), game.standing(0));
        while game.results.is_empty() {
            let round = game.arena.status().round;
            let status = game.run(1).arena.status();
            if status.round != round {
                at_start = game.standing(0);
            }
            // The few seconds between two rounds get more than their share.
            let mean_seconds = if status.phase == Phase::Over { 10 } else { 60 };
            if game.results.is_empty() && rng.random_ratio(1, seconds(mean_seconds)) {
                restores += 1;
                let restored = game.restart(Restart).join(0, 0);
                assert_eq!(game.arena.status().score, status.score, "seed {seed}");
                if status.phase == Phase::Over {
                    at_start = game.standing(restored);
                    assert_eq!(at_start["round"], status.round + 1);
                }
                assert_eq!(game.standing(restored), at_start, "seed {seed}");
            }
        }
        let [result] = &game.results[..] else { unreachable!() };
        assert_eq!((&result.id, &result.seed), (&id, &game.arena.seed().to_string()));
        assert_is_one_whole_match(result, &game.replay);
    }
    assert!(restores >= 20, "{restores}");
}

#[test]
fn the_last_round_can_be_played_again_and_ends_the_match() {
    let mut game = short_match(1);
    game.until(|game| game.arena.status().score.contains(&4)).until_phase(Phase::Buy);
    while game.results.is_empty() {
        game.play_some_of_the_round().restart(Failure).join(0, 0);
        game.until_phase(Phase::Over).run(seconds(5));
    }
    assert_is_one_whole_match(&game.results[0], &game.replay);
}
