//! Chat and pings: who receives them, and how a player appears to the others.

use super::names::Skeleton;
use super::{Arena, ConnectionId, Visitor};
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::command::{Order, Refusal};
use crate::shooter::protocol::{Audience, CHAT_LIMIT, Chat, ChatRequest, ServerMessage, sanitize};
use crate::shooter::rules::Seat;
use std::sync::Arc;

/// How a visitor appears to the others. It stays with their seat, or their place in the queue.
#[derive(Clone, Debug)]
pub struct ChatProfile {
    /// What others mute them by. See [`Speakers`](super::speakers::Speakers).
    pub speaker: u64,
    pub name: Option<String>,
    pub(super) skeleton: Option<Box<Skeleton>>,
    pub(super) has_asked_for_name: bool,
}

impl ChatProfile {
    pub const fn new(speaker: u64) -> Self {
        Self { speaker, name: None, skeleton: None, has_asked_for_name: false }
    }

    pub fn shown_name(&self, seat: Option<Seat>) -> String {
        self.name.clone().unwrap_or_else(|| seat.map_or("Spectator".to_owned(), |seat| format!("Player {}", seat + 1)))
    }
}

impl Arena {
    /// Gives a visitor who has just arrived their speaker number.
    pub(super) fn identify(&mut self, id: ConnectionId, visitor: &Visitor) {
        let max_per_address = if self.room.is_some() { usize::MAX } else { self.settings.seats_per_address };
        if let Some(profile) = self.seating.profile_mut(id) {
            profile.speaker = self.speakers.connect(id, visitor, max_per_address);
        }
    }

    /// Counts one thing that reaches other players: a chat line, a ping, a new name or a change of team.
    pub(super) fn limit_chat_rate(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        let (is_seated, time) = (self.is_seated(id), self.time_played());
        self.speakers.allow(id, is_seated, time).then_some(()).ok_or(Refusal::TooFast)
    }

    /// Spectators reach only spectators, and during a round the dead reach only their team.
    pub(super) fn chat(&mut self, id: ConnectionId, seat: Option<Seat>, request: &ChatRequest) -> Result<(), Refusal> {
        let text = sanitize(&request.text);
        if !CHAT_LIMIT.allows(&text) {
            return Err(Refusal::LongChat);
        }
        if text.is_empty() {
            return Ok(());
        }
        let teams = self.game.teams();
        let team = seat.map(|seat| teams.of(seat));
        let was_seated_since = request.to == Audience::Spectators && seat.is_some();
        let has_left_team_since = request.team.is_some() && request.team != team;
        if was_seated_since || has_left_team_since {
            return Err(Refusal::AudienceChanged);
        }
        let dead = seat.is_some_and(|seat| !self.game.is_alive(seat)) && self.game.round().phase.is_in_play();
        let to = match seat {
            None => Audience::Spectators,
            Some(_) if dead => Audience::Team,
            Some(_) => request.to,
        };
        self.limit_chat_rate(id)?;
        if seat.is_none() && !self.speakers.allow_spectator_broadcast(id, self.time_played()) {
            return Err(Refusal::TooFast);
        }

        let profile = self.seating.profile_mut(id).ok_or(Refusal::NoSeat)?;
        let chat = Chat { speaker: profile.speaker, name: profile.shown_name(seat), seat, to, dead, text, id: None };
        let encode = |id| Arc::<str>::from(ServerMessage::Chat(Chat { id, ..chat.clone() }).to_json());
        let (line, echo) = (encode(None), encode(request.id));
        for (&recipient, connection) in &mut self.connections {
            if to == Audience::All || connection.assignment.ok().map(|seat| teams.of(seat)) == team {
                connection.queue_text(Arc::clone(if recipient == id { &echo } else { &line }));
            }
        }
        Ok(())
    }

    pub(super) fn ping(&mut self, id: ConnectionId, seat: Seat, spot: Vec2) -> Result<(), Refusal> {
        self.limit_chat_rate(id)?;
        self.game.order(seat, Order::Ping(spot))
    }
}
