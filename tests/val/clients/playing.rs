//! Whether the terminal's keys really play the game.

use super::harness::{TestMatch, render};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::{Color, Modifier};
use val::engine::geometry::{QUARTER_TURN, degrees, turn_between};
use val::engine::movement::PHYSICS;
use val::shooter::clients::socket::ClientError;
use val::shooter::map::MAPS;
use val::shooter::protocol::Control;
use val::shooter::protocol::view::{Action, EntityKind};
use val::shooter::rules::agents::Agent;
use val::shooter::rules::round::{Phase, RoundEndReason};
use val::shooter::rules::{Seat, metres, seconds};

/// The cells of the map, at 80×24.
fn field() -> impl Iterator<Item = (u16, u16)> {
    (1..21).flat_map(|y| (0..60).map(move |x| (x, y)))
}

fn velocity(game: &mut TestMatch) -> (i32, i32) {
    game.run(14);
    (game.players[0].me().vx / 50, game.players[0].me().vy / 50)
}

#[test]
fn without_releases_a_direction_holds_until_its_opposite() {
    let mut game = TestMatch::live();
    game.players[0].press("d");
    assert!(matches!(velocity(&mut game), (8.., 0)));
    assert!(matches!(velocity(&mut game), (8.., 0)));
    game.players[0].press("a");
    assert_eq!(velocity(&mut game), (0, 0));
    game.players[0].press("wa");
    assert!(matches!(velocity(&mut game), (..0, ..0)));
    game.players[0].press("A");
    assert!(matches!(velocity(&mut game), (-6..0, 0)), "a capital walks");
}

#[test]
fn with_releases_movement_follows_the_keys() {
    let mut game = TestMatch::live();
    let release =
        |key| Event::Key(KeyEvent::new_with_kind(KeyCode::Char(key), KeyModifiers::NONE, KeyEventKind::Release));
    game.players[0].press("d");
    game.players[0].app.handle(release('d'));
    assert_eq!(velocity(&mut game), (0, 0));
    game.players[0].press("d");
    velocity(&mut game);
    game.players[0].press("w");
    assert!(matches!(velocity(&mut game), (1.., ..0)));
    game.players[0].app.handle(release('w'));
    assert!(matches!(velocity(&mut game), (8.., 0)));
}

#[test]
fn one_terminal_plants_and_another_defuses() {
    let mut game = TestMatch::live();
    let carrier = game.players[0].snapshot.view.spike.carrier.unwrap();
    let site = MAPS[0].places[MAPS[0].sites().next().unwrap()].centre;
    game.walk(carrier, site, |player| player.me().interaction == Some(Action::Plant));
    assert!(game.players[carrier].text().contains("f plants the spike"));
    game.players[carrier].press("f");
    game.run_until(|game| game.players[5].snapshot.view.board.round.phase == Phase::Planted);
    assert!(game.players[5].text().contains("SPIKE PLANTED"));

    let spike = game.players[5].snapshot.view.spike.position();
    game.walk(5, spike, |player| player.me().interaction == Some(Action::Defuse));
    game.players[5].press("f");
    game.run_until(|game| game.players[5].snapshot.view.board.round.reason == Some(RoundEndReason::Defuse));
    assert!(game.players[5].text().contains("ROUND WON"));
    assert!(game.players[carrier].text().contains("ROUND LOST"));
}

/// Seat 0 has walked up to seat 5, in the defenders' spawn.
fn face_to_face() -> TestMatch {
    let mut game = TestMatch::live();
    let goal = game.players[5].me().position();
    game.walk(0, goal, |player| player.me().position().within(metres(4), goal));
    game.run(20);
    game
}

#[test]
fn the_fire_key_turns_at_a_human_speed_and_kills() {
    let mut game = face_to_face();
    let mut yaw = game.players[0].me().yaw;
    let ticks = game.run_until(|game| {
        let shooter = &mut game.players[0];
        shooter.press(" ");
        assert!(turn_between(std::mem::replace(&mut yaw, shooter.me().yaw), yaw).abs() <= degrees(9));
        !shooter.snapshot.view.board.feed.is_empty()
    });
    assert!(ticks < seconds(3));
    assert!(game.players[0].text().contains("Player 1 Classic"), "the feed tells of it");

    let victim = game.players[0].snapshot.view.board.feed[0].victim;
    game.run(seconds(1));
    let followed = game.players[victim].me().seat;
    assert!(game.players[victim].text().contains("You are dead · following"));
    game.players[victim].press("l");
    game.run(2);
    assert_ne!(game.players[victim].me().seat, followed);
}

#[test]
fn the_aim_keys_step_through_every_enemy_in_sight() {
    let mut game = face_to_face();
    let bodies = &game.players[0].snapshot.view.bodies;
    let mut unvisited: Vec<_> = bodies.iter().filter(|body| body.seat >= 5).map(|it| it.position()).collect();
    assert!(unvisited.len() > 1);
    for _ in 0..unvisited.len() {
        game.players[0].press("l");
        game.run(seconds(1));
        let me = game.players[0].me();
        unvisited.retain(|enemy| enemy.relative_to(me.position(), me.yaw).y.abs() > PHYSICS.radius);
    }
    assert_eq!(unvisited, []);
}

#[test]
fn without_colour_an_enemy_is_a_reversed_capital_and_a_friend_a_digit() {
    let mut game = face_to_face();
    let initial = format!("{:?}", game.players[5].me().agent)[..1].to_owned();
    let on_field = |game: &mut TestMatch, seat: Seat| {
        let render = render(&mut game.players[seat].app, 80, 24);
        assert!(render.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        let cells = field().map(|at| &render[at]);
        cells.map(|cell| (cell.symbol().to_owned(), cell.modifier.contains(Modifier::REVERSED))).collect::<Vec<_>>()
    };
    assert!(on_field(&mut game, 0).contains(&(initial.clone(), true)));
    let at_spawn = on_field(&mut game, 1);
    assert!(at_spawn.contains(&("3".to_owned(), false)) && !at_spawn.contains(&(initial, true)));
}

#[test]
fn the_mouse_aims_and_fires() {
    let mut game = TestMatch::live();
    let render = render(&mut game.players[0].app, 80, 24);
    let (column, row) = field().find(|&at| render[at].symbol() == "@").unwrap();
    for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)] {
        game.players[0].app.handle(Event::Mouse(MouseEvent {
            kind,
            column,
            row: row + 5,
            modifiers: KeyModifiers::NONE,
        }));
    }
    game.run(seconds(1));
    assert!(turn_between(game.players[0].me().yaw, QUARTER_TURN).abs() < degrees(10));
    assert_eq!(game.players[0].me().magazine, 11);
}

#[test]
fn an_ability_is_previewed_moved_and_cast() {
    let mut game = TestMatch::live();
    let veil = game.players.iter().position(|player| player.me().agent == Agent::Veil).unwrap();
    let mut smoke_after = |keys| {
        game.players[veil].press(keys);
        game.run(seconds(1));
        let view = &game.players[veil].snapshot.view;
        let smoke = view.things.iter().find(|thing| thing.kind == EntityKind::Smoke).unwrap();
        (smoke.preview, smoke.position().distance(view.me.position()))
    };
    let (far, near, cast) = (smoke_after("e"), smoke_after("kkkkkkk"), smoke_after("e"));
    assert!(far.0 && near.0 && near.1 < far.1);
    assert_eq!(cast, (false, near.1));
}

#[test]
fn chat_is_typed_without_playing_and_can_be_muted() {
    let mut game = TestMatch::live();
    let before = game.players[0].me();
    game.players[0].press("/name Ada\rudash away\r");
    game.run(20);
    assert_eq!((game.players[0].me().position(), game.players[0].me().magazine), (before.position(), 12));
    assert!(game.players[9].text().contains("[all] Ada: dash away"));
    game.players[9].press("/mute ada\r");
    game.players[0].press("uagain\r");
    game.run(2);
    assert!(!game.players[9].text().contains("Ada:") && game.players[8].text().contains("Ada: again"));
}

#[test]
fn chat_typed_while_reconnecting_is_sent_afterwards() {
    let mut game = TestMatch::live();
    game.players[0].app.lose_connection(ClientError::network("cut"));
    game.players[0].press("yback soon\r");
    game.run(2);
    assert!(game.players[0].text().contains("your chat will be sent") && !game.players[1].text().contains("back soon"));
    game.reconnect(0);
    game.run(3);
    assert_eq!(game.players[1].text().matches("[team] Player 1: back soon").count(), 1);
}

#[test]
fn a_line_that_the_dead_began_for_their_team_stays_with_it_after_the_round() {
    let mut game = face_to_face();
    game.players[0].press("uthey are all in spawn");
    game.run_until(|game| {
        game.players[5].press(" ");
        game.players[0].snapshot.link.control == Control::Dead
    });
    while game.players[0].snapshot.view.board.round.phase == Phase::Live {
        game.run(seconds(1));
    }
    assert!(game.players[0].text().contains("To team:"));
    game.players[0].press("\r");
    game.run(2);
    assert_eq!([1, 5].map(|seat| game.players[seat].text().contains("all in spawn")), [true, false]);
}

#[test]
fn a_vote_to_kick_is_called_shown_and_answered() {
    let mut game = TestMatch::live();
    game.players[0].press("/kick player 5\r");
    game.run(2);
    assert!(game.players[1].text().contains("Kick Player 5?  1 of 3 needed  F1 or /yes"));
    assert!(game.players[4].text().contains("A vote to kick you"));
    game.players[1].app.handle(Event::Key(KeyCode::F(2).into()));
    game.players[2].press("/no\r");
    game.run(2);
    assert!(game.players[3].text().contains("The vote to kick Player 5 failed."));
}

#[test]
fn a_dead_player_takes_over_the_bot_that_they_follow() {
    let mut game = face_to_face();
    game.run_until(|game| {
        game.players[5].press(" ");
        game.players[0].snapshot.link.control == Control::Dead
    });
    game.run(seconds(1));
    game.players[0].press(" ");
    game.run(2);
    assert_eq!(game.players[0].snapshot.link.control, Control::Dead, "a person cannot be taken over");

    let followed = game.players[0].me().seat;
    game.leave(followed);
    game.run(1);
    assert!(game.players[0].text().contains("Space take over this bot"));
    game.players[0].press(" ");
    game.run(2);
    assert_eq!((game.players[0].snapshot.link.control, game.players[0].me().seat), (Control::You, followed));
    game.players[0].press("3");
    game.run(2);
    assert_eq!(game.players[0].me().weapon.to_string(), "knife");
}

#[test]
fn a_ping_marks_the_enemy_being_aimed_at_for_the_team_alone() {
    let mut game = face_to_face();
    game.players[0].press("iv");
    game.run(2);
    let [ping] = game.players[1].snapshot.view.pings[..] else { panic!("there is no ping") };
    assert!(game.players[5..].iter().any(|enemy| enemy.me().position().within(PHYSICS.radius, ping.position())));
    let [teammate, enemy] = [1, 5].map(|seat| game.players[seat].text());
    assert!(teammate.contains("Player 1: Look at") && teammate.contains('◎'), "{teammate}");
    assert!(!enemy.contains("Look at") && !enemy.contains('◎'), "{enemy}");
}

#[test]
fn a_silent_server_is_not_taken_for_a_frozen_game() {
    let mut game = TestMatch::live();
    for _ in 0..seconds(2) {
        game.players[0].app.tick();
    }
    assert!(game.players[0].text().contains("Waiting for the server"));
    game.run(1);
    assert!(!game.players[0].text().contains("Waiting for the server"));
}
