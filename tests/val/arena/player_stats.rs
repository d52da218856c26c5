//! Figures belong to the person who earned them, on the scoreboard, in the result and in the replay alike.

use super::harness::*;
use crate::replay::frames;
use serde_json::json;
use val::shooter::arena::Host;
use val::shooter::replay::{self, MatchSetup, PersonResult, PlayerResult};
use val::shooter::rules::round::MatchLength;

/// Kills, deaths, assists and damage in one row of the scoreboard that `client` sees.
fn row(game: &TestMatch, client: usize, seat: u64) -> [u32; 4] {
    let row = game[client].snapshot.view.board.players[seat as usize];
    [row.kills, row.deaths, row.assists, row.damage]
}

fn own_row(game: &TestMatch, client: usize) -> [u32; 4] {
    row(game, client, game[client].seat().unwrap())
}

fn short_room() -> TestMatch {
    let mut game = TestMatch::room(Host::Session(0));
    game.join(0, 0);
    game.request(0, json!({"type": "restart", "options": {"length": "short"}}));
    game.request(0, json!({"type": "name", "name": "Ada"}));
    game
}

fn person<'a>(result: &'a MatchResult, name: &str) -> &'a PersonResult {
    result.people.iter().find(|person| person.player.name == name).unwrap()
}

#[test]
fn figures_follow_a_change_of_team_and_leave_with_their_owner() {
    let mut game = short_room();
    game.until(|game| own_row(game, 0)[0] > 0).until_phase(Phase::Over);
    let earned = own_row(&game, 0);
    game.request(0, json!({"type": "team", "team": 1}));
    assert_eq!((game[0].team(), own_row(&game, 0), row(&game, 0, 0)), (Some(1), earned, [0; 4]));

    // A newcomer starts from nothing, in a seat whose bot has played.
    let newcomer = game.join(1, 1);
    assert_eq!(own_row(&game, newcomer), [0; 4]);

    game.leave(0).now += std::time::Duration::from_secs(61);
    let back = game.run(16).join(0, 0);
    assert_eq!(own_row(&game, back), earned);
}

#[test]
fn a_kill_in_a_taken_over_bot_goes_to_the_player() {
    let mut game = TestMatch::new();
    game.join(0, 0);
    // The page falls silent after taking over, so that a bot does the shooting, in the player's name.
    loop {
        game.until(|game| game[0].snapshot.link.can_take_over).request(0, json!({"type": "take_over"}));
        let body = game[0].snapshot.view.me.seat;
        let kills = |game: &TestMatch| [0, body as u64].map(|seat| row(game, 0, seat)[0]);
        let [own, bots] = kills(&game);
        let has_killed = |game: &TestMatch| {
            game[0].snapshot.view.board.feed.iter().any(|kill| kill.age == 0 && kill.killer == Some(body))
        };
        game.until(|game| {
            has_killed(game)
                || game[0].snapshot.link.control == Control::Dead
                || game.arena.status().phase == Phase::Over
        });
        if has_killed(&game) && game[0].roster()[body]["played_by"] == 0 {
            return assert_eq!(kills(&game), [own + 1, bots]);
        }
        assert!(game.results.len() < 5, "no bot that was taken over made a kill");
    }
}

#[test]
fn scoreboard_result_and_replay_agree_after_changes_departures_and_takeovers() {
    let mut game = short_room();
    let leaver = game.join(1, 1);
    game.request(leaver, json!({"type": "name", "name": "Bo"}));
    game.until(|game| game[0].snapshot.link.can_take_over).request(0, json!({"type": "take_over"}));
    game.until_phase(Phase::Over).request(0, json!({"type": "team", "team": 1}));
    game.leave(leaver).until(|game| !game.results.is_empty());
    let result = &game.results[0];

    let last_frame = frames(&game.replay).last().unwrap();
    let finishers: Vec<_> =
        result.people.iter().filter(|person| person.finished).map(|person| &person.player).collect();
    assert_eq!(finishers.len(), 10);
    for &&PlayerResult { seat, kills, deaths, assists, damage, .. } in &finishers {
        let replayed = last_frame.board.players[seat];
        assert_eq!(row(&game, 0, seat as u64), [kills, deaths, assists, damage]);
        assert_eq!(
            [replayed.kills, replayed.deaths, replayed.assists, replayed.damage],
            [kills, deaths, assists, damage]
        );
    }

    let figures = |it: &PlayerResult| {
        [it.kills, it.deaths, it.assists, it.damage, it.hits, it.head_hits, it.first_kills, it.plants, it.defuses]
    };
    for figure in 0..9 {
        let by_seat: u32 = result.players.iter().map(|seat| figures(seat)[figure]).sum();
        assert_eq!(result.people.iter().map(|person| figures(&person.player)[figure]).sum::<u32>(), by_seat);
    }
    for PersonResult { player, .. } in &result.people {
        let kills = || result.rounds.iter().flat_map(|round| &round.kills);
        let is_them = |seat: u8, tick| std::ptr::eq(result.player_at(seat.into(), tick).unwrap(), player);
        let made = kills()
            .filter(|kill| kill.killer.is_some_and(|killer| killer != kill.victim && is_them(killer, kill.tick)));
        let suffered = kills().filter(|kill| is_them(kill.victim, kill.tick));
        assert_eq!([made.count() as u32, suffered.count() as u32], [player.kills, player.deaths], "{}", player.name);
    }

    let (ada, bo) = (person(result, "Ada"), person(result, "Bo"));
    assert!(ada.stints.iter().any(|stint| stint.takeover));
    assert_eq!((ada.player.team, ada.rounds as usize, result.players.len()), (1, result.rounds.len(), 10));
    assert!(!bo.finished && bo.rounds < ada.rounds && bo.player.human);
}

#[test]
fn a_flood_of_arrivals_neither_swells_the_result_nor_pushes_out_someone_who_played() {
    let mut game = short_room();
    game.until(|game| own_row(game, 0)[0] > 0).leave(0).now += std::time::Duration::from_secs(61);
    game.run(16).clients.clear();
    for _ in 0..600 {
        game.join_as(Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Binary });
        game.leave(0).run(1).clients.clear();
    }
    game.until(|game| !game.results.is_empty());
    let result = &game.results[0];
    assert!(result.people.len() <= 50 && person(result, "Ada").player.kills > 0);
    let setup = MatchSetup { map: val::shooter::map::MAPS[0].clone(), length: MatchLength::Short };
    assert!(replay::header(&setup, result, &[]).len() < 80 << 10);
}
