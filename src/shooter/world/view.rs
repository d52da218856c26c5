//! The world's part of a seat's view. Every fact about an enemy first passes a test in `visibility`.

use super::{Player, World, WorldEntity};
use crate::engine::codec::Record;
use crate::engine::grid::Tile;
use crate::shooter::protocol::view::{Body, DamageRecap, Entity, EntityKind, Me, PlayerScore, PublicView, View};
use crate::shooter::rules::Seat;
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::barriers::add_block;
use crate::shooter::rules::weapons::{SUBTICKS_PER_TICK, Slot};

impl World {
    /// Fills the view's lists, reusing their memory. Its events are those after tick `since`.
    pub fn fill_view(&self, viewer: Seat, since: u32, view: &mut View) {
        let player = &self.players[viewer];
        let others = self.players.iter().filter(|other| other.seat != viewer && self.occupied[other.seat]);
        view.bodies.clear();
        view.bodies.extend(others.filter_map(|other| self.body_for(viewer, other)));
        self.fill_entities(viewer, &mut view.things);
        view.kit.clear();
        view.kit.extend(Key::ALL.iter().map(|&key| player.kit.slot(key)));
        self.fill_recap(viewer, &mut view.recap);
        view.pings.clear();
        view.pings.extend(self.pings_for(viewer));
        player.event_queue.fill_view(since, self.tick, view);
    }

    /// Fills the scoreboard's players and the kill feed.
    pub fn fill_public_view(&self, public: &mut PublicView) {
        public.feed.clone_from(&self.kill_feed);
        public.players.clear();
        public.players.extend(self.players.iter().map(|player| PlayerScore {
            credits: None,
            alive: player.is_alive(),
            kills: player.stats.kills,
            deaths: player.stats.deaths,
            assists: player.stats.assists,
            damage: player.published_damage,
            agent: player.kit.agent,
            team: self.teams.of(player.seat),
            seat: player.seat,
            empty: !self.occupied[player.seat],
            ..PlayerScore::default()
        }));
    }

    /// A seat's own state. The mode fills in `credits`, `interaction` and `side`.
    pub fn me(&self, seat: Seat) -> Me {
        let player = &self.players[seat];
        let (gun, status) = (player.inventory.equipped(), player.status);
        let weapon_in = |slot| player.inventory.gun(slot).map(|gun| gun.weapon);
        let (motion, [recoil_yaw, recoil_pitch]) = (&player.motion, player.recoil());
        let (burst, burst_ticks) = player.inventory.burst.progress();
        Me {
            yaw: player.yaw,
            pitch: player.pitch,
            x: player.position().x,
            y: player.position().y,
            vx: motion.velocity.x,
            vy: motion.velocity.y,
            z: motion.z,
            vz: motion.vz,
            airborne: motion.airborne,
            crouch: motion.crouch,
            crouched: motion.is_crouched(),
            crouch_fatigue: motion.crouch_fatigue,
            recoil_pitch,
            recoil_yaw,
            burst,
            burst_ticks,
            spread: player.spread().cast_unsigned(),
            cooldown: gun.ready_at.div_ceil(SUBTICKS_PER_TICK).saturating_sub(self.tick),
            magazine: gun.magazine,
            reserve: gun.reserve,
            speed: self.speed(seat),
            action: player.timer.action,
            action_done: player.timer.elapsed_ticks,
            action_ticks: player.timer.total_ticks,
            health: player.health,
            shield: player.shield,
            zoomed: player.is_zoomed(),
            weapon: gun.weapon,
            slot: gun.weapon.spec().slot,
            primary: weapon_in(Slot::Primary),
            sidearm: weapon_in(Slot::Sidearm),
            pick_up: self.gun_in_reach(seat, |_, _| true).map(|(_, gun)| gun.weapon),
            blind: status.blind,
            nearsighted: status.nearsighted,
            suppressed: status.suppressed,
            hasted: status.hasted,
            rekindling: status.rekindling,
            revealed: status.revealed > 0,
            slowed: status.slowed > 0,
            protected: status.protected,
            spawns: player.spawns,
            warps: player.teleports,
            agent: player.kit.agent,
            seat,
            ..Me::default()
        }
        .quantized()
    }

    /// The recap is empty for a living player during combat, because it includes hits that they did not see land.
    pub fn fill_recap(&self, viewer: Seat, recap: &mut Vec<DamageRecap>) {
        recap.clear();
        if !self.is_alive(viewer) || self.restrictions.combat_disabled {
            let rows = self.players[viewer].recap.iter().enumerate().filter(|(_, row)| **row != DamageRecap::default());
            recap.extend(rows.map(|(seat, &row)| DamageRecap { seat, ..row }));
        }
    }

    fn body_for(&self, viewer: Seat, other: &Player) -> Option<Body> {
        let visibility = self.visibility(viewer, other.seat)?;
        let is_enemy = self.teams.are_enemies(viewer, other.seat);
        let body = Body {
            x: other.position().x,
            y: other.position().y,
            yaw: other.yaw,
            z: other.motion.z,
            pitch: other.pitch,
            crouch: other.motion.crouch,
            crouched: other.motion.is_crouched(),
            airborne: other.motion.airborne,
            action: other.timer.action,
            weapon: other.inventory.equipped().weapon,
            health: (!is_enemy).then_some(other.health),
            blind: other.status.blind > 0,
            revealed: visibility.is_revealed,
            hidden: !visibility.is_seen,
            protected: other.status.protected > 0,
            agent: other.kit.agent,
            seat: other.seat,
        };
        Some(body.quantized())
    }

    fn fill_entities(&self, viewer: Seat, entities: &mut Vec<Entity>) {
        entities.clear();
        let known = self.entities.iter().filter(|entity| self.is_entity_known_to(viewer, entity));
        entities.extend(known.map(|entity| entity.to_view(viewer, self.teams)));
        if let Some(key) = self.players[viewer].last_command.aim.filter(|&key| self.can_cast(viewer, key)) {
            self.add_previews(viewer, key, entities);
        }
    }

    /// A preview bounces only off barriers that the viewer knows of, so that it gives no hidden one away.
    fn add_previews(&self, viewer: Seat, key: Key, entities: &mut Vec<Entity>) {
        let mut known_terrain = self.map.terrain.clone();
        for barrier in entities.iter().filter(|entity| entity.kind == EntityKind::Barrier) {
            add_block(&mut known_terrain, Tile::at(barrier.position()));
        }
        let player = &self.players[viewer];
        let spec = player.kit.agent.ability(key).spec();
        let Some(landing) = self.landing(viewer, spec, &known_terrain) else { return };
        let origin = WorldEntity::of_ability(spec, EntityKind::Projectile, viewer, landing.position, player.yaw);
        let previews =
            self.entities_spawned_by(spec, &origin, &known_terrain).into_iter().zip(WorldEntity::PREVIEW_IDS);
        entities.extend(previews.map(|(entity, id)| Entity {
            preview: true,
            id,
            ..entity.to_view(viewer, self.teams)
        }));
        entities.sort_by_key(|entity| entity.id);
    }
}
