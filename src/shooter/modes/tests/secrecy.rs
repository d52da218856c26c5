//! Change only what a viewer must not know, play on, and every byte that the viewer is sent must be the same.
//!
//! What counts as unseen is decided here, by sampling points along lines, and not by the code under test.

use super::scenario::*;
use crate::engine::codec::{self, Section};
use crate::engine::movement::PHYSICS;
use crate::engine::random;
use crate::engine::terrain::LEVEL;
use crate::shooter::bot_runner::BotRunner;
use crate::shooter::bots::Level;
use crate::shooter::map::MAPS;
use crate::shooter::protocol::view::PublicView;
use crate::shooter::rules::MAX_PITCH;
use crate::shooter::rules::hitboxes::MUZZLE_REACH;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

const STATES: u64 = 560;
/// Long enough for a bot to take in a view and act on it.
pub const TICKS_PLAYED_ON: u32 = 24;

/// Everybody somewhere at random, just after several casts: `seed` walks through all twenty abilities for both teams.
fn random_state(seed: u64, rng: &mut Pcg32) -> Match {
    let mut game = Match::new(seed, &MAPS[seed as usize % MAPS.len()]);
    game.shorten_buy_phase();
    game.wait_for(Phase::Live);
    let hub = random_standing_point(&game, rng);
    for seat in 0..SEATS {
        let range = metres(*[12, 25, 150].choose(rng).unwrap());
        let point = std::iter::repeat_with(|| random_standing_point(&game, rng))
            .find(|point| point.within(range, hub))
            .unwrap();
        game.place(seat, point, rng.random()).world.players[seat].health = rng.random_range(60..100);
    }
    game.kill([4, 9]);
    for (turn, caster) in [0, 5, 1, 6, 2, 7].into_iter().enumerate() {
        let ability = Ability::ALL[(seed as usize / 2 + turn * 7) % Ability::ALL.len()];
        if ability == Ability::Revive {
            game.place(TEAMS.teammates(caster).next_back().unwrap(), game.world.players[caster].position(), 0);
        }
        game.use_ability(caster, ability, metres(rng.random_range(2..20)));
    }
    game.wait(rng.random_range(0..seconds(2)));
    for seat in 0..SEATS {
        let is_crouched = rng.random_ratio(1, 3);
        pose(&mut game, seat, is_crouched, rng);
    }
    game
}

/// On the floor, on stairs or on top of cover.
pub fn random_standing_point(game: &Match, rng: &mut Pcg32) -> Vec2 {
    let terrain = &game.world.terrain;
    loop {
        let tile = Tile::new(rng.random_range(0..terrain.columns()), rng.random_range(0..terrain.rows()));
        if !terrain.cell(tile).is_wall() {
            let mut nudge = || rng.random_range(-11 * UNIT..11 * UNIT);
            return Vec2::new(nudge(), nudge()) + tile.centre();
        }
    }
}

/// Crouches a player, or stands them up, and points them somewhere. They stay so while the match is played on.
pub fn pose(game: &mut Match, seat: Seat, is_crouched: bool, rng: &mut Pcg32) {
    let player = &mut game.world.players[seat];
    player.motion.crouch = if is_crouched { PHYSICS.full_crouch } else { 0 };
    player.last_command.crouch = is_crouched;
    // A crouched player who aims up shows their gun over low cover.
    player.pitch = rng.random_range(-MAX_PITCH..=if is_crouched { 0 } else { MAX_PITCH });
    player.last_command.pitch = Some(player.pitch);
}

/// One tick in which everybody holds their pose.
pub fn play_on(game: &mut Match) -> &mut Match {
    game.tick(&game.world.players.each_ref().map(|player| {
        let Command { crouch, pitch, .. } = player.last_command;
        Commands::from_iter([Command { yaw: player.yaw, crouch, pitch, ..Command::default() }])
    }));
    game
}

/// True only when no part of a body or its gun could possibly be seen, now or in the next moment.
fn is_hidden(game: &Match, viewer: Seat, centre: Vec2, is_crouched: bool) -> bool {
    let (eye, status) = (game.world.players[viewer].eye(), game.world.players[viewer].status);
    let lasting = |entity: &&WorldEntity| entity.life > entity.age + TICKS_PLAYED_ON;
    let blocks = |point: Vec3| {
        point.z + UNIT / 8 < game.world.map.terrain.height_at(point.xy())
            || game.world.entities.iter().filter(lasting).any(|entity| {
                (entity.blocked_tile() == Some(Tile::at(point.xy())) && point.z < entity.position.z + LEVEL)
                    || (entity.kind == EntityKind::Smoke && point.within(entity.size - UNIT, entity.centre()))
            })
    };
    let is_blocked = |target: Vec3| {
        let steps = i64::from(eye.distance(target) / (2 * UNIT));
        (1..steps).any(|step| blocks(eye + (target - eye).scaled(step, steps)))
    };
    // A cylinder round the body and every way that its gun can point.
    let feet = game.world.terrain.surface(centre);
    let height = if is_crouched { PHYSICS.crouched_height } else { PHYSICS.standing_height + 4 * UNIT };
    let ring = |radius, z| (0..32).map(move |part| feet + Vec2::from_angle(part << 11, radius).with_z(z));
    let across = (-16..=16).map(|part| {
        feet + (centre - eye.xy()).right().with_length(MUZZLE_REACH + UNIT).scaled(part, 16).with_z(height)
    });
    let mut outline = across.chain(ring(PHYSICS.radius, height)).chain(
        [UNIT, height - 9 * UNIT, height]
            .into_iter()
            .flat_map(|z| ring(MUZZLE_REACH, z.min(if is_crouched { 15 * UNIT } else { z }))),
    );
    !eye.xy().within(metres(5), centre)
        && (status.blind > TICKS_PLAYED_ON
            || (status.nearsighted > TICKS_PLAYED_ON && !eye.xy().within(metres(7), centre))
            || outline.all(is_blocked))
}

/// Somewhere that nothing in the world could reveal, hurt or shoot whoever stands there.
fn is_undisturbed(game: &Match, point: Vec2) -> bool {
    let reaches = |entity: &WorldEntity| match entity.ability.map(Ability::spec) {
        Some(spec) if entity.kind != EntityKind::Smoke => {
            point.within(spec.radius.max(entity.size) + metres(12), entity.position.xy())
        }
        _ => point.within(metres(3), entity.position.xy()) && entity.kind != EntityKind::Smoke,
    };
    !game.world.entities.iter().any(reaches)
        && game
            .world
            .players
            .iter()
            .all(|player| player.position() == point || !player.position().within(metres(2), point))
}

/// Returns how many enemies it moved.
pub fn change_secrets(game: &mut Match, viewer: Seat, rng: &mut Pcg32) -> usize {
    let mut moved = 0;
    for enemy in game.teams().enemies(viewer).filter(|&enemy| game.is_alive(enemy)).collect::<Vec<_>>() {
        if game.mode().is_spike() {
            game.spike_mode_mut().wallets[enemy].credits = rng.random_range(0..9000);
        } else {
            game.order(enemy, Order::Buy(*Item::ALL[..7].choose(rng).unwrap())).unwrap();
        }
        let player = &mut game.world.players[enemy];
        player.inventory.equipped_mut().reserve = rng.random_range(1..30);
        player.kit.add_charge(*Key::ALL.choose(rng).unwrap());
        player.stats.damage += rng.random_range(1..100);
        // Enough that nothing in the next moment kills in one match and not in the other: a death is public.
        player.health = rng.random_range(1000..2000);
        player.shield = rng.random_range(0..50);

        let is_secret = |game: &Match, point, is_crouched| {
            is_undisturbed(game, point) && is_hidden(game, viewer, point, is_crouched)
        };
        let is_casting = game.world.players[enemy].timer.action == Action::Cast;
        if game.world.players[enemy].status.revealed > 0
            || is_casting
            || !is_secret(game, game.world.players[enemy].position(), game.me(enemy).crouched)
        {
            continue;
        }
        let is_crouched = rng.random();
        if let Some(point) =
            (0..20).map(|_| random_standing_point(game, rng)).find(|&point| is_secret(game, point, is_crouched))
        {
            game.place(enemy, point, rng.random()).arm(enemy, *Weapon::ALL.choose(rng).unwrap());
            pose(game, enemy, is_crouched, rng);
            moved += 1;
            // What the enemy leaves out of sight is as secret as they are.
            let kinds =
                [EntityKind::Anchor, EntityKind::Lockdown, EntityKind::Dart, EntityKind::Sentry, EntityKind::Burst];
            game.world.add_entity(WorldEntity::of_ability(
                Ability::Rekindle.spec(),
                *kinds.choose(rng).unwrap(),
                enemy,
                game.world.terrain.surface(point),
                0,
            ));
        }
    }
    moved
}

pub fn both_formats<S: Section + serde::Serialize>(frame: &S, memory: &mut S::DeltaState) -> (Vec<u8>, String) {
    let mut bytes = Vec::new();
    codec::encode(frame, memory, &mut bytes);
    (bytes, serde_json::to_string(frame).unwrap())
}

/// Runs `check` on a seeded position and on its twin, which differs only in the viewer's secrets.
fn for_twins(mut check: impl FnMut(u64, Seat, [Match; 2])) {
    let (mut moved, mut cast) = (0, std::collections::BTreeSet::new());
    for seed in 0..STATES {
        let mut rng = random::stream(seed, "secrecy", 0);
        let mut game = random_state(seed, &mut rng);
        let viewer = *[0, 1, 2, 3, 5, 6, 7, 8].choose(&mut rng).unwrap();
        if !game.is_alive(viewer) {
            continue;
        }
        game.world
            .players
            .iter_mut()
            .filter(|player| player.is_alive() && TEAMS.are_enemies(viewer, player.seat))
            .for_each(|enemy| enemy.health = 999);
        cast.extend(
            game.world
                .entities
                .iter()
                .filter_map(|entity| Some((entity.ability?, entity.is_friendly_to(viewer, TEAMS)))),
        );
        let mut twin = game.clone();
        moved += change_secrets(&mut twin, viewer, &mut rng);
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
            (0..TICKS_PLAYED_ON)
                .map(|_| both_formats(&play_on(&mut game).view_of(viewer), &mut memory))
                .collect::<Vec<_>>()
        });
        sent.iter().zip(&twin_sent).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}, seat {viewer}"));
    });
}

#[test]
fn a_bots_commands_do_not_depend_on_what_it_must_not_know() {
    for_twins(|seed, viewer, twins| {
        let [commands, twin_commands] = twins.map(|mut game| {
            let mut runner = BotRunner::new(seed, &game.world.map, [Level::Hard; 2]);
            let mut think = || {
                let mut commands = Default::default();
                runner.play(&mut game, std::array::from_fn(|seat| seat == viewer), &mut commands);
                // The body stays put, so what was hidden from it stays hidden.
                play_on(&mut game);
                commands[viewer].clone()
            };
            (0..TICKS_PLAYED_ON).map(|_| think()).collect::<Vec<_>>()
        });
        assert_eq!(commands, twin_commands, "seed {seed}, seat {viewer}");
    });
}

#[test]
fn a_spectators_bytes_do_not_depend_on_any_position_health_or_credits() {
    for seed in 0..STATES {
        let mut rng = random::stream(seed, "secrecy", 0);
        let game = random_state(seed, &mut rng);
        let mut twin = game.clone();
        for seat in 0..SEATS {
            twin.place(seat, random_standing_point(&game, &mut rng), rng.random());
            twin.world.players[seat].health = rng.random_range(1..100);
            twin.spike_mode_mut().wallets[seat].credits = rng.random_range(0..9000);
        }
        twin.world.entities.clear();
        twin.spike_mode_mut().spike =
            SpikeLocation::Dropped { position: random_standing_point(&game, &mut rng).with_z(0), by: 0, tick: 0 };
        let [sent, twin_sent] = [game, twin].map(|game| {
            let mut board = PublicView::default();
            game.fill_public_view(None, &mut board);
            both_formats(&board, &mut Default::default())
        });
        assert_eq!(sent, twin_sent, "seed {seed}");
    }
}
