//! Two friends over real sockets: draws, claims, the rematch and moving to another browser, each across a restart.

use super::client::Client;
use super::clock::block_on;
use super::harness::{Server, val};
use super::history::{execute_sql, query_number};
use super::wars::{any_move, create_game, end_turn, join, state_of_turn, state_where};
use serde_json::{Value, json};
use tempfile::TempDir;

const HOST: usize = 0;
const FRIEND: usize = 1;
const OTHER: usize = 2;

/// A game by link, and three browsers.
struct LinkedGame {
    server: Server,
    data: TempDir,
    cookies: [String; 3],
    socket: String,
}

impl LinkedGame {
    fn start() -> Self {
        let data = TempDir::new().unwrap();
        let server = Server::run(val(data.path(), &[]));
        let cookies = [0; 3].map(|_| server.cookie());
        let socket = create_game(&server, &cookies[HOST], "mode=friend&map=mirror8");
        Self { server, data, cookies, socket }
    }

    fn join(&self, browser: usize) -> (Client, Value) {
        join(&self.server, &self.socket, &self.cookies[browser])
    }

    fn join_both(&self) -> [Client; 2] {
        [HOST, FRIEND].map(|browser| self.join(browser).0)
    }

    /// Kills the server, and starts another.
    fn restart(&mut self) {
        self.restart_after(0);
    }

    /// The same, with every stored time moved this far into the past.
    fn restart_after(&mut self, seconds: u32) {
        self.server.signal("KILL");
        self.server.exit_status();
        let ageing = format!(
            "UPDATE wars_games SET changed_at = changed_at - {seconds},
             deed = json_replace(deed, '$.friends.mover_left_at', (deed ->> '$.friends.mover_left_at') - {seconds})"
        );
        block_on(execute_sql(self.data.path(), &ageing));
        self.server = Server::run(val(self.data.path(), &[]));
    }
}

fn ask(client: &mut Client, kind: &str) {
    client.send(json!({ "type": kind }));
}

#[track_caller]
fn assert_refused(client: &mut Client, kind: &str, words: &str) {
    ask(client, kind);
    let message = client.notice("refused")["message"].take();
    assert!(message.as_str().unwrap().contains(words), "{message}");
}

fn wait_for(client: &mut Client, field: &str, value: Value) -> Value {
    state_where(client, |state| state["friends"][field] == value)
}

fn outcome(client: &mut Client) -> Value {
    state_where(client, |state| state["outcome"].is_object())["outcome"].take()
}

/// Each ends a turn, and then the host another, so that the friend has played and is to move.
fn play_three_turns([host, friend]: &mut [Client; 2]) {
    host.send(end_turn());
    state_of_turn(friend, 2);
    friend.send(end_turn());
    state_of_turn(host, 3);
    host.send(end_turn());
    state_of_turn(host, 4);
}

#[test]
fn a_declined_draw_cannot_be_offered_again_at_once_and_an_offer_outlasts_a_restart() {
    let mut game = LinkedGame::start();
    assert_refused(&mut game.join(HOST).0, "offer_draw", "not joined");
    let [mut host, mut friend] = game.join_both();
    assert_refused(&mut friend, "accept_draw", "No draw");
    ask(&mut host, "offer_draw");
    wait_for(&mut friend, "draw", json!("received"));
    assert_refused(&mut host, "accept_draw", "No draw");
    let (mut spectator, watched) = game.join(OTHER);
    assert_eq!(watched["friends"]["draw"], Value::Null);
    assert_refused(&mut spectator, "accept_draw", "watching");
    ask(&mut friend, "decline_draw");
    wait_for(&mut host, "draw", json!("declined"));
    assert_refused(&mut host, "offer_draw", "just offered");

    ask(&mut friend, "offer_draw");
    wait_for(&mut host, "draw", json!("received"));
    game.restart();
    // What is pending does not stop an older release from opening the game.
    assert_eq!(block_on(query_number(game.data.path(), "SELECT version FROM wars_games")), 2);
    let [(mut host, seen), (mut second_window, _)] = [HOST; 2].map(|browser| game.join(browser));
    assert_eq!(seen["friends"]["draw"], "received");
    ask(&mut host, "accept_draw");
    let agreed = json!({ "winner": null, "ending": "agreement" });
    assert_eq!(outcome(&mut second_window), agreed);
    game.restart();
    assert_eq!(game.join(FRIEND).1["outcome"], agreed);
}

#[test]
fn a_friend_who_walks_out_can_come_back_and_otherwise_loses_after_three_minutes() {
    let mut game = LinkedGame::start();
    let mut players = game.join_both();
    play_three_turns(&mut players);
    let [mut host, friend] = players;
    drop(friend);
    let left = wait_for(&mut host, "has_friend_left", json!(true));
    assert!((120..=180).contains(&left["friends"]["claim_in_seconds"].as_u64().unwrap()));
    assert_refused(&mut host, "claim", "not abandoned");

    // Even when the time is up, coming back before the claim saves the game.
    game.restart_after(180);
    let (mut host, state) = game.join(HOST);
    assert_eq!(state["friends"]["claim_in_seconds"], 0);
    assert_refused(&mut game.join(OTHER).0, "claim", "watching");
    let (mut friend, _) = game.join(FRIEND);
    assert_refused(&mut host, "claim", "not abandoned");
    assert_refused(&mut friend, "claim", "not abandoned");

    drop(friend);
    wait_for(&mut host, "has_friend_left", json!(true));
    game.restart_after(180);
    let (mut host, _) = game.join(HOST);
    ask(&mut host, "claim");
    let claimed = json!({ "winner": "south", "ending": "abandonment" });
    assert_eq!([outcome(&mut host), game.join(FRIEND).1["outcome"].take()], [claimed.clone(), claimed]);
}

#[test]
fn a_friend_who_has_not_walked_out_has_a_day_to_move() {
    let mut game = LinkedGame::start();
    let mut players = game.join_both();
    play_three_turns(&mut players);
    game.restart_after(23 * 3600);
    let (mut host, state) = game.join(HOST);
    assert!((3000..=3600).contains(&state["friends"]["claim_in_seconds"].as_u64().unwrap()));
    assert_refused(&mut host, "claim", "not abandoned");
    game.restart_after(3600);
    let (mut host, _) = game.join(HOST);
    host.send(json!({ "type": "claim", "as_draw": true }));
    assert_eq!(outcome(&mut host), json!({ "winner": null, "ending": "abandonment" }));
}

#[test]
fn a_request_for_a_rematch_outlasts_a_restart_and_can_be_declined_and_then_accepted() {
    let mut game = LinkedGame::start();
    let [mut host, mut friend] = game.join_both();
    ask(&mut host, "resign");
    ask(&mut host, "rematch");
    let id = wait_for(&mut friend, "friends_rematch_answer", json!("yes"))["rematch"].take();
    game.restart();
    let [mut host, mut friend] = game.join_both();
    ask(&mut friend, "decline_rematch");
    wait_for(&mut host, "friends_rematch_answer", json!("no"));
    ask(&mut friend, "rematch");
    let agreed = wait_for(&mut host, "friends_rematch_answer", json!("yes"));
    assert_eq!([&agreed["friends"]["own_rematch_answer"], &agreed["rematch"]], [&json!("yes"), &id]);

    // Nobody was invited to the rematch, so nobody can take a side in it.
    game.socket = format!("/wars/g/{}/ws", id.as_str().unwrap());
    assert_refused(&mut game.join(OTHER).0, "take_side", "first move");
    assert_eq!(game.join(FRIEND).1["friends"]["own_rematch_answer"], Value::Null);
}

#[test]
fn the_invited_side_moves_to_a_browser_that_asks_but_never_to_the_host_or_after_its_first_move() {
    let mut game = LinkedGame::start();
    let (mut host, _) = game.join(HOST);
    let (mut chat_app, _) = game.join(OTHER);
    host.send(end_turn());
    state_of_turn(&mut chat_app, 2);
    assert_refused(&mut host, "take_side", "not by Blue");

    let (mut friend, state) = game.join(FRIEND);
    assert_eq!([&friend.hello["sides"], &state["friends"]["can_take_side"]], [&json!([]), &json!(true)]);
    ask(&mut friend, "take_side");
    assert_eq!([&friend.notice("hello")["sides"], &chat_app.notice("hello")["sides"]], [&json!(["north"]), &json!([])]);
    assert_refused(&mut chat_app, "resign", "watching");

    // Undoing the first move does not open the side again.
    friend.send(any_move(&state));
    state_where(&mut friend, |state| state["can_undo"] == true);
    ask(&mut friend, "undo");
    state_where(&mut friend, |state| state["can_undo"] == false);
    game.restart();
    let (mut chat_app, state) = game.join(OTHER);
    assert_eq!(state["friends"]["can_take_side"], false);
    assert_refused(&mut chat_app, "take_side", "first move");
    assert_eq!(game.join(FRIEND).0.hello["sides"], json!(["north"]));
}
