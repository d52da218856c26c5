//! Damage, deaths, assists and the kill feed.

use super::event_queue::QueuedEvent;
use super::player::{StatusEffects, apply_status};
use super::{ActionTimer, GameRules, World};
use crate::engine::geometry::Vec2;
use crate::engine::terrain::LEVEL;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::event::{Cause, Event};
use crate::shooter::protocol::view::{Action, Hit, Kill};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::hearing::bearing;
use crate::shooter::rules::weapons::{HitZone, shield_damage};
use crate::shooter::rules::{SEATS, Seat, millis, seconds};

const TAGGED_TICKS: u32 = millis(350);
const ASSIST_DAMAGE: i32 = 40;
const ASSIST_TICKS: u32 = seconds(5);
const KILL_FEED_TICKS: u32 = seconds(8);

/// Who caused some damage, with what, and from where.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub attacker: Option<Seat>,
    pub cause: Cause,
    pub from: Vec2,
}

/// Damage that may count towards an assist.
#[derive(Clone, Copy, Debug)]
pub struct Contribution {
    tick: u32,
    attacker: Seat,
    amount: i32,
}

impl World {
    /// `impact` is where the attacker would see the hit, if they could.
    /// A victim left with no health dies in `resolve_deaths`.
    pub(super) fn apply_damage(&mut self, victim: Seat, amount: i32, damage: Damage, impact: Option<Vec3>) {
        if self.players[victim].status.protected > 0 {
            return;
        }
        let zone = damage.cause.zone();
        let player = &mut self.players[victim];
        let to_shield = if damage.cause == Cause::Fall { 0 } else { shield_damage(amount, player.shield) };
        let to_health = (amount - to_shield).min(player.health);
        player.shield -= to_shield;
        player.health -= to_health;
        let is_killing_hit = player.health == 0 && player.fatal_damage.is_none();
        if is_killing_hit {
            player.fatal_damage = Some(damage);
        }
        if zone.is_some() {
            apply_status(&mut player.status.tagged, TAGGED_TICKS);
        }
        let hit = Hit { damage: amount, zone, fatal: is_killing_hit && player.status.rekindling == 0, bearing: None };
        let direction = bearing(player.position(), damage.from);
        player.event_queue.push(self.tick, QueuedEvent::Hit(Hit { bearing: Some(direction), ..hit }));

        let Some(attacker) = damage.attacker.filter(|&attacker| self.teams.are_enemies(attacker, victim)) else {
            return;
        };
        self.events.push(Event::Hit { attacker, victim, cause: damage.cause, damage: amount });
        self.record_contribution(victim, attacker, amount);
        self.record_damage_dealt(victim, attacker, to_shield + to_health);
        // A hit marker through smoke, or from a fire round a corner, would give away an unseen enemy.
        if hit.fatal || impact.is_some_and(|impact| self.can_see_point(attacker, impact)) {
            self.players[attacker].event_queue.push(self.tick, QueuedEvent::Hit(hit));
        }
    }

    /// `amount` is what the victim really lost, without overkill.
    fn record_damage_dealt(&mut self, victim: Seat, attacker: Seat, amount: i32) {
        let victim_recap = &mut self.players[victim].recap[attacker];
        victim_recap.taken += amount;
        victim_recap.hits_taken += 1;

        let player = &mut self.players[attacker];
        player.stats.damage += amount.cast_unsigned();
        // The dead can read their recap, so it must not show whom their sentry or fire is still hurting.
        if player.is_alive() {
            player.recap[victim].dealt += amount;
            player.recap[victim].hits_dealt += 1;
        }
    }

    /// A blind, a slow or a reveal is worth an assist by itself.
    pub(super) fn record_debuff(&mut self, victim: Seat, attacker: Seat) {
        self.record_contribution(victim, attacker, ASSIST_DAMAGE);
    }

    fn record_contribution(&mut self, victim: Seat, attacker: Seat, amount: i32) {
        let (tick, contributions) = (self.tick, &mut self.players[victim].contributions);
        contributions.retain(|earlier| tick - earlier.tick <= ASSIST_TICKS);
        contributions.push(Contribution { tick, attacker, amount });
    }

    /// Updates the damage that the scoreboard shows. The mode calls it when that gives nothing away.
    pub fn publish_damage(&mut self) {
        for player in &mut self.players {
            player.published_damage = player.stats.damage;
        }
    }

    pub(super) fn resolve_deaths(&mut self, rules: &mut impl GameRules) {
        for seat in 0..SEATS {
            if let Some(damage) = self.players[seat].fatal_damage.take()
                && !self.try_rekindle(seat)
            {
                self.kill(seat, damage, rules);
            }
        }
    }

    pub fn kill(&mut self, victim: Seat, Damage { attacker, cause, .. }: Damage, rules: &mut impl GameRules) {
        self.drop_guns_on_death(victim);
        let player = &mut self.players[victim];
        player.health = 0;
        player.shield = 0;
        player.motion.velocity = Vec2::ZERO;
        player.timer = ActionTimer::new(Action::Dead, 0);
        player.status = StatusEffects::default();
        player.stats.deaths += 1;
        let fallen = player.motion;
        let is_vertical = attacker.map(|attacker| self.players[attacker].motion).is_some_and(|killer| {
            (killer.z - fallen.z).abs() >= LEVEL / 2 || killer.is_crouched() != fallen.is_crouched()
        });
        self.events.push(Event::Kill { killer: attacker, victim, cause, position: fallen.position, is_vertical });
        self.add_to_kill_feed(attacker, victim, cause);

        let killer = attacker.filter(|&attacker| attacker != victim);
        if let Some(killer) = killer {
            self.award_kill(killer, victim);
        }
        rules.on_death(self, victim, killer);
    }

    fn award_kill(&mut self, killer: Seat, victim: Seat) {
        self.players[killer].stats.kills += 1;
        self.players[killer].kit.add_charge(Key::X);

        let mut recent_damage = [0; SEATS];
        for contribution in &self.players[victim].contributions {
            if self.tick - contribution.tick <= ASSIST_TICKS {
                recent_damage[contribution.attacker] += contribution.amount;
            }
        }
        for seat in self.teams.teammates(killer) {
            if seat != killer && recent_damage[seat] >= ASSIST_DAMAGE {
                self.players[seat].stats.assists += 1;
            }
        }
    }

    fn add_to_kill_feed(&mut self, killer: Option<Seat>, victim: Seat, cause: Cause) {
        self.kill_count += 1;
        let kill = Kill { killer, victim, id: self.kill_count, ..Kill::default() };
        self.kill_feed.push(match cause {
            Cause::Weapon(weapon, zone) => Kill { weapon: Some(weapon), head_shot: zone == HitZone::Head, ..kill },
            Cause::Ability(ability) => Kill { ability: Some(ability), ..kill },
            Cause::Blast => kill,
            Cause::Fall => Kill { fall: true, ..kill },
        });
    }

    pub(super) fn age_kill_feed(&mut self) {
        self.kill_feed.retain_mut(|kill| {
            kill.age += 1;
            kill.age < KILL_FEED_TICKS
        });
    }
}
