//! One program's socket in a lockstep match: sends it each view, and waits for its answer.

use super::answers::AnswerTracker;
use super::links::Link;
use super::{Fault, Supervisor};
use crate::shooter::arena::{ConnectionId, TournamentArena};
use crate::shooter::protocol::Format;
use crate::shooter::rules::Seat;
use crate::web::metrics::RefusalKind;
use crate::web::room;
use crate::web::socket::Socket;
use crate::web::transport::Transport;
use mio::{Events, Interest, Poll, Token};
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

/// No wait goes longer than this without checking whether the tournament has been stopped.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// A program that has not answered the first ping by then is taken to ignore them.
const FIRST_PONG_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_RECONNECTS: u32 = 20;

pub struct ProgramSocket {
    link: Link,
    timeout: Duration,
    connection: Connection,
    reconnects: u32,
    pub skipped_answers: bool,
    pub lacked_acknowledgements: bool,
}

/// What starts afresh when a program reconnects.
struct Connection {
    id: ConnectionId,
    socket: Socket,
    readiness: Readiness,
    tracker: AnswerTracker,
}

impl ProgramSocket {
    /// Waits for the program to connect, and seats it.
    pub fn accept(
        link: Link,
        timeout: Duration,
        arena: &mut TournamentArena,
        supervisor: &mut impl Supervisor,
    ) -> Result<Self, Fault> {
        let arrival = await_arrival(&link, timeout, supervisor)?.ok_or(Fault::NeverConnected(timeout))?;
        let connection = Connection::open(link.seat, arrival, arena)?;
        Ok(Self { link, timeout, connection, reconnects: 0, skipped_answers: false, lacked_acknowledgements: false })
    }

    pub const fn seat(&self) -> Seat {
        self.link.seat
    }

    /// Whatever the program sent as it connected is then in before the first tick.
    pub fn await_first_pong(
        &mut self,
        pinged_at: Instant,
        arena: &mut TournamentArena,
        supervisor: &mut impl Supervisor,
    ) -> Result<(), Fault> {
        let deadline = pinged_at + FIRST_PONG_TIMEOUT;
        let outcome = self.connection.read_until(|it| it.tracker.has_ponged(), deadline, arena, supervisor);
        self.reconnect_if_closed(outcome.map(drop), arena, supervisor)
    }

    /// The view and its pings go in one write, so they wake the program once.
    pub fn send_view(&mut self, arena: &mut TournamentArena) {
        let Connection { id, socket, tracker, .. } = &mut self.connection;
        self.lacked_acknowledgements |= arena.acknowledge_all(*id);
        socket.compose(arena.now(), |socket| {
            tracker.ping_before_view().iter().for_each(|ping| socket.ping(ping));
            let view = arena.transmit(*id, |outgoing| _ = room::write(socket, outgoing));
            tracker.ping_after_view(view).iter().for_each(|ping| socket.ping(ping));
        });
        socket.send();
    }

    pub fn await_answer(
        &mut self,
        sent_at: Instant,
        arena: &mut TournamentArena,
        supervisor: &mut impl Supervisor,
    ) -> Result<(), Fault> {
        let outcome = self.read_answer(sent_at, arena, supervisor);
        self.reconnect_if_closed(outcome, arena, supervisor)
    }

    fn read_answer(
        &mut self,
        sent_at: Instant,
        arena: &mut TournamentArena,
        supervisor: &impl Supervisor,
    ) -> Result<(), Fault> {
        let Self { connection, timeout, .. } = self;
        let require = |connection: &mut Connection, arena: &mut _, condition: fn(&Connection) -> bool, fault| {
            connection.read_until(condition, Instant::now() + *timeout, arena, supervisor)?.then_some(()).ok_or(fault)
        };
        require(connection, arena, Connection::has_caught_up, Fault::Hung(*timeout))?;
        if !connection.tracker.answers_in_order() {
            let deadline = sent_at + connection.tracker.patience();
            self.skipped_answers |=
                !connection.read_until(|it| it.tracker.has_answered(), deadline, arena, supervisor)?;
            connection.tracker.end_wait();
            // Messages that were sent along with the answer come before the pong to this.
            connection.send_ping();
            require(connection, arena, Connection::has_caught_up, Fault::Hung(*timeout))?;
        }
        require(connection, arena, |it| !it.tracker.is_silent(), Fault::Silent)
    }

    /// The match stands still until the program is back, so it loses at most one command.
    fn reconnect_if_closed(
        &mut self,
        outcome: Result<(), Fault>,
        arena: &mut TournamentArena,
        supervisor: &mut impl Supervisor,
    ) -> Result<(), Fault> {
        if !matches!(outcome, Err(Fault::Disconnected)) || self.reconnects == MAX_RECONNECTS {
            return outcome;
        }
        self.reconnects += 1;
        // The program may be waiting for the close handshake to end.
        self.connection.socket.send();
        let _ = self.connection.readiness.stream.shutdown(std::net::Shutdown::Write);
        let arrival = await_arrival(&self.link, self.timeout, supervisor)?.ok_or(Fault::Disconnected)?;
        self.connection = Connection::open(self.link.seat, arrival, arena)?;
        Ok(())
    }

    pub fn close(self) {
        let mut socket = self.connection.socket;
        socket.close(CloseCode::Normal, "The match is over.");
        self.link.runtime.spawn(socket.shut_down());
    }
}

/// None if no socket is opened in time.
fn await_arrival(
    link: &Link,
    timeout: Duration,
    supervisor: &mut impl Supervisor,
) -> Result<Option<(Format, Transport)>, Fault> {
    let deadline = Instant::now() + timeout;
    loop {
        let is_last_try = Instant::now() >= deadline;
        if let Ok(arrival) = link.arrivals.recv_timeout(CHECK_INTERVAL) {
            return Ok(Some(arrival));
        }
        supervisor.check_cancelled()?;
        supervisor.check_running(link.seat)?;
        if is_last_try {
            return Ok(None);
        }
    }
}

impl Connection {
    fn open(seat: Seat, (format, transport): (Format, Transport), arena: &mut TournamentArena) -> io::Result<Self> {
        let readiness = Readiness::of(&transport)?;
        let socket = Socket::new(transport, arena.now());
        let mut connection = Self { id: arena.join(seat, format), socket, readiness, tracker: Default::default() };
        connection.send_ping();
        Ok(connection)
    }

    fn has_caught_up(&self) -> bool {
        self.socket.is_open() && !self.socket.is_blocked() && self.tracker.has_caught_up()
    }

    fn send_ping(&mut self) {
        self.socket.ping(&self.tracker.ping());
        self.socket.send();
    }

    /// Hands the program's messages to the arena until `condition` holds. Returns false if the deadline comes first.
    fn read_until(
        &mut self,
        condition: fn(&Self) -> bool,
        deadline: Instant,
        arena: &mut TournamentArena,
        supervisor: &impl Supervisor,
    ) -> Result<bool, Fault> {
        let mut has_read_part = false;
        while !condition(self) {
            supervisor.check_cancelled()?;
            let time_left = deadline.saturating_duration_since(Instant::now());
            self.readiness.wait(time_left.min(CHECK_INTERVAL), has_read_part)?;
            has_read_part = true;
            self.read(arena)?;
            if time_left.is_zero() {
                break;
            }
        }
        Ok(condition(self))
    }

    fn read(&mut self, arena: &mut TournamentArena) -> Result<(), Fault> {
        let Self { id, socket, tracker, .. } = self;
        let mut nonsense = None;
        socket.fetch();
        socket.receive(arena.now(), |message| {
            let received = match message {
                Message::Text(text) => arena.receive_text(*id, &text),
                Message::Binary(bytes) => arena.receive_binary(*id, &bytes),
                Message::Pong(payload) => {
                    tracker.on_pong(&payload);
                    // A server would not have asked for these, so they cost nothing of the rate limit.
                    return 0;
                }
                _ => return 1,
            };
            match received {
                Ok(received) => tracker.on_message(received),
                Err(reason) => _ = nonsense.get_or_insert(reason),
            }
            1
        });
        // Pongs to the program's own pings, and whatever the kernel had no room for.
        socket.send();
        match (nonsense, socket.refusal()) {
            (Some(reason), _) => Err(Fault::Nonsense(reason)),
            (_, Some(RefusalKind::MessageRate)) => Err(Fault::Flood),
            (_, Some(RefusalKind::MessageSize)) => Err(Fault::Nonsense("it is over 4 KiB".to_owned())),
            (_, Some(RefusalKind::Stalled)) => Err(Fault::Silent),
            (_, Some(_)) => Err(Fault::Nonsense("it is not a valid WebSocket frame".to_owned())),
            _ if !socket.is_open() => Err(Fault::Disconnected),
            _ => Ok(()),
        }
    }
}

/// Sleeps until a transport has something to read. A room's tick never does, so a transport cannot by itself.
struct Readiness {
    stream: mio::net::TcpStream,
    poll: Poll,
    events: Events,
}

impl Readiness {
    fn of(transport: &Transport) -> io::Result<Self> {
        let stream = transport.try_clone_stream()?;
        stream.set_nonblocking(true)?;
        let (mut stream, poll) = (mio::net::TcpStream::from_std(stream), Poll::new()?);
        poll.registry().register(&mut stream, Token(0), Interest::READABLE)?;
        Ok(Self { stream, poll, events: Events::with_capacity(1) })
    }

    /// It may return early. `has_read_part` says that the start of an answer may have come.
    fn wait(&mut self, timeout: Duration, has_read_part: bool) -> io::Result<()> {
        // Only new bytes raise an event, so look for old ones first.
        if !self.stream.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            return Ok(());
        }
        if has_read_part {
            self.acknowledge_now();
        }
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            outcome => outcome,
        }
    }

    /// A program that leaves Nagle's algorithm on holds the rest of its answer back until TCP acknowledges the start,
    /// which would otherwise be delayed by 40 ms in every tick.
    fn acknowledge_now(&self) {
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&self.stream).set_tcp_quickack(true);
    }
}
