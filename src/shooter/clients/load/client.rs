//! One scripted client: a player if the server seats it, and otherwise a spectator.

use super::metrics::{Metrics, Role};
use super::routes::RouteCache;
use super::script::Script;
use crate::shooter::clients::socket::{ClientError, Connection, Incoming};
use crate::shooter::protocol::{ClientMessage, ServerMessage, Snapshot};
use crate::shooter::rules::round::Phase;
use std::time::Instant;

pub struct Client {
    connection: Result<Connection, ClientError>,
    pub role: Role,
    /// It is read many times a tick, so that the gaps between its snapshots can be timed.
    pub is_probe: bool,
    script: Script,
    is_live: bool,
    has_been_live: bool,
    /// The round whose buy phase it is.
    buy_round: Option<u8>,
    readied_round: Option<u8>,
    received_at: Instant,
    sent_at: Instant,
}

impl Client {
    pub fn new(connection: Connection, number: usize, is_probe: bool) -> Self {
        Self {
            connection: Ok(connection),
            role: Role::Connecting,
            is_probe,
            script: Script::new(number),
            is_live: false,
            has_been_live: false,
            buy_round: None,
            readied_round: None,
            received_at: Instant::now(),
            sent_at: Instant::now(),
        }
    }

    pub fn error(&self) -> Option<&ClientError> {
        self.connection.as_ref().err()
    }

    /// Whether there is nothing more to wait for before measuring.
    pub fn is_ready_to_measure(&self) -> bool {
        self.has_been_live || self.role == Role::Spectating || self.connection.is_err()
    }

    pub fn receive(&mut self, route_cache: &mut RouteCache, metrics: &mut Metrics) {
        while let Ok(connection) = &mut self.connection {
            let before = connection.payload_bytes();
            let received = connection.receive();
            let bytes = connection.payload_bytes() - before;
            match received {
                Ok(None) => return,
                Ok(Some(Incoming::Snapshot(snapshot))) => self.observe(&snapshot, metrics),
                Ok(Some(Incoming::SpectatorFrame(_))) => connection.acknowledge(),
                Ok(Some(Incoming::Message(ServerMessage::Hello(hello)))) => {
                    self.role = if hello.seat.is_some() { Role::Seated } else { Role::Spectating };
                    (self.is_live, self.readied_round) = (false, None);
                    self.script.set_routes(hello.map.map(|map| route_cache.routes(map)));
                }
                Ok(Some(Incoming::Message(_) | Incoming::Unknown)) => {}
                Err(error) => return self.connection = Err(error),
            }
            if let Some(traffic) = metrics.traffic(self.role, self.is_live) {
                traffic.frames += 1;
                traffic.bytes += bytes;
            }
        }
    }

    fn observe(&mut self, Snapshot { view, .. }: &Snapshot, metrics: &mut Metrics) {
        let round = &view.board.round;
        self.is_live = round.phase.is_in_play();
        self.has_been_live |= self.is_live;
        self.script.observe(view);
        if self.is_live {
            metrics.count_bodies(view.bodies.len());
        }
        if self.is_probe {
            let previous = std::mem::replace(&mut self.received_at, Instant::now());
            metrics.gaps.add(self.received_at - previous);
        }
        self.buy_round = Some(round.number).filter(|_| round.phase == Phase::Buy);
    }

    /// Once a tick.
    pub fn send(&mut self, may_ready: bool, metrics: &mut Metrics) {
        let Ok(connection) = &mut self.connection else { return };
        if self.role == Role::Seated {
            connection.send_command(self.script.command());
            if may_ready && self.buy_round.is_some() && self.buy_round != self.readied_round {
                self.readied_round = self.buy_round;
                connection.send_message(&ClientMessage::Ready { ready: true });
            }
        }
        let previous = std::mem::replace(&mut self.sent_at, Instant::now());
        if let Some(traffic) = metrics.traffic(self.role, self.is_live) {
            traffic.time += self.sent_at - previous;
            traffic.commands_sent += 1;
        }
    }
}
