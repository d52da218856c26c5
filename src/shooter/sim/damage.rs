//! Being hurt and dying, and who gets the credit.

use super::player::{Conditions, Task, prolong};
use super::{Cause, Event, Match};
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::view::{Action, Hit, Kill};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::economy::KILL_CREDITS;
use crate::shooter::rules::senses::bearing;
use crate::shooter::rules::weapons::{HitZone, absorbed};
use crate::shooter::rules::{SEATS, Seat, TEAM_SIZE, millis, seconds, team_of};

const TAGGED_TICKS: u32 = millis(350);
const ASSIST_DAMAGE: i32 = 40;
const ASSIST_TICKS: u32 = seconds(5);
const FEED_TICKS: u32 = seconds(8);

#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub attacker: Option<Seat>,
    pub cause: Cause,
    pub from: Vec2,
}

/// Harm recent enough to count towards an assist.
#[derive(Clone, Copy, Debug)]
pub struct Wound {
    tick: u32,
    by: Seat,
    damage: i32,
}

impl Match {
    /// `struck_at` is where the attacker would see it land. The death, if any, waits for [`Match::settle_deaths`].
    pub(super) fn hurt(&mut self, victim: Seat, damage: i32, blow: Damage, struck_at: Vec2) {
        let tick = self.round.tick;
        let zone = blow.cause.zone();
        let player = &mut self.players[victim];
        let to_shield = absorbed(damage, player.shield);
        let to_health = (damage - to_shield).min(player.health);
        player.shield -= to_shield;
        player.health -= to_health;
        let finishing = player.health == 0 && player.fatal_blow.is_none();
        if finishing {
            player.fatal_blow = Some(blow);
        }
        if zone.is_some() {
            prolong(&mut player.conditions.tagged, TAGGED_TICKS);
        }
        let hit = Hit { damage, zone, fatal: finishing && player.conditions.rekindling == 0, bearing: None };
        player.news.hit(tick, Hit { bearing: Some(bearing(player.position(), blow.from)), ..hit });

        let Some(attacker) = blow.attacker.filter(|&attacker| team_of(attacker) != team_of(victim)) else { return };
        self.events.push(Event::Hit { attacker, victim, cause: blow.cause, damage });
        self.wound(victim, attacker, damage);
        let lost = to_shield + to_health;
        let taken = &mut self.players[victim].duels[attacker % TEAM_SIZE];
        (taken.taken, taken.hits_taken) = (taken.taken + lost, taken.hits_taken + 1);
        // A marker for a hit through smoke, or for a fire round a corner, would tell where an unseen enemy is.
        let confirmed = hit.fatal || self.sees_point(attacker, struck_at);
        let player = &mut self.players[attacker];
        // The dead can read their recap, which must not tell them whom their sentry or fire is hurting now.
        if player.is_alive() {
            let dealt = &mut player.duels[victim % TEAM_SIZE];
            (dealt.dealt, dealt.hits_dealt) = (dealt.dealt + lost, dealt.hits_dealt + 1);
        }
        player.score.damage += lost.cast_unsigned();
        if confirmed {
            player.news.hit(tick, hit);
        }
    }

    /// A blind, a slow or a reveal is worth an assist by itself.
    pub(super) fn hinder(&mut self, victim: Seat, by: Seat) {
        self.wound(victim, by, ASSIST_DAMAGE);
    }

    fn wound(&mut self, victim: Seat, by: Seat, damage: i32) {
        let (tick, wounds) = (self.round.tick, &mut self.players[victim].wounds);
        wounds.retain(|wound| tick - wound.tick <= ASSIST_TICKS);
        wounds.push(Wound { tick, by, damage });
    }

    pub(super) fn settle_deaths(&mut self) {
        for seat in 0..SEATS {
            if let Some(blow) = self.players[seat].fatal_blow.take()
                && !self.rekindle(seat)
            {
                self.kill(seat, blow);
            }
        }
    }

    pub(super) fn kill(&mut self, victim: Seat, Damage { attacker: killer, cause, .. }: Damage) {
        self.drop_everything(victim);
        let player = &mut self.players[victim];
        (player.health, player.shield, player.motion.velocity) = (0, 0, Vec2::ZERO);
        (player.task, player.conditions) = (Task::new(Action::Dead, 0), Conditions::default());
        player.score.deaths += 1;
        self.events.push(Event::Kill { killer, victim, cause, position: player.position() });
        if let Some(killer) = killer.filter(|&killer| killer != victim) {
            self.credit_kill(killer, victim);
        }

        self.kills_so_far += 1;
        let line = Kill { killer, victim, id: self.kills_so_far, ..Kill::default() };
        self.feed.push(match cause {
            Cause::Weapon(weapon, zone) => Kill { weapon: Some(weapon), head_shot: zone == HitZone::Head, ..line },
            Cause::Ability(ability) => Kill { ability: Some(ability), ..line },
            Cause::Blast => line,
        });
    }

    fn credit_kill(&mut self, killer: Seat, victim: Seat) {
        let player = &mut self.players[killer];
        player.score.kills += 1;
        player.earn(KILL_CREDITS);
        player.kit.gain(Key::X);
        let mut harm = [0; SEATS];
        for wound in self.players[victim].wounds.iter().filter(|wound| self.round.tick - wound.tick <= ASSIST_TICKS) {
            harm[wound.by] += wound.damage;
        }
        for (player, harm) in self.players.iter_mut().zip(harm) {
            let is_mate = player.seat != killer && team_of(player.seat) == team_of(killer);
            player.score.assists += u32::from(is_mate && harm >= ASSIST_DAMAGE);
        }
    }

    pub(super) fn age_feed(&mut self) {
        self.feed.retain_mut(|line| {
            line.age += 1;
            line.age < FEED_TICKS
        });
    }
}
