//! Agreeing a rematch. The first to ask creates the game, and both pages go to it once the other has accepted.

use crate::wars::rules::Side;
use crate::wars::session::{GameSession, Refusal, Response, Visitor};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum RematchAnswer {
    Yes,
    No,
}

impl GameSession {
    pub(in crate::wars::session) fn ask_for_rematch(&mut self, visitor: &Visitor) -> Result<Response, Refusal> {
        self.acting_side(visitor)?;
        self.game.outcome().ok_or(Refusal::NotOver)?;
        if self.saved.rematch.is_none() {
            return Ok(Response::CreateRematch);
        }
        self.answer_rematch(visitor, Some(RematchAnswer::Yes));
        Ok(Response::Done)
    }

    /// Declines the other's request, or withdraws one's own. Once both have agreed, it does nothing.
    pub(in crate::wars::session) fn decline_rematch(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        let side = self.friend_side(visitor)?;
        self.game.outcome().ok_or(Refusal::NotOver)?;
        let has_asked = |side: Side| self.saved.friends.rematch_answers[side as usize] == Some(RematchAnswer::Yes);
        match [side, side.other()].map(has_asked) {
            [true, false] => self.answer_rematch(visitor, None),
            [false, true] => self.answer_rematch(visitor, Some(RematchAnswer::No)),
            _ => {}
        }
        Ok(())
    }

    pub fn set_rematch(&mut self, id: String, asker: &Visitor) {
        self.saved.rematch = Some(id);
        self.answer_rematch(asker, Some(RematchAnswer::Yes));
        self.mark_changed();
    }

    fn answer_rematch(&mut self, visitor: &Visitor, answer: Option<RematchAnswer>) {
        if let Ok(side) = self.friend_side(visitor)
            && std::mem::replace(&mut self.saved.friends.rematch_answers[side as usize], answer) != answer
        {
            self.mark_changed();
        }
    }
}
