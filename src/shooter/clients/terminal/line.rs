//! The connection, dialled again with the same cookie whenever it breaks, so that the seat is the same too.

use super::App;
use crate::shooter::clients::socket::{Address, Connection, Dialler, Fault, Incoming};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const MAX_SILENCE: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(4);
/// So that a server that never stops talking cannot keep the keyboard waiting.
const MAX_MESSAGES_A_TICK: usize = 128;

pub struct Line {
    dialler: Dialler,
    address: Address,
    cookies: String,
    connection: Option<Connection>,
    dialling: Option<JoinHandle<Result<Connection, Fault>>>,
    pause: Duration,
    heard_at: Instant,
}

impl Line {
    pub fn open(dialler: Dialler, address: Address) -> Result<Self, Fault> {
        let cookies = dialler.visit(&address)?;
        let connection = Some(dialler.connect(&address, Some(&cookies))?);
        Ok(Self { dialler, address, cookies, connection, dialling: None, pause: FIRST_PAUSE, heard_at: Instant::now() })
    }

    /// One tick's messages each way. It fails only when dialling again would not help.
    pub fn exchange(&mut self, app: &mut App) -> Result<(), Fault> {
        match self.converse(app) {
            Err(fault) if fault.may_pass() => {
                self.redial();
                app.lose_connection(fault);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn converse(&mut self, app: &mut App) -> Result<(), Fault> {
        if let Some(dialled) = self.dialling.take_if(|dialling| dialling.is_finished()) {
            self.connection = Some(dialled.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            self.heard_at = Instant::now();
        }
        let Some(connection) = &mut self.connection else { return Ok(()) };
        for _ in 0..MAX_MESSAGES_A_TICK {
            let Some(incoming) = connection.receive()? else { break };
            (self.heard_at, self.pause) = (Instant::now(), FIRST_PAUSE);
            if let Incoming::SpectatorFrame(_) = incoming {
                connection.acknowledge();
            }
            app.receive(incoming);
        }
        if self.heard_at.elapsed() > MAX_SILENCE {
            return Err(Fault::network("the server has gone silent"));
        }
        app.take_requests().iter().for_each(|request| connection.request(request));
        if let Some(command) = app.tick() {
            connection.command(command);
        }
        Ok(())
    }

    fn redial(&mut self) {
        let (dialler, address, cookies) = (self.dialler.clone(), self.address.clone(), self.cookies.clone());
        let pause = self.pause;
        self.pause = MAX_RETRY_DELAY.min(pause * 2);
        self.connection = None;
        self.dialling = Some(thread::spawn(move || {
            thread::sleep(pause);
            dialler.connect(&address, Some(&cookies))
        }));
    }
}
