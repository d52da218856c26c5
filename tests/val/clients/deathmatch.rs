//! The terminal in a deathmatch.

use super::harness::TestMatch;
use val::shooter::rules::mode::Mode;
use val::shooter::rules::weapons::Weapon;
use val::shooter::rules::{SEATS, seconds};

#[test]
fn a_player_chooses_a_gun_is_told_who_killed_them_and_respawns_with_it() {
    let (mut game, seat) = (TestMatch::of_mode(Mode::Deathmatch), 7);
    game.run(seconds(2));
    let text = game.players[seat].text();
    assert!(text.contains("First to 30") && text.contains("Standings") && !text.contains('$'), "{text}");
    game.players[seat].press("b");
    assert!(game.players[seat].text().contains("A gun for your next life"));
    game.players[seat].press("3");
    assert!(!game.players[seat].text().contains("A gun for your next life"));

    (0..SEATS).filter(|&other| other != seat).for_each(|other| game.leave(other));
    game.run_until(|game| !game.players[seat].me().is_alive());
    let text = game.players[seat].text();
    assert!(text.contains("KILLED BY") && text.contains("Respawning"), "{text}");
    game.run_until(|game| game.players[seat].me().is_alive());
    assert_eq!(game.players[seat].me().weapon, Weapon::Sheriff);
    assert!(game.players[seat].text().contains("protected"));
}
