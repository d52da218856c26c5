//! One arena, its sockets and its clock, in a task of their own. Rooms share nothing, so many can run on many cores.

use super::metrics::{Headcount, Metrics, Refusal};
use super::socket::Socket;
use super::tick_scheduler::{Moment, TickScheduler};
use super::transport::Transport;
use crate::engine::cache;
use crate::shooter::arena::{self, Arena, LinkId, Outgoing, Settings, Status, Visitor};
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
const KEPT_EMPTY: Duration = Duration::from_secs(3600);
const MAX_WAITING_CALLS: usize = 64;
/// A match has ten seats but any number of spectators, so each of those may say less.
const SPECTATOR_MESSAGE_WEIGHT: u32 = 10;

pub type Seeds = Arc<dyn Fn() -> u64 + Send + Sync>;

/// What every room is opened with.
#[derive(Clone)]
pub struct Venue {
    pub settings: Settings,
    pub seeds: Seeds,
    pub recorder: Recorder,
    pub metrics: Arc<Metrics>,
    pub timetable: Arc<TickScheduler>,
}

/// The way in to a room's task.
#[derive(Clone)]
pub struct Room {
    calls: mpsc::Sender<Call>,
}

/// The match as one visitor would find it.
pub struct Glimpse {
    pub status: Status,
    pub team: Option<Team>,
}

enum Call {
    Admit(Visitor, Transport),
    Look(Option<u128>, oneshot::Sender<Glimpse>),
    Close,
}

impl Room {
    /// Without `private`, it is the public match.
    pub fn open(venue: Venue, private: Option<arena::Room>) -> Self {
        let (calls, inbox) = mpsc::channel(MAX_WAITING_CALLS);
        let timetable = venue.timetable.clone();
        let (thread, moment) = timetable.next_slot();
        let driver = Driver {
            arena: new_arena(&venue, private),
            replay_writer: venue.recorder.replay_writer(),
            venue,
            headcount: Headcount::default(),
            guests: Vec::new(),
            parting: JoinSet::new(),
            opened_at: Instant::now(),
            occupied_at: Duration::ZERO,
        };
        thread.spawn(driver.run(moment, inbox));
        Self { calls }
    }

    pub fn is_open(&self) -> bool {
        !self.calls.is_closed()
    }

    /// A room that has closed drops the connection.
    pub async fn admit(&self, visitor: Visitor, transport: Transport) {
        let _ = self.calls.send(Call::Admit(visitor, transport)).await;
    }

    /// `None` once the room has closed.
    pub async fn look(&self, session: Option<u128>) -> Option<Glimpse> {
        let (answer, answered) = oneshot::channel();
        self.calls.send(Call::Look(session, answer)).await.ok()?;
        answered.await.ok()
    }

    /// Returns when every socket has been told, and has gone.
    pub async fn close(&self) {
        let _ = self.calls.send(Call::Close).await;
        self.calls.closed().await;
    }
}

fn new_arena(venue: &Venue, private: Option<arena::Room>) -> Arena {
    let (settings, seeds) = (venue.settings, venue.seeds.clone());
    let seeds = Box::new(move || seeds());
    match private {
        Some(room) => Arena::private(settings, room, seeds),
        None => Arena::new(settings, seeds),
    }
}

struct Guest {
    link: LinkId,
    socket: Socket,
}

struct Driver {
    venue: Venue,
    arena: Arena,
    headcount: Headcount,
    replay_writer: ReplayWriter,
    guests: Vec<Guest>,
    parting: JoinSet<()>,
    opened_at: Instant,
    /// When it last had a guest.
    occupied_at: Duration,
}

impl Driver {
    async fn run(mut self, moment: Moment, mut inbox: mpsc::Receiver<Call>) {
        let mut clock = tokio::time::interval(TICK);
        // Time lost to a stall stays lost: catching up would release a burst of shots.
        clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            let may_close = self.guests.is_empty() && self.arena.room().is_some();
            let closes_at = self.opened_at + self.occupied_at + KEPT_EMPTY;
            tokio::select! {
                () = async { tokio::time::sleep_until(closes_at).await }, if may_close => break,
                due = clock.tick(), if !self.guests.is_empty() => self.measured_tick(due),
                call = inbox.recv() => match call {
                    Some(Call::Admit(visitor, transport)) => {
                        if self.guests.is_empty() {
                            // Nothing was due while the match stood still.
                            clock.reset_at(moment.next());
                        }
                        self.guarded(|room| room.admit(visitor, transport));
                    }
                    Some(Call::Look(session, answer)) => drop(answer.send(self.glimpse(session))),
                    Some(Call::Close) | None => break,
                },
            }
        }
        self.dismiss_all(CloseCode::Away, "The server is stopping.");
        self.parting.join_all().await;
    }

    /// A panic in the game ends this match and no more. Pages reconnect to the next.
    fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            // As text, since JSON readers round a number of 64 bits.
            error!(seed = %self.arena.seed(), "the match has failed, and starts again");
            self.venue.metrics.panics.inc();
            self.dismiss_all(CloseCode::Error, "The match has failed, and starts again.");
            self.arena = new_arena(&self.venue, self.arena.room().cloned());
        }
        let Status { players, spectators, .. } = self.arena.status();
        self.headcount.report(&self.venue.metrics, self.guests.len(), players, spectators);
    }

    fn measured_tick(&mut self, due: Instant) {
        let began = Instant::now();
        self.guarded(Self::tick);
        let metrics = &self.venue.metrics;
        metrics.ticks.inc();
        metrics.tick_lateness.observe((began - due).as_secs_f64());
        metrics.tick_duration.observe(began.elapsed().as_secs_f64());
    }

    fn admit(&mut self, visitor: Visitor, transport: Transport) {
        let now = self.opened_at.elapsed();
        self.guests.push(Guest { link: self.arena.join(visitor, now), socket: Socket::new(transport, now) });
    }

    fn glimpse(&self, session: Option<u128>) -> Glimpse {
        Glimpse { status: self.arena.status(), team: session.and_then(|session| self.arena.team_of(session)) }
    }

    fn tick(&mut self) {
        let Self { arena, guests, venue: Venue { recorder, metrics, .. }, .. } = self;
        let now = self.opened_at.elapsed();
        self.occupied_at = now;
        // System calls are kept apart from the game's work, whose caches each of them would cool.
        cache::warm(&guests[..guests.len().min(SEATS)]);
        guests.iter_mut().for_each(|guest| guest.socket.fetch());
        arena.warm();
        for Guest { link, socket } in guests.iter_mut() {
            socket.receive(now, |message| {
                match message {
                    Message::Text(text) => arena.receive_text(*link, &text),
                    Message::Binary(bytes) => arena.receive_binary(*link, &bytes),
                    _ => {}
                }
                if arena.is_seated(*link) { 1 } else { SPECTATOR_MESSAGE_WEIGHT }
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
        for Guest { link, socket } in guests.iter_mut() {
            socket.compose(now, |socket| {
                arena.transmit(*link, |outgoing| match outgoing {
                    Outgoing::Text(text) => {
                        count(text.len());
                        socket.text(text);
                    }
                    Outgoing::Binary(bytes) => {
                        count(bytes.len());
                        socket.binary(bytes);
                    }
                    Outgoing::Close { code: close::MALFORMED, reason } => {
                        socket.refuse(Refusal::BadMessage, close::MALFORMED.into(), reason);
                    }
                    Outgoing::Close { code, reason } => socket.close(code.into(), reason),
                });
            });
        }
        guests.iter_mut().for_each(|guest| guest.socket.send());
        metrics.sent_frames.inc_by(frames);
        metrics.sent_bytes.inc_by(payload);
        for Guest { link, socket } in guests.extract_if(.., |guest| !guest.socket.is_open()) {
            socket.refusal().into_iter().for_each(|refusal| metrics.refuse(refusal));
            arena.leave(link, now);
            self.parting.spawn(socket.part());
        }
        while self.parting.try_join_next().is_some() {}
    }

    fn dismiss_all(&mut self, code: CloseCode, reason: &str) {
        for Guest { mut socket, .. } in self.guests.drain(..) {
            socket.close(code, reason);
            self.parting.spawn(socket.part());
        }
    }
}
