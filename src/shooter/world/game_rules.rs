//! How a game mode plugs into the world.

use super::World;
use crate::engine::grid::Tile;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{SEATS, Seat, Teams};

/// What the world asks of a mode, and what it tells the mode in the middle of a tick.
pub trait GameRules {
    /// Who is whose enemy, for the whole match.
    fn teams(&self) -> Teams;

    /// `victim` has died and dropped their guns. `killer` is None when no other player did it.
    fn on_death(&mut self, world: &mut World, victim: Seat, killer: Option<Seat>);

    /// A player pressed drop with the knife out, which drops the mode's objective if they carry it.
    fn on_drop_objective(&mut self, _world: &mut World, _seat: Seat) {}

    /// A barrier has made `tile` solid. The mode moves anything of its own with [`World::pushed_out_of`].
    fn on_tile_blocked(&mut self, _world: &World, _tile: Tile) {}
}

/// What the mode forbids for now. The default forbids nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restrictions {
    pub movement_disabled: bool,
    /// Guns and abilities do not work, and abilities already cast do nothing.
    pub combat_disabled: bool,
    /// Keeps each seat inside the spawn area of this side.
    pub confined_to_spawn: Option<[Side; SEATS]>,
    /// A tile that no barrier may cover.
    pub reserved_tile: Option<Tile>,
}
