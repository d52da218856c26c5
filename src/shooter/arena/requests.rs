//! Reading a socket's messages, and doing or refusing what they ask.

use super::pilot::Pilot;
use super::{Arena, LinkId};
use crate::engine::codec;
use crate::engine::geometry::Vec2;
use crate::engine::rate_limiter::Rate;
use crate::shooter::protocol::command::{Order, Refusal};
use crate::shooter::protocol::{ClientMessage, Control, Input, close};
use crate::shooter::rules::agents::Agent;
use crate::shooter::rules::{SEATS, Seat};

/// Everything but commands and acknowledgements. The burst is more than five seconds of clicking.
const REQUESTS: Rate = Rate::per_second(20, 100);

impl Arena {
    pub fn receive_binary(&mut self, id: LinkId, bytes: &[u8]) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let request = codec::decode::<Input>(bytes, &mut link.received).map(ClientMessage::Command);
        self.receive(id, request);
    }

    pub fn receive_text(&mut self, id: LinkId, text: &str) {
        self.receive(id, serde_json::from_str(text));
    }

    fn receive(&mut self, id: LinkId, request: Result<ClientMessage, impl std::error::Error>) {
        let time = self.time_played();
        let Some(link) = self.links.get_mut(&id).filter(|link| link.closing.is_none()) else { return };
        let seat = link.place.or(Err(Refusal::NoSeat));
        let request_id = request.as_ref().ok().and_then(ClientMessage::id);
        let done = match request {
            Err(error) => return link.close(close::MALFORMED, &error.to_string()),
            Ok(ClientMessage::Seen { frame }) => return link.acknowledge(frame),
            Ok(ClientMessage::Command(input)) => return link.take_input(input),
            Ok(_) if !link.requests.spend(1, REQUESTS, time) => Err(Refusal::TooFast),
            Ok(ClientMessage::Name { name, .. }) => self.rename(id, &name),
            Ok(ClientMessage::Chat(line)) => self.chat(id, seat.ok(), &line),
            Ok(ClientMessage::VoteKick { seat: target }) => seat.and_then(|seat| self.call_vote(seat, target)),
            Ok(ClientMessage::Vote { yes }) => seat.and_then(|seat| self.cast_vote(seat, yes)),
            Ok(ClientMessage::Ping { x, y }) => seat.and_then(|seat| self.ping(id, seat, Vec2::new(x, y))),
            Ok(ClientMessage::Team { team }) => self.choose_team(id, team),
            Ok(ClientMessage::Restart { options }) => self.restart(id, options),
            Ok(ClientMessage::Remove { seat }) => self.remove(id, seat),
            Ok(ClientMessage::Buy { item }) => {
                self.mark_active(seat).and_then(|seat| self.game.order(seat, Order::Buy(item)))
            }
            Ok(ClientMessage::Sell { item }) => {
                self.mark_active(seat).and_then(|seat| self.game.order(seat, Order::Sell(item)))
            }
            Ok(ClientMessage::Agent { agent }) => self.mark_active(seat).and_then(|seat| self.swap_agent(seat, agent)),
            Ok(ClientMessage::Ready { ready }) => {
                self.mark_active(seat).and_then(|seat| self.pilot_mut(seat)).map(|pilot| pilot.ready = ready)
            }
            Ok(ClientMessage::Watch { seat: mate }) => self.mark_active(seat).and_then(|seat| self.watch(seat, mate)),
            Ok(ClientMessage::TakeOver) => self.mark_active(seat).and_then(|seat| self.take_over(seat)),
        };
        if let Some((refusal, link)) = done.err().zip(self.links.get_mut(&id)) {
            link.refuse(refusal, request_id);
        }
    }

    /// Asking for something in the game shows that the visitor is there, as a key does.
    fn mark_active(&mut self, seat: Result<Seat, Refusal>) -> Result<Seat, Refusal> {
        let holder = self.seating.holder_mut(seat?).ok_or(Refusal::NoSeat)?;
        holder.rounds_idle = 0;
        holder.pilot.mark_active();
        seat
    }

    fn pilot(&self, seat: Seat) -> Result<&Pilot, Refusal> {
        self.seating.holder(seat).map(|holder| &holder.pilot).ok_or(Refusal::NoSeat)
    }

    fn pilot_mut(&mut self, seat: Seat) -> Result<&mut Pilot, Refusal> {
        self.seating.holder_mut(seat).map(|holder| &mut holder.pilot).ok_or(Refusal::NoSeat)
    }

    fn dead_pilot(&self, seat: Seat) -> Result<&Pilot, Refusal> {
        Some(self.pilot(seat)?).filter(|pilot| pilot.control(seat, &self.game) == Control::Dead).ok_or(Refusal::NotDead)
    }

    fn swap_agent(&mut self, seat: Seat, agent: Agent) -> Result<(), Refusal> {
        let other = self.game.holder_of(seat, agent);
        if other != seat && self.seating.holder(other).is_some() {
            return Err(Refusal::AgentTaken);
        }
        self.game.order(seat, Order::Become(agent))
    }

    fn watch(&mut self, seat: Seat, wanted: Option<Seat>) -> Result<(), Refusal> {
        let can_be_watched =
            |&body: &Seat| body < SEATS && !self.game.teams().are_enemies(seat, body) && self.game.is_alive(body);
        let next = self.dead_pilot(seat)?.next_teammate(seat, &self.game);
        let mate = wanted.or(next).filter(can_be_watched).ok_or(Refusal::NobodyToWatch)?;
        self.pilot_mut(seat).map(|pilot| pilot.follow(seat, mate))
    }

    fn take_over(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.may_take_over(seat)?;
        self.pilot_mut(seat).map(Pilot::take_over)
    }

    pub(super) fn may_take_over(&self, seat: Seat) -> Result<(), Refusal> {
        match self.dead_pilot(seat)?.followed() {
            _ if !self.game.round().phase.is_fought() => Err(Refusal::RoundOver),
            Some(mate) if self.is_free_bot(mate) => Ok(()),
            _ => Err(Refusal::NotABot),
        }
    }
}
