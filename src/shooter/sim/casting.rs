//! Casting an ability, and what it does at the moment that it lands.

use super::damage::Damage;
use super::news::SoundEvent;
use super::objects::Object;
use super::player::{Player, Task, prolong};
use super::spike::SpikeLocation;
use super::{Cause, Event, Match};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::movement::{PHYSICS, clear_of_walls};
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::{AbilitySpec, CAST_TICKS, Delivery, Effect, Key};
use crate::shooter::rules::senses::{SoundKind, blind_ticks};
use crate::shooter::rules::{FULL_HEALTH, SEATS, Seat, team_of};
use arrayvec::ArrayVec;

impl Match {
    pub(super) fn may_cast(&self, seat: Seat, key: Key) -> bool {
        let player = &self.players[seat];
        let hands_free = matches!(player.task.action, Action::Idle | Action::Equip | Action::Reload);
        self.may_fight(seat) && hands_free && player.kit.is_ready(key)
    }

    /// A cast that has no target or no room costs nothing.
    pub(super) fn cast(&mut self, seat: Seat, key: Key) {
        let spec = self.players[seat].kit.agent.ability(key).spec();
        let Some(landing) = self.landing(seat, spec, &self.grid).filter(|_| self.may_cast(seat, key)) else { return };
        let (from, yaw) = (self.players[seat].position(), self.players[seat].yaw);
        let carrier = Object { health: 0, ..Object::of(spec, EntityKind::Projectile, seat, landing.position, yaw) };
        if self.left_by(spec, &carrier, &self.grid).is_empty() {
            return;
        }

        let player = &mut self.players[seat];
        player.kit.spend(key);
        let busy =
            if let Effect::Beams { count, .. } = spec.effect { u32::from(count) * spec.ticks } else { CAST_TICKS };
        // Casting must not be a quicker way to finish drawing a gun.
        let equipping = if player.task.action == Action::Equip { player.task.ticks - player.task.done } else { 0 };
        player.task = Task::new(Action::Cast, busy.max(equipping));
        self.events.push(Event::Cast { seat, ability: spec.ability });
        self.make_noise(seat, SoundEvent::of_ability(SoundKind::Cast, spec.ability));

        if let Delivery::Thrown { speed } | Delivery::Phased { speed } = spec.delivery {
            let velocity = Vec2::towards(yaw, speed);
            self.add_object(Object { position: from, velocity, life: landing.flight_ticks, ..carrier });
        } else {
            self.land(spec, &carrier, landing.subject);
        }
    }

    pub(super) fn land(&mut self, spec: &'static AbilitySpec, origin: &Object, subject: Seat) {
        let Object { owner, position, .. } = *origin;
        if let Effect::Sentry { .. } = spec.effect {
            self.remove_objects(|old| old.kind == EntityKind::Sentry && old.owner == owner);
        }
        for object in self.left_by(spec, origin, &self.grid) {
            self.add_object(object);
            if let Some(tile) = object.blocked_tile() {
                self.raise(tile);
            }
        }
        if !matches!(spec.delivery, Delivery::Instant | Delivery::Targeted) {
            self.make_noise_at(position, None, SoundEvent::of_ability(SoundKind::Burst, spec.ability));
        }

        let player = &mut self.players[subject];
        match spec.effect {
            Effect::Haste => prolong(&mut player.conditions.hasted, spec.ticks),
            Effect::Rekindle => prolong(&mut player.conditions.rekindling, spec.ticks),
            Effect::Blink => player.warp_to(position),
            Effect::Heal { mate, own } => {
                player.health = FULL_HEALTH.min(player.health + if subject == owner { own } else { mate });
            }
            Effect::Revive => player.spawn(position, player.yaw),
            Effect::Flash => self.flash(owner, position),
            Effect::Shock { damage } => {
                for victim in self.caught_by(origin, spec.radius) {
                    let off_centre = position.distance(self.players[victim].position());
                    self.hurt_by(origin, spec, victim, damage - damage * 2 / 3 * off_centre / spec.radius);
                }
            }
            Effect::Nearsight => {
                for victim in self.enemies_where(owner, |enemy| enemy.position().within(spec.radius, position)) {
                    prolong(&mut self.players[victim].conditions.nearsighted, spec.ticks);
                    self.hinder(victim, owner);
                }
            }
            // The rest act through what they left behind, in `effects`.
            _ => {}
        }
    }

    pub(super) fn enemies_where(&self, seat: Seat, test: impl Fn(&Player) -> bool) -> ArrayVec<Seat, SEATS> {
        self.living_enemies(seat).filter(|enemy| test(enemy)).map(|enemy| enemy.seat).collect()
    }

    /// The owner and their enemies who are within `radius`, with no wall between. Team mates are spared.
    pub(super) fn caught_by(&self, object: &Object, radius: i32) -> ArrayVec<Seat, SEATS> {
        let exposed = |player: &&Player| player.seat == object.owner || team_of(player.seat) != team_of(object.owner);
        let inside = |player: &&Player| {
            player.position().within(radius, object.position) && self.grid.is_clear(object.position, player.position())
        };
        self.players
            .iter()
            .filter(|player| player.is_alive())
            .filter(exposed)
            .filter(inside)
            .map(|player| player.seat)
            .collect()
    }

    pub(super) fn hurt_by(&mut self, object: &Object, spec: &AbilitySpec, victim: Seat, damage: i32) {
        let blow = Damage { attacker: Some(object.owner), cause: Cause::Ability(spec.ability), from: object.position };
        self.hurt(victim, damage, blow, self.players[victim].position());
    }

    fn flash(&mut self, caster: Seat, pop: Vec2) {
        for victim in 0..SEATS {
            let player = &self.players[victim];
            let ticks = blind_ticks(player.position(), player.yaw, pop);
            if ticks > 0 && player.is_alive() && self.has_line(player.position(), pop) {
                prolong(&mut self.players[victim].conditions.blind, ticks);
                self.hinder(victim, caster);
                self.events.push(Event::Blind { caster, victim, ticks });
            }
        }
    }

    /// Makes a tile solid, and moves aside whatever stood or lay there.
    fn raise(&mut self, tile: Tile) {
        self.grid.set_solid(tile, true);
        let aside = |point| match tile.nearest_point(point).within(PHYSICS.radius, point) {
            true => clear_of_walls(self.grid.nearest_open(point), &self.grid),
            false => point,
        };
        for player in &mut self.players {
            let position = aside(player.position());
            if position != player.position() {
                player.warp_to(position);
            }
        }
        let loose =
            |object: &&mut Object| object.is_device() || matches!(object.kind, EntityKind::Gun | EntityKind::Anchor);
        for object in self.objects.iter_mut().filter(loose) {
            object.position = aside(object.position);
        }
        if let SpikeLocation::Dropped { position, .. } = &mut self.spike {
            *position = aside(*position);
        }
    }

    /// Returns a dying player to their anchor, if they have one.
    pub(super) fn rekindle(&mut self, seat: Seat) -> bool {
        let is_anchor = |object: &Object| object.kind == EntityKind::Anchor && object.owner == seat;
        let anchor = self.objects.iter().copied().find(is_anchor);
        let Some(anchor) = anchor.filter(|_| self.players[seat].conditions.rekindling > 0) else { return false };
        self.remove_objects(is_anchor);
        self.add_object(Object { position: self.players[seat].position(), ..anchor.burst() });
        self.players[seat].spawn(anchor.position, anchor.yaw);
        true
    }
}
