//! Which body a seated player controls or spectates, and whether a bot is covering for them.

use super::idle::Inactivity;
use crate::engine::geometry::Angle;
use crate::shooter::modes::Match;
use crate::shooter::protocol::Control;
use crate::shooter::protocol::command::Command;
use crate::shooter::rules::{Seat, millis, seconds};

/// Without any command for this long, a bot covers.
const COMMAND_TIMEOUT_TICKS: u32 = seconds(3);
/// The camera stays on a body for this long after it dies.
const DEATH_CAMERA_TICKS: u32 = millis(900);

#[derive(Default)]
pub struct PlayerController {
    /// Ticks until a bot covers; 0 while one does.
    ticks_until_cover: u32,
    pub inactivity: Inactivity,
    last_yaw: Angle,
    taken_over: Option<Seat>,
    followed: Option<Seat>,
    /// How long the camera has been on a dead body.
    death_camera_ticks: u32,
    pub ready: bool,
}

impl PlayerController {
    /// False while a bot covers.
    pub const fn is_active(&self) -> bool {
        self.ticks_until_cover > 0
    }

    /// The player has done something, so any covering bot hands back.
    pub fn mark_active(&mut self) {
        (self.ticks_until_cover, self.inactivity) = (COMMAND_TIMEOUT_TICKS, Inactivity::default());
    }

    /// A bot plays until the next key or click.
    pub const fn hand_to_bot(&mut self) {
        self.ticks_until_cover = 0;
        self.end_takeover();
    }

    /// Takes one tick's commands, and returns whether a key or button was behind any. Only those end a bot's cover.
    pub fn on_commands(&mut self, commands: &[Command]) -> bool {
        let pressed = commands.iter().any(Command::is_pressed);
        if pressed {
            self.mark_active();
        }
        match commands.last() {
            Some(command) if self.is_active() => {
                self.ticks_until_cover = COMMAND_TIMEOUT_TICKS;
                if std::mem::replace(&mut self.last_yaw, command.yaw) != command.yaw {
                    self.inactivity = Inactivity::default();
                }
            }
            _ => self.ticks_until_cover = self.ticks_until_cover.saturating_sub(1),
        }
        pressed
    }

    /// The body that this player's commands are for.
    pub fn body(&self, seat: Seat) -> Seat {
        self.taken_over.unwrap_or(seat)
    }

    /// The body that this player looks out of.
    pub fn camera(&self, seat: Seat) -> Seat {
        self.followed.unwrap_or(self.body(seat))
    }

    pub const fn taken_over(&self) -> Option<Seat> {
        self.taken_over
    }

    pub const fn followed(&self) -> Option<Seat> {
        self.followed
    }

    /// With no bots to cover, a player keeps control however long they are away.
    pub fn control(&self, seat: Seat, game: &Match, has_bots: bool) -> Control {
        match (game.is_alive(self.body(seat)), self.is_active() || !has_bots) {
            (false, _) => Control::Dead,
            (true, true) => Control::You,
            (true, false) => Control::Bot,
        }
    }

    /// After each tick: moves the camera on from the dead, and back to the player's own body when that lives.
    pub fn update_camera(&mut self, seat: Seat, game: &Match) {
        if game.is_alive(self.body(seat)) {
            self.followed = None;
        }
        self.death_camera_ticks = if game.is_alive(self.camera(seat)) { 0 } else { self.death_camera_ticks + 1 };
        if self.death_camera_ticks > DEATH_CAMERA_TICKS
            && let Some(teammate) = self.next_teammate(seat, game)
        {
            self.follow(seat, teammate);
        }
    }

    /// The next living member of the team after the one in view, wrapping round.
    pub fn next_teammate(&self, seat: Seat, game: &Match) -> Option<Seat> {
        let living = game.teams().teammates(seat).filter(|&teammate| game.may_follow(seat, teammate));
        living.min_by_key(|&teammate| (teammate <= self.camera(seat), teammate))
    }

    /// For a player whose body is dead. `teammate` is their own seat if that has been revived during a takeover.
    pub fn follow(&mut self, seat: Seat, teammate: Seat) {
        (self.taken_over, self.followed) = (None, Some(teammate).filter(|&teammate| teammate != seat));
    }

    pub const fn take_over(&mut self) {
        self.taken_over = self.followed.take();
    }

    /// Goes back to following the body that was taken over, if any was.
    pub const fn end_takeover(&mut self) {
        if let Some(body) = self.taken_over.take() {
            self.followed = Some(body);
        }
    }

    pub fn start_round(&mut self) {
        *self = Self { ticks_until_cover: self.ticks_until_cover, ..Self::default() };
    }
}
