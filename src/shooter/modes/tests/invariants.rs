//! Invariants that must hold after every tick, whatever anybody does.

use super::scenario::*;
use crate::engine::movement::PHYSICS;
use crate::engine::terrain::LEVEL;
use crate::shooter::rules::economy::MAX_CREDITS;
use std::collections::BTreeSet;

const MAX_ENTITIES: usize = 160;

impl Match {
    pub(crate) fn assert_invariants(&self) {
        for player in &self.world.players {
            let (seat, position) = (player.seat, player.position());
            self.assert_clear_of_walls(player.feet());
            assert!(self.me(seat).credits <= MAX_CREDITS, "seat {seat} has {} credits", self.me(seat).credits);
            assert_eq!(player.is_alive(), player.health > 0, "seat {seat}");
            assert!(player.health <= 100 && (0..=50).contains(&player.shield), "seat {seat}");
            assert!(player.inventory.equipped().magazine <= player.inventory.spec().magazine, "seat {seat}");
            assert!(
                !self.world.walkable(seat).cell(Tile::at(position)).is_wall(),
                "seat {seat} has left its spawn zone"
            );
        }
        for team in [0, 1] {
            let plays = |&agent| TEAMS.members(team).any(|seat| self.world.players[seat].kit.agent == agent);
            assert!(Agent::ALL.iter().all(plays), "team {team} lacks an agent");
        }
        match self.spike_mode().spike {
            SpikeLocation::Carried(seat) => assert!(self.is_alive(seat) && TEAMS.of(seat) == self.attackers()),
            SpikeLocation::Dropped { position, .. } => self.assert_clear_of_walls(position),
            SpikeLocation::Planted { position, .. } => assert!(self.world.terrain.is_floor(Tile::at(position.xy()))),
            SpikeLocation::Defused(_) | SpikeLocation::Exploded(_) => assert!(self.spike_mode().round.winner.is_some()),
        }
        if self.spike_mode().round.phase.is_in_play() {
            assert_eq!(
                matches!(self.spike_mode().spike, SpikeLocation::Planted { .. }),
                self.spike_mode().round.phase == Phase::Planted
            );
        }
        let (terrain, built) = (&self.world.terrain, &self.world.map.terrain);
        let blocked: BTreeSet<Tile> = self.world.entities.iter().filter_map(|entity| entity.blocked_tile()).collect();
        let is_raised = |&tile: &Tile| terrain.cell(tile) != built.cell(tile);
        let raised: BTreeSet<Tile> =
            if terrain == built { BTreeSet::new() } else { terrain.tiles().filter(is_raised).collect() };
        assert_eq!(blocked, raised, "a barrier and its tile disagree");
        assert!(
            self.world.entities.len() <= MAX_ENTITIES && self.world.entities.is_sorted_by(|one, next| one.id < next.id)
        );
        assert_eq!(usize::from(self.score().iter().sum::<u8>()), self.spike_mode().past_rounds.len());
    }

    /// A body here would be neither under the ground nor inside anything that it cannot stand on.
    fn assert_clear_of_walls(&self, feet: Vec3) {
        let (terrain, position) = (&self.world.terrain, feet.xy());
        assert!(feet.z >= terrain.height_at(position), "{feet:?} is under the ground");
        for tile in (-1..=1).flat_map(|x| (-1..=1).map(move |y| Tile::at(position).offset(x, y))) {
            let edge = tile.nearest_point(position);
            let is_wall = terrain.cell(tile).height_at(tile, edge) > feet.z + LEVEL / 2;
            assert!(!is_wall || !edge.within(PHYSICS.radius - UNIT / 16, position), "{feet:?} is in {tile:?}");
        }
    }

    /// Fails if `view`, sent to someone on `team`, holds anything of the enemy without a reason.
    pub(crate) fn assert_nothing_leaks(&self, team: usize, view: &View) {
        assert_eq!(TEAMS.of(view.me.seat), team);
        assert!(view.board.players.iter().all(|row| row.credits.is_some() == (TEAMS.of(row.seat) == team)));
        assert!(view.spike.carrier.is_none_or(|carrier| TEAMS.of(carrier) == team));
        assert!(view.pings.iter().all(|ping| TEAMS.of(ping.seat) == team));
        for body in view.bodies.iter().filter(|body| TEAMS.of(body.seat) != team) {
            let (eye, enemy) = (view.me.motion().eye(), &self.world.players[body.seat]);
            let mut outline = [enemy.hitboxes().top_edge(eye), enemy.gun_outline(eye)]
                .into_iter()
                .flat_map(|[from, to]| (0..=128).map(move |part| from + (to - from).scaled(part, 128)))
                .chain([enemy.hitboxes().head()]);
            let has_line = outline.any(|point| self.world.terrain.is_clear(eye, point));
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
