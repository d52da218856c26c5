//! The world under a second, minimal mode. It shows that the world assumes nothing of the spike mode.

use super::scenario::*;
use crate::shooter::protocol::view::Round;
use crate::shooter::rules::Team;
use crate::shooter::world::{GameRules, World};

/// Everyone is an enemy, the dead respawn at once, and the first kill wins.
#[derive(Default)]
struct FreeForAll {
    winner: Option<Seat>,
}

/// A row of spawns, 4 m apart along the firing lane.
fn spawn_point(seat: Seat) -> Vec2 {
    east(LANE, metres(4) * seat as i32)
}

impl GameRules for FreeForAll {
    fn teams(&self) -> Teams {
        Teams::new(std::array::from_fn(|seat| seat as u8))
    }

    fn on_death(&mut self, _: &mut World, _: Seat, killer: Option<Seat>) {
        self.winner = self.winner.or(killer);
    }
}

impl GameMode for FreeForAll {
    fn start(&mut self, world: &mut World) {
        self.update(world);
    }

    fn update(&mut self, world: &mut World) {
        for seat in 0..SEATS {
            if !world.is_alive(seat) {
                world.respawn(seat, spawn_point(seat));
                world.publish_damage();
            }
        }
    }

    fn buy(&mut self, _: &mut World, _: Seat, _: Item) -> Result<(), Refusal> {
        Err(Refusal::NotBuyPhase)
    }

    fn sell(&mut self, _: &mut World, _: Seat, _: Item) -> Result<(), Refusal> {
        Err(Refusal::NotBuyPhase)
    }

    fn select_agent(&mut self, _: &mut World, _: Seat, _: Agent) -> Result<(), Refusal> {
        Err(Refusal::NotBuyPhase)
    }

    fn round(&self, world: &World) -> Round {
        Round { tick: world.tick, phase: Phase::Live, ..Round::default() }
    }

    fn winner(&self) -> Option<Team> {
        self.winner
    }

    fn is_finished(&self) -> bool {
        self.winner.is_some()
    }
}

fn free_for_all() -> Match<FreeForAll> {
    let mut game = Match::with_mode(1, &TEST_MAP, FreeForAll::default());
    game.place(0, LANE, 0);
    game
}

#[test]
fn neighbouring_seats_can_kill_each_other_and_the_mode_hears_of_it() {
    let mut game = free_for_all();
    game.arm(0, Weapon::Sheriff).press(0, FIRE);
    assert_eq!(game.winner(), Some(0));
    assert_eq!((game.seat_totals(0).kills, game.seat_totals(1).deaths, game.me(1).spawns), (1, 1, 2));
}

#[test]
fn every_other_seat_is_hidden_by_walls_and_keeps_its_health_and_pings_secret() {
    let mut game = free_for_all();
    game.order(1, Order::Ping(SITE)).unwrap();
    let view = game.wait(1).view_of(0);
    assert_eq!(view.bodies.len(), SEATS - 1);
    assert!(view.bodies.iter().all(|body| view.is_enemy(body.seat) && body.health.is_none()));
    assert!(view.pings.is_empty() && view.callouts.is_empty());
    assert!(!game.place(0, SITE, 0).place(1, BEHIND_WALL, 0).is_sent(0, 1));
}

#[test]
fn every_other_seat_blocks_movement_and_is_hurt_by_abilities() {
    let mut game = free_for_all();
    assert_eq!(game.hold(0, RUN, seconds(2)).me(0).position(), east(spawn_point(1), -18 * UNIT));
    game.place(0, LANE, 0).use_ability(0, Ability::Jolt, metres(8)).wait(seconds(1));
    assert!(game.health(2) < 100);
}
