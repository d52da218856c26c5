//! Empty seats, which have no player at all.

use super::{ActionTimer, Inventory, World};
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::Seat;

impl World {
    /// Takes a seat's body out of the world. It is not a death: nothing is dropped and nobody is credited.
    pub fn remove_player(&mut self, seat: Seat) {
        self.occupied[seat] = false;
        let player = &mut self.players[seat];
        // The corner of every map is solid, so nobody can reach the body to revive it.
        player.teleport(Vec3::ZERO);
        (player.health, player.shield) = (0, 0);
        player.timer = ActionTimer::new(Action::Dead, 0);
        player.inventory = Inventory::default();
        player.status = Default::default();
        player.ping = None;
    }
}
