//! Whether the terminal's keys really play the game.

use super::table::{Table, picture};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::{Color, Modifier};
use val::engine::geometry::{QUARTER_TURN, degrees, turn_between};
use val::engine::movement::PHYSICS;
use val::shooter::map::MAPS;
use val::shooter::protocol::Control;
use val::shooter::protocol::view::{Action, EntityKind};
use val::shooter::rules::agents::Agent;
use val::shooter::rules::round::{Phase, RoundEndReason};
use val::shooter::rules::{Seat, metres, seconds, team_of};

/// The cells of the map, at 80×24.
fn field() -> impl Iterator<Item = (u16, u16)> {
    (1..21).flat_map(|y| (0..60).map(move |x| (x, y)))
}

fn pace(table: &mut Table) -> (i32, i32) {
    table.run(14);
    (table.players[0].me().vx / 50, table.players[0].me().vy / 50)
}

#[test]
fn without_releases_a_direction_holds_until_its_opposite() {
    let mut table = Table::live();
    table.players[0].press("d");
    assert!(matches!(pace(&mut table), (8.., 0)));
    assert!(matches!(pace(&mut table), (8.., 0)));
    table.players[0].press("a");
    assert_eq!(pace(&mut table), (0, 0));
    table.players[0].press("wa");
    assert!(matches!(pace(&mut table), (..0, ..0)));
    table.players[0].press("A");
    assert!(matches!(pace(&mut table), (-6..0, 0)), "a capital walks");
}

#[test]
fn with_releases_the_feet_follow_the_keys() {
    let mut table = Table::live();
    let release =
        |key| Event::Key(KeyEvent::new_with_kind(KeyCode::Char(key), KeyModifiers::NONE, KeyEventKind::Release));
    table.players[0].press("d");
    table.players[0].app.handle(release('d'));
    assert_eq!(pace(&mut table), (0, 0));
    table.players[0].press("d");
    pace(&mut table);
    table.players[0].press("w");
    assert!(matches!(pace(&mut table), (1.., ..0)));
    table.players[0].app.handle(release('w'));
    assert!(matches!(pace(&mut table), (8.., 0)));
}

#[test]
fn one_terminal_plants_and_another_defuses() {
    let mut table = Table::live();
    let carrier = table.players[0].snapshot.view.spike.carrier.unwrap();
    let site = MAPS[0].places[MAPS[0].sites().next().unwrap()].centre;
    table.walk(carrier, site, |player| player.me().interaction == Some(Action::Plant));
    assert!(table.players[carrier].text().contains("f plants the spike"));
    table.players[carrier].press("f");
    table.run_until(|table| table.players[5].snapshot.view.board.round.phase == Phase::Planted);
    assert!(table.players[5].text().contains("SPIKE PLANTED"));

    let spike = table.players[5].snapshot.view.spike.position();
    table.walk(5, spike, |player| player.me().interaction == Some(Action::Defuse));
    table.players[5].press("f");
    table.run_until(|table| table.players[5].snapshot.view.board.round.reason == Some(RoundEndReason::Defuse));
    assert!(table.players[5].text().contains("ROUND WON"));
    assert!(table.players[carrier].text().contains("ROUND LOST"));
}

/// Seat 0 has walked up to seat 5, in the defenders' spawn.
fn meeting() -> Table {
    let mut table = Table::live();
    let goal = table.players[5].me().position();
    table.walk(0, goal, |player| player.me().position().within(metres(4), goal));
    table.run(20);
    table
}

#[test]
fn the_fire_key_turns_at_a_human_speed_and_kills() {
    let mut table = meeting();
    let mut yaw = table.players[0].me().yaw;
    let ticks = table.run_until(|table| {
        let shooter = &mut table.players[0];
        shooter.press(" ");
        assert!(turn_between(std::mem::replace(&mut yaw, shooter.me().yaw), yaw).abs() <= degrees(9));
        !shooter.snapshot.view.board.feed.is_empty()
    });
    assert!(ticks < seconds(3));
    assert!(table.players[0].text().contains("Player 1 Classic"), "the feed tells of it");

    let victim = table.players[0].snapshot.view.board.feed[0].victim;
    table.run(seconds(1));
    let followed = table.players[victim].me().seat;
    assert!(table.players[victim].text().contains("You are dead · following"));
    table.players[victim].press("l");
    table.run(2);
    assert_ne!(table.players[victim].me().seat, followed);
}

#[test]
fn the_aim_keys_step_through_every_enemy_in_sight() {
    let mut table = meeting();
    let bodies = &table.players[0].snapshot.view.bodies;
    let mut unvisited: Vec<_> = bodies.iter().filter(|body| team_of(body.seat) == 1).map(|it| it.position()).collect();
    assert!(unvisited.len() > 1);
    for _ in 0..unvisited.len() {
        table.players[0].press("l");
        table.run(seconds(1));
        let me = table.players[0].me();
        unvisited.retain(|foe| foe.relative_to(me.position(), me.yaw).y.abs() > PHYSICS.radius);
    }
    assert_eq!(unvisited, []);
}

#[test]
fn without_colour_an_enemy_is_a_reversed_capital_and_a_friend_a_digit() {
    let mut table = meeting();
    let initial = format!("{:?}", table.players[5].me().agent)[..1].to_owned();
    let on_field = |table: &mut Table, seat: Seat| {
        let picture = picture(&mut table.players[seat].app, 80, 24);
        assert!(picture.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        let cells = field().map(|at| &picture[at]);
        cells.map(|cell| (cell.symbol().to_owned(), cell.modifier.contains(Modifier::REVERSED))).collect::<Vec<_>>()
    };
    assert!(on_field(&mut table, 0).contains(&(initial.clone(), true)));
    let at_spawn = on_field(&mut table, 1);
    assert!(at_spawn.contains(&("3".to_owned(), false)) && !at_spawn.contains(&(initial, true)));
}

#[test]
fn the_mouse_aims_and_fires() {
    let mut table = Table::live();
    let picture = picture(&mut table.players[0].app, 80, 24);
    let (column, row) = field().find(|&at| picture[at].symbol() == "@").unwrap();
    for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)] {
        table.players[0].app.handle(Event::Mouse(MouseEvent {
            kind,
            column,
            row: row + 5,
            modifiers: KeyModifiers::NONE,
        }));
    }
    table.run(seconds(1));
    assert!(turn_between(table.players[0].me().yaw, QUARTER_TURN).abs() < degrees(10));
    assert_eq!(table.players[0].me().magazine, 11);
}

#[test]
fn an_ability_is_previewed_moved_and_cast() {
    let mut table = Table::live();
    let veil = table.players.iter().position(|player| player.me().agent == Agent::Veil).unwrap();
    let mut smoke_after = |keys| {
        table.players[veil].press(keys);
        table.run(seconds(1));
        let view = &table.players[veil].snapshot.view;
        let smoke = view.things.iter().find(|thing| thing.kind == EntityKind::Smoke).unwrap();
        (smoke.preview, smoke.position().distance(view.me.position()))
    };
    let (far, near, cast) = (smoke_after("e"), smoke_after("kkkkkkk"), smoke_after("e"));
    assert!(far.0 && near.0 && near.1 < far.1);
    assert_eq!(cast, (false, near.1));
}

#[test]
fn chat_is_typed_without_playing_and_can_be_muted() {
    let mut table = Table::live();
    let before = table.players[0].me();
    table.players[0].press("/name Ada\rudash away\r");
    table.run(20);
    assert_eq!((table.players[0].me().position(), table.players[0].me().magazine), (before.position(), 12));
    assert!(table.players[9].text().contains("[all] Ada: dash away"));
    table.players[9].press("/mute ada\r");
    table.players[0].press("uagain\r");
    table.run(2);
    assert!(!table.players[9].text().contains("Ada:") && table.players[8].text().contains("Ada: again"));
}

#[test]
fn a_dead_player_takes_over_the_bot_that_they_follow() {
    let mut table = meeting();
    table.run_until(|table| {
        table.players[5].press(" ");
        table.players[0].snapshot.link.control == Control::Dead
    });
    table.run(seconds(1));
    table.players[0].press(" ");
    table.run(2);
    assert_eq!(table.players[0].snapshot.link.control, Control::Dead, "a person cannot be taken over");

    let followed = table.players[0].me().seat;
    table.leave(followed);
    table.run(1);
    assert!(table.players[0].text().contains("Space take over this bot"));
    table.players[0].press(" ");
    table.run(2);
    assert_eq!((table.players[0].snapshot.link.control, table.players[0].me().seat), (Control::You, followed));
    table.players[0].press("3");
    table.run(2);
    assert_eq!(table.players[0].me().weapon.to_string(), "knife");
}

#[test]
fn a_ping_marks_the_enemy_being_aimed_at_for_the_team_alone() {
    let mut table = meeting();
    table.players[0].press("iv");
    table.run(2);
    let [ping] = table.players[1].snapshot.view.pings[..] else { panic!("there is no ping") };
    assert!(table.players[5..].iter().any(|enemy| enemy.me().position().within(PHYSICS.radius, ping.position())));
    let [mate, enemy] = [1, 5].map(|seat| table.players[seat].text());
    assert!(mate.contains("Player 1: Look at") && mate.contains('◎'), "{mate}");
    assert!(!enemy.contains("Look at") && !enemy.contains('◎'), "{enemy}");
}

#[test]
fn a_silent_server_is_not_taken_for_a_frozen_game() {
    let mut table = Table::live();
    for _ in 0..seconds(2) {
        table.players[0].app.tick();
    }
    assert!(table.players[0].text().contains("Waiting for the server"));
    table.run(1);
    assert!(!table.players[0].text().contains("Waiting for the server"));
}
