//! Casting an ability, and what it does at the moment that it lands.

use super::player::apply_status;
use super::{ActionTimer, Damage, GameRules, Player, SoundEvent, World, WorldEntity};
use crate::engine::movement::standing_place;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::event::{Cause, Event};
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::{AREA_HALF_HEIGHT, AbilitySpec, CAST_TICKS, Delivery, Effect, Key};
use crate::shooter::rules::flash::blind_ticks;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::throws::{Projectile, Throw};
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
        let Some(landing) = self.landing(seat, spec, &self.terrain).filter(|_| self.can_cast(seat, key)) else {
            return;
        };
        let yaw = self.players[seat].yaw;
        let at_landing = WorldEntity::of_ability(spec, EntityKind::Projectile, seat, landing.position, yaw);
        let projectile = WorldEntity { health: 0, ..at_landing };
        if self.entities_spawned_by(spec, &projectile, &self.terrain).is_empty() {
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

        if let Some(Throw { launch: Projectile { position, velocity }, ticks, .. }) = landing.throw {
            self.add_entity(WorldEntity { position, velocity, life: ticks, ..projectile });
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
        for entity in self.entities_spawned_by(spec, origin, &self.terrain) {
            self.add_entity(entity);
            if let Some(tile) = entity.blocked_tile() {
                self.raise_barrier(tile);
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
            Effect::Revive => player.spawn(standing_place(position.xy(), &self.terrain), player.yaw),
            Effect::Flash => self.flash(owner, position),
            Effect::Shock { damage } => {
                let distance_to = |player: &Player| position.distance(player.hitboxes().nearest_on_axis(position));
                let is_exposed =
                    |player: &Player| self.terrain.is_clear(position.raised(WorldEntity::HITBOX_RADIUS), player.eye());
                for victim in self.harmed_by(origin, |player| distance_to(player) <= spec.radius && is_exposed(player))
                {
                    let distance = distance_to(&self.players[victim]);
                    let falloff = damage * 2 / 3 * distance / spec.radius;
                    self.apply_ability_damage(origin, spec, victim, damage - falloff);
                }
            }
            Effect::Nearsight => {
                for victim in self.enemies_where(owner, |enemy| enemy.feet().within(spec.radius, position)) {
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

    /// Who stands in a fire or frost, of those whom it can harm.
    pub(super) fn players_in_area(&self, area: &WorldEntity) -> ArrayVec<Seat, SEATS> {
        self.harmed_by(area, |player| self.is_covered_by(area, player.feet(), area.size))
    }

    /// Fire and frost spread along the ground on their own level, and walls and cover stop them.
    pub(super) fn is_covered_by(&self, area: &WorldEntity, point: Vec3, radius: i32) -> bool {
        point.xy().within(radius, area.position.xy())
            && (point.z - area.position.z).abs() <= AREA_HALF_HEIGHT
            && self.is_clear_along_ground(area.position, point)
    }

    /// An ability can harm its owner and their enemies.
    fn harmed_by(&self, area: &WorldEntity, is_hit: impl Fn(&Player) -> bool) -> ArrayVec<Seat, SEATS> {
        self.players
            .iter()
            .filter(|player| player.is_alive())
            .filter(|player| player.seat == area.owner || self.teams.are_enemies(player.seat, area.owner))
            .filter(|player| is_hit(player))
            .map(|player| player.seat)
            .collect()
    }

    pub(super) fn apply_ability_damage(&mut self, source: &WorldEntity, spec: &AbilitySpec, victim: Seat, amount: i32) {
        let damage =
            Damage { attacker: Some(source.owner), cause: Cause::Ability(spec.ability), from: source.position.xy() };
        self.apply_damage(victim, amount, damage, Some(self.players[victim].eye()));
    }

    fn flash(&mut self, caster: Seat, position: Vec3) {
        for victim in 0..SEATS {
            let player = &self.players[victim];
            let ticks = blind_ticks(player.eye(), player.yaw, player.last_command.pitch, position);
            if ticks > 0 && player.is_alive() && self.has_line_of_sight(player.eye(), position) {
                apply_status(&mut self.players[victim].status.blind, ticks);
                self.record_debuff(victim, caster);
                self.events.push(Event::Blind { caster, victim, ticks });
            }
        }
    }

    /// Saves a dying player whose Rekindle is active, by respawning them where they cast it.
    pub fn try_rekindle(&mut self, seat: Seat) -> bool {
        let is_anchor = |entity: &WorldEntity| entity.kind == EntityKind::Anchor && entity.owner == seat;
        let anchor = self.entities.iter().copied().find(is_anchor);
        let Some(anchor) = anchor.filter(|_| self.players[seat].status.rekindling > 0) else { return false };
        self.remove_entities(is_anchor);
        self.add_entity(WorldEntity { position: self.players[seat].feet(), ..anchor.burst() });
        self.players[seat].spawn(standing_place(anchor.position.xy(), &self.terrain), anchor.yaw);
        true
    }
}
