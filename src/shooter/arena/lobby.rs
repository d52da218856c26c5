//! A room's evening: from the lobby into a match, through a pause, and back with a result.

use super::custom_map::MapRequest;
use super::{Arena, ConnectionId, PrivateRoom};
use crate::engine::rate_limiter::Rate;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Alert, RoomOptions, RoomResult, Standing};
use crate::shooter::replay::MatchResult;
use std::cmp::Reverse;
use std::time::Duration;

/// Restarts are limited because each builds a new match, and sends everybody in the room a hello.
const RESTART_RATE: Rate = Rate::every(Duration::from_secs(5), 5);
/// A room lists this many of its latest matches.
pub(super) const MAX_RESULTS: usize = 20;

/// What an arena plays next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NextMatch {
    /// The lobby's deathmatch, in which nothing is counted.
    WarmUp,
    Counted,
}

impl NextMatch {
    /// What follows a finished match, and what an arena opens with.
    pub fn by_default(room: Option<&PrivateRoom>) -> Self {
        if room.is_some_and(|room| room.options.lobby) { Self::WarmUp } else { Self::Counted }
    }
}

impl Arena {
    pub(super) fn require_lobby(&self) -> Result<(), Refusal> {
        self.game.is_warm_up().then_some(()).ok_or(Refusal::NotInLobby)
    }

    /// From the lobby, or as a rematch from the result of the last one.
    pub(super) fn start(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        if self.game.winner().is_none() {
            self.require_lobby()?;
        }
        match &mut self.pending_map {
            Some(pending) => pending.then_start = true,
            None => self.next_match = Some(NextMatch::Counted),
        }
        Ok(())
    }

    /// Starts a new match at the next tick. The one under way is abandoned, and never stored.
    pub(super) fn restart(&mut self, id: ConnectionId, options: Option<RoomOptions>) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        if let Some(options) = &options
            && let Some(map) = self.missing_map(options)
        {
            self.wait_for_map(map, id, MapRequest::Restart(options.clone()));
            return Ok(());
        }
        let options = options.map(|options| self.check_options(options)).transpose()?;
        self.schedule(NextMatch::Counted)?;
        if let Some((room, options)) = self.room.as_mut().zip(options) {
            (room.options, self.pending_map) = (options, None);
        }
        Ok(())
    }

    /// Abandons the match. From then on, the room comes back to its lobby after each one.
    pub(super) fn return_to_lobby(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        let options = RoomOptions { lobby: true, ..self.room_as_host(id)?.options.clone() }.fitted_to_mode();
        if !options.lobby {
            return Err(Refusal::NotInThisMode);
        }
        if !self.game.is_warm_up() {
            self.schedule(NextMatch::WarmUp)?;
        }
        if let Some(room) = &mut self.room {
            room.options = options;
        }
        Ok(())
    }

    fn schedule(&mut self, next: NextMatch) -> Result<(), Refusal> {
        if !self.host_state.restarts.try_acquire(1, RESTART_RATE, self.time_played()) {
            return Err(Refusal::TooFast);
        }
        self.next_match = Some(next);
        Ok(())
    }

    /// Asking twice changes nothing, so a double click is harmless.
    pub(super) fn set_pause(&mut self, id: ConnectionId, pause: bool) -> Result<(), Refusal> {
        self.room_as_host(id)?;
        if pause == self.game.has_pause() {
            return Ok(());
        }
        self.game.set_pause(pause)?;
        let (alert, message) = match (pause, self.game.round().phase.is_buying()) {
            (true, true) => (Alert::Paused, "The host has paused the match."),
            (true, false) => (Alert::Paused, "The match will pause when this round is over."),
            (false, true) => (Alert::Resumed, "The host has resumed the match."),
            (false, false) => (Alert::Resumed, "The host has called the pause off."),
        };
        self.alert_room(id, alert, |_| message.to_owned());
        if !pause {
            // Whoever was ready before the pause may have left their desk since.
            self.seating.holders_mut().for_each(|(_, holder)| holder.controller.ready = false);
        }
        Ok(())
    }

    pub(super) fn record_room_result(&mut self, result: &MatchResult) {
        let Some(room) = &mut self.room else { return };
        let standings = if result.mode.is_spike() {
            let standing = |team| Standing { name: room.team_name(team), score: result.score[team].into() };
            vec![standing(result.winner), standing(1 - result.winner)]
        } else {
            let mut players: Vec<_> = result.players.iter().filter(|it| self.game.is_occupied(it.seat)).collect();
            players.sort_by_key(|player| (player.team != result.winner, Reverse(player.kills)));
            players.iter().take(2).map(|player| Standing { name: player.name.clone(), score: player.kills }).collect()
        };
        let (id, map) = (result.id.clone(), result.map.clone());
        room.results.insert(0, RoomResult { id, mode: result.mode, map, standings });
        room.results.truncate(MAX_RESULTS);
        self.room_broadcast.is_stale = true;
    }
}
