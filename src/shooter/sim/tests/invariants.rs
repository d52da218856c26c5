//! What holds after every tick, whatever anybody does.

use super::scene::*;
use crate::engine::movement::PHYSICS;
use crate::shooter::rules::economy::MAX_CREDITS;
use crate::shooter::rules::{seats_of, team_of};

const MAX_OBJECTS: usize = 160;

impl Match {
    pub(crate) fn assert_invariants(&self) {
        for player in &self.players {
            let (seat, position) = (player.seat, player.position());
            self.assert_clear_of_walls(position);
            assert!(player.credits <= MAX_CREDITS, "seat {seat} has {} credits", player.credits);
            assert_eq!(player.is_alive(), player.health > 0, "seat {seat}");
            assert!(player.health <= 100 && (0..=50).contains(&player.shield), "seat {seat}");
            assert!(player.arms.in_hand().magazine <= player.arms.spec().magazine, "seat {seat}");
            assert!(!self.walkable(seat).is_solid(Tile::at(position)), "seat {seat} has left its pen");
        }
        for team in [0, 1] {
            let plays = |&agent| self.players[seats_of(team)].iter().any(|player| player.kit.agent == agent);
            assert!(Agent::ALL.iter().all(plays), "team {team} lacks an agent");
        }
        match self.spike {
            SpikeLocation::Carried(seat) => assert!(self.is_alive(seat) && team_of(seat) == self.attackers()),
            SpikeLocation::Dropped { position, .. } => self.assert_clear_of_walls(position),
            SpikeLocation::Planted { position, .. } => assert!(!self.grid.is_solid(Tile::at(position))),
            SpikeLocation::Defused(_) | SpikeLocation::Exploded(_) => assert!(self.round.winner.is_some()),
        }
        if self.round.phase.is_fought() {
            assert_eq!(matches!(self.spike, SpikeLocation::Planted { .. }), self.round.phase == Phase::Planted);
        }
        let mut grid = self.map.grid.clone();
        self.objects.iter().filter_map(|object| object.blocked_tile()).for_each(|tile| grid.set_solid(tile, true));
        assert!(grid == self.grid, "a barrier and its tile disagree");
        assert!(self.objects.len() <= MAX_OBJECTS && self.objects.is_sorted_by(|one, next| one.id < next.id));
        assert_eq!(usize::from(self.score().iter().sum::<u8>()), self.past_rounds.len());
    }

    fn assert_clear_of_walls(&self, position: Vec2) {
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Tile::at(position).offset(x, y)));
        for wall in around.filter(|&tile| self.grid.is_solid(tile)) {
            assert!(
                !wall.nearest_point(position).within(PHYSICS.radius - UNIT / 16, position),
                "{position:?} is in {wall:?}"
            );
        }
    }

    /// Fails if `view`, sent to someone on `team`, holds anything of the enemy without a reason.
    pub(crate) fn assert_nothing_leaks(&self, team: usize, view: &View) {
        assert_eq!(team_of(view.me.seat), team);
        assert!(view.board.players.iter().all(|tally| tally.credits.is_some() == (team_of(tally.seat) == team)));
        assert!(view.spike.carrier.is_none_or(|carrier| team_of(carrier) == team));
        assert!(view.pings.iter().all(|ping| team_of(ping.seat) == team));
        for body in view.bodies.iter().filter(|body| team_of(body.seat) != team) {
            let (eye, enemy) = (view.me.position(), &self.players[body.seat]);
            let half_width = (enemy.position() - eye).right().resized(PHYSICS.radius - UNIT / 8);
            let has_line = (-8..=8).any(|part| self.grid.is_clear(eye, enemy.position() + half_width.scaled(part, 8)));
            assert!(view.me.is_alive() && view.me.blind == 0 && body.health.is_none());
            assert!(
                has_line || enemy.conditions.revealed > 0,
                "seat {} is sent {} through a wall",
                view.me.seat,
                body.seat
            );
        }
    }
}
