//! Casting an ability, and what it does at the moment that it lands.

use super::player::apply_status;
use super::{ActionTimer, Damage, GameRules, Player, SoundEvent, World, WorldEntity};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::movement::{PHYSICS, clear_of_walls};
use crate::shooter::protocol::event::{Cause, Event};
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::{AbilitySpec, CAST_TICKS, Delivery, Effect, Key};
use crate::shooter::rules::flash::blind_ticks;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::{FULL_HEALTH, SEATS, Seat};
use arrayvec::ArrayVec;

impl World {
    pub(super) fn can_cast(&self, seat: Seat, key: Key) -> bool {
        let player = &self.players[seat];
        let is_interruptible = matches!(player.timer.action, Action::Idle | Action::Equip | Action::Reload);
        self.can_fight(seat) && is_interruptible && player.kit.is_ready(key)
    }

    /// A cast that has no target or no room costs nothing.
    pub(super) fn cast(&mut self, seat: Seat, key: Key, rules: &mut impl GameRules) {
        let spec = self.players[seat].kit.agent.ability(key).spec();
        let Some(landing) = self.landing(seat, spec, &self.grid).filter(|_| self.can_cast(seat, key)) else { return };
        let (from, yaw) = (self.players[seat].position(), self.players[seat].yaw);
        let at_landing = WorldEntity::of_ability(spec, EntityKind::Projectile, seat, landing.position, yaw);
        let projectile = WorldEntity { health: 0, ..at_landing };
        if self.entities_spawned_by(spec, &projectile, &self.grid).is_empty() {
            return;
        }

        let player = &mut self.players[seat];
        player.kit.spend(key);
        let cast_ticks = match spec.effect {
            Effect::Beams { count, .. } => u32::from(count) * spec.ticks,
            _ => CAST_TICKS,
        };
        // Casting must not be a quicker way to finish drawing a gun.
        let ActionTimer { action, elapsed_ticks, total_ticks } = player.timer;
        let equip_ticks_left = if action == Action::Equip { total_ticks - elapsed_ticks } else { 0 };
        player.timer = ActionTimer::new(Action::Cast, cast_ticks.max(equip_ticks_left));
        self.events.push(Event::Cast { seat, ability: spec.ability });
        self.emit_sound(seat, SoundEvent::of_ability(SoundKind::Cast, spec.ability));

        if let Delivery::Thrown { speed } | Delivery::Phased { speed } = spec.delivery {
            let velocity = Vec2::from_angle(yaw, speed);
            self.add_entity(WorldEntity { position: from, velocity, life: landing.flight_ticks, ..projectile });
        } else {
            self.activate(spec, &projectile, landing.target, rules);
        }
    }

    /// Makes an ability take effect at `origin`. `target` is who receives a heal, a revival or a buff.
    pub fn activate(&mut self, spec: &AbilitySpec, origin: &WorldEntity, target: Seat, rules: &mut impl GameRules) {
        let WorldEntity { owner, position, .. } = *origin;
        if let Effect::Sentry { .. } = spec.effect {
            self.remove_entities(|old| old.kind == EntityKind::Sentry && old.owner == owner);
        }
        for entity in self.entities_spawned_by(spec, origin, &self.grid) {
            self.add_entity(entity);
            if let Some(tile) = entity.blocked_tile() {
                self.block_tile(tile);
                rules.on_tile_blocked(self, tile);
            }
        }
        if !matches!(spec.delivery, Delivery::Instant | Delivery::Targeted) {
            self.emit_sound_at(position, None, SoundEvent::of_ability(SoundKind::Burst, spec.ability));
        }

        let player = &mut self.players[target];
        match spec.effect {
            Effect::Haste => apply_status(&mut player.status.hasted, spec.ticks),
            Effect::Rekindle => apply_status(&mut player.status.rekindling, spec.ticks),
            Effect::Blink => player.teleport(position),
            Effect::Heal { mate, own } => {
                player.health = FULL_HEALTH.min(player.health + if target == owner { own } else { mate });
            }
            Effect::Revive => player.spawn(position, player.yaw),
            Effect::Flash => self.flash(owner, position),
            Effect::Shock { damage } => {
                for victim in self.players_in_area(origin, spec.radius) {
                    let distance = position.distance(self.players[victim].position());
                    let falloff = damage * 2 / 3 * distance / spec.radius;
                    self.apply_ability_damage(origin, spec, victim, damage - falloff);
                }
            }
            Effect::Nearsight => {
                for victim in self.enemies_where(owner, |enemy| enemy.position().within(spec.radius, position)) {
                    apply_status(&mut self.players[victim].status.nearsighted, spec.ticks);
                    self.record_debuff(victim, owner);
                }
            }
            // The rest act through the entities that they spawned: see `effects`.
            _ => {}
        }
    }

    pub(super) fn enemies_where(&self, seat: Seat, test: impl Fn(&Player) -> bool) -> ArrayVec<Seat, SEATS> {
        self.living_enemies(seat).filter(|enemy| test(enemy)).map(|enemy| enemy.seat).collect()
    }

    /// Who an area effect hits: its owner and their enemies, within `radius` and with no wall between.
    pub(super) fn players_in_area(&self, area: &WorldEntity, radius: i32) -> ArrayVec<Seat, SEATS> {
        self.players
            .iter()
            .filter(|player| player.is_alive())
            .filter(|player| player.seat == area.owner || self.teams.are_enemies(player.seat, area.owner))
            .filter(|player| player.position().within(radius, area.position))
            .filter(|player| self.grid.is_clear(area.position, player.position()))
            .map(|player| player.seat)
            .collect()
    }

    pub(super) fn apply_ability_damage(&mut self, source: &WorldEntity, spec: &AbilitySpec, victim: Seat, amount: i32) {
        let damage =
            Damage { attacker: Some(source.owner), cause: Cause::Ability(spec.ability), from: source.position };
        self.apply_damage(victim, amount, damage, self.players[victim].position());
    }

    fn flash(&mut self, caster: Seat, position: Vec2) {
        for victim in 0..SEATS {
            let player = &self.players[victim];
            let ticks = blind_ticks(player.position(), player.yaw, position);
            if ticks > 0 && player.is_alive() && self.has_line_of_sight(player.position(), position) {
                apply_status(&mut self.players[victim].status.blind, ticks);
                self.record_debuff(victim, caster);
                self.events.push(Event::Blind { caster, victim, ticks });
            }
        }
    }

    /// Makes a tile solid, and pushes out whatever stood or lay there.
    fn block_tile(&mut self, tile: Tile) {
        self.grid.set_solid(tile, true);
        for seat in 0..SEATS {
            let position = self.pushed_out_of(tile, self.players[seat].position());
            if position != self.players[seat].position() {
                self.players[seat].teleport(position);
            }
        }
        for index in 0..self.entities.len() {
            let entity = self.entities[index];
            if entity.is_device() || matches!(entity.kind, EntityKind::Gun | EntityKind::Anchor) {
                self.entities[index].position = self.pushed_out_of(tile, entity.position);
            }
        }
    }

    /// Where something at `point` ends up, now that `tile` is solid.
    pub fn pushed_out_of(&self, tile: Tile, point: Vec2) -> Vec2 {
        let overlaps = tile.nearest_point(point).within(PHYSICS.radius, point);
        if overlaps { clear_of_walls(self.grid.nearest_open(point), &self.grid) } else { point }
    }

    /// Saves a dying player whose Rekindle is active, by respawning them where they cast it.
    pub fn try_rekindle(&mut self, seat: Seat) -> bool {
        let is_anchor = |entity: &WorldEntity| entity.kind == EntityKind::Anchor && entity.owner == seat;
        let anchor = self.entities.iter().copied().find(is_anchor);
        let Some(anchor) = anchor.filter(|_| self.players[seat].status.rekindling > 0) else { return false };
        self.remove_entities(is_anchor);
        self.add_entity(WorldEntity { position: self.players[seat].position(), ..anchor.burst() });
        self.players[seat].spawn(anchor.position, anchor.yaw);
        true
    }
}
