//! The soak's honest player, who holds one seat throughout.

use anyhow::{Context, Result, ensure};
use val::shooter::clients::socket::{Address, Connection, Connector, Incoming};
use val::shooter::protocol::command::Command;
use val::shooter::protocol::{ClientMessage, ServerMessage};

pub struct Player {
    pub address: Address,
    pub snapshots: u64,
    /// A match that was opened on demand is not stored, so a restart may give its players other seats.
    is_stored: bool,
    cookies: String,
    connection: Connection,
    seat: Option<usize>,
}

impl Player {
    pub fn join(connector: &Connector, address: &Address, is_stored: bool) -> Result<Self> {
        let cookies = connector.fetch_cookies(address)?;
        let connection = connector.connect(address, Some(&cookies))?;
        Ok(Self { address: address.clone(), snapshots: 0, is_stored, cookies, connection, seat: None })
    }

    pub fn rejoin(&mut self, connector: &Connector) -> Result<()> {
        self.connection = connector.connect(&self.address, Some(&self.cookies))?;
        self.seat = self.seat.filter(|_| self.is_stored);
        Ok(())
    }

    /// Fails when the seat is lost.
    pub fn play(&mut self, tick: u64) -> Result<()> {
        while let Some(incoming) = self.connection.receive()? {
            match incoming {
                Incoming::Message(ServerMessage::Hello(hello)) => {
                    let seat = hello.seat.context("sent to watch")?;
                    ensure!(*self.seat.get_or_insert(seat) == seat, "moved to another seat");
                }
                Incoming::Snapshot(_) => self.snapshots += 1,
                _ => {}
            }
        }
        if tick.is_multiple_of(128) {
            self.connection.send_message(&ClientMessage::Ready { ready: true });
        }
        let (yaw, fire) = ((tick * 97) as u16, tick.is_multiple_of(40));
        self.connection.send_command(Command { yaw, forward: 1, fire, ..Command::default() });
        Ok(())
    }
}
