//! The task that runs one match: it owns an arena and its sockets, and ticks them. Each public match, private room and
//! range has one. They share nothing, so many can run on many cores.

use super::maps::{MapFetcher, MapLoader};
use super::metrics::{Metrics, RefusalKind, RoomGauges};
use super::observers::ObserverSockets;
use super::overload::{self, ThreadLoad};
use super::quota::QuotaPermit;
use super::room_handle::{RoomHandle, RoomMessage, RoomStatus};
use super::room_persistence::RoomPersistence;
use super::room_summary::{ListingClaim, RoomSummary};
use super::socket::{Socket, accept_and_close};
use super::socket_pair::SocketPair;
use super::tick_clock::{TickClock, TickSlot};
use super::tick_scheduler::TickScheduler;
use super::tickets::{Owner, Tickets};
use super::transport::Transport;
use crate::engine::prefetch::prefetch;
use crate::shooter::arena::{self, Arena, ConnectionId, ObserverToken, Outgoing, Settings, Status, Vacancy, Visitor};
use crate::shooter::protocol::close;
use crate::shooter::rules::{SEATS, TICK};
use crate::store::{Closing, Recorder, RoomStore};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior};
use tracing::error;
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

/// The summary is published this often, and whenever someone comes or goes or the observer link changes.
const SUMMARY_PERIOD_TICKS: u64 = 32;
/// How often it is checked that the server can still spare its second sockets.
const SECOND_SOCKET_CHECK_TICKS: u64 = 32;
const MAX_QUEUED_MESSAGES: usize = 64;
/// A match has ten seats but any number of spectators, so a spectator's message costs more of its rate limit.
const SPECTATOR_MESSAGE_WEIGHT: u32 = 10;
pub const MOVED: &str = "This room has moved to a newer server.";

pub type Seeds = Arc<dyn Fn() -> u64 + Send + Sync>;

/// What every room is opened with.
#[derive(Clone)]
pub struct RoomContext {
    pub settings: Settings,
    pub seeds: Seeds,
    pub recorder: Recorder,
    pub room_store: RoomStore,
    pub map_loader: Arc<MapLoader>,
    pub tickets: Arc<Tickets>,
    pub metrics: Arc<Metrics>,
    pub scheduler: Arc<TickScheduler>,
}

impl RoomContext {
    pub fn seeds(&self) -> arena::Seeds {
        let seeds = self.seeds.clone();
        Box::new(move || seeds())
    }

    /// A public match, unless it is given a room.
    pub fn new_arena(&self, private: Option<arena::PrivateRoom>) -> Arena {
        match private {
            Some(room) => Arena::private(self.settings, room, self.seeds()),
            None => Arena::new(self.settings, self.seeds()),
        }
    }
}

/// What differs from one kind of room to another. The default is the main match.
#[derive(Default)]
pub struct RoomSetup {
    /// How long it waits empty before it closes. With none, it never does.
    pub empty_timeout: Option<Duration>,
    /// Held until it closes.
    pub permit: Option<QuotaPermit>,
    /// None if it has no host who could list it.
    pub listing: Option<ListingClaim>,
}

/// Starts a room's task, on the next thread in turn.
pub fn start(context: RoomContext, arena: Arena, persistence: RoomPersistence, setup: RoomSetup) -> RoomHandle {
    let RoomSetup { empty_timeout, permit, listing } = setup;
    let (sender, receiver) = mpsc::channel(MAX_QUEUED_MESSAGES);
    let scheduler = context.scheduler.clone();
    let (thread, slot) = scheduler.next_slot();
    let (publisher, summary) = watch::channel(RoomSummary::of(&arena, listing.as_ref(), 0));
    let task = RoomTask {
        arena,
        summary: publisher,
        published: (0, None),
        listing,
        empty_timeout,
        _permit: permit,
        observers: ObserverSockets::default(),
        map_fetcher: MapFetcher::default(),
        persistence,
        context,
        gauges: RoomGauges::default(),
        clients: Vec::new(),
        closing: JoinSet::new(),
        opened_at: Instant::now(),
        occupied_at: Duration::ZERO,
    };
    thread.spawn(task.run(slot, receiver));
    RoomHandle::new(sender, summary)
}

/// Queues an arena's message on a socket. Returns the size of its payload, unless it closes the socket.
pub(super) fn write(socket: &mut Socket, outgoing: Outgoing) -> Option<usize> {
    match outgoing {
        Outgoing::Text(text) => {
            socket.text(text);
            return Some(text.len());
        }
        Outgoing::Binary(bytes) => {
            socket.binary(bytes);
            return Some(bytes.len());
        }
        Outgoing::Close { code: close::MALFORMED, reason } => {
            socket.refuse(RefusalKind::BadMessage, close::MALFORMED.into(), reason);
        }
        Outgoing::Close { code, reason } => socket.close(code.into(), reason),
    }
    None
}

struct Client {
    connection: ConnectionId,
    sockets: SocketPair,
}

struct RoomTask {
    context: RoomContext,
    arena: Arena,
    summary: watch::Sender<RoomSummary>,
    /// The count of sockets and the observer link, as last published.
    published: (usize, Option<ObserverToken>),
    listing: Option<ListingClaim>,
    empty_timeout: Option<Duration>,
    _permit: Option<QuotaPermit>,
    observers: ObserverSockets,
    gauges: RoomGauges,
    persistence: RoomPersistence,
    map_fetcher: MapFetcher,
    clients: Vec<Client>,
    /// Sockets that are finishing their close handshake.
    closing: JoinSet<()>,
    opened_at: Instant,
    /// When it last had a client, counted from `opened_at`.
    occupied_at: Duration,
}

impl RoomTask {
    async fn run(mut self, slot: TickSlot, mut receiver: mpsc::Receiver<RoomMessage>) {
        let mut clock = TickClock::new(slot);
        // Observers have a clock of their own, so they never keep a match running.
        let mut observer_clock = tokio::time::interval(TICK * arena::FRAME_INTERVAL_TICKS);
        observer_clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let mut moved = pin!(self.persistence.moved());
        let (closing, reason) = loop {
            clock.set_running(!self.clients.is_empty());
            self.persistence.set_running(!self.clients.is_empty());
            let may_close = self.clients.is_empty() && self.empty_timeout.is_some();
            let closes_at = self.opened_at + self.occupied_at + self.empty_timeout.unwrap_or_default();
            tokio::select! {
                () = async { tokio::time::sleep_until(closes_at).await }, if may_close => break (Closing::Left, "The room is empty."),
                () = &mut moved => break (Closing::Interrupted, MOVED),
                due = clock.tick() => self.measured_tick(due, clock.load()),
                _ = async { observer_clock.tick().await }, if self.observers.count() > 0 => {
                    self.catch_panic(Self::serve_observers);
                }
                message = receiver.recv() => match message {
                    Some(RoomMessage::Join(visitor, transport)) => {
                        if clock.load().is_overloaded() && self.is_new_load(&visitor) {
                            self.context.metrics.refuse(RefusalKind::Overloaded);
                            self.closing.spawn(accept_and_close(transport, close::FULL.into(), overload::REASON));
                            while self.closing.try_join_next().is_some() {}
                        } else {
                            self.catch_panic(|room| room.join(visitor, transport));
                        }
                    }
                    Some(RoomMessage::Observe(token, transport)) => {
                        self.observers.join(&mut self.arena, token, transport, self.opened_at.elapsed());
                    }
                    Some(RoomMessage::Vacancy(visitor, reply)) => {
                        let _ = reply.send(self.arena.vacancy_for(&visitor, self.opened_at.elapsed()));
                    }
                    Some(RoomMessage::Status(session, reply)) => drop(reply.send(self.status_for(session))),
                    Some(RoomMessage::Close) | None => break (Closing::Interrupted, "The server is stopping."),
                },
            }
        };
        drop(clock);
        self.persistence.close(&mut self.arena, closing).await;
        receiver.close();
        while let Some(message) = receiver.recv().await {
            self.closing.spawn(message.turn_away());
        }
        self.close_all(CloseCode::Away, reason);
        tokio::join!(self.closing.join_all(), self.observers.close_all(CloseCode::Away, reason));
    }

    /// Runs `work`, and catches a panic in the game, which then interrupts only this match. Pages reconnect to its last
    /// checkpoint, or to a new match.
    fn catch_panic(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            // As text, since JSON readers round a number of 64 bits. A private match's would give away its secret id.
            let seed = self.arena.room().is_none().then(|| self.arena.seed().to_string());
            error!(seed, "the match has failed, and starts again");
            self.context.metrics.panics.inc();
            self.close_all(CloseCode::Error, "The match has failed, and starts again.");
            let recovered = self.persistence.recover(&self.context, self.opened_at.elapsed());
            self.arena = recovered.unwrap_or_else(|| self.context.new_arena(self.arena.room().cloned()));
        }
        let Status { players, spectators, .. } = self.arena.status();
        self.gauges.report(&self.context.metrics, self.clients.len(), players, spectators);
        self.publish_summary(false);
    }

    fn publish_summary(&mut self, is_due: bool) {
        let current = (self.clients.len() + self.observers.count(), self.arena.observer_token());
        if std::mem::replace(&mut self.published, current) == current && !is_due {
            return;
        }
        if let Some(listing) = &mut self.listing {
            listing.update(&mut self.arena);
        }
        self.summary.send_replace(RoomSummary::of(&self.arena, self.listing.as_ref(), current.0));
    }

    fn serve_observers(&mut self) {
        self.observers.serve(&mut self.arena, &self.context.metrics, self.opened_at.elapsed());
    }

    fn measured_tick(&mut self, due: Instant, load: &ThreadLoad) {
        let began = Instant::now();
        self.catch_panic(|room| room.tick(load));
        let metrics = &self.context.metrics;
        metrics.ticks.inc();
        metrics.tick_lateness.observe((began - due).as_secs_f64());
        let took = began.elapsed();
        metrics.tick_duration.observe(took.as_secs_f64());
        load.record_tick(took);
    }

    /// Whether this visitor would start a frozen room. The main match always starts, and so does one that keeps their seat.
    fn is_new_load(&self, visitor: &Visitor) -> bool {
        self.clients.is_empty()
            && self.empty_timeout.is_some()
            && self.arena.vacancy_for(visitor, self.opened_at.elapsed()) != Vacancy::OwnSeat
    }

    fn join(&mut self, visitor: Visitor, transport: Transport) {
        let now = self.opened_at.elapsed();
        let connection = self.arena.join(visitor, now);
        self.clients.push(Client { connection, sockets: SocketPair::new(transport, now) });
    }

    fn status_for(&self, session: Option<u128>) -> RoomStatus {
        RoomStatus { status: self.arena.status(), team: session.and_then(|session| self.arena.team_of(session)) }
    }

    fn tick(&mut self, load: &ThreadLoad) {
        let Self { arena, clients, context: RoomContext { map_loader, .. }, .. } = self;
        let now = self.opened_at.elapsed();
        self.occupied_at = now;
        // All reads come first and all writes last, because a system call evicts the game's data from the CPU's caches.
        prefetch(&clients[..clients.len().min(SEATS)]);
        clients.iter_mut().for_each(|client| client.sockets.fetch(now));
        arena.prefetch();
        for Client { connection, sockets } in clients.iter_mut() {
            let weight = if arena.is_seated(*connection) { 1 } else { SPECTATOR_MESSAGE_WEIGHT };
            sockets.receive(now, weight, |message| match message {
                Message::Text(text) => arena.receive_text(*connection, &text),
                Message::Binary(bytes) => arena.receive_binary(*connection, &bytes),
                _ => {}
            });
        }
        self.map_fetcher.serve(arena, map_loader);
        let result = arena.tick(now);
        self.persistence.save(arena, result);
        // Before the writes, so that a new observer link works by the time its host has it.
        let tick = arena.status().tick;
        self.publish_summary(tick.is_multiple_of(SUMMARY_PERIOD_TICKS));
        self.ration_second_sockets(tick, now, load);
        self.transmit(now);
        if self.clients.is_empty() {
            // No tick follows.
            self.persistence.save(&mut self.arena, None);
        }
    }

    /// Gives tickets to the players who have asked for a second socket, and closes those that cannot be spared.
    fn ration_second_sockets(&mut self, tick: u64, now: Duration, load: &ThreadLoad) {
        let Self { arena, clients, context: RoomContext { tickets, .. }, .. } = self;
        let can_spare = |sockets: &SocketPair| !load.is_overloaded() && sockets.has_spare_connections();
        arena.answer_second_socket_requests(|id, visitor| {
            let client = clients.iter_mut().find(|client| client.connection == id && can_spare(&client.sockets))?;
            let ticket = tickets.issue(Owner { session: visitor.session, address: visitor.client_address() }, now)?;
            let path = ticket.path();
            client.sockets.expect_second(ticket);
            Some(path)
        });
        if tick.is_multiple_of(SECOND_SOCKET_CHECK_TICKS) {
            for Client { connection, sockets } in clients.iter_mut().filter(|client| client.sockets.has_second()) {
                if !arena.is_seated(*connection) || !can_spare(sockets) {
                    sockets.close_slower("The server cannot spare a second socket.");
                }
            }
        }
    }

    fn transmit(&mut self, now: Duration) {
        let Self { arena, clients, closing, context: RoomContext { metrics, .. }, .. } = self;
        let (mut frames, mut payload) = (0, 0);
        let mut count = |bytes: usize| (frames, payload) = (frames + 1, payload + bytes as u64);
        for Client { connection, sockets } in clients.iter_mut() {
            sockets.compose(now, |sockets| {
                arena.transmit(*connection, |outgoing| {
                    sockets.write(|socket| write(socket, outgoing).into_iter().for_each(&mut count));
                });
            });
        }
        let mut shut_down = |socket: Socket| {
            socket.refusal().into_iter().for_each(|refusal| metrics.refuse(refusal));
            closing.spawn(socket.shut_down());
        };
        for Client { sockets, .. } in clients.iter_mut() {
            sockets.send();
            sockets.take_closed().into_iter().for_each(&mut shut_down);
        }
        metrics.sent_frames.inc_by(frames);
        metrics.sent_bytes.inc_by(payload);
        for Client { connection, sockets } in clients.extract_if(.., |client| !client.sockets.is_open()) {
            arena.leave(connection, now);
            sockets.into_sockets().for_each(&mut shut_down);
        }
        while closing.try_join_next().is_some() {}
    }

    fn close_all(&mut self, code: CloseCode, reason: &str) {
        for mut socket in self.clients.drain(..).flat_map(|client| client.sockets.into_sockets()) {
            socket.close(code, reason);
            self.closing.spawn(socket.shut_down());
        }
    }
}
