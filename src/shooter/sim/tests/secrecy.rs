//! Change only what a viewer must not know, play on, and every byte that the viewer is sent must be the same.
//!
//! What counts as unseen is decided here, by sampling points along lines, and not by the code under test.

use super::scene::*;
use crate::engine::codec::{self, Section};
use crate::engine::random;
use crate::shooter::bot_runner::BotRunner;
use crate::shooter::bots::Level;
use crate::shooter::map::MAPS;
use crate::shooter::protocol::view::PublicView;
use crate::shooter::rules::{seats_of, team_of};
use crate::shooter::sim::objects::Object;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

const POSITIONS: u64 = 560;
/// Long enough for a bot to take in a view and act on it.
const TICKS_PLAYED_ON: u32 = 24;

/// Everybody somewhere at random, just after several casts: `seed` walks through all twenty abilities for both teams.
fn position(seed: u64, rolls: &mut Pcg32) -> Match {
    let mut game = Match::new(seed, &MAPS[seed as usize % MAPS.len()]);
    game.cut_buy_phase();
    game.wait_for(Phase::Live);
    let hub = open_spot(&game, rolls);
    for seat in 0..SEATS {
        let range = metres(*[12, 25, 150].choose(rolls).unwrap());
        let spot = std::iter::repeat_with(|| open_spot(&game, rolls)).find(|spot| spot.within(range, hub)).unwrap();
        game.place(seat, spot, rolls.random()).players[seat].health = rolls.random_range(60..100);
    }
    game.slay([4, 9]);
    for (turn, caster) in [0, 5, 1, 6, 2, 7].into_iter().enumerate() {
        let ability = Ability::ALL[(seed as usize / 2 + turn * 7) % Ability::ALL.len()];
        if ability == Ability::Revive {
            game.place(seats_of(team_of(caster)).end - 1, game.players[caster].position(), 0);
        }
        game.use_ability(caster, ability, metres(rolls.random_range(2..20)));
    }
    game.wait(rolls.random_range(0..seconds(2)));
    game
}

fn open_spot(game: &Match, rolls: &mut Pcg32) -> Vec2 {
    let tiles: Vec<Tile> = game.grid.tiles().filter(|&tile| !game.grid.is_solid(tile)).collect();
    let mut nudge = || rolls.random_range(-11 * UNIT..11 * UNIT);
    Vec2::new(nudge(), nudge()) + tiles.choose(rolls).unwrap().centre()
}

/// True only when no part of a disc could possibly be seen, now or in the next moment.
fn is_hidden(game: &Match, viewer: Seat, centre: Vec2, radius: i32) -> bool {
    let (eye, conditions) = (game.players[viewer].position(), game.players[viewer].conditions);
    let lasting = |object: &&Object| object.life > object.age + TICKS_PLAYED_ON;
    let blocks = |point: Vec2| {
        game.map.grid.is_solid(Tile::at(point))
            || game.objects.iter().filter(lasting).any(|object| {
                object.blocked_tile() == Some(Tile::at(point))
                    || (object.kind == EntityKind::Smoke && point.within(object.size - UNIT, object.position))
            })
    };
    let is_blocked = |target: Vec2| {
        let steps = i64::from(eye.distance(target) / (2 * UNIT));
        (1..steps).any(|step| blocks(eye + (target - eye).scaled(step, steps)))
    };
    let across = (-16..=16).map(|part| centre + (centre - eye).right().resized(radius + UNIT).scaled(part, 16));
    !eye.within(metres(5), centre)
        && (conditions.blind > TICKS_PLAYED_ON
            || (conditions.nearsighted > TICKS_PLAYED_ON && !eye.within(metres(6) + radius, centre))
            || across.into_iter().all(is_blocked))
}

/// Somewhere that nothing in the world could reveal, hurt or shoot whoever stands there.
fn is_undisturbed(game: &Match, spot: Vec2) -> bool {
    let reaches = |object: &Object| match object.ability.map(Ability::spec) {
        Some(spec) if object.kind != EntityKind::Smoke => {
            spot.within(spec.radius.max(object.size) + metres(12), object.position)
        }
        _ => spot.within(metres(3), object.position) && object.kind != EntityKind::Smoke,
    };
    !game.objects.iter().any(reaches)
        && game.players.iter().all(|player| player.position() == spot || !player.position().within(metres(2), spot))
}

/// Returns how many enemies it moved.
fn change_secrets(game: &mut Match, viewer: Seat, rolls: &mut Pcg32) -> usize {
    let mut moved = 0;
    for enemy in seats_of(1 - team_of(viewer)).filter(|&enemy| game.is_alive(enemy)).collect::<Vec<_>>() {
        let player = &mut game.players[enemy];
        player.credits = rolls.random_range(0..9000);
        player.arms.in_hand_mut().reserve = rolls.random_range(1..30);
        player.kit.gain(*Key::ALL.choose(rolls).unwrap());
        player.score.damage += rolls.random_range(1..100);
        // Enough that nothing in the next moment kills in one match and not in the other: a death is public.
        player.health = rolls.random_range(1000..2000);
        player.shield = rolls.random_range(0..50);

        let is_secret = |game: &Match, spot| is_hidden(game, viewer, spot, 9 * UNIT) && is_undisturbed(game, spot);
        let is_casting = game.players[enemy].task.action == Action::Cast;
        if game.players[enemy].conditions.revealed > 0 || is_casting || !is_secret(game, game.players[enemy].position())
        {
            continue;
        }
        if let Some(spot) = (0..20).map(|_| open_spot(game, rolls)).find(|&spot| is_secret(game, spot)) {
            game.place(enemy, spot, rolls.random()).arm(enemy, *Weapon::ALL.choose(rolls).unwrap());
            moved += 1;
            // What the enemy leaves out of sight is as secret as they are.
            let kinds =
                [EntityKind::Anchor, EntityKind::Lockdown, EntityKind::Dart, EntityKind::Sentry, EntityKind::Burst];
            game.add_object(Object::of(Ability::Rekindle.spec(), *kinds.choose(rolls).unwrap(), enemy, spot, 0));
        }
    }
    moved
}

fn both_formats<S: Section + serde::Serialize>(frame: &S, memory: &mut S::Memory) -> (Vec<u8>, String) {
    let mut bytes = Vec::new();
    codec::encode(frame, memory, &mut bytes);
    (bytes, serde_json::to_string(frame).unwrap())
}

/// Runs `check` on a seeded position and on its twin, which differs only in the viewer's secrets.
fn for_twins(mut check: impl FnMut(u64, Seat, [Match; 2])) {
    let (mut moved, mut cast) = (0, std::collections::BTreeSet::new());
    for seed in 0..POSITIONS {
        let mut rolls = random::stream(seed, "secrecy", 0);
        let mut game = position(seed, &mut rolls);
        let viewer = *[0, 1, 2, 3, 5, 6, 7, 8].choose(&mut rolls).unwrap();
        if !game.is_alive(viewer) {
            continue;
        }
        game.players[seats_of(1 - team_of(viewer))]
            .iter_mut()
            .filter(|enemy| enemy.is_alive())
            .for_each(|enemy| enemy.health = 999);
        cast.extend(game.objects.iter().filter_map(|object| Some((object.ability?, object.is_friend_of(viewer)))));
        let mut twin = game.clone();
        moved += change_secrets(&mut twin, viewer, &mut rolls);
        check(seed, viewer, [game, twin]);
    }
    assert!(moved > 200, "only {moved} enemies were moved");
    assert_eq!(cast.len(), 2 * Ability::ALL.len(), "every ability, from both sides: {cast:?}");
}

#[test]
fn a_seats_bytes_do_not_depend_on_what_it_must_not_know() {
    for_twins(|seed, viewer, twins| {
        let [sent, twin_sent] = twins.map(|mut game| {
            let mut memory = Default::default();
            (0..TICKS_PLAYED_ON).map(|_| both_formats(&game.wait(1).seen_by(viewer), &mut memory)).collect::<Vec<_>>()
        });
        sent.iter().zip(&twin_sent).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}, seat {viewer}"));
    });
}

#[test]
fn a_bots_commands_do_not_depend_on_what_it_must_not_know() {
    for_twins(|seed, viewer, twins| {
        let [commands, twin_commands] = twins.map(|mut game| {
            let mut crew = BotRunner::new(seed, &game.map, [Level::Hard; 2]);
            let mut think = || {
                let mut commands = Default::default();
                crew.play(&mut game, std::array::from_fn(|seat| seat == viewer), &mut commands);
                // The body stays put, so what was hidden from it stays hidden.
                game.wait(1);
                commands[viewer].clone()
            };
            (0..TICKS_PLAYED_ON).map(|_| think()).collect::<Vec<_>>()
        });
        assert_eq!(commands, twin_commands, "seed {seed}, seat {viewer}");
    });
}

#[test]
fn a_spectators_bytes_do_not_depend_on_any_position_health_or_credits() {
    for seed in 0..POSITIONS {
        let mut rolls = random::stream(seed, "secrecy", 0);
        let game = position(seed, &mut rolls);
        let mut twin = game.clone();
        for seat in 0..SEATS {
            twin.place(seat, open_spot(&game, &mut rolls), rolls.random());
            let player = &mut twin.players[seat];
            (player.health, player.credits) = (rolls.random_range(1..100), rolls.random_range(0..9000));
        }
        twin.objects.clear();
        twin.spike = SpikeLocation::Dropped { position: open_spot(&game, &mut rolls), by: 0, tick: 0 };
        let [sent, twin_sent] = [game, twin].map(|game| {
            let mut board = PublicView::default();
            game.board(None, &mut board);
            both_formats(&board, &mut Default::default())
        });
        assert_eq!(sent, twin_sent, "seed {seed}");
    }
}
