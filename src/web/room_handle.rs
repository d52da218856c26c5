//! How the rest of the server reaches a room's task.

use super::room_summary::RoomSummary;
use super::socket::accept_and_close;
use super::transport::Transport;
use crate::shooter::arena::{ObserverToken, Status, Vacancy, Visitor};
use crate::shooter::rules::Team;
use tokio::sync::{mpsc, oneshot, watch};
use tungstenite::protocol::frame::coding::CloseCode;

/// Sends messages to a room's task.
#[derive(Clone)]
pub struct RoomHandle {
    sender: mpsc::Sender<RoomMessage>,
    summary: watch::Receiver<RoomSummary>,
}

/// The state of the match, for one visitor.
pub struct RoomStatus {
    pub status: Status,
    /// The team that the visitor has a seat on, if any.
    pub team: Option<Team>,
}

pub enum RoomMessage {
    Join(Visitor, Transport),
    Observe(ObserverToken, Transport),
    Vacancy(Visitor, oneshot::Sender<Vacancy>),
    Status(Option<u128>, oneshot::Sender<RoomStatus>),
    Close,
}

impl RoomMessage {
    /// For a room that has just closed. The page tries again, and finds it wherever it is then.
    pub async fn turn_away(self) {
        if let Self::Join(_, transport) | Self::Observe(_, transport) = self {
            accept_and_close(transport, CloseCode::Away, "This room has just closed.").await;
        }
    }
}

impl RoomHandle {
    pub const fn new(sender: mpsc::Sender<RoomMessage>, summary: watch::Receiver<RoomSummary>) -> Self {
        Self { sender, summary }
    }

    /// Hold it only briefly, since the room waits for it to publish the next.
    pub fn summary(&self) -> watch::Ref<'_, RoomSummary> {
        self.summary.borrow()
    }

    pub fn is_open(&self) -> bool {
        !self.sender.is_closed()
    }

    pub async fn join(&self, visitor: Visitor, transport: Transport) {
        self.admit(RoomMessage::Join(visitor, transport)).await;
    }

    pub async fn observe(&self, token: ObserverToken, transport: Transport) {
        self.admit(RoomMessage::Observe(token, transport)).await;
    }

    async fn admit(&self, message: RoomMessage) {
        if let Err(mpsc::error::SendError(message)) = self.sender.send(message).await {
            message.turn_away().await;
        }
    }

    /// It takes account of every `join` that has returned.
    pub async fn vacancy_for(&self, visitor: Visitor) -> Vacancy {
        let (reply, response) = oneshot::channel();
        let _ = self.sender.send(RoomMessage::Vacancy(visitor, reply)).await;
        response.await.unwrap_or(Vacancy::None)
    }

    /// `None` once the room has closed.
    pub async fn status(&self, session: Option<u128>) -> Option<RoomStatus> {
        let (reply, response) = oneshot::channel();
        self.sender.send(RoomMessage::Status(session, reply)).await.ok()?;
        response.await.ok()
    }

    /// Returns when every socket has been closed.
    pub async fn close(&self) {
        let _ = self.sender.send(RoomMessage::Close).await;
        let mut summary = self.summary.clone();
        while summary.changed().await.is_ok() {}
    }

    /// Returns when it has been saved and takes no more messages.
    pub async fn closed(&self) {
        self.sender.closed().await;
    }
}
