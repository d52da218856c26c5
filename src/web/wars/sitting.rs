//! One open game: its table, its sockets and its search, in a task that lasts while anyone is connected.

use super::GameRegistry;
use crate::store::StoredGame;
use crate::wars::Game;
use crate::wars::table::{self, Chair, Notice, Table};
use crate::web::metrics::Refusal;
use crate::web::socket::{Socket, turn_away};
use crate::web::transport::Transport;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior};
use tracing::{error, warn};
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

const POLL_EVERY: Duration = Duration::from_millis(25);
const BEAT_EVERY: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(1);
/// Against a socket's allowance, which then comes to 20 requests a second and 80 at once.
const REQUEST_WEIGHT: u32 = 50;
const MAX_GUESTS: usize = 32;
/// Someone who has this many answers still to read is not listened to.
const MAX_UNSENT_ANSWERS: usize = 8;
/// The page does not reconnect after these two.
const NO_GAME: u16 = 4002;
const TABLE_FULL: u16 = 4003;

pub struct Arrival {
    pub session: Option<u128>,
    pub address: Option<IpAddr>,
    pub transport: Transport,
}

struct Guest {
    chair: Chair,
    address: Option<IpAddr>,
    socket: Socket,
    answers: Vec<String>,
    sent_at: Duration,
}

struct GameTask {
    hall: Arc<GameRegistry>,
    id: String,
    table: Table,
    guests: Vec<Guest>,
    parting: JoinSet<()>,
    /// Holds at most one, which stops when this is dropped.
    search: JoinSet<Option<Game>>,
    search_after: Duration,
    /// The table's count of changes, and its turn, when it was last stored.
    saved: (u64, u32),
    /// None once another process has saved the game, which makes this copy worthless.
    revision: Option<i64>,
    save_after: Duration,
    opened_at: Instant,
}

/// Runs until the last guest has gone and the game is stored, or until the hall drops the other end of `door`.
pub async fn run(hall: Arc<GameRegistry>, id: String, mut door: mpsc::Receiver<Arrival>) {
    let opened = GameTask::open(hall, id).await.inspect_err(|error| error!(%error, "cannot open a stored game"));
    let (code, reason) = match opened {
        Ok(Some(sitting)) => {
            sitting.serve(&mut door).await;
            (CloseCode::Again, "The game is being put away. Connect again.")
        }
        Ok(None) => (NO_GAME.into(), "There is no game at this link."),
        Err(_) => (CloseCode::Error, "The game cannot be read just now."),
    };
    door.close();
    while let Some(arrival) = door.recv().await {
        turn_away(arrival.transport, code, reason).await;
    }
}

impl GameTask {
    async fn open(hall: Arc<GameRegistry>, id: String) -> anyhow::Result<Option<Self>> {
        let Some(StoredGame { deed, revision, events }) = hall.store.load_game(&id).await? else { return Ok(None) };
        let table = Table::resume(deed, events)?;
        Ok(Some(Self {
            hall,
            id,
            saved: (table.changes(), table.turn()),
            table,
            guests: Vec::new(),
            parting: JoinSet::new(),
            search: JoinSet::new(),
            search_after: Duration::ZERO,
            revision: Some(revision),
            save_after: Duration::ZERO,
            opened_at: Instant::now(),
        }))
    }

    async fn serve(mut self, door: &mut mpsc::Receiver<Arrival>) {
        let mut clock = tokio::time::interval(POLL_EVERY);
        clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                arrival = door.recv() => match arrival {
                    Some(arrival) => self.admit(arrival),
                    None => break,
                },
                _ = clock.tick() => self.poll().await,
            }
            if self.revision.is_none() || (self.guests.is_empty() && self.is_saved() && door.is_empty()) {
                break;
            }
        }
        door.close();
        self.search.abort_all();
        self.save().await;
        for Guest { mut socket, .. } in self.guests {
            socket.close(CloseCode::Away, "This server is putting the game away. Connect again.");
            self.parting.spawn(socket.part());
        }
        self.parting.join_all().await;
    }

    fn admit(&mut self, Arrival { session, address, transport }: Arrival) {
        let now = self.opened_at.elapsed();
        let chair = self.table.sit(session);
        // Onlookers can never keep a player from their own game.
        let (is_player, players) =
            (self.table.plays(&chair), self.guests.iter().filter(|guest| self.table.plays(&guest.chair)).count());
        if MAX_GUESTS <= if is_player { players } else { self.guests.len() - players } {
            self.hall.metrics.refuse(Refusal::NoRoomLeft);
            self.parting.spawn(turn_away(
                transport,
                TABLE_FULL.into(),
                "This game has as many visitors as it can hold.",
            ));
        } else {
            let answers = vec![self.table.hello(&chair, self.hall.build)];
            self.guests.push(Guest { chair, address, socket: Socket::new(transport, now), answers, sent_at: now });
        }
    }

    async fn poll(&mut self) {
        let now = self.opened_at.elapsed();
        self.listen(now);
        self.think(now);
        // Stored before anyone is told, so that a crash takes back nothing that a player has seen.
        if now >= self.save_after && !self.save().await {
            self.save_after = self.opened_at.elapsed() + RETRY_AFTER;
        }
        if self.revision.is_some() {
            self.tell(now);
        }
        for Guest { socket, .. } in self.guests.extract_if(.., |guest| !guest.socket.is_open()) {
            socket.refusal().into_iter().for_each(|refusal| self.hall.metrics.refuse(refusal));
            self.parting.spawn(socket.part());
        }
        while self.parting.try_join_next().is_some() {}
    }

    fn listen(&mut self, now: Duration) {
        for Guest { chair, socket, answers, .. } in &mut self.guests {
            let mut fault = None;
            socket.fetch();
            socket.receive(now, |message| {
                if !matches!(message, Message::Text(_) | Message::Binary(_)) || fault.is_some() {
                    return 1;
                }
                match serde_json::from_slice(&message.into_data()) {
                    Ok(_) if answers.len() >= MAX_UNSENT_ANSWERS => {}
                    Ok(request) => answers.extend(self.table.ask(chair, request)),
                    Err(error) => fault = Some(error.to_string()),
                }
                REQUEST_WEIGHT
            });
            if let Some(fault) = fault {
                socket.refuse(Refusal::BadMessage, CloseCode::Invalid, &fault);
            }
        }
    }

    fn think(&mut self, now: Duration) {
        match self.search.try_join_next() {
            Some(Ok(Some(played))) => self.table.accept(played),
            Some(_) => self.search_after = now + RETRY_AFTER,
            None => {}
        }
        if self.guests.is_empty() {
            self.search.abort_all();
        } else if self.search.is_empty() && now >= self.search_after {
            match self.table.errand().map(|errand| self.hall.searches.start(errand, self.guests[0].address)) {
                Some(Some(search)) => drop(self.search.spawn(search)),
                Some(None) => self.search_after = now + RETRY_AFTER,
                None => {}
            }
        }
    }

    fn is_saved(&self) -> bool {
        self.saved.0 == self.table.changes()
    }

    /// Returns whether the database now has everything. While it has not, play goes on from memory.
    async fn save(&mut self) -> bool {
        if let Some(revision) = self.revision.filter(|_| !self.is_saved()) {
            let first_turn = self.saved.1;
            let turns: Vec<_> = self.table.turns().skip(first_turn as usize - 1).collect();
            match self.hall.store.save_game(&self.id, revision, self.table.deed(), first_turn, &turns).await {
                Ok(true) => {
                    (self.saved, self.revision) = ((self.table.changes(), self.table.turn()), Some(revision + 1))
                }
                Ok(false) => self.revision = None,
                Err(error) => warn!(%error, "cannot store a game yet"),
            }
        }
        self.is_saved()
    }

    fn tell(&mut self, now: Duration) {
        let mover_away = self.table.is_mover_away(self.guests.iter().map(|guest| &guest.chair));
        for Guest { chair, socket, answers, sent_at, .. } in &mut self.guests {
            socket.compose(now, |socket| {
                // One answer at a time: each may be a whole large map.
                let answer = (!answers.is_empty()).then(|| answers.remove(0));
                let beat = || (now >= *sent_at + BEAT_EVERY).then(|| table::json(&Notice::Beat));
                if let Some(text) = answer.or_else(|| self.table.news(chair, mover_away)).or_else(beat) {
                    socket.text(&text);
                    *sent_at = now;
                }
            });
            socket.send();
        }
    }
}
