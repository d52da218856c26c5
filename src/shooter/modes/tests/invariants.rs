//! Invariants that must hold after every tick, whatever anybody does.

use super::scenario::*;
use crate::engine::movement::PHYSICS;
use crate::shooter::rules::economy::MAX_CREDITS;

const MAX_ENTITIES: usize = 160;

impl Match {
    pub(crate) fn assert_invariants(&self) {
        for player in &self.world.players {
            let (seat, position) = (player.seat, player.position());
            self.assert_clear_of_walls(position);
            assert!(self.me(seat).credits <= MAX_CREDITS, "seat {seat} has {} credits", self.me(seat).credits);
            assert_eq!(player.is_alive(), player.health > 0, "seat {seat}");
            assert!(player.health <= 100 && (0..=50).contains(&player.shield), "seat {seat}");
            assert!(player.inventory.equipped().magazine <= player.inventory.spec().magazine, "seat {seat}");
            assert!(!self.world.walkable(seat).is_solid(Tile::at(position)), "seat {seat} has left its spawn zone");
        }
        for team in [0, 1] {
            let plays = |&agent| TEAMS.members(team).any(|seat| self.world.players[seat].kit.agent == agent);
            assert!(Agent::ALL.iter().all(plays), "team {team} lacks an agent");
        }
        match self.spike_mode().spike {
            SpikeLocation::Carried(seat) => assert!(self.is_alive(seat) && TEAMS.of(seat) == self.attackers()),
            SpikeLocation::Dropped { position, .. } => self.assert_clear_of_walls(position),
            SpikeLocation::Planted { position, .. } => assert!(!self.world.grid.is_solid(Tile::at(position))),
            SpikeLocation::Defused(_) | SpikeLocation::Exploded(_) => assert!(self.spike_mode().round.winner.is_some()),
        }
        if self.spike_mode().round.phase.is_in_play() {
            assert_eq!(
                matches!(self.spike_mode().spike, SpikeLocation::Planted { .. }),
                self.spike_mode().round.phase == Phase::Planted
            );
        }
        let mut grid = self.world.map.grid.clone();
        self.world
            .entities
            .iter()
            .filter_map(|entity| entity.blocked_tile())
            .for_each(|tile| grid.set_solid(tile, true));
        assert!(grid == self.world.grid, "a barrier and its tile disagree");
        assert!(
            self.world.entities.len() <= MAX_ENTITIES && self.world.entities.is_sorted_by(|one, next| one.id < next.id)
        );
        assert_eq!(usize::from(self.score().iter().sum::<u8>()), self.spike_mode().past_rounds.len());
    }

    fn assert_clear_of_walls(&self, position: Vec2) {
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Tile::at(position).offset(x, y)));
        for wall in around.filter(|&tile| self.world.grid.is_solid(tile)) {
            assert!(
                !wall.nearest_point(position).within(PHYSICS.radius - UNIT / 16, position),
                "{position:?} is in {wall:?}"
            );
        }
    }

    /// Fails if `view`, sent to someone on `team`, holds anything of the enemy without a reason.
    pub(crate) fn assert_nothing_leaks(&self, team: usize, view: &View) {
        assert_eq!(TEAMS.of(view.me.seat), team);
        assert!(view.board.players.iter().all(|row| row.credits.is_some() == (TEAMS.of(row.seat) == team)));
        assert!(view.spike.carrier.is_none_or(|carrier| TEAMS.of(carrier) == team));
        assert!(view.pings.iter().all(|ping| TEAMS.of(ping.seat) == team));
        for body in view.bodies.iter().filter(|body| TEAMS.of(body.seat) != team) {
            let (eye, enemy) = (view.me.position(), &self.world.players[body.seat]);
            let half_width = (enemy.position() - eye).right().with_length(PHYSICS.radius - UNIT / 8);
            let has_line =
                (-8..=8).any(|part| self.world.grid.is_clear(eye, enemy.position() + half_width.scaled(part, 8)));
            assert!(view.me.is_alive() && view.me.blind == 0 && body.health.is_none());
            assert!(
                has_line || enemy.status.revealed > 0,
                "seat {} is sent {} through a wall",
                view.me.seat,
                body.seat
            );
        }
    }
}
