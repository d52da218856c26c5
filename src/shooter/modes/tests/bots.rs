//! Bots in prepared scenarios, on every map. They are here because only these tests can set up a match's state.

use super::bot_scenario::*;
use super::scenario::*;
use crate::engine::geometry::turn_between;
use crate::engine::grid::Grid;
use crate::engine::movement::{EYE_HEIGHT, PHYSICS};
use crate::engine::random;
use crate::shooter::bots::Level;
use crate::shooter::map::{MAPS, Map, Role};
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::rules::TEAM_SIZE;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::throws::Projectile;
use rand::RngExt;
use rand::seq::IndexedRandom;

impl BotScenario {
    fn site(&self) -> Vec2 {
        self.game.world.map.places[self.game.world.map.sites().next().unwrap()].centre
    }

    fn plant(&mut self) -> Vec2 {
        let spike = self.site();
        self.game.place(ATTACKER, spike, 0).hold(ATTACKER, INTERACT, seconds(4));
        spike
    }

    /// Stands a defending bot at its post, and an attacker 10 m along its line of sight, or behind it.
    fn meet(&mut self, turn: u16) -> Vec2 {
        let map = &self.game.world.map;
        let is_level = |tile| map.terrain.cell(tile) == map.terrain.cell(Tile::at(self.site()));
        let grid = &Grid::new(map.grid.columns(), map.grid.rows(), |tile| !is_level(tile));
        let clear = |&(at, yaw): &(Vec2, u16)| {
            [0, HALF_TURN].iter().all(|&back| grid.distance_to_wall(at, yaw + back, metres(11)) == metres(11))
        };
        let mut floor = grid.open().centres().filter(|&at| map.role_at(at) == Some(Role::Site));
        let (at, yaw) = floor.find_map(|at| [(at, 0), (at, QUARTER_TURN)].into_iter().find(clear)).unwrap();
        let enemy = at + Vec2::from_angle(yaw + turn, metres(10));
        self.game.place(DEFENDER, at, yaw).place(ATTACKER, enemy, enemy.angle_to(at));
        self.drive([DEFENDER]);
        enemy
    }
}

/// Each tile just outside the places of a role, with the tile inside it.
fn entrances_of(map: &Map, role: Role) -> Vec<(Tile, Tile)> {
    let inside = map.grid.tiles().filter(|tile| map.role_at(tile.centre()) == Some(role));
    let pairs = inside.flat_map(|tile| tile.neighbours().map(|outside| (outside, tile)));
    pairs.filter(|(outside, _)| map.role_at(outside.centre()) == Some(Role::Lane)).collect()
}

/// Whether a point is on a balcony: near a site, and at least two levels above it.
fn is_over_site(map: &Map, point: Vec2) -> bool {
    let is_below = |floor: Vec2| {
        floor.within(metres(7), point) && map.terrain.height_at(point) - map.terrain.height_at(floor) > metres(2)
    };
    map.sites().any(|site| map.floor_of(site).centres().any(is_below))
}

#[test]
fn defenders_hold_each_site_from_above_in_some_rounds() {
    for map in MAPS.iter() {
        let mut counts = [0; 2];
        for seed in 0..8 {
            let mut scenario = BotScenario::new(seed, map);
            (0..seconds(20)).for_each(|_| scenario.drive(DEFENDERS).tick());
            for post in DEFENDERS.map(|seat| scenario.game.me(seat).position()).filter(|&at| is_over_site(map, at)) {
                let distances: Vec<_> = map.sites().map(|site| map.places[site].centre.distance(post)).collect();
                counts[usize::from(distances[1] < distances[0])] += 1;
            }
        }
        assert!(counts.iter().all(|count| (1..14).contains(count)), "{counts:?} on {}", map.name);
    }
}

#[test]
fn five_bots_get_through_a_doorway_with_a_barrier_in_it() {
    for mut scenario in scenarios() {
        let (map, home) = (&scenario.game.world.map.clone(), scenario.game.me(DEFENDER).position());
        for (gate, inside) in entrances_of(map, Role::AttackSpawnZone) {
            if scenario.game.world.terrain.is_floor(gate) {
                let outside = gate.centre() + (gate.centre() - inside.centre());
                scenario.game.place(DEFENDER, outside, outside.angle_to(gate.centre()));
                scenario.game.use_ability(DEFENDER, Ability::Barrier, metres(2)).wait(millis(500));
                assert!(!scenario.game.world.terrain.is_floor(gate));
            }
        }
        scenario.game.place(DEFENDER, home, 0);
        let all_out = |game: &Match| {
            ATTACKERS.map(|seat| game.me(seat).position()).all(|at| map.role_at(at) != Some(Role::AttackSpawnZone))
        };
        scenario.drive(ATTACKERS).until(seconds(18), all_out);
    }
}

#[test]
fn a_bot_fetches_the_spike_from_against_a_wall_under_a_barrier() {
    for mut scenario in scenarios() {
        let (orb, home) = (scenario.game.world.map.orbs[0], scenario.game.me(DEFENDER).position());
        scenario.game.place(ATTACKER, orb, 0).hold(ATTACKER, RUN, seconds(3)).kill([ATTACKER]);
        let spike = scenario.game.me(ATTACKER).position();
        scenario.game.place(DEFENDER, east(spike, -metres(2)), 0).use_ability(DEFENDER, Ability::Barrier, metres(2));
        assert!(!scenario.game.world.terrain.is_floor(Tile::at(spike)));
        scenario.game.place(DEFENDER, home, 0);
        scenario
            .drive(ATTACKERS)
            .until(seconds(30), |game| matches!(game.spike_mode().spike, SpikeLocation::Carried(_)));
    }
}

#[test]
fn with_the_attackers_dead_one_bot_defuses_and_the_rest_face_the_entrances() {
    for mut scenario in scenarios() {
        let (spike, map) = (scenario.plant(), &scenario.game.world.map.clone());
        scenario.game.kill(ATTACKERS).spike_mode_mut().round.clock = seconds(20);
        scenario
            .drive(DEFENDERS)
            .until(seconds(13), |game| DEFENDERS.clone().any(|seat| game.me(seat).action == Action::Defuse));
        scenario.until(seconds(5), |game| {
            matches!(game.spike_mode().spike, SpikeLocation::Planted { half_defused: true, .. })
        });

        let entrances = entrances_of(map, Role::Site);
        let (mut covering, mut samples) = (0, 0);
        while scenario.game.spike_mode().round.phase == Phase::Planted {
            let guards: Vec<_> =
                DEFENDERS.map(|seat| scenario.game.me(seat)).filter(|me| me.action != Action::Defuse).collect();
            assert_eq!(guards.len(), 4);
            for guard in guards {
                let faces = |door: Vec2| {
                    let off = turn_between(guard.yaw, guard.position().angle_to(door)).abs();
                    let is_in_sight =
                        map.terrain.is_clear(guard.motion().eye(), map.terrain.surface(door).raised(EYE_HEIGHT));
                    off < degrees(25) && is_in_sight && door.within(metres(30), spike)
                };
                covering += usize::from(entrances.iter().any(|(door, _)| faces(door.centre())));
                samples += 1;
            }
            scenario.tick();
        }
        assert_eq!(scenario.game.round_outcome(), Some((1, RoundEndReason::Defuse)));
        assert!(covering * 4 > samples * 3, "entrances were faced {covering} times in {samples}");
    }
}

#[test]
fn bots_save_when_it_is_too_late_to_defuse() {
    for mut scenario in scenarios() {
        scenario.plant();
        scenario.game.spike_mode_mut().round.clock = seconds(8);
        scenario.drive(DEFENDERS).until(seconds(9), |game| game.spike_mode().round.phase == Phase::Over);
        assert!(DEFENDERS.clone().all(|seat| scenario.game.is_alive(seat)));
    }
}

#[test]
fn a_flashed_bot_backs_into_cover_and_does_not_track_its_enemy() {
    for (mut scenario, mut twin) in scenarios().zip(scenarios()) {
        let (enemy, _) = (scenario.meet(0), twin.meet(0));
        for scenario in [&mut scenario, &mut twin] {
            (0..millis(200)).for_each(|_| scenario.tick());
            scenario.game.world.players[DEFENDER].status.blind = seconds(3);
        }
        // In the twin scene the enemy moves, and the blind bot must do exactly the same.
        twin.game.place(
            ATTACKER,
            enemy.lerp(scenario.game.me(DEFENDER).position(), 40) + Vec2::new(UNIT * 8, UNIT * 8),
            0,
        );
        for _ in 0..millis(2900) {
            scenario.tick();
            twin.tick();
            assert_eq!(scenario.game.me(DEFENDER), twin.game.me(DEFENDER));
        }
        let [eye, head] = [ATTACKER, DEFENDER].map(|seat| scenario.game.me(seat).motion().eye());
        assert!(!scenario.game.world.terrain.is_clear(eye, head));
    }
}

/// Raises a barrier in the tile that a flash is about to enter, unless its team is near. Returns whether it did.
fn block_with_barrier(game: &mut Match, flash: &WorldEntity, owner: Seat) -> bool {
    let ahead = Tile::at((flash.position + flash.velocity).xy());
    let is_free = |seat| !game.me(seat).position().within(metres(2), ahead.centre());
    let can = ahead != Tile::at(flash.position.xy()) && TEAMS.members(TEAMS.of(flash.owner)).all(is_free);
    if can {
        let origin = WorldEntity::new(EntityKind::Projectile, owner, game.world.terrain.surface(ahead.centre()));
        game.world.activate(Ability::Barrier.spec(), &WorldEntity { yaw: flash.yaw, ..origin }, owner, &mut game.mode);
    }
    can
}

#[test]
fn a_bot_throws_no_flash_that_a_barrier_could_send_back_into_its_face() {
    let mut blocked = 0;
    for (seed, map) in (0..6).zip(MAPS.iter().cycle()) {
        let (mut scenario, mut last_blocked) = (BotScenario::new(seed, map), 0);
        scenario.drive(0..SEATS);
        while scenario.game.winner().is_none() {
            let is_halfway = |entity: &&WorldEntity| {
                matches!((entity.kind, entity.ability), (EntityKind::Projectile, Some(Ability::Flare | Ability::Glare)))
                    && 2 * entity.age + 4 >= entity.life
                    && entity.id != last_blocked
            };
            if let Some(&flash) = scenario.game.world.entities.iter().find(is_halfway)
                && block_with_barrier(&mut scenario.game, &flash, (flash.owner + TEAM_SIZE) % SEATS)
            {
                (last_blocked, blocked) = (flash.id, blocked + 1);
                let delivery = flash.ability.unwrap().spec().delivery;
                let fly = |last: Projectile, _| last.step(delivery, &scenario.game.world.terrain);
                let now = Projectile { position: flash.position, velocity: flash.velocity };
                let pop = (flash.age..flash.life).fold(now, fly).position.xy();
                let thrown_from = (flash.position - flash.velocity.scaled(flash.age.into(), 1)).xy();
                assert!(!pop.within(metres(1), thrown_from), "seed {seed}, tick {}", scenario.game.world.tick);
            }
            scenario.tick();
            let is_own = |event: &&Event| match **event {
                Event::Blind { caster, victim, .. } => TEAMS.of(caster) == TEAMS.of(victim),
                _ => false,
            };
            assert_eq!(
                scenario.game.events().iter().find(is_own),
                None,
                "seed {seed}, tick {}",
                scenario.game.world.tick
            );
        }
    }
    assert!(blocked > 60, "only {blocked} were turned");
}

#[test]
fn no_bot_is_blinded_by_a_friends_flash_wherever_and_whenever_a_barrier_turns_it() {
    let mut rng = random::stream(0, "test", 0);
    let mut blinded_without_bots = 0;
    for map in MAPS.iter() {
        let start = BotScenario::new(0, map).game;
        let floor: Vec<_> = map.grid.tiles().filter(|&tile| !map.grid.is_solid(tile)).map(Tile::centre).collect();
        for trial in 0..400 {
            let from = *floor.choose(&mut rng).unwrap();
            let nearby: Vec<_> = floor.iter().filter(|point| point.within(metres(10), from)).collect();
            let mut game = start.clone();
            game.place(ATTACKER, from, rng.random());
            for seat in ATTACKERS.skip(1) {
                game.place(seat, **nearby.choose(&mut rng).unwrap(), rng.random());
            }
            let ability = [Ability::Flare, Ability::Glare, Ability::Flare, Ability::Pall][trial % 4];
            game.use_ability(ATTACKER, ability, rng.random_range(metres(10)..metres(22)));
            let is_flying = |entity: &&WorldEntity| entity.kind == EntityKind::Projectile;
            let life = game.world.entities.iter().find(is_flying).unwrap().life;
            let barrier_at = rng.random_range(0..life);
            if life < millis(450) {
                continue;
            }
            for has_bots in [false, true] {
                let mut scenario = BotScenario::playing(game.clone(), 0, Level::Easy);
                scenario.drive(ATTACKERS.filter(|_| has_bots));
                while let Some(&flash) = scenario.game.world.entities.iter().find(is_flying) {
                    if flash.age >= barrier_at && scenario.game.count(DEFENDER, EntityKind::Barrier) == 0 {
                        block_with_barrier(&mut scenario.game, &flash, DEFENDER);
                    }
                    scenario.tick();
                }
                let blinded = ATTACKERS.filter(|&seat| scenario.game.me(seat).blind > 0).count();
                assert!(!has_bots || blinded == 0, "trial {trial} on {}", map.name);
                blinded_without_bots += blinded;
            }
        }
    }
    assert!(blinded_without_bots > 200, "only {blinded_without_bots} were at risk");
}

#[test]
fn attackers_call_their_fakes_and_go_only_from_near_the_site_and_in_good_time() {
    for map in MAPS.iter() {
        let mut fakes = 0;
        for seed in 40..55 {
            let mut scenario = BotScenario::new(seed, map);
            let site = loop {
                scenario.drive(ATTACKERS).tick();
                assert!(scenario.game.spike_mode().round.clock > seconds(40), "seed {seed} on {} never went", map.name);
                let calls = scenario.game.view_of(ATTACKER).callouts;
                fakes += calls.iter().filter(|callout| callout.call == CalloutKind::Fake).count();
                if let Some(go) = calls.iter().find(|callout| callout.call == CalloutKind::Attack) {
                    break map.places[go.place].centre;
                }
            };
            assert!(ATTACKERS.clone().any(|seat| scenario.game.me(seat).position().within(metres(45), site)));
        }
        assert!(fakes > 0);
    }
}

#[test]
fn in_some_rounds_defenders_go_out_beyond_a_site_and_come_back() {
    for map in MAPS.iter() {
        let mut pushes = 0;
        for seed in 0..12 {
            let mut scenario = BotScenario::new(seed, map);
            let on_sites = |game: &Match| {
                let is_on_site = |at| map.role_at(at) == Some(Role::Site) || is_over_site(map, at);
                DEFENDERS.filter(|&seat| is_on_site(game.me(seat).position())).count()
            };
            (0..seconds(14)).for_each(|_| scenario.drive(DEFENDERS).tick());
            pushes += usize::from(on_sites(&scenario.game) < 4);
            scenario.until(seconds(30), |game| on_sites(game) >= 4);
        }
        assert!((2..10).contains(&pushes), "{pushes} pushes on {}", map.name);
    }
}

#[test]
fn a_bot_steps_out_of_a_teammate() {
    for mut scenario in scenarios() {
        (0..seconds(50)).for_each(|_| scenario.drive([DEFENDER]).tick());
        let post = scenario.game.me(DEFENDER).position();
        scenario.game.place(DEFENDER + 1, post, 0);
        let is_apart = |game: &Match| !game.me(DEFENDER).position().within(2 * PHYSICS.radius, post);
        scenario.until(seconds(1), is_apart);
        for _ in 0..seconds(5) {
            scenario.tick();
            assert!(is_apart(&scenario.game));
        }
    }
}

#[test]
fn a_bot_does_not_see_someone_standing_still_behind_it() {
    for (mut scenario, mut alone) in scenarios().zip(scenarios()) {
        let home = alone.game.me(ATTACKER).position();
        scenario.meet(HALF_TURN);
        alone.meet(HALF_TURN);
        alone.game.place(ATTACKER, home, 0);
        for _ in 0..millis(200) {
            scenario.tick();
            alone.tick();
        }
        assert!(scenario.game.is_sent(DEFENDER, ATTACKER));
        assert_eq!(scenario.game.me(DEFENDER), alone.game.me(DEFENDER));
        assert_eq!(scenario.runner.is_travelling(DEFENDER), alone.runner.is_travelling(DEFENDER));
    }
}

#[test]
fn a_bot_takes_a_human_time_to_fire_at_someone_in_front() {
    for mut scenario in scenarios() {
        scenario.game.wait(seconds(1));
        scenario.meet(0);
        let ticks = scenario.until(seconds(1), |game| game.me(DEFENDER).magazine < Weapon::Classic.spec().magazine);
        assert!(ticks >= millis(200 + 60), "it fired after {ticks} ticks");
    }
}

#[test]
fn a_bot_leaves_fire() {
    for mut scenario in scenarios() {
        scenario.meet(0);
        scenario.game.use_ability(ATTACKER, Ability::Blaze, metres(10)).wait(millis(500));
        let home = scenario.game.world.map.spawns(Side::Attack)[0];
        scenario.game.place(ATTACKER, home, 0);
        scenario.until(seconds(7), |game| game.count(ATTACKER, EntityKind::Fire) == 0);
        assert!((30..100).contains(&scenario.game.health(DEFENDER)), "{} health left", scenario.game.health(DEFENDER));
    }
}

#[test]
fn bots_follow_a_ping() {
    for mut scenario in scenarios() {
        let point = scenario.game.world.map.orbs[1];
        scenario.drive(DEFENDERS.skip(1)).game.order(DEFENDER, Order::Ping(point)).unwrap();
        scenario
            .until(seconds(25), |game| DEFENDERS.clone().any(|seat| game.me(seat).position().within(metres(6), point)));
    }
}

#[test]
fn bots_take_a_site_while_a_person_idles_with_the_spike_and_one_plants_on_taking_over() {
    for mut scenario in scenarios() {
        let map = &scenario.game.world.map.clone();
        scenario.drive(ATTACKERS.skip(1));
        scenario.until(seconds(60), |game| {
            ATTACKERS.clone().any(|seat| map.role_at(game.me(seat).position()) == Some(Role::Site))
        });
        scenario.drive([ATTACKER]).until(seconds(40), |game| game.spike_mode().round.phase != Phase::Live);
        assert_eq!(scenario.game.spike_mode().round.winner.unwrap_or(0), 0);
    }
}

#[test]
fn bots_spend_the_buy_phase_shopping_and_walking_to_a_gate() {
    for map in MAPS.iter() {
        let mut scenario = BotScenario::playing(Match::new(0, map), 0, Level::Normal);
        scenario.drive(0..SEATS).until(seconds(25), |game| game.spike_mode().round.phase == Phase::Live);
        let gates = [entrances_of(map, Role::AttackSpawnZone), entrances_of(map, Role::DefenceSpawnZone)].concat();
        for me in (0..SEATS).map(|seat| scenario.game.me(seat)) {
            assert!(me.credits < 800, "seat {} bought nothing", me.seat);
            assert!(
                gates.iter().any(|(gate, _)| gate.centre().within(metres(6), me.position())),
                "seat {} is at no gate",
                me.seat
            );
        }
    }
}
