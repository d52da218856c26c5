//! Decodes a connection's messages, and carries out or refuses each request.

use super::controller::PlayerController;
use super::{Arena, ConnectionId, Visitor};
use crate::engine::codec;
use crate::engine::geometry::Vec2;
use crate::engine::rate_limiter::Rate;
use crate::shooter::protocol::command::{Order, Refusal};
use crate::shooter::protocol::{ClientMessage, Control, Input, ServerMessage, close};
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::{SEATS, Seat};

/// The rate limit on everything but commands and acknowledgements. Its burst allows five seconds of fast clicking.
const REQUEST_RATE: Rate = Rate::per_second(20, 100);

impl Arena {
    pub fn receive_binary(&mut self, id: ConnectionId, bytes: &[u8]) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let request = codec::decode::<Input>(bytes, &mut connection.input_decoder).map(ClientMessage::Command);
        self.receive(id, request);
    }

    pub fn receive_text(&mut self, id: ConnectionId, text: &str) {
        self.receive(id, serde_json::from_str(text));
    }

    pub(super) fn receive(&mut self, id: ConnectionId, request: Result<ClientMessage, impl std::error::Error>) {
        let time = self.time_played();
        let Some(connection) = self.connections.get_mut(&id).filter(|connection| connection.closing.is_none()) else {
            return;
        };
        let seat = connection.assignment.or(Err(Refusal::NoSeat));
        let request_id = request.as_ref().ok().and_then(ClientMessage::id);
        let outcome = match request {
            Err(error) => return connection.close(close::MALFORMED, &error.to_string()),
            Ok(ClientMessage::Seen { frame }) => return connection.acknowledge(frame),
            Ok(ClientMessage::Command(input)) => return connection.receive_input(input),
            Ok(_) if !connection.request_limiter.try_acquire(1, REQUEST_RATE, time) => Err(Refusal::TooFast),
            Ok(ClientMessage::SecondSocket) => seat.map(|_| _ = self.second_socket_requests.insert(id)),
            Ok(ClientMessage::Name { name, .. }) => self.rename(id, &name),
            Ok(ClientMessage::Chat(line)) => self.chat(id, seat.ok(), &line),
            Ok(ClientMessage::VoteKick { seat: target }) => seat.and_then(|seat| self.call_vote(seat, target)),
            Ok(ClientMessage::Vote { yes }) => seat.and_then(|seat| self.cast_vote(seat, yes)),
            Ok(ClientMessage::Ping { x, y }) => seat.and_then(|seat| self.ping(id, seat, Vec2::new(x, y))),
            Ok(ClientMessage::Team { team }) => self.choose_place(id, Some(team)),
            Ok(ClientMessage::Restart { options }) => self.restart(id, options),
            Ok(ClientMessage::Remove { seat }) => self.remove(id, seat),
            Ok(ClientMessage::Bench) => self.choose_place(id, None),
            Ok(ClientMessage::Start) => self.start(id),
            Ok(ClientMessage::Pause) => self.set_pause(id, true),
            Ok(ClientMessage::Resume) => self.set_pause(id, false),
            Ok(ClientMessage::Lobby) => self.return_to_lobby(id),
            Ok(ClientMessage::ObserverLink { delay }) => self.set_observer_link(id, delay),
            Ok(ClientMessage::RevokeObserverLink) => self.revoke_observer_link(id),
            Ok(ClientMessage::Options { options }) => self.change_options(id, options),
            Ok(ClientMessage::Move { member, team }) => self.move_member(id, member, team),
            Ok(ClientMessage::Swap { members }) => self.swap(id, members),
            Ok(ClientMessage::Shuffle) => self.shuffle(id),
            Ok(ClientMessage::SwapSides) => self.swap_sides(id),
            Ok(ClientMessage::RotateBench) => self.rotate_bench(id),
            Ok(ClientMessage::Lock { locked }) => self.lock_teams(id, locked),
            Ok(ClientMessage::TeamName { team, name }) => self.name_team(id, team, &name),
            Ok(ClientMessage::HandOver { member }) => self.hand_over(id, member),
            Ok(ClientMessage::Kick { member, ban }) => self.kick(id, member, ban),
            Ok(ClientMessage::Unban { member }) => self.unban(id, member),
            Ok(ClientMessage::Buy { item }) => {
                self.mark_active(seat).and_then(|seat| self.game.order(seat, Order::Buy(item)))
            }
            Ok(ClientMessage::Sell { item }) => {
                self.mark_active(seat).and_then(|seat| self.game.order(seat, Order::Sell(item)))
            }
            Ok(ClientMessage::Agent { agent }) => self.mark_active(seat).and_then(|seat| self.swap_agent(seat, agent)),
            Ok(ClientMessage::Ready { ready }) => self.mark_active(seat).and_then(|seat| self.set_ready(seat, ready)),
            Ok(ClientMessage::Watch { seat: teammate }) => {
                self.mark_active(seat).and_then(|seat| self.watch(seat, teammate))
            }
            Ok(ClientMessage::Practice { activity }) => {
                self.mark_active(seat).and_then(|_| self.game.practise(activity))
            }
            Ok(ClientMessage::TakeOver) => self.mark_active(seat).and_then(|seat| self.take_over(seat)),
        };
        if let Some((refusal, connection)) = outcome.err().zip(self.connections.get_mut(&id)) {
            connection.refuse(refusal, request_id);
        }
    }

    /// The arena has no sockets, so its owner says where each player who has asked may open a second one, if anywhere.
    pub fn answer_second_socket_requests(
        &mut self,
        mut path_for: impl FnMut(ConnectionId, &Visitor) -> Option<String>,
    ) {
        while let Some(id) = self.second_socket_requests.pop_first() {
            let Some(connection) = self.connections.get_mut(&id) else { continue };
            let answer = ServerMessage::SecondSocket { path: path_for(id, &connection.visitor) };
            connection.queue_text(answer.to_json().into());
        }
    }

    /// A request about the game shows that the player is not idle, as a key does.
    fn mark_active(&mut self, seat: Result<Seat, Refusal>) -> Result<Seat, Refusal> {
        let holder = self.seating.holder_mut(seat?).ok_or(Refusal::NoSeat)?;
        holder.rounds_idle = 0;
        holder.controller.mark_active();
        seat
    }

    fn controller(&self, seat: Seat) -> Result<&PlayerController, Refusal> {
        self.seating.holder(seat).map(|holder| &holder.controller).ok_or(Refusal::NoSeat)
    }

    fn controller_mut(&mut self, seat: Seat) -> Result<&mut PlayerController, Refusal> {
        self.seating.holder_mut(seat).map(|holder| &mut holder.controller).ok_or(Refusal::NoSeat)
    }

    fn dead_controller(&self, seat: Seat) -> Result<&PlayerController, Refusal> {
        Some(self.controller(seat)?)
            .filter(|controller| controller.control(seat, &self.game, self.has_bots()) == Control::Dead)
            .ok_or(Refusal::NotDead)
    }

    fn set_ready(&mut self, seat: Seat, ready: bool) -> Result<(), Refusal> {
        self.room_broadcast.is_stale |= self.game.is_warm_up();
        self.controller_mut(seat).map(|controller| controller.ready = ready)
    }

    fn swap_agent(&mut self, seat: Seat, agent: Agent) -> Result<(), Refusal> {
        let other = self.game.teammate_playing(seat, agent);
        if other != seat && self.seating.holder(other).is_some() {
            return Err(Refusal::AgentTaken);
        }
        self.game.order(seat, Order::SelectAgent(agent))
    }

    fn watch(&mut self, seat: Seat, wanted: Option<Seat>) -> Result<(), Refusal> {
        let can_be_watched = |&body: &Seat| body < SEATS && self.game.may_follow(seat, body);
        let next = self.dead_controller(seat)?.next_teammate(seat, &self.game);
        let teammate = wanted.or(next).filter(can_be_watched).ok_or(Refusal::NobodyToWatch)?;
        self.controller_mut(seat).map(|controller| controller.follow(seat, teammate))
    }

    fn take_over(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.may_take_over(seat)?;
        self.controller_mut(seat).map(PlayerController::take_over)
    }

    pub(super) fn may_take_over(&self, seat: Seat) -> Result<(), Refusal> {
        match self.dead_controller(seat)?.followed() {
            _ if !self.game.round().phase.is_in_play() => Err(Refusal::RoundOver),
            Some(teammate) if self.is_free_bot(teammate) => Ok(()),
            _ => Err(Refusal::NotABot),
        }
    }
}
