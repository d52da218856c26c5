//! What missions and puzzles add to a session: starting again in the same game, and how a mission stands.

use super::{GameSession, Refusal};
use crate::engine::random;
use crate::wars::campaign::{GuideStep, Medal, MedalProgress, MissionKey, Performance, guide};
use crate::wars::rules::Side;
use rand::Rng;
use serde::Serialize;

/// A mission, and how this attempt at it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MissionProgress {
    number: usize,
    name: &'static str,
    briefing: &'static [String; 2],
    /// Null unless the mission is guided. It is empty when only ending the turn is left.
    guide: Option<Vec<GuideStep>>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    next: Option<MissionKey>,
    medals: Vec<MedalProgress>,
    performance: Performance,
    earned: Option<Medal>,
    /// If so, no medal is open.
    is_assisted: bool,
}

impl GameSession {
    /// Starts a mission or a puzzle again, with new dice. It keeps the game's link, so a retry stores no new game.
    pub fn retry(&mut self) -> Result<(), Refusal> {
        if !self.saved.options.is_challenge() {
            return Err(Refusal::NoRetry);
        }
        let mut rng = random::stream(self.saved.seeds.dice, "wars retry", 0);
        self.saved = self.saved.for_rematch(super::Seeds { dice: rng.next_u64(), search: rng.next_u64() });
        self.game = self.game.restarted(self.saved.seeds.dice);
        self.mark_changed();
        self.rewound_at = self.change_count;
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Whether both are the same attempt at a game, with no retry between them.
    pub fn is_same_attempt(&self, other: &Self) -> bool {
        self.game.has_same_dice(&other.game)
    }

    fn best_open_medal(&self) -> Option<Medal> {
        self.saved.options.mission.filter(|_| !self.saved.assisted)?.mission().best_open_medal(&self.game)
    }

    pub(super) fn earned_medal(&self) -> Option<Medal> {
        self.game.outcome().and(self.best_open_medal())
    }

    pub(super) fn mission_progress(&self) -> Option<MissionProgress> {
        let key = self.saved.options.mission?;
        let (mission, position) = (key.mission(), self.game.position());
        Some(MissionProgress {
            number: key.number(),
            name: &mission.name,
            briefing: &mission.briefing,
            guide: mission
                .is_guided
                .then(|| if position.to_move() == Side::South { guide(position) } else { Vec::new() }),
            next: key.next(),
            medals: mission.medals(self.best_open_medal()),
            performance: Performance::of(&self.game),
            earned: self.earned_medal(),
            is_assisted: self.saved.assisted,
        })
    }
}
