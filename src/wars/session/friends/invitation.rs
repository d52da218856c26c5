//! Who plays the invited side, the north. The first other visitor gets it. A link often opens first inside a chat app,
//! so until the north's first move anyone but the host may ask to take it over.

use super::SavedFriends;
use crate::wars::rules::{Event, Side};
use crate::wars::session::saved::PlayerKey;
use crate::wars::session::{GameSession, Mode, Refusal, Visitor};

impl GameSession {
    /// In a game by link, gives the north to the first visitor other than its creator.
    pub fn offer_open_side(&mut self, visitor: &Visitor) {
        if self.is_awaiting_friend() && visitor.key.is_some() && !self.is_player(visitor) {
            self.give_north_to(visitor);
        }
    }

    pub(in crate::wars::session) fn is_awaiting_friend(&self) -> bool {
        self.saved.options.mode == Mode::Friend && self.saved.player(Side::North).is_none()
    }

    /// Asking again does nothing.
    pub(in crate::wars::session) fn take_side(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        if self.can_take_side(visitor) {
            self.give_north_to(visitor);
        }
        if self.plays(visitor, Side::North) { Ok(()) } else { Err(Refusal::SideTaken) }
    }

    pub(super) fn can_take_side(&self, visitor: &Visitor) -> bool {
        let is_new_game = self.game.outcome().is_none() && !self.saved.is_rematch() && !self.has_moved(Side::North);
        let is_free = is_new_game && self.saved.player(Side::North) != Some(PlayerKey::ABANDONED);
        self.saved.options.mode == Mode::Friend && is_free && visitor.key.is_some() && !self.is_player(visitor)
    }

    fn give_north_to(&mut self, visitor: &Visitor) {
        self.saved.players[Side::North as usize] = visitor.key;
        // What the last browser offered, was offered or walked out of does not bind this one.
        self.saved.friends = SavedFriends::default();
        self.mark_changed();
    }

    /// Call it after each order that is carried out.
    pub(in crate::wars::session) fn note_order(&mut self, side: Side) {
        self.saved.friends.has_north_moved |= self.saved.options.mode == Mode::Friend && side == Side::North;
    }

    pub(super) fn has_moved(&self, side: Side) -> bool {
        let first_turn = side as usize;
        // The south has no flag, and nor does a game that an older release saved.
        let has_move = |turn: &[Event]| turn.iter().any(|event| matches!(event, Event::UnitMoved { .. }));
        (side == Side::North && self.saved.friends.has_north_moved)
            || self.turn() as usize > first_turn + 1
            || self.turns().nth(first_turn).is_some_and(has_move)
    }
}
