//! Offering, accepting and declining a draw.

use crate::wars::rules::{Ending, Outcome, Side};
use crate::wars::session::{GameSession, Refusal, Visitor};
use serde::{Deserialize, Serialize};

/// An offer lasts for the turn that it is made in and the next. Its side can make no other meanwhile, whatever the
/// answer, so nobody can be pestered.
const OFFER_TURNS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DrawOffer {
    turn: u32,
    status: OfferStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OfferStatus {
    Open,
    Declined,
    Withdrawn,
}

/// From one player's point of view.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum DrawState {
    Received,
    Offered,
    Declined,
}

impl GameSession {
    /// Two offers that cross are an agreement. Repeating an open one does nothing.
    pub(in crate::wars::session) fn offer_draw(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let side = self.friend_side(visitor)?;
        if self.has_open_offer(side.other()) {
            return self.accept_draw(visitor);
        }
        if !self.has_open_offer(side) {
            self.check_draw_offer(side)?;
            let offer = DrawOffer { turn: self.turn(), status: OfferStatus::Open };
            self.saved.friends.draw_offers[side as usize] = Some(offer);
            self.mark_changed();
        }
        Ok(())
    }

    pub(in crate::wars::session) fn accept_draw(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let side = self.friend_side(visitor)?;
        self.check_not_over()?;
        if !self.has_open_offer(side.other()) {
            return Err(Refusal::NoDrawOffer);
        }
        self.game.end(Outcome { winner: None, ending: Ending::Agreement })?;
        self.mark_changed();
        Ok(())
    }

    /// Declines the other's offer, or withdraws one's own. With neither, it does nothing.
    pub(in crate::wars::session) fn decline_draw(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let side = self.friend_side(visitor)?;
        for (offerer, status) in [(side, OfferStatus::Withdrawn), (side.other(), OfferStatus::Declined)] {
            if let Some(offer) = self.current_offer(offerer).filter(|offer| offer.status == OfferStatus::Open) {
                self.saved.friends.draw_offers[offerer as usize] = Some(DrawOffer { status, ..offer });
                self.mark_changed();
            }
        }
        Ok(())
    }

    pub(super) fn check_draw_offer(&self, side: Side) -> Result<(), Refusal> {
        self.check_not_over()?;
        if self.is_awaiting_friend() {
            return Err(Refusal::NoFriendYet);
        }
        self.current_offer(side).map_or(Ok(()), |_| Err(Refusal::DrawOfferedLately))
    }

    pub(super) fn draw_state(&self, side: Side) -> Option<DrawState> {
        if self.has_open_offer(side.other()) {
            return Some(DrawState::Received);
        }
        match self.current_offer(side)?.status {
            OfferStatus::Open => Some(DrawState::Offered),
            OfferStatus::Declined => Some(DrawState::Declined),
            OfferStatus::Withdrawn => None,
        }
    }

    fn has_open_offer(&self, side: Side) -> bool {
        self.current_offer(side).is_some_and(|offer| offer.status == OfferStatus::Open)
    }

    fn current_offer(&self, side: Side) -> Option<DrawOffer> {
        let is_current = |offer: &DrawOffer| self.turn() < offer.turn + OFFER_TURNS && self.game.outcome().is_none();
        self.saved.friends.draw_offers[side as usize].filter(is_current)
    }
}
