//! The task that runs one match: it owns an arena and its sockets, and ticks them. The public match and each private
//! room have one. They share nothing, so many can run on many cores.

use super::metrics::{Metrics, RefusalKind, RoomGauges};
use super::socket::Socket;
use super::tick_scheduler::{TickPhase, TickScheduler};
use super::transport::Transport;
use crate::engine::prefetch::prefetch;
use crate::shooter::arena::{self, Arena, ConnectionId, Outgoing, Settings, Status, Visitor};
use crate::shooter::protocol::close;
use crate::shooter::rules::{SEATS, TICK, Team};
use crate::store::{Recorder, ReplayWriter};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior};
use tracing::error;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

/// How long a private room waits empty before it closes.
const EMPTY_ROOM_TIMEOUT: Duration = Duration::from_secs(3600);
const MAX_QUEUED_MESSAGES: usize = 64;
/// A match has ten seats but any number of spectators, so a spectator's message costs more of its rate limit.
const SPECTATOR_MESSAGE_WEIGHT: u32 = 10;

pub type Seeds = Arc<dyn Fn() -> u64 + Send + Sync>;

/// What every room is opened with.
#[derive(Clone)]
pub struct RoomContext {
    pub settings: Settings,
    pub seeds: Seeds,
    pub recorder: Recorder,
    pub metrics: Arc<Metrics>,
    pub scheduler: Arc<TickScheduler>,
}

/// Sends messages to a room's task.
#[derive(Clone)]
pub struct RoomHandle {
    sender: mpsc::Sender<RoomMessage>,
}

/// The state of the match, for one visitor.
pub struct RoomStatus {
    pub status: Status,
    /// The team that the visitor has a seat on, if any.
    pub team: Option<Team>,
}

enum RoomMessage {
    Join(Visitor, Transport),
    Status(Option<u128>, oneshot::Sender<RoomStatus>),
    Close,
}

impl RoomHandle {
    /// Without `private`, it is the public match.
    pub fn open(context: RoomContext, private: Option<arena::PrivateRoom>) -> Self {
        let (sender, receiver) = mpsc::channel(MAX_QUEUED_MESSAGES);
        let scheduler = context.scheduler.clone();
        let (thread, phase) = scheduler.next_slot();
        let task = RoomTask {
            arena: new_arena(&context, private),
            replay_writer: context.recorder.replay_writer(),
            context,
            gauges: RoomGauges::default(),
            clients: Vec::new(),
            closing: JoinSet::new(),
            opened_at: Instant::now(),
            occupied_at: Duration::ZERO,
        };
        thread.spawn(task.run(phase, receiver));
        Self { sender }
    }

    pub fn is_open(&self) -> bool {
        !self.sender.is_closed()
    }

    /// A room that has closed drops the connection.
    pub async fn join(&self, visitor: Visitor, transport: Transport) {
        let _ = self.sender.send(RoomMessage::Join(visitor, transport)).await;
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
        self.sender.closed().await;
    }
}

fn new_arena(context: &RoomContext, private: Option<arena::PrivateRoom>) -> Arena {
    let (settings, seeds) = (context.settings, context.seeds.clone());
    let seeds = Box::new(move || seeds());
    match private {
        Some(room) => Arena::private(settings, room, seeds),
        None => Arena::new(settings, seeds),
    }
}

struct Client {
    connection: ConnectionId,
    socket: Socket,
}

struct RoomTask {
    context: RoomContext,
    arena: Arena,
    gauges: RoomGauges,
    replay_writer: ReplayWriter,
    clients: Vec<Client>,
    /// Sockets that are finishing their close handshake.
    closing: JoinSet<()>,
    opened_at: Instant,
    /// When it last had a client, counted from `opened_at`.
    occupied_at: Duration,
}

impl RoomTask {
    async fn run(mut self, phase: TickPhase, mut receiver: mpsc::Receiver<RoomMessage>) {
        let mut clock = tokio::time::interval(TICK);
        // Time lost to a stall stays lost: catching up would release a burst of shots.
        clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let may_close = self.clients.is_empty() && self.arena.room().is_some();
            let closes_at = self.opened_at + self.occupied_at + EMPTY_ROOM_TIMEOUT;
            tokio::select! {
                () = async { tokio::time::sleep_until(closes_at).await }, if may_close => break,
                due = clock.tick(), if !self.clients.is_empty() => self.measured_tick(due),
                message = receiver.recv() => match message {
                    Some(RoomMessage::Join(visitor, transport)) => {
                        if self.clients.is_empty() {
                            // The match was frozen, so no ticks were missed.
                            clock.reset_at(phase.next());
                        }
                        self.catch_panic(|room| room.join(visitor, transport));
                    }
                    Some(RoomMessage::Status(session, reply)) => drop(reply.send(self.status_for(session))),
                    Some(RoomMessage::Close) | None => break,
                },
            }
        }
        self.close_all(CloseCode::Away, "The server is stopping.");
        self.closing.join_all().await;
    }

    /// Runs `work`, and catches a panic in the game, which then ends only this match. Pages reconnect to a new one.
    fn catch_panic(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            // As text, since JSON readers round a number of 64 bits.
            error!(seed = %self.arena.seed(), "the match has failed, and starts again");
            self.context.metrics.panics.inc();
            self.close_all(CloseCode::Error, "The match has failed, and starts again.");
            self.arena = new_arena(&self.context, self.arena.room().cloned());
        }
        let Status { players, spectators, .. } = self.arena.status();
        self.gauges.report(&self.context.metrics, self.clients.len(), players, spectators);
    }

    fn measured_tick(&mut self, due: Instant) {
        let began = Instant::now();
        self.catch_panic(Self::tick);
        let metrics = &self.context.metrics;
        metrics.ticks.inc();
        metrics.tick_lateness.observe((began - due).as_secs_f64());
        metrics.tick_duration.observe(began.elapsed().as_secs_f64());
    }

    fn join(&mut self, visitor: Visitor, transport: Transport) {
        let now = self.opened_at.elapsed();
        self.clients.push(Client { connection: self.arena.join(visitor, now), socket: Socket::new(transport, now) });
    }

    fn status_for(&self, session: Option<u128>) -> RoomStatus {
        RoomStatus { status: self.arena.status(), team: session.and_then(|session| self.arena.team_of(session)) }
    }

    fn tick(&mut self) {
        let Self { arena, clients, context: RoomContext { recorder, metrics, .. }, .. } = self;
        let now = self.opened_at.elapsed();
        self.occupied_at = now;
        // All reads come first and all writes last, because a system call evicts the game's data from the CPU's caches.
        prefetch(&clients[..clients.len().min(SEATS)]);
        clients.iter_mut().for_each(|client| client.socket.fetch());
        arena.prefetch();
        for Client { connection, socket } in clients.iter_mut() {
            socket.receive(now, |message| {
                match message {
                    Message::Text(text) => arena.receive_text(*connection, &text),
                    Message::Binary(bytes) => arena.receive_binary(*connection, &bytes),
                    _ => {}
                }
                if arena.is_seated(*connection) { 1 } else { SPECTATOR_MESSAGE_WEIGHT }
            });
        }
        let result = arena.tick(now);
        if let Some(chunk) = arena.take_replay_chunk() {
            self.replay_writer.append(chunk);
        }
        if let Some(result) = result {
            recorder.record(result, self.replay_writer.finish());
        }
        let (mut frames, mut payload) = (0, 0);
        let mut count = |bytes: usize| (frames, payload) = (frames + 1, payload + bytes as u64);
        for Client { connection, socket } in clients.iter_mut() {
            socket.compose(now, |socket| {
                arena.transmit(*connection, |outgoing| match outgoing {
                    Outgoing::Text(text) => {
                        count(text.len());
                        socket.text(text);
                    }
                    Outgoing::Binary(bytes) => {
                        count(bytes.len());
                        socket.binary(bytes);
                    }
                    Outgoing::Close { code: close::MALFORMED, reason } => {
                        socket.refuse(RefusalKind::BadMessage, close::MALFORMED.into(), reason);
                    }
                    Outgoing::Close { code, reason } => socket.close(code.into(), reason),
                });
            });
        }
        clients.iter_mut().for_each(|client| client.socket.send());
        metrics.sent_frames.inc_by(frames);
        metrics.sent_bytes.inc_by(payload);
        for Client { connection, socket } in clients.extract_if(.., |client| !client.socket.is_open()) {
            socket.refusal().into_iter().for_each(|refusal| metrics.refuse(refusal));
            arena.leave(connection, now);
            self.closing.spawn(socket.shut_down());
        }
        while self.closing.try_join_next().is_some() {}
    }

    fn close_all(&mut self, code: CloseCode, reason: &str) {
        for Client { mut socket, .. } in self.clients.drain(..) {
            socket.close(code, reason);
            self.closing.spawn(socket.shut_down());
        }
    }
}
