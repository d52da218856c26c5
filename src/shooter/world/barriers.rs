//! Raising and lowering a barrier's blocks, which change the terrain.

use super::World;
use crate::engine::grid::Tile;
use crate::engine::movement::{PHYSICS, ground_under, standing_place};
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::EntityKind;
use crate::shooter::rules::SEATS;
use crate::shooter::rules::barriers::add_block;

impl World {
    /// Raises a block, and pushes out whatever stood or lay there.
    pub(super) fn raise_barrier(&mut self, tile: Tile) {
        add_block(&mut self.terrain, tile);
        for seat in 0..SEATS {
            let feet = self.pushed_out_of(tile, self.players[seat].feet());
            if feet != self.players[seat].feet() {
                self.players[seat].teleport(feet);
            }
        }
        for index in 0..self.entities.len() {
            let entity = self.entities[index];
            if entity.is_device() || matches!(entity.kind, EntityKind::Gun | EntityKind::Anchor) {
                self.entities[index].position = self.pushed_out_of(tile, entity.position);
            }
        }
    }

    /// Where something at `point` ends up, now that a block stands on `tile`. It is never lifted onto the block.
    pub fn pushed_out_of(&self, tile: Tile, point: Vec3) -> Vec3 {
        let overlaps = tile.nearest_point(point.xy()).within(PHYSICS.radius, point.xy())
            && point.z < self.terrain.cell(tile).top_height();
        match overlaps {
            false => point,
            true if Tile::at(point.xy()) == tile => self.nearest_standing_place(point),
            true => standing_place(point.xy(), &self.terrain),
        }
    }

    /// The nearest place on the floor that has room for a body, and so can be reached without a jump.
    pub fn nearest_standing_place(&self, point: Vec3) -> Vec3 {
        let floor = self.terrain.nearest_floor(point);
        self.terrain.surface(standing_place(floor.xy(), &self.terrain).xy())
    }

    /// Removes a block, and whatever was on it falls.
    pub(super) fn lower_barrier(&mut self, tile: Tile) {
        let top = self.terrain.cell(tile).top_height();
        self.terrain.set_cell(tile, self.map.terrain.cell(tile));
        if self.terrain == self.map.terrain {
            // Share the map's cells again.
            self.terrain = self.map.terrain.clone();
        }
        for motion in self.players.iter_mut().map(|player| &mut player.motion) {
            motion.airborne |= motion.z - ground_under(motion.feet(), &self.terrain) > PHYSICS.step_height;
        }
        for entity in &mut self.entities {
            let is_on_block = Tile::at(entity.position.xy()) == tile && entity.position.z == top;
            if is_on_block && !matches!(entity.kind, EntityKind::Projectile | EntityKind::Beam) {
                entity.position = self.terrain.surface(entity.position.xy());
            }
        }
    }
}
