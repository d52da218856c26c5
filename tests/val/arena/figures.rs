//! Figures belong to the person who earned them, on the scoreboard, in the result and in the replay alike.

use super::lobby::*;
use crate::replay::frames;
use serde_json::json;
use val::shooter::arena::Host;
use val::shooter::replay::{self, PersonResult, PlayerResult, Setting};
use val::shooter::rules::round::MatchLength;

/// Kills, deaths, assists and damage in one row of the scoreboard that `client` sees.
fn row(lobby: &Lobby, client: usize, seat: u64) -> [u32; 4] {
    let row = lobby[client].snapshot.view.board.players[seat as usize];
    [row.kills, row.deaths, row.assists, row.damage]
}

fn own_row(lobby: &Lobby, client: usize) -> [u32; 4] {
    row(lobby, client, lobby[client].seat().unwrap())
}

fn short_room() -> Lobby {
    let mut lobby = Lobby::room(Host::Session(0));
    lobby.join(0, 0);
    lobby.ask(0, json!({"type": "restart", "options": {"length": "short"}}));
    lobby.ask(0, json!({"type": "name", "name": "Ada"}));
    lobby
}

fn person<'a>(result: &'a MatchResult, name: &str) -> &'a PersonResult {
    result.people.iter().find(|person| person.player.name == name).unwrap()
}

#[test]
fn figures_follow_a_change_of_team_and_leave_with_their_owner() {
    let mut lobby = short_room();
    lobby.until(|lobby| own_row(lobby, 0)[0] > 0).until_phase(Phase::Over);
    let earned = own_row(&lobby, 0);
    lobby.ask(0, json!({"type": "team", "team": 1}));
    assert_eq!((lobby[0].team(), own_row(&lobby, 0), row(&lobby, 0, 0)), (Some(1), earned, [0; 4]));

    // A newcomer starts from nothing, in a seat whose bot has played.
    let newcomer = lobby.join(1, 1);
    assert_eq!(own_row(&lobby, newcomer), [0; 4]);

    lobby.leave(0).now += std::time::Duration::from_secs(61);
    let back = lobby.run(16).join(0, 0);
    assert_eq!(own_row(&lobby, back), earned);
}

#[test]
fn a_kill_in_a_taken_over_bot_goes_to_the_player() {
    let mut lobby = Lobby::new();
    lobby.join(0, 0);
    // The page falls silent after taking over, so that a bot does the shooting, in the player's name.
    loop {
        lobby.until(|lobby| lobby[0].snapshot.link.can_take_over).ask(0, json!({"type": "take_over"}));
        let body = lobby[0].snapshot.view.me.seat;
        let kills = |lobby: &Lobby| [0, body as u64].map(|seat| row(lobby, 0, seat)[0]);
        let [own, bots] = kills(&lobby);
        let has_killed = |lobby: &Lobby| {
            lobby[0].snapshot.view.board.feed.iter().any(|kill| kill.age == 0 && kill.killer == Some(body))
        };
        lobby.until(|lobby| {
            has_killed(lobby)
                || lobby[0].snapshot.link.control == Control::Dead
                || lobby.arena.status().phase == Phase::Over
        });
        if has_killed(&lobby) && lobby[0].roster()[body]["played_by"] == 0 {
            return assert_eq!(kills(&lobby), [own + 1, bots]);
        }
        assert!(lobby.results.len() < 5, "no bot that was taken over made a kill");
    }
}

#[test]
fn scoreboard_result_and_replay_agree_after_changes_departures_and_takeovers() {
    let mut lobby = short_room();
    let leaver = lobby.join(1, 1);
    lobby.ask(leaver, json!({"type": "name", "name": "Bo"}));
    lobby.until(|lobby| lobby[0].snapshot.link.can_take_over).ask(0, json!({"type": "take_over"}));
    lobby.until_phase(Phase::Over).ask(0, json!({"type": "team", "team": 1}));
    lobby.leave(leaver).until(|lobby| !lobby.results.is_empty());
    let result = &lobby.results[0];

    let last_frame = frames(&lobby.replay).last().unwrap();
    let finishers: Vec<_> =
        result.people.iter().filter(|person| person.finished).map(|person| &person.player).collect();
    assert_eq!(finishers.len(), 10);
    for &&PlayerResult { seat, kills, deaths, assists, damage, .. } in &finishers {
        let replayed = last_frame.board.players[seat];
        assert_eq!(row(&lobby, 0, seat as u64), [kills, deaths, assists, damage]);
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
    let mut lobby = short_room();
    lobby.until(|lobby| own_row(lobby, 0)[0] > 0).leave(0).now += std::time::Duration::from_secs(61);
    lobby.run(16).clients.clear();
    for _ in 0..600 {
        lobby.join_as(Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Binary });
        lobby.leave(0).run(1).clients.clear();
    }
    lobby.until(|lobby| !lobby.results.is_empty());
    let result = &lobby.results[0];
    assert!(result.people.len() <= 50 && person(result, "Ada").player.kills > 0);
    let setting = Setting { map: val::shooter::map::MAPS[0].clone(), length: MatchLength::Short };
    assert!(replay::header(&setting, result).len() < 80 << 10);
}
