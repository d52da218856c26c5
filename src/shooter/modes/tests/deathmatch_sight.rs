//! Who sees whom in a deathmatch: where players respawn, and what a view may depend on.

use super::super::ActiveMode;
use super::deathmatch::options;
use super::scenario::*;
use super::secrecy::{TICKS_PLAYED_ON, both_formats, change_secrets, play_on, pose, random_standing_point};
use crate::engine::random;
use crate::shooter::map::Map;
use crate::shooter::rules::deathmatch::{SAFE_SPAWN_DISTANCE, SPAWN_PROTECTION_TICKS};
use crate::shooter::rules::mode::Mode;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::sync::Arc;

const RESPAWNS: usize = 10_000;

fn maps() -> Vec<&'static Arc<Map>> {
    Map::built_in().filter(|map| map.supports(Mode::Deathmatch)).collect()
}

fn scatter(game: &mut Match, rng: &mut Pcg32) {
    for seat in 0..SEATS {
        let point = random_standing_point(game, rng);
        game.place(seat, point, rng.random());
        pose(game, seat, rng.random_ratio(1, 4), rng);
    }
}

fn is_seen(game: &Match, seat: Seat) -> bool {
    game.teams().enemies(seat).any(|enemy| game.is_sent(enemy, seat))
}

fn is_at_safe_distance(game: &Match, seat: Seat, spot: Vec2) -> bool {
    game.teams().enemies(seat).all(|enemy| game.me(enemy).position().distance(spot) >= SAFE_SPAWN_DISTANCE)
}

/// Whether a player who spawned on some tile that `is_candidate` would be in no enemy's view.
fn has_hidden_spot(game: &Match, seat: Seat, is_candidate: impl Fn(Vec2) -> bool) -> bool {
    let mut trial = game.clone();
    game.map().grid.open().centres().filter(|&spot| is_candidate(spot)).any(|spot| {
        trial.world.respawn(seat, spot);
        !is_seen(&trial, seat)
    })
}

#[test]
fn nobody_respawns_in_sight_or_too_near_when_there_was_a_better_spot() {
    let (maps, mut rng, mut were_safe) = (maps(), random::stream(1, "respawns", 0), 0);
    let mut games: Vec<Match> = maps.iter().map(|map| Match::with_options(1, map, options())).collect();
    for respawn in 0..RESPAWNS {
        let (game, seat) = (&mut games[respawn % maps.len()], rng.random_range(0..SEATS as u32) as usize);
        scatter(game, &mut rng);
        let ActiveMode::Deathmatch(mode) = &mut game.kill([seat]).mode else { panic!("not a deathmatch") };
        mode.contestants[seat].respawn_at = 0;
        let me = play_on(game).me(seat);
        assert!(me.is_alive());
        if is_seen(game, seat) {
            assert!(!has_hidden_spot(game, seat, |_| true), "respawn {respawn} is in sight");
        } else if is_at_safe_distance(game, seat, me.position()) {
            were_safe += 1;
        } else {
            let is_far = |spot| is_at_safe_distance(game, seat, spot);
            assert!(!has_hidden_spot(game, seat, is_far), "respawn {respawn} is too near");
        }
    }
    assert!(were_safe > RESPAWNS * 3 / 4, "only {were_safe} were hidden and far enough");
}

#[test]
fn on_a_map_with_nowhere_to_hide_everybody_still_spawns_apart() {
    let (wall, row) = ("#".repeat(14), format!("#{}#\n", "a".repeat(12)));
    let map =
        Map::load(&format!("Box\nmode: deathmatch\n\na lane dock Box\n\n{wall}\n{}{wall}", row.repeat(12))).unwrap();
    let game = Match::with_options(1, &map, options());
    for seat in 0..SEATS {
        let is_apart = |other| !game.me(seat).position().within(metres(4), game.me(other).position());
        assert!(game.is_alive(seat) && (0..seat).all(is_apart));
    }
}

#[test]
fn a_seats_bytes_do_not_depend_on_what_it_must_not_know() {
    let (maps, mut moved) = (maps(), 0);
    for seed in 0..120 {
        let mut rng = random::stream(seed, "secrecy", 0);
        let mut game = Match::with_options(seed, maps[seed as usize % maps.len()], options());
        scatter(game.wait(SPAWN_PROTECTION_TICKS), &mut rng);
        let (viewer, is_dead) = (seed as usize % SEATS, seed % 7 == 0);
        let mut twin = game.kill(is_dead.then_some(viewer)).clone();
        moved += change_secrets(&mut twin, viewer, &mut rng);
        // The dead may know where nobody is.
        for enemy in twin.teams().enemies(viewer).filter(|_| is_dead) {
            let point = random_standing_point(&twin, &mut rng);
            twin.place(enemy, point, rng.random());
        }
        let [sent, twin_sent] = [game, twin].map(|mut game| {
            let mut memory = Default::default();
            let mut next_view = || both_formats(&play_on(&mut game).view_of(viewer), &mut memory);
            (0..TICKS_PLAYED_ON).map(|_| next_view()).collect::<Vec<_>>()
        });
        sent.iter().zip(&twin_sent).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}, seat {viewer}"));
    }
    assert!(moved > 300, "only {moved} enemies were moved");
}
