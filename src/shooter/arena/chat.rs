//! Chat and pings: who receives them, and how a player appears to the others.

use super::admission::MAX_MEMBERS;
use super::names::Skeleton;
use super::{Arena, ConnectionId, Visitor};
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::command::{Order, Refusal};
use crate::shooter::protocol::{Audience, CHAT_LIMIT, Chat, ChatRequest, MemberId, ServerMessage, sanitize};
use crate::shooter::rules::{Seat, Teams};
use std::sync::Arc;

/// How a visitor appears to the others. It stays with their seat, or their place in the queue.
#[derive(Clone, Debug)]
pub struct ChatProfile {
    /// The id of the socket that they arrived by.
    pub member: MemberId,
    /// What others mute them by. See [`Speakers`](super::speakers::Speakers).
    pub speaker: u64,
    pub name: Option<String>,
    /// In a lobby, where people change seats, the default name goes by this and not by the seat.
    pub(super) guest_number: Option<usize>,
    pub(super) skeleton: Option<Box<Skeleton>>,
    pub(super) has_asked_for_name: bool,
}

impl ChatProfile {
    pub const fn new(member: MemberId) -> Self {
        Self { member, speaker: member, name: None, guest_number: None, skeleton: None, has_asked_for_name: false }
    }

    pub fn shown_name(&self, seat: Option<Seat>) -> String {
        match (&self.name, self.guest_number, seat) {
            (Some(name), ..) => name.clone(),
            (_, Some(number), _) => format!("Guest {number}"),
            (.., Some(seat)) => format!("Player {}", seat + 1),
            _ => "Spectator".to_owned(),
        }
    }
}

impl Arena {
    pub(super) fn new_profile(&self, id: ConnectionId) -> ChatProfile {
        let is_free = |&number: &usize| self.seating.profiles().all(|other| other.guest_number != Some(number));
        let has_lobby = self.room.as_ref().is_some_and(|room| room.options.lobby);
        let guest_number = if has_lobby { (1..=MAX_MEMBERS).find(is_free) } else { None };
        ChatProfile { guest_number, ..ChatProfile::new(id.0) }
    }

    /// Gives a visitor who has just arrived their speaker number.
    pub(super) fn identify(&mut self, id: ConnectionId, visitor: &Visitor) {
        let max_per_address = if self.room.is_some() { usize::MAX } else { self.settings.seats_per_address };
        if let Some(profile) = self.seating.profile_mut(id) {
            profile.speaker = self.speakers.connect(id, visitor, max_per_address);
        }
    }

    /// Counts one thing that reaches other players: a chat line, a ping, a new name or a change of team.
    pub(super) fn limit_chat_rate(&mut self, id: ConnectionId) -> Result<(), Refusal> {
        // A room's bench is small, and its members have a player's limits.
        let (is_player, time) = (self.is_seated(id) || self.room.is_some(), self.time_played());
        self.speakers.allow(id, is_player, time).then_some(()).ok_or(Refusal::TooFast)
    }

    /// Spectators reach only spectators, though a room's bench may talk to all. During a round the dead reach only their team.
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
        let is_in_round = self.game.mode().is_spike() && self.game.round().phase.is_in_play();
        let dead = seat.is_some_and(|seat| !self.game.is_alive(seat)) && is_in_round;
        let to = match seat {
            None if self.room.is_some() && request.to == Audience::All => Audience::All,
            None => Audience::Spectators,
            // Nobody has a team to talk to.
            Some(_) if teams == Teams::FREE_FOR_ALL => Audience::All,
            Some(_) if dead => Audience::Team,
            Some(_) => request.to,
        };
        self.limit_chat_rate(id)?;
        if seat.is_none() && self.room.is_none() && !self.speakers.allow_spectator_broadcast(id, self.time_played()) {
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
