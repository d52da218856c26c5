//! A match and the people connected to it: who sits where, whose commands count, and what each connection is sent.
//!
//! It has no socket and no clock. Messages are handed in and out, and time is an argument, so a stall or a timeout
//! is an ordinary test. Its owner ticks it only while a connection is open.

mod admission;
mod bans;
mod chat;
mod connection;
mod controller;
mod custom_map;
mod host;
mod idle;
mod input_buffer;
mod lineup;
mod listing;
mod lobby;
mod names;
mod observers;
mod private_room;
mod requests;
mod room_options;
mod room_state;
mod roster;
mod saving;
mod seating;
mod snapshots;
mod speakers;
#[cfg(test)]
mod tests;
mod tournament;
mod vote_kick;

pub use crate::engine::saved::FormatError;
pub use admission::RoomBan;
pub use connection::{ConnectionId, Outgoing};
pub use custom_map::{CustomMap, custom_map_title, published_map_id};
pub use host::Host;
pub use listing::{Listing, Vacancy};
pub use observers::{FRAME_INTERVAL_TICKS, Observer, ObserverRefusal, ObserverToken};
pub use private_room::PrivateRoom;
pub use saving::{Checkpoint, CheckpointUpdate, Interruption, Saved, SavedRoom};
pub use seating::Visitor;
pub use tournament::{Received, SentView, TournamentArena, TournamentMatch};

use super::bot_runner::BotRunner;
use super::bots::Level;
use super::map::MapLibrary;
use super::modes::{Commands, Match, MatchOptions};
use super::protocol::{Control, RosterEntry, Snapshot};
use super::replay::{Chunk, MatchResult, MatchStats, Recording, match_id};
use super::rules::mode::Mode;
use super::rules::round::{MatchLength, Phase, RoundEndReason};
use super::rules::{SEATS, Seat, TICKS_PER_SECOND, Team};
use crate::engine::codec::Section;
use crate::engine::prefetch::prefetch;
use crate::engine::random;
use arrayvec::ArrayVec;
use bans::Ban;
use chat::ChatProfile;
use connection::Connection;
use custom_map::PendingMap;
use host::HostState;
use idle::SpikeStall;
use lobby::NextMatch;
use observers::ObserverLink;
use rand::Rng;
use room_state::RoomBroadcast;
use saving::{SaveState, Welcome};
use seating::{SeatLayout, SeatPolicy, Seating};
use serde::Serialize;
use snapshots::FrameBuffers;
use speakers::Speakers;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;
use vote_kick::VoteKick;

/// How often timeouts are checked: kept seats, and an absent host.
const SEATING_PERIOD_TICKS: u64 = 16;
const BOT_NAMES: [&str; SEATS] =
    ["Gull", "Tern", "Heron", "Petrel", "Skua", "Puffin", "Gannet", "Plover", "Egret", "Osprey"];

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What a public arena plays. A private room has its own choice.
    pub mode: Mode,
    pub seats_per_address: usize,
    pub bots: Level,
    /// The hash of the page that this server serves. A page of another build reloads itself.
    pub build: &'static str,
    pub maps: MapLibrary,
    /// For the short hash that a ban keeps of an address. It must be the one that the store uses: hashes under two salts
    /// would together be long enough to identify the address.
    pub address_salt: &'static [u8],
}

/// What `/api/status` answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Status {
    /// Unlike a match's own tick, it does not restart with each match.
    pub tick: u64,
    pub mode: Mode,
    pub round: u8,
    pub phase: Phase,
    pub score: [u8; 2],
    pub players: usize,
    pub spectators: usize,
    /// Who won the round just ended, and why.
    #[serde(skip)]
    pub outcome: Option<(Team, RoundEndReason)>,
}

pub type Seeds = Box<dyn FnMut() -> u64 + Send>;

pub struct Arena {
    settings: Settings,
    /// None for the public match.
    room: Option<PrivateRoom>,
    host_state: HostState,
    room_broadcast: RoomBroadcast,
    observer_link: Option<Box<ObserverLink>>,
    /// Whether the server has a place for this room in its list.
    may_be_listed: bool,
    seeds: Seeds,
    seed: u64,
    /// It follows from the match's first seed, and stays the same when a restore brings a new one.
    match_id: String,
    game: Match,
    bots: BotRunner,
    stats: MatchStats,
    recording: Recording,
    saves: SaveState,
    /// Only for a while after a restore.
    welcome: Option<Box<Welcome>>,
    matches_finished: usize,
    /// What the host has asked for, which replaces this match at the next tick.
    next_match: Option<NextMatch>,
    pending_map: Option<Box<PendingMap>>,
    ticks: u64,
    seating: Seating,
    spike_stall: Option<SpikeStall>,
    roster: Vec<RosterEntry>,
    /// The roster message, serialised once for everybody.
    roster_json: String,
    speakers: Speakers,
    vote_kick: VoteKick,
    bans: Vec<Ban>,
    /// How many spectators have been sent a hello in this tick.
    spectator_hellos_sent: usize,
    connections: BTreeMap<ConnectionId, Box<Connection>>,
    second_socket_requests: BTreeSet<ConnectionId>,
    /// Starts at a random number. Speaker ids come from it, and a mute that outlives this arena must not hit someone else.
    last_connection_id: u64,
    buffers: FrameBuffers,
}

impl Arena {
    /// Each match takes a fresh seed from `seeds`, so publishing a finished one tells nothing of the next.
    pub fn new(settings: Settings, seeds: Seeds) -> Self {
        Self::open(settings, None, seeds)
    }

    /// A private room. It has no limit on seats for an address, and its own choice of bots.
    pub fn private(settings: Settings, room: PrivateRoom, seeds: Seeds) -> Self {
        Self::open(settings, Some(room), seeds)
    }

    fn open(settings: Settings, room: Option<PrivateRoom>, mut seeds: Seeds) -> Self {
        let seed = seeds();
        let public = SeatPolicy::Public { seats_per_address: settings.seats_per_address };
        let seating =
            Seating::new(if room.is_some() { SeatPolicy::Room } else { public }, seat_layout(&settings, room.as_ref()));
        let game = new_match(seed, &settings, room.as_ref(), 0, NextMatch::by_default(room.as_ref()), &seating);
        let bots = new_bots(seed, &game, &settings, room.as_ref());
        let mut arena = Self {
            settings,
            seeds,
            seed,
            match_id: match_id(seed),
            room,
            host_state: HostState::default(),
            room_broadcast: RoomBroadcast::default(),
            observer_link: None,
            may_be_listed: true,
            game,
            bots,
            stats: MatchStats::default(),
            recording: Recording::default(),
            saves: SaveState::default(),
            welcome: None,
            matches_finished: 0,
            next_match: None,
            pending_map: None,
            ticks: 0,
            seating,
            spike_stall: None,
            roster: Vec::new(),
            roster_json: String::new(),
            speakers: Speakers::default(),
            vote_kick: VoteKick::default(),
            bans: Vec::new(),
            spectator_hellos_sent: 0,
            connections: BTreeMap::new(),
            second_socket_requests: BTreeSet::new(),
            last_connection_id: random::stream(seed, "connection ids", 0).next_u32().into(),
            buffers: FrameBuffers::default(),
        };
        arena.apply_seat_events();
        arena
    }

    pub fn join(&mut self, visitor: Visitor, now: Duration) -> ConnectionId {
        self.last_connection_id += 1;
        let id = ConnectionId(self.last_connection_id);
        self.connections.insert(id, Box::new(Connection::new(visitor)));
        if self.close_if_banned(id, &visitor, now) || self.close_if_not_admitted(id, &visitor) {
            return id;
        }
        self.expect_others(&visitor, now);
        self.seating.join(id, visitor, self.new_profile(id), &self.game, now);
        self.identify(id, &visitor);
        self.vote_kick.status_due = true;
        self.on_join_room(id, &visitor);
        self.apply_seat_events();
        self.welcome(id, &visitor);
        id
    }

    pub fn leave(&mut self, id: ConnectionId, now: Duration) {
        self.announce_departure(id);
        self.connections.remove(&id);
        self.speakers.disconnect(id);
        self.seating.leave(id, now);
        self.on_leave_room(id, now);
        self.apply_seat_events();
        if self.connections.is_empty() {
            // No tick follows, so nothing can wait for one.
            self.flush_saves();
        }
    }

    /// Prefetches what a tick will use, a level of pointers at a time so that each level's misses overlap.
    pub fn prefetch(&self) {
        prefetch(self);
        let seated = self.seating.holders().filter_map(|(_, holder)| self.connections.get(&holder.connection()?));
        let connections: ArrayVec<&Connection, SEATS> = seated.map(|connection| &**connection).collect();
        connections.iter().for_each(|&connection| prefetch(connection));
        self.game.prefetch();
        let memories = || connections.iter().filter_map(|connection| connection.encoder.snapshots());
        memories().for_each(prefetch);
        memories().for_each(Snapshot::prefetch);
    }

    /// Advances one tick. Returns a match's result once, in the tick that decides it.
    pub fn tick(&mut self, now: Duration) -> Option<MatchResult> {
        self.ticks += 1;
        self.spectator_hellos_sent = 0;
        let after_result = self.game.is_finished().then(|| NextMatch::by_default(self.room.as_ref()));
        if let Some(next) = self.next_match.take().or(after_result) {
            self.start_next_match(next);
        }
        self.update_vote(now);
        if self.ticks.is_multiple_of(SEATING_PERIOD_TICKS) {
            self.seating.update(&self.game, now);
            self.update_host(now);
            self.apply_seat_events();
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.check_idle_players();
        }
        if self.seating.update_takeovers(&self.game) {
            self.apply_seat_events();
        }
        for (position, id) in (1..).zip(self.seating.take_reordered_queue()) {
            self.connections.entry(id).and_modify(|connection| connection.queue_position = position);
        }
        self.update_welcome();
        if self.is_ready_to_play() && !self.game.has_pause() && !self.is_waiting_for_players() {
            self.game.shorten_buy_phase();
        }

        let (before, was_decided) = (self.game.round(), self.game.winner().is_some());
        let commands = self.gather_commands();
        self.game.tick(&commands);
        let round = self.game.round();
        // The tick that begins a paused round is recorded, so that the round before it is seen to have ended.
        if round.phase != Phase::Paused || round.number != before.number {
            self.stats.record_tick(&self.game);
            self.recording.record_tick(&self.game, &self.stats);
            self.record_for_observers(now);
        }
        let has_round_ended = before.phase.is_in_play() && !round.phase.is_in_play();
        if round.number != before.number {
            self.seating.start_round();
        } else if has_round_ended {
            self.seating.end_round();
        }
        if before.tick == 0 || round.number != before.number || has_round_ended {
            self.save_round();
        }
        for (seat, holder) in self.seating.holders_mut() {
            holder.controller.update_camera(seat, &self.game);
        }
        self.publish_room_state();
        let winner = self.game.winner().filter(|_| !was_decided && !self.is_playtest())?;
        let mut result = self.stats.finish(&self.game, self.seed, winner, &self.roster, self.room.is_some());
        (result.map, result.team_names) = (self.map_title(), private_room::shown_team_names(self.room.as_ref()));
        result.bots = self.bot_level().map(|level| level.to_string());
        result.id.clone_from(&self.match_id);
        self.matches_finished += 1;
        self.record_room_result(&result);
        self.discard_checkpoint();
        Some(result)
    }

    /// The next piece of the replay, if one is ready. Ask after every tick: the last comes with the result.
    pub fn take_replay_chunk(&mut self) -> Option<Chunk> {
        self.recording.take_chunk().filter(|_| !self.is_playtest())
    }

    /// The seed of the match being played. It is secret until the match is over.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// The id that the match being played will be stored under.
    pub fn match_id(&self) -> &str {
        &self.match_id
    }

    pub fn status(&self) -> Status {
        let round = self.game.round();
        Status {
            tick: self.ticks,
            mode: self.game.mode(),
            round: round.number,
            phase: round.phase,
            score: self.game.score(),
            players: self.seating.holders().filter(|(_, holder)| holder.connection().is_some()).count(),
            spectators: self.seating.queue_length(),
            outcome: round.winner.zip(round.reason),
        }
    }

    /// None for the public match.
    pub const fn room(&self) -> Option<&PrivateRoom> {
        self.room.as_ref()
    }

    pub fn is_seated(&self, id: ConnectionId) -> bool {
        self.connections.get(&id).is_some_and(|connection| connection.assignment.is_ok())
    }

    /// The team of the seat that this session has, or that is being kept for it.
    pub fn team_of(&self, session: u128) -> Option<Team> {
        self.seating.seat_of_session(session).map(|seat| self.game.teams().of(seat))
    }

    /// The clock that rate limits use. It stops while nobody is connected.
    fn time_played(&self) -> Duration {
        Duration::from_secs(self.ticks) / TICKS_PER_SECOND
    }

    fn gather_commands(&mut self) -> [Commands; SEATS] {
        let mut commands: [Commands; SEATS] = Default::default();
        let (round, has_bots) = (self.game.round(), self.has_bots());
        let mut bot_drives = [has_bots && round.phase != Phase::Paused; SEATS];
        for (seat, holder) in self.seating.holders_mut() {
            let connection = holder.connection().and_then(|id| self.connections.get_mut(&id));
            let due = connection.map(|connection| connection.commands_due(round.tick + 1)).unwrap_or_default();
            if holder.controller.on_commands(&due) {
                holder.rounds_idle = 0;
            }
            if holder.controller.control(seat, &self.game, has_bots) == Control::You {
                let body = holder.controller.body(seat);
                (commands[body], bot_drives[body]) = (due, false);
            }
            // A covering bot sits out the buy phase, so that a player's credits are theirs to spend.
            bot_drives[seat] &= round.phase != Phase::Buy || holder.is_idle();
        }
        self.bots.covering = std::array::from_fn(|seat| self.seating.holder(seat).is_some());
        self.bots.play(&mut self.game, bot_drives, &mut commands);
        commands
    }

    /// How many people are playing and not yet ready; None when nobody is playing.
    fn unready(&self) -> Option<u8> {
        let active = self.seating.holders().filter(|(_, holder)| holder.controller.is_active());
        active.map(|(_, holder)| u8::from(!holder.controller.ready)).reduce(|sum, unready| sum + unready)
    }

    /// A playtest's first round waits for nothing but a key.
    fn is_ready_to_play(&self) -> bool {
        self.unready().is_some_and(|unready| unready == 0 || (self.is_playtest() && self.game.round().number == 1))
    }

    /// Whether this is a living bot that nobody has taken over.
    fn is_free_bot(&self, body: Seat) -> bool {
        self.game.is_alive(body)
            && self.seating.holders().all(|(seat, holder)| seat != body && holder.controller.body(seat) != body)
    }

    fn start_next_match(&mut self, next: NextMatch) {
        self.seed = (self.seeds)();
        (self.match_id, self.welcome) = (match_id(self.seed), None);
        self.discard_checkpoint();
        self.seating.start_match(seat_layout(&self.settings, self.room.as_ref()), next == NextMatch::WarmUp);
        self.game =
            new_match(self.seed, &self.settings, self.room.as_ref(), self.matches_finished, next, &self.seating);
        self.bots = new_bots(self.seed, &self.game, &self.settings, self.room.as_ref());
        (self.stats, self.recording) = Default::default();
        self.start_observed_match();
        // Everybody is told of the new options with the new match.
        self.room_broadcast.send_without_delay();
        self.apply_seat_events();
        self.connections.values_mut().for_each(|connection| connection.queue_hello());
    }
}

fn seat_layout(settings: &Settings, room: Option<&PrivateRoom>) -> SeatLayout {
    let public = SeatLayout { teams: settings.mode.teams(), is_open: [true; SEATS], is_locked: false };
    room.map_or(public, PrivateRoom::seat_layout)
}

fn new_match(
    seed: u64,
    settings: &Settings,
    room: Option<&PrivateRoom>,
    matches_finished: usize,
    next: NextMatch,
    seating: &Seating,
) -> Match {
    let options = room.map(|room| &room.options);
    let mode = options.map_or(settings.mode, |options| options.mode);
    let chosen_map = room.and_then(|room| room.chosen_map(settings.maps));
    let map = chosen_map.unwrap_or_else(|| settings.maps.in_rotation(mode, matches_finished));
    let occupied = seating.occupied_seats(options.is_none_or(|options| options.level().is_some()));
    let length = options.map_or(MatchLength::Full, |options| options.length);
    Match::with_options(seed, map, MatchOptions { mode, length, occupied, warm_up: next == NextMatch::WarmUp })
}

fn new_bots(seed: u64, game: &Match, settings: &Settings, room: Option<&PrivateRoom>) -> BotRunner {
    let level = room.and_then(|room| room.options.level()).unwrap_or(settings.bots);
    BotRunner::new(seed, game.map(), [level; 2])
}
