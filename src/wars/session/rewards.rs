//! What a finished game adds to the record of the person who played its south.

use super::{GameSession, level_best};

impl GameSession {
    /// Personal bests, by name. They are stored with the move that ends the game, so that nothing can part the two.
    pub fn rewards(&self) -> Vec<(String, u32)> {
        let mut rewards = Vec::new();
        if !self.can_earn_rewards() {
            return rewards;
        }
        if let Some((mission, medal)) = self.saved.options.mission.zip(self.earned_medal()) {
            rewards.push((mission.best_name(), medal.rank()));
        }
        rewards.extend(self.level_beaten().map(|level| (level_best(level), 1)));
        rewards.extend(self.puzzle_reward());
        rewards
    }

    /// A person plays the north against the computer only by going on from a review, or in a rematch of such a game.
    pub(super) const fn can_earn_rewards(&self) -> bool {
        !self.saved.assisted && self.saved.options.side.is_none()
    }

    /// From now on, this attempt earns nothing.
    pub fn mark_assisted(&mut self) {
        if !self.saved.assisted && !self.is_over() {
            self.saved.assisted = true;
            self.mark_changed();
        }
    }
}
