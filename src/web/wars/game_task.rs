//! One open game's loop: read requests, run the computer's search, store the changes, and only then send them.
//! The task lasts while anyone is connected.

use super::GameRegistry;
use super::coach::Consultation;
use super::connection::{Connection, NewConnection};
use super::limits::{SENT_KIB, kib_in};
use super::live_game::{LiveGame, RolledBack};
use crate::engine::rate_limiter::RateLimiter;
use crate::wars::Game;
use crate::wars::session::SearchJob;
use crate::wars::session::{Request, Response, Status};
use crate::web::metrics::RefusalKind;
use crate::web::socket::accept_and_close;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior};
use tracing::{error, warn};
use tungstenite::protocol::frame::coding::CloseCode;

const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// How often to look for moves made through another process that shares the data folder.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);
const SEARCH_RETRY_AFTER: Duration = Duration::from_secs(1);
/// For players and for spectators separately, so that spectators can never keep a player out.
const MAX_CONNECTIONS: usize = 32;
/// The page does not reconnect after these two close codes.
const CLOSE_NO_GAME: u16 = 4002;
const CLOSE_GAME_FULL: u16 = 4003;

struct GameTask {
    registry: Arc<GameRegistry>,
    game: LiveGame,
    connections: Vec<Connection>,
    closing_sockets: JoinSet<()>,
    /// Holds at most one search, which stops when this is dropped.
    search: JoinSet<Option<Game>>,
    /// After a failed save, holds a task that ends when the database can be written again.
    store_recovery: JoinSet<()>,
    /// Limit the bytes sent where a proxy hides the address: to this game's spectators, and to its players.
    sent_without_address: [RateLimiter; 2],
    next_search_at: Duration,
    next_refresh_at: Duration,
    opened_at: Instant,
}

/// Runs until the last visitor has gone, or until the registry drops the other end of `incoming`.
pub async fn run(registry: Arc<GameRegistry>, id: String, mut incoming: mpsc::Receiver<NewConnection>) {
    let (code, reason) = match LiveGame::open(registry.store.clone(), id).await {
        Ok(Some(game)) => {
            GameTask::new(registry, game).serve(&mut incoming).await;
            (CloseCode::Again, "The game has just been closed here. Connect again.")
        }
        Ok(None) => (CLOSE_NO_GAME.into(), "There is no game at this link."),
        Err(error) => {
            error!(%error, "cannot open a saved game");
            (CloseCode::Error, "The game cannot be read just now.")
        }
    };
    incoming.close();
    while let Some(connection) = incoming.recv().await {
        accept_and_close(connection.transport, code, reason).await;
    }
}

impl GameTask {
    fn new(registry: Arc<GameRegistry>, game: LiveGame) -> Self {
        Self {
            registry,
            game,
            connections: Vec::new(),
            closing_sockets: JoinSet::new(),
            search: JoinSet::new(),
            store_recovery: JoinSet::new(),
            sent_without_address: [RateLimiter::FULL; 2],
            next_search_at: Duration::ZERO,
            next_refresh_at: REFRESH_INTERVAL,
            opened_at: Instant::now(),
        }
    }

    fn now(&self) -> Duration {
        self.opened_at.elapsed()
    }

    async fn serve(mut self, incoming: &mut mpsc::Receiver<NewConnection>) {
        let mut clock = tokio::time::interval(POLL_INTERVAL);
        clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                connection = incoming.recv() => match connection {
                    Some(connection) => self.accept(connection),
                    None => break,
                },
                _ = clock.tick() => self.poll().await,
            }
            if self.game.is_deleted || (self.connections.is_empty() && incoming.is_empty()) {
                break;
            }
        }
        incoming.close();
        self.search.abort_all();
        for Connection { mut socket, .. } in self.connections {
            socket.close(CloseCode::Away, "This server is closing the game. Connect again.");
            self.closing_sockets.spawn(socket.shut_down());
        }
        self.closing_sockets.join_all().await;
    }

    fn accept(&mut self, connection: NewConnection) {
        let session = &mut self.game.session;
        let visitor = session.join(connection.cookie, connection.wants_deltas);
        let is_player = session.is_player(&visitor);
        let alike = self.connections.iter().filter(|other| session.is_player(&other.visitor) == is_player);
        if alike.count() < MAX_CONNECTIONS {
            self.connections.push(Connection::new(connection, visitor, self.now()));
        } else {
            self.registry.metrics.refuse(RefusalKind::NoRoomLeft);
            let reason = "This game has as many visitors as it can hold.";
            self.closing_sockets.spawn(accept_and_close(connection.transport, CLOSE_GAME_FULL.into(), reason));
        }
    }

    async fn poll(&mut self) {
        self.store_recovery.try_join_next();
        // Before the requests, so that a friend who has just come back is safe from a claim.
        self.note_time_and_presence();
        let requesters = self.handle_requests().await;
        if !self.cannot_save() {
            // A friend whose arrival could not be saved gets the north now. A creator who has moved their record to
            // another device, and left this page open, does not.
            let newcomers = self.connections.iter().filter(|connection| !connection.has_played);
            newcomers.for_each(|connection| self.game.session.offer_open_side(&connection.visitor));
            self.drive_search();
        }
        // Stored before anyone is told, so that no crash or failing disk takes back what a player has seen.
        if let Err(failure) = self.game.commit().await {
            self.handle_rollback(&failure, &requesters);
        }
        self.record_new_players().await;
        self.refresh_if_due().await;
        self.send_updates();
        self.remove_closed();
    }

    fn note_time_and_presence(&mut self) {
        self.game.session.set_time(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        if !self.cannot_save() {
            let visitors = self.connections.iter().map(|connection| &connection.visitor);
            self.game.session.note_presence(visitors, self.game.is_open_elsewhere);
        }
    }

    fn cannot_save(&self) -> bool {
        !self.store_recovery.is_empty()
    }

    /// Returns each connection that awaits an answer, as its index and the length that its outbox had before.
    async fn handle_requests(&mut self) -> Vec<(usize, usize)> {
        let (now, session) = (self.now(), &mut self.game.session);
        let mut requesters = Vec::new();
        for (index, connection) in self.connections.iter_mut().enumerate() {
            let requests = connection.read_requests(now);
            if !connection.is_backlogged() && requests.iter().any(|request| !matches!(request, Request::Shown { .. })) {
                requesters.push((index, connection.outbox.len()));
            }
            for request in requests {
                if connection.is_backlogged() {
                    break;
                }
                match session.handle(&connection.visitor, request) {
                    Ok(Response::Done) => {}
                    Ok(Response::Reply(message)) => connection.outbox.push_back(message),
                    Ok(Response::CreateRematch) => {
                        let rematch = |seeds| session.saved().for_rematch(seeds);
                        match self.registry.create(connection.address, connection.cookie, rematch).await {
                            Ok(id) => session.set_rematch(id, &connection.visitor),
                            Err(error) => {
                                connection.refuse(&error.to_string());
                                // Each further try could wait seconds for the database.
                                break;
                            }
                        }
                    }
                    Ok(Response::AskCoach(question)) => {
                        connection.consultation =
                            Consultation::start(question, &self.registry, &self.game.id, session, connection);
                    }
                    Err(refusal) => connection.refuse(&refusal.to_string()),
                }
            }
            connection.consultation.collect(session, &connection.visitor);
        }
        requesters
    }

    fn handle_rollback(&mut self, failure: &RolledBack, requesters: &[(usize, usize)]) {
        for &(index, earlier_messages) in requesters {
            // This poll's replies describe a game that no longer exists, and could give its dice away.
            self.connections[index].outbox.truncate(earlier_messages);
            self.connections[index].refuse(&failure.to_string());
        }
        // A search that began in this poll would bring the undone changes back.
        self.search = JoinSet::new();
        match failure {
            RolledBack::Conflict => self.next_refresh_at = Duration::ZERO,
            RolledBack::CannotSave if self.cannot_save() => {}
            RolledBack::CannotSave => {
                drop(self.store_recovery.spawn(self.registry.store.clone().wait_until_writable()))
            }
        }
    }

    /// Puts the game in each player's record, once their side has been stored.
    async fn record_new_players(&mut self) {
        for connection in &mut self.connections {
            let is_player = self.game.session.is_player(&connection.visitor);
            let was_recorded = std::mem::replace(&mut connection.is_recorded, is_player);
            connection.has_played |= is_player;
            if let Some(cookie) = connection.cookie.filter(|_| is_player && !was_recorded) {
                self.registry.add_to_record(&self.game.id, cookie, connection.address).await;
            }
        }
    }

    async fn refresh_if_due(&mut self) {
        if self.now() < self.next_refresh_at {
            return;
        }
        if let Err(error) = self.game.refresh().await {
            warn!(%error, "cannot read a saved game");
        }
        self.next_refresh_at = self.now() + REFRESH_INTERVAL;
    }

    fn drive_search(&mut self) {
        let now = self.now();
        match self.search.try_join_next() {
            Some(Ok(Some(played))) => self.game.session.finish_search(played),
            Some(_) => self.next_search_at = now + SEARCH_RETRY_AFTER,
            None if self.search.is_empty() && now >= self.next_search_at => {
                let Some(SearchJob { engine, mut game, seed }) = self.game.session.search_job() else { return };
                let address = self.connections.first().and_then(|connection| connection.address);
                let search = move |cancelled: &_| engine.play_turn(&mut game, seed, cancelled).ok().map(|_| game);
                match self.registry.searches.start(address, search) {
                    Some(search) => drop(self.search.spawn(search)),
                    None => self.next_search_at = now + SEARCH_RETRY_AFTER,
                }
            }
            None => {}
        }
    }

    fn send_updates(&mut self) {
        let (now, session, registry) = (self.now(), &self.game.session, &self.registry);
        let visitors = self.connections.iter().map(|connection| &connection.visitor);
        let status = Status {
            // Someone who is not connected here may be connected to the other process.
            mover_away: !self.game.is_open_elsewhere && session.is_mover_away(visitors),
            cannot_save: self.cannot_save(),
        };
        for connection in &mut self.connections {
            if connection.outbox.is_empty() {
                connection.outbox.extend(connection.consultation.next_message(session));
            }
            let address = connection.address;
            let fallback = &mut self.sent_without_address[usize::from(session.is_player(&connection.visitor))];
            let may_send = |message: &str| match address {
                Some(address) => registry.may_send(address, kib_in(message)),
                None => fallback.try_acquire(kib_in(message), SENT_KIB, now),
            };
            connection.send(now, |visitor| session.next_update(visitor, status, registry.build), may_send);
        }
    }

    fn remove_closed(&mut self) {
        for Connection { socket, .. } in self.connections.extract_if(.., |connection| !connection.socket.is_open()) {
            if let Some(refusal) = socket.refusal() {
                self.registry.metrics.refuse(refusal);
            }
            self.closing_sockets.spawn(socket.shut_down());
        }
        while self.closing_sockets.try_join_next().is_some() {}
    }
}
