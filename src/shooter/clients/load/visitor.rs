//! One socket of the crowd: a player if the server seats it, and otherwise a spectator.

use super::meter::Meter;
use super::routes::Atlas;
use super::script::Script;
use crate::shooter::clients::socket::{Connection, Fault, Incoming, Notice};
use crate::shooter::protocol::{Request, Snapshot};
use crate::shooter::rules::round::Phase;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Arriving,
    Seated,
    SpectateReason,
}

pub struct Visitor {
    connection: Result<Connection, Fault>,
    pub standing: Standing,
    /// It is read many times a tick, so that the gaps between its snapshots can be timed.
    pub is_probe: bool,
    script: Script,
    is_live: bool,
    has_been_live: bool,
    readied_round: Option<u8>,
    heard_at: Instant,
    acted_at: Instant,
}

impl Visitor {
    pub fn new(connection: Connection, number: usize, is_probe: bool) -> Self {
        Self {
            connection: Ok(connection),
            standing: Standing::Arriving,
            is_probe,
            script: Script::new(number),
            is_live: false,
            has_been_live: false,
            readied_round: None,
            heard_at: Instant::now(),
            acted_at: Instant::now(),
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.connection.as_ref().err()
    }

    /// Whether there is nothing more to wait for before measuring.
    pub fn has_settled(&self) -> bool {
        self.has_been_live || self.standing == Standing::SpectateReason || self.connection.is_err()
    }

    pub fn listen(&mut self, atlas: &mut Atlas, meter: &mut Meter) {
        while let Ok(connection) = &mut self.connection {
            let before = connection.payload_bytes();
            let received = connection.receive();
            let bytes = connection.payload_bytes() - before;
            match received {
                Ok(None) => return,
                Ok(Some(Incoming::Snapshot(snapshot))) => self.see(&snapshot, meter),
                Ok(Some(Incoming::SpectatorFrame(_))) => connection.acknowledge(),
                Ok(Some(Incoming::Notice(Notice::Hello(hello)))) => {
                    self.standing = if hello.seat.is_some() { Standing::Seated } else { Standing::SpectateReason };
                    (self.is_live, self.readied_round) = (false, None);
                    self.script.enter(hello.map.map(|map| atlas.routes(map)));
                }
                Ok(Some(Incoming::Notice(_))) => {}
                Err(fault) => return self.connection = Err(fault),
            }
            if let Some(traffic) = meter.traffic(self.standing, self.is_live) {
                traffic.frames += 1;
                traffic.bytes += bytes;
            }
        }
    }

    fn see(&mut self, Snapshot { view, .. }: &Snapshot, meter: &mut Meter) {
        let round = &view.board.round;
        self.is_live = round.phase.is_fought();
        self.has_been_live |= self.is_live;
        self.script.see(view);
        if self.is_live {
            meter.count_bodies(view.bodies.len());
        }
        if self.is_probe {
            let heard_before = std::mem::replace(&mut self.heard_at, Instant::now());
            meter.gaps.add(self.heard_at - heard_before);
        }
        if round.phase == Phase::Buy
            && self.readied_round.replace(round.number) != Some(round.number)
            && let Ok(connection) = &mut self.connection
        {
            connection.request(&Request::Ready { ready: true });
        }
    }

    /// Once a tick.
    pub fn act(&mut self, meter: &mut Meter) {
        let Ok(connection) = &mut self.connection else { return };
        if self.standing == Standing::Seated {
            connection.command(self.script.command());
        }
        let acted_before = std::mem::replace(&mut self.acted_at, Instant::now());
        if let Some(traffic) = meter.traffic(self.standing, self.is_live) {
            traffic.time += self.acted_at - acted_before;
            traffic.turns += 1;
        }
    }
}
