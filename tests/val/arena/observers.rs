//! The observer link is the one exception to secrecy: who gets it, and that no frame is ever newer than its delay.

use super::harness::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::time::Duration;
use val::engine::codec::{self, Section};
use val::shooter::arena::{Host, Observer, ObserverRefusal};
use val::shooter::protocol::replay_frame::ReplayFrame;

const HOST: usize = 0;
const GUEST: usize = 1;

/// An observer that decodes what it is sent.
struct Watcher {
    observer: Observer,
    messages: Vec<Value>,
    memory: <ReplayFrame as Section>::DeltaState,
}

impl Watcher {
    fn join(game: &mut TestMatch) -> Self {
        let observer = game.arena.admit_observer(game.arena.observer_token().unwrap()).unwrap();
        Self { observer, messages: Vec::new(), memory: Default::default() }
    }

    fn read(&mut self, game: &TestMatch) -> Vec<ReplayFrame> {
        let mut frames = Vec::new();
        game.arena.transmit_to_observer(&mut self.observer, game.now, |outgoing| match outgoing {
            Outgoing::Binary(bytes) => frames.push(codec::decode(bytes, &mut self.memory).unwrap()),
            Outgoing::Text(text) => {
                let message: Value = serde_json::from_str(text).unwrap();
                if message["type"] == "key_frame" {
                    self.memory = Default::default();
                }
                self.messages.push(message);
            }
            Outgoing::Close { .. } => unreachable!("the socket's owner closes it"),
        });
        frames
    }

    fn newest_tick(&mut self, game: &TestMatch) -> Option<u32> {
        self.read(game).last().map(|frame| frame.board.round.tick)
    }

    fn last(&self, kind: &str) -> &Value {
        self.messages.iter().rfind(|message| message["type"] == kind).unwrap()
    }
}

fn room() -> TestMatch {
    let mut game = TestMatch::room(Host::Session(1));
    game.join(1, 1);
    game.join(2, 2);
    game
}

fn set_delay(game: &mut TestMatch, delay: u32) -> &mut TestMatch {
    game.request(HOST, json!({ "type": "observer_link", "delay": delay }))
}

fn link_seen_by(client: &Client) -> &Value {
    &client.notices.iter().rfind(|notice| notice["type"] == "observers").unwrap()["link"]
}

fn live_tick(game: &TestMatch) -> u32 {
    game[HOST].snapshot.view.board.round.tick
}

#[test]
fn an_observer_is_told_the_teams_names() {
    let mut game = room();
    game.request(HOST, json!({ "type": "team_name", "team": 1, "name": "Gulls" }));
    set_delay(&mut game, 0).run(seconds(1));
    let mut watcher = Watcher::join(&mut game);
    watcher.read(&game);
    assert_eq!(watcher.last("key_frame")["team_names"], json!([null, "Gulls"]));
}

#[test]
fn only_a_rooms_host_makes_changes_or_revokes_the_link() {
    let mut public = TestMatch::new();
    public.join(1, 1);
    assert_eq!(set_delay(&mut public, 0)[HOST].last_refusal(), Some("not_a_room"));

    let mut game = room();
    assert_eq!(set_delay(&mut game, 121)[HOST].last_refusal(), Some("bad_delay"));
    game.request(GUEST, json!({ "type": "observer_link" }));
    assert_eq!((public.arena.observer_token(), game.arena.observer_token()), (None, None));
    game.request(HOST, json!({ "type": "observer_link" }));
    let link = link_seen_by(&game[HOST]).clone();
    for request in [json!({ "type": "observer_link", "delay": 0 }), json!({ "type": "revoke_observer_link" })] {
        assert_eq!(game.request(GUEST, request)[GUEST].last_refusal(), Some("not_the_maker"));
    }
    // A double click makes no second link.
    game.request(HOST, json!({ "type": "observer_link" }));
    assert_eq!((link_seen_by(&game[HOST]), &link["delay"]), (&link, &json!(60)));
}

#[test]
fn everybody_is_told_of_observers_and_only_the_host_of_the_link() {
    let mut game = room();
    set_delay(&mut game, 30);
    let watcher = Watcher::join(&mut game);
    let late = game.join(3, 3);
    let path = link_seen_by(&game[HOST])["path"].as_str().unwrap().to_owned();
    for client in [&game[GUEST], &game[late]] {
        assert_eq!(link_seen_by(client), &json!({ "count": 1, "delay": 30, "path": null }));
        assert!(!format!("{:?}{}", client.notices, client.hello).contains(&path["/watch/".len()..]));
    }
    game.arena.remove_observer(watcher.observer);
    assert_eq!(link_seen_by(&game.run(1)[GUEST])["count"], 0);
    assert!(link_seen_by(&game.request(HOST, json!({ "type": "revoke_observer_link" }))[GUEST]).is_null());
}

#[test]
fn a_revoked_link_gives_nothing_more_even_when_a_new_one_is_made() {
    let mut game = room();
    let token = set_delay(&mut game, 0).arena.observer_token().unwrap();
    let mut watcher = Watcher::join(&mut game);
    assert!(!watcher.read(game.run(8)).is_empty());
    game.request(HOST, json!({ "type": "revoke_observer_link" }));
    watcher.messages.clear();
    assert!(watcher.read(set_delay(&mut game, 0).run(seconds(2))).is_empty() && watcher.messages.is_empty());
    assert!(game.arena.is_revoked(&watcher.observer));
    assert_eq!(game.arena.admit_observer(token).err(), Some(ObserverRefusal::Revoked));
    game.arena.remove_observer(watcher.observer);
    assert_eq!(link_seen_by(&game.run(1)[HOST])["count"], 0);
}

#[test]
fn an_observer_sees_every_player_exactly_as_they_were_the_delay_ago() {
    let mut game = room();
    set_delay(&mut game, 2).hold(GUEST, Command { forward: 1, ..Command::default() });
    let mut watcher = Watcher::join(&mut game);
    let mut places = HashMap::new();
    let mut ticks = Vec::new();
    for _ in 0..seconds(8) {
        let me = game.run(1)[GUEST].snapshot.view.me;
        places.insert(live_tick(&game), (me.x, me.y));
        for ReplayFrame { board, poses, .. } in watcher.read(&game) {
            assert_eq!(live_tick(&game) - board.round.tick, seconds(2));
            let pose = poses[game[GUEST].seat().unwrap() as usize];
            // A pose is rounded, for the sake of its size.
            let (x, y) = places[&board.round.tick];
            assert!(poses.len() == 10 && (pose.x - x).abs() < 256 && (pose.y - y).abs() < 256);
            ticks.push(board.round.tick);
        }
    }
    assert!(ticks.len() >= 95 && ticks.windows(2).all(|pair| pair[1] - pair[0] == 4), "{ticks:?}");
}

#[test]
fn a_longer_delay_holds_at_once_for_those_watching_and_for_newcomers() {
    let mut game = room();
    set_delay(&mut game, 0).run(seconds(6));
    let mut watcher = Watcher::join(&mut game);
    assert!(watcher.newest_tick(&game).unwrap() + 4 > live_tick(&game));
    set_delay(&mut game, 5);
    for watcher in [&mut watcher, &mut Watcher::join(&mut game)] {
        let behind = live_tick(&game) - watcher.newest_tick(&game).unwrap();
        assert!((seconds(5)..seconds(5) + 4).contains(&behind), "{behind}");
    }
    assert_eq!(watcher.newest_tick(set_delay(&mut game, 10)), None);
    assert_eq!(watcher.last("status"), &json!({ "type": "status", "delay": 10, "starts_in": 4, "room": "playing" }));
}

#[test]
fn waiting_out_a_pause_or_an_empty_room_shows_nothing_newer() {
    let mut game = room();
    set_delay(&mut game, 3).run(seconds(5));
    let mut watcher = Watcher::join(&mut game);
    game.request(HOST, json!({ "type": "pause" })).until_phase(Phase::Paused);
    let before = watcher.newest_tick(&game).unwrap();
    assert_eq!(watcher.newest_tick(game.run(seconds(5))), None);
    assert_eq!(watcher.last("status")["room"], "paused");
    assert_eq!(Watcher::join(&mut game).newest_tick(&game), Some(before));

    let resumed = watcher.newest_tick(game.request(HOST, json!({ "type": "resume" })).run(seconds(1))).unwrap();
    assert!(resumed.abs_diff(before + seconds(1)) <= 4);
    game.leave(HOST).leave(GUEST).now += Duration::from_secs(600);
    assert_eq!(watcher.newest_tick(&game), None);
    assert_eq!(watcher.last("status")["room"], "empty");
    assert_eq!(Watcher::join(&mut game).newest_tick(&game), Some(resumed));
}

#[test]
fn a_round_that_is_followed_by_a_pause_plays_out() {
    let mut game = room();
    set_delay(&mut game, 10).until_phase(Phase::Live);
    let mut watcher = Watcher::join(&mut game);
    game.request(HOST, json!({ "type": "pause" })).until_phase(Phase::Paused);
    let round_end = live_tick(&game);
    assert!(watcher.newest_tick(game.run(seconds(11))).unwrap().abs_diff(round_end) <= 8);
}

#[test]
fn the_room_is_told_when_the_host_shortens_the_delay() {
    let mut game = room();
    let alerts = |game: &TestMatch| game[GUEST].notices.iter().filter(|it| it["alert"] == "observer_delay").count();
    assert_eq!(alerts(set_delay(&mut game, 120).run(1)), 0);
    assert_eq!(alerts(set_delay(&mut game, 0).run(1)), 1);
}

#[test]
fn a_room_that_everybody_has_left_is_listed_with_every_seat_free() {
    let mut game = room();
    assert_eq!(game.run(1).arena.listing().free_seats, 8);
    assert_eq!(game.leave(HOST).leave(GUEST).arena.listing().free_seats, 10);
}

#[test]
fn a_match_that_is_over_plays_out_on_time_after_its_players_leave() {
    let mut game = room();
    set_delay(&mut game, 4).run(seconds(6));
    let last_tick = live_tick(&game) / 4 * 4;
    game.request(HOST, json!({ "type": "restart" })).run(seconds(1)).leave(HOST).leave(GUEST);
    let mut watcher = Watcher::join(&mut game);
    assert!(watcher.newest_tick(&game).unwrap() <= last_tick - seconds(3) + 4);
    game.now += Duration::from_secs(2);
    assert!(watcher.newest_tick(&game).unwrap().abs_diff(last_tick - seconds(1)) <= 4);
    game.now += Duration::from_secs(600);
    assert_eq!(watcher.newest_tick(&game), Some(last_tick), "and nothing of the match that is frozen");
}

#[derive(Clone, Debug)]
enum Step {
    Play(u32),
    /// Time passes with no tick, as in an empty room or on a stalled machine.
    Freeze(u64),
    Delay(u32),
    Request(&'static str),
    Rejoin,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (1..seconds(3)).prop_map(Step::Play),
        1 => (1..5000_u64).prop_map(Step::Freeze),
        1 => (0..4_u32).prop_map(Step::Delay),
        2 => prop::sample::select(vec!["pause", "resume", "resume"]).prop_map(Step::Request),
        1 => Just(Step::Rejoin),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_frame_is_newer_than_the_delay_whatever_the_room_does(steps in prop::collection::vec(step(), 30)) {
        let mut game = room();
        let mut ticks_played = 0;
        set_delay(&mut game, 2);
        let mut watcher = Watcher::join(&mut game);
        // For each tick: when it was played, by the clock and in ticks played.
        let mut played: HashMap<u32, (Duration, u32)> = (0..=live_tick(&game)).map(|tick| (tick, (game.now, 0))).collect();
        for step in steps {
            let ticks = if let Step::Play(ticks) = step { ticks } else { 1 };
            let request = match step {
                Step::Freeze(milliseconds) => {
                    game.now += Duration::from_millis(milliseconds);
                    None
                }
                Step::Delay(seconds) => Some(json!({ "type": "observer_link", "delay": seconds })),
                Step::Request(kind) => Some(json!({ "type": kind })),
                Step::Rejoin => {
                    let old = std::mem::replace(&mut watcher, Watcher::join(&mut game));
                    game.arena.remove_observer(old.observer);
                    None
                }
                Step::Play(_) => None,
            };
            request.into_iter().for_each(|request| game.arena.receive_text(game.clients[HOST].id, &request.to_string()));
            for _ in 0..ticks {
                ticks_played += u32::from(game.run(1).arena.status().phase != Phase::Paused);
                played.entry(live_tick(&game)).or_insert((game.now, ticks_played));
                let delay = link_seen_by(&game[GUEST])["delay"].as_u64().unwrap() as u32;
                for frame in watcher.read(&game) {
                    let (at, ticks_then) = played[&frame.board.round.tick];
                    prop_assert!(game.now - at >= Duration::from_secs(delay.into()));
                    prop_assert!(ticks_played - ticks_then >= seconds(delay));
                }
            }
        }
    }
}
