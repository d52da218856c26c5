//! Which body a seated visitor drives or follows, and whether a bot is covering for them.

use crate::shooter::modes::Match;
use crate::shooter::protocol::Control;
use crate::shooter::protocol::command::Command;
use crate::shooter::rules::{Seat, TEAM_SIZE, millis, seats_of, seconds, team_of};

/// Without a command for this long, a bot covers.
const COVER_TICKS: u32 = seconds(3);
/// The view stays on a body for this long after it dies.
const LINGER_TICKS: u32 = millis(900);

#[derive(Default)]
pub struct Pilot {
    /// Ticks until a bot covers; 0 while one does.
    awake_ticks: u32,
    taken_over: Option<Seat>,
    followed: Option<Seat>,
    /// How long the view has been on a dead body.
    lingered_ticks: u32,
    pub ready: bool,
}

impl Pilot {
    pub const fn is_awake(&self) -> bool {
        self.awake_ticks > 0
    }

    pub const fn wake(&mut self) {
        self.awake_ticks = COVER_TICKS;
    }

    /// Takes one tick's commands, and returns whether a key or button was behind any. Only those end a bot's cover.
    pub fn hear(&mut self, commands: &[Command]) -> bool {
        let pressed = commands.iter().any(Command::is_pressed);
        if pressed || (self.is_awake() && !commands.is_empty()) {
            self.wake();
        } else {
            self.awake_ticks = self.awake_ticks.saturating_sub(1);
        }
        pressed
    }

    /// The body that this visitor's commands are for.
    pub fn body(&self, seat: Seat) -> Seat {
        self.taken_over.unwrap_or(seat)
    }

    /// The body that this visitor looks out of.
    pub fn eyes(&self, seat: Seat) -> Seat {
        self.followed.unwrap_or(self.body(seat))
    }

    pub const fn followed(&self) -> Option<Seat> {
        self.followed
    }

    pub fn control(&self, seat: Seat, game: &Match) -> Control {
        match (game.is_alive(self.body(seat)), self.is_awake()) {
            (false, _) => Control::Dead,
            (true, true) => Control::You,
            (true, false) => Control::Bot,
        }
    }

    /// After each tick: moves the view on from the dead, and back to one's own body when that lives.
    pub fn follow(&mut self, seat: Seat, game: &Match) {
        if game.is_alive(self.body(seat)) {
            self.followed = None;
        }
        self.lingered_ticks = if game.is_alive(self.eyes(seat)) { 0 } else { self.lingered_ticks + 1 };
        if self.lingered_ticks > LINGER_TICKS
            && let Some(mate) = self.next_mate(seat, game)
        {
            self.watch(seat, mate);
        }
    }

    /// The next living member of the team after the one in view, going round.
    pub fn next_mate(&self, seat: Seat, game: &Match) -> Option<Seat> {
        let team = seats_of(team_of(seat)).cycle().skip(self.eyes(seat) % TEAM_SIZE + 1);
        team.take(TEAM_SIZE).find(|&mate| game.is_alive(mate))
    }

    /// For a pilot whose body is dead. `mate` is their own seat if that has been revived during a takeover.
    pub fn watch(&mut self, seat: Seat, mate: Seat) {
        (self.taken_over, self.followed) = (None, Some(mate).filter(|&mate| mate != seat));
    }

    pub const fn take_over(&mut self) {
        self.taken_over = self.followed.take();
    }

    /// Someone has been seated in `body`.
    pub fn give_back(&mut self, body: Seat) {
        if self.taken_over == Some(body) {
            self.followed = self.taken_over.take();
        }
    }

    pub fn start_round(&mut self) {
        *self = Self { awake_ticks: self.awake_ticks, ..Self::default() };
    }
}
