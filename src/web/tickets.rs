//! The tickets that let a page add a second socket to its connection. One is sent on the first socket, and works once,
//! with the same cookie and address, for a few seconds. A connection has at most one.

use super::metrics::{Metrics, RefusalKind};
use super::random_code;
use super::socket::accept_and_close;
use super::transport::Transport;
use crate::engine::client_address::ClientAddress;
use crate::shooter::protocol::close;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

const LIFETIME: Duration = Duration::from_secs(10);

/// Who may use a ticket. Seats and bans go by these two, so a second socket cannot carry a seat to someone else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Owner {
    pub session: Option<u128>,
    pub address: Option<ClientAddress>,
}

struct Holder {
    owner: Owner,
    sender: oneshot::Sender<Transport>,
}

pub struct Tickets {
    unused: Mutex<HashMap<String, Holder>>,
    /// One for each second socket that the server allows.
    places: Arc<Semaphore>,
    metrics: Arc<Metrics>,
}

impl Tickets {
    pub fn new(max_second_sockets: usize, metrics: Arc<Metrics>) -> Arc<Self> {
        let places = Arc::new(Semaphore::new(max_second_sockets.min(Semaphore::MAX_PERMITS)));
        Arc::new(Self { unused: Mutex::default(), places, metrics })
    }

    /// None if the server has as many second sockets as it allows.
    pub fn issue(self: &Arc<Self>, owner: Owner, now: Duration) -> Option<Ticket> {
        let place = self.places.clone().try_acquire_owned().ok()?;
        let (code, (sender, receiver)) = (random_code(), oneshot::channel());
        self.unused.lock().insert(code.clone(), Holder { owner, sender });
        Some(Ticket { code, receiver, expires_at: now + LIFETIME, tickets: self.clone(), _place: place })
    }

    /// Hands a new socket to the connection that has this ticket, or else closes it.
    pub async fn redeem(self: Arc<Self>, code: String, bearer: Owner, transport: Transport) {
        let handed_over = match self.take(&code, bearer) {
            Some(holder) => holder.sender.send(transport),
            None => Err(transport),
        };
        match handed_over {
            Ok(()) => self.metrics.second_sockets.inc(),
            Err(transport) => {
                self.metrics.refuse(RefusalKind::UnknownTicket);
                let reason = "This ticket is unknown, used, too old, or for another cookie or address.";
                accept_and_close(transport, close::NO_ROOM.into(), reason).await;
            }
        }
    }

    fn take(&self, code: &str, bearer: Owner) -> Option<Holder> {
        let mut unused = self.unused.lock();
        unused.get(code).filter(|holder| holder.owner == bearer)?;
        unused.remove(code)
    }
}

/// Dropping it revokes it, and frees its place.
pub struct Ticket {
    code: String,
    receiver: oneshot::Receiver<Transport>,
    expires_at: Duration,
    tickets: Arc<Tickets>,
    _place: OwnedSemaphorePermit,
}

impl Ticket {
    /// Where the second socket connects.
    pub fn path(&self) -> String {
        format!("/second/{}/ws", self.code)
    }

    pub fn has_expired(&self, now: Duration) -> bool {
        now > self.expires_at
    }

    /// The second socket's stream, once it has connected.
    pub fn take_transport(&mut self) -> Option<Transport> {
        self.receiver.try_recv().ok()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.tickets.unused.lock().remove(&self.code);
    }
}
