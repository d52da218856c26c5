//! Reading a socket's messages, and doing or refusing what they ask.

use super::{Arena, LinkId};
use crate::engine::codec;
use crate::shooter::command::{Order, Refusal};
use crate::shooter::rules::{SEATS, Seat, team_of};
use crate::shooter::wire::{Control, Input, Request, close};

impl Arena {
    pub fn receive_binary(&mut self, id: LinkId, bytes: &[u8]) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let request = codec::decode::<Input>(bytes, &mut link.received).map(Request::Command);
        self.receive(id, request);
    }

    pub fn receive_text(&mut self, id: LinkId, text: &str) {
        self.receive(id, serde_json::from_str(text));
    }

    fn receive(&mut self, id: LinkId, request: Result<Request, impl std::error::Error>) {
        let Some(link) = self.links.get_mut(&id).filter(|link| link.closing.is_none()) else { return };
        match (request, link.place) {
            (Err(error), _) => link.close(close::MALFORMED, &error.to_string()),
            (Ok(Request::Seen { frame }), _) => link.acknowledge(frame),
            (Ok(Request::Command(input)), place) => {
                link.acknowledge(input.stamp.seen);
                if place.is_ok() {
                    link.inbox.push(input);
                }
            }
            (Ok(request), place) => {
                let done = place.or(Err(Refusal::NoSeat)).and_then(|seat| self.grant(seat, &request));
                if let Some((refusal, link)) = done.err().zip(self.links.get_mut(&id)) {
                    // Someone who is refused faster than they read has been told enough.
                    let _ = link.refusals.try_push(refusal);
                }
            }
        }
    }

    fn grant(&mut self, seat: Seat, request: &Request) -> Result<(), Refusal> {
        let may_take_over = self.may_take_over(seat);
        let agent_is_taken = matches!(*request, Request::Agent { agent }
            if Some(self.game.holder_of(seat, agent)).is_some_and(|holder| holder != seat && self.seating.tenant(holder).is_some()));
        let tenant = self.seating.tenant_mut(seat).ok_or(Refusal::NoSeat)?;
        tenant.rounds_idle = 0;
        let pilot = &mut tenant.pilot;
        pilot.wake();
        match *request {
            Request::Buy { item } => self.game.order(seat, Order::Buy(item))?,
            Request::Sell { item } => self.game.order(seat, Order::Sell(item))?,
            Request::Agent { .. } if agent_is_taken => return Err(Refusal::AgentTaken),
            Request::Agent { agent } => self.game.order(seat, Order::Become(agent))?,
            Request::Ready { ready } => pilot.ready = ready,
            Request::Watch { .. } if pilot.control(seat, &self.game) != Control::Dead => return Err(Refusal::NotDead),
            Request::Watch { seat: wanted } => {
                let can_be_watched =
                    |&mate: &Seat| mate < SEATS && team_of(mate) == team_of(seat) && self.game.is_alive(mate);
                let mate = wanted.or_else(|| pilot.next_mate(seat, &self.game)).filter(can_be_watched);
                pilot.watch(seat, mate.ok_or(Refusal::NobodyToWatch)?);
            }
            Request::TakeOver => may_take_over.map(|()| pilot.take_over())?,
            Request::Command(_) | Request::Seen { .. } => {}
        }
        Ok(())
    }

    pub(super) fn may_take_over(&self, seat: Seat) -> Result<(), Refusal> {
        let pilot = &self.seating.tenant(seat).ok_or(Refusal::NoSeat)?.pilot;
        match pilot.followed() {
            _ if pilot.control(seat, &self.game) != Control::Dead => Err(Refusal::NotDead),
            _ if !self.game.round().phase.is_fought() => Err(Refusal::RoundOver),
            Some(mate) if self.is_free_bot(mate) => Ok(()),
            _ => Err(Refusal::NotABot),
        }
    }
}
