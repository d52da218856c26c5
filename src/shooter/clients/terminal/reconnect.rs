//! A connection that reconnects with the same cookie, and so to the same seat, with exponential backoff.

use super::app::App;
use crate::shooter::clients::socket::{Address, ClientError, Connection, Connector, Incoming};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const MAX_SILENCE: Duration = Duration::from_secs(10);
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(250);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(4);
/// So that a server that never stops talking cannot keep the keyboard waiting.
const MAX_MESSAGES_PER_TICK: usize = 128;

pub struct ReconnectingSocket {
    connector: Connector,
    address: Address,
    cookies: String,
    connection: Option<Connection>,
    connecting: Option<JoinHandle<Result<Connection, ClientError>>>,
    retry_delay: Duration,
    last_received_at: Instant,
}

impl ReconnectingSocket {
    pub fn open(connector: Connector, address: Address) -> Result<Self, ClientError> {
        let cookies = connector.fetch_cookies(&address)?;
        let connection = Some(connector.connect(&address, Some(&cookies))?);
        Ok(Self {
            connector,
            address,
            cookies,
            connection,
            connecting: None,
            retry_delay: FIRST_RETRY_DELAY,
            last_received_at: Instant::now(),
        })
    }

    /// One tick's messages each way. It fails only when reconnecting would not help.
    pub fn exchange(&mut self, app: &mut App) -> Result<(), ClientError> {
        match self.poll(app) {
            Err(error) if error.is_retryable() => {
                self.reconnect();
                app.lose_connection(error);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn poll(&mut self, app: &mut App) -> Result<(), ClientError> {
        if let Some(attempt) = self.connecting.take_if(|connecting| connecting.is_finished()) {
            self.connection = Some(attempt.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            self.last_received_at = Instant::now();
        }
        let Some(connection) = &mut self.connection else { return Ok(()) };
        for _ in 0..MAX_MESSAGES_PER_TICK {
            let Some(incoming) = connection.receive()? else { break };
            (self.last_received_at, self.retry_delay) = (Instant::now(), FIRST_RETRY_DELAY);
            if let Incoming::SpectatorFrame(_) = incoming {
                connection.acknowledge();
            }
            app.receive(incoming);
        }
        if self.last_received_at.elapsed() > MAX_SILENCE {
            return Err(ClientError::network("the server has gone silent"));
        }
        app.take_requests().iter().for_each(|request| connection.send_message(request));
        if let Some(command) = app.tick() {
            connection.send_command(command);
        }
        Ok(())
    }

    fn reconnect(&mut self) {
        let (connector, address, cookies) = (self.connector.clone(), self.address.clone(), self.cookies.clone());
        let retry_delay = self.retry_delay;
        self.retry_delay = MAX_RETRY_DELAY.min(retry_delay * 2);
        self.connection = None;
        self.connecting = Some(thread::spawn(move || {
            thread::sleep(retry_delay);
            connector.connect(&address, Some(&cookies))
        }));
    }
}
