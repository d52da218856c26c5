//! What is public: the clock, the score, the tallies and the kill feed.

use super::Match;
use crate::shooter::protocol::view::{PlayerScore, PublicView};
use crate::shooter::rules::{Seat, team_of};

impl Match {
    /// Credits appear only for the viewer's own team, and for a spectator not at all.
    pub fn board(&self, viewer: Option<Seat>, board: &mut PublicView) {
        board.round = self.round;
        self.teams[..].clone_into(&mut board.teams);
        board.feed.clone_from(&self.feed);
        board.history.clone_from(&self.past_rounds);
        board.players.clear();
        board.players.extend(self.players.iter().map(|player| PlayerScore {
            credits: (viewer.map(team_of) == Some(team_of(player.seat))).then_some(player.credits),
            alive: player.is_alive(),
            kills: player.score.kills,
            deaths: player.score.deaths,
            assists: player.score.assists,
            damage: player.score.published_damage,
            agent: player.kit.agent,
            team: team_of(player.seat),
            seat: player.seat,
        }));
    }

    pub fn score(&self) -> [u8; 2] {
        self.teams.map(|team| team.score)
    }
}
