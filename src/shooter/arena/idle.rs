//! Stops one player's inaction from losing a round: a bot covers for someone who has walked away, and the spike passes
//! on from someone who will not move with it. Each comes with a warning.

use super::Arena;
use crate::engine::geometry::Vec2;
use crate::shooter::map::Role;
use crate::shooter::protocol::view::Action;
use crate::shooter::protocol::{Alert, Control};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::{SEATS, Seat, TICKS_PER_SECOND, metres};

/// Seconds of a round with no key, click or turn before a bot covers. Nobody holds an angle in their own spawn, and the
/// team cannot wait for the spike. Anywhere else, keeping still is ordinary play.
const IDLE_SECONDS_IN_SPAWN: u32 = 15;
const IDLE_SECONDS_WITH_SPIKE: u32 = 20;
const IDLE_SECONDS_ELSEWHERE: u32 = 60;
const IDLE_WARNING_SECONDS: u32 = 5;

/// A carrier who stays within this distance of one spot for this long loses the spike, whatever they press.
const STALL_RADIUS: i32 = metres(5);
const STALL_SECONDS: u32 = 30;
const STALL_WARNING_SECONDS: u32 = 10;

/// How long a player has been in control, in this round, with no key, click or turn.
#[derive(Clone, Copy, Default)]
pub struct Inactivity {
    seconds: u32,
    /// What `seconds` was when they were warned.
    warned_at: Option<u32>,
}

/// How long the person with the spike has stayed near one spot.
#[derive(Clone, Copy)]
pub struct SpikeStall {
    carrier: Seat,
    spot: Vec2,
    seconds: u32,
}

impl Arena {
    /// Call it once a second.
    pub(super) fn check_idle_players(&mut self) {
        if !self.game.round().phase.is_in_play() {
            self.spike_stall = None;
            return;
        }
        if self.has_bots() && !self.game.is_warm_up() {
            (0..SEATS).for_each(|seat| self.cover_if_idle(seat));
            self.count_deathmatch_minute();
        }
        self.spike_stall = self.next_spike_stall();
        if let Some(stall) = self.spike_stall {
            self.pass_spike_if_stalled(stall);
        }
    }

    /// A deathmatch is one long round, so each of its minutes counts as a round towards losing an idle player's seat.
    fn count_deathmatch_minute(&mut self) {
        let second = self.game.round().tick / TICKS_PER_SECOND;
        if self.game.mode() == Mode::Deathmatch && !self.game.is_warm_up() && second % 60 == 59 {
            self.seating.count_idle_round();
        }
    }

    fn cover_if_idle(&mut self, seat: Seat) {
        let Some(body) = self.controlled_body(seat) else { return };
        let limit = self.idle_limit_seconds(body);
        let Some(controller) = self.seating.holder_mut(seat).map(|holder| &mut holder.controller) else { return };
        controller.inactivity.seconds += 1;
        let Inactivity { seconds, warned_at } = controller.inactivity;
        match warned_at {
            None if seconds + IDLE_WARNING_SECONDS >= limit => {
                controller.inactivity.warned_at = Some(seconds);
                self.alert_seat(seat, Alert::StillThere, "Still there? Move, or a bot will play for you.");
            }
            Some(warned_at) if seconds >= warned_at + IDLE_WARNING_SECONDS => {
                controller.hand_to_bot();
                if body != seat {
                    self.alert_seat(seat, Alert::TakeoverEnded, "You were idle, so the bot has its body back.");
                }
            }
            _ => {}
        }
    }

    fn idle_limit_seconds(&self, body: Seat) -> u32 {
        let me = self.game.me(body);
        if self.game.mode().is_spike() && self.game.map().role_at(me.position()) == Some(Role::spawn_zone(me.side)) {
            IDLE_SECONDS_IN_SPAWN
        } else if self.game.spike_carrier() == Some(body) {
            IDLE_SECONDS_WITH_SPIKE
        } else {
            IDLE_SECONDS_ELSEWHERE
        }
    }

    /// The count pauses while a bot moves the carrier. If it started again, taking the body back after each idle
    /// cover would keep the spike for the whole round.
    fn next_spike_stall(&self) -> Option<SpikeStall> {
        let carrier = self.game.spike_carrier()?;
        let spot = self.game.me(carrier).position();
        Some(match self.spike_stall.filter(|stall| stall.carrier == carrier) {
            Some(stall) if self.player_moving(carrier).is_none() => SpikeStall { spot, ..stall },
            Some(stall) if stall.spot.within(STALL_RADIUS, spot) => SpikeStall { seconds: stall.seconds + 1, ..stall },
            _ => SpikeStall { carrier, spot, seconds: 0 },
        })
    }

    fn pass_spike_if_stalled(&mut self, SpikeStall { carrier, spot, seconds }: SpikeStall) {
        // A bot before a person, since a bot is sure to take it to a site.
        let teammates =
            self.game.teams().teammates(carrier).filter(|&body| body != carrier && self.game.is_alive(body));
        let receiver = teammates
            .min_by_key(|&body| (self.player_moving(body).is_some(), self.game.me(body).position().distance(spot)));
        let Some((player, receiver)) = self.player_moving(carrier).zip(receiver) else { return };
        match STALL_SECONDS.saturating_sub(seconds) {
            STALL_WARNING_SECONDS => {
                self.alert_seat(player, Alert::SpikeWarning, "Move with the spike, or it goes to a teammate.");
            }
            0 if self.game.me(carrier).action != Action::Plant => {
                self.game.give_spike(receiver);
                let [from, to] = [player, self.player_moving(receiver).unwrap_or(receiver)];
                let message =
                    format!("{} did not move, so {} has the spike.", self.roster[from].name, self.roster[to].name);
                for teammate in self.game.teams().teammates(carrier) {
                    self.alert_seat(teammate, Alert::SpikePassed, &message);
                }
            }
            _ => {}
        }
    }

    /// The living body that this seat's player is moving, unless a bot covers for them.
    fn controlled_body(&self, seat: Seat) -> Option<Seat> {
        let controller = &self.seating.holder(seat)?.controller;
        (controller.control(seat, &self.game, self.has_bots()) == Control::You).then(|| controller.body(seat))
    }

    /// The seat of the person who is moving this body.
    fn player_moving(&self, body: Seat) -> Option<Seat> {
        (0..SEATS).find(|&seat| self.controlled_body(seat) == Some(body))
    }
}
