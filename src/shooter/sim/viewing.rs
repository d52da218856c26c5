//! Building one seat's view. Every fact about the other team passes a test from `sight` on its way in.

use super::Match;
use super::objects::Object;
use super::player::Player;
use super::spike::SpikeLocation;
use crate::engine::codec::Record;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::protocol::view::{Body, DamageRecap, Entity, EntityKind, Me, Spike, SpikeState, View};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::weapons::{Slot, TICK_PARTS};
use crate::shooter::rules::{Seat, seats_of, team_of};

impl Match {
    /// Fills `view`, reusing its lists. Its events are those after tick `since`.
    pub fn view(&self, seat: Seat, since: u32, view: &mut View) {
        let viewer = &self.players[seat];
        self.board(Some(seat), &mut view.board);
        view.me = self.me(seat);
        view.spike = self.spike_for(seat);
        view.bodies.clear();
        view.bodies.extend(
            self.players.iter().filter(|other| other.seat != seat).filter_map(|other| self.body_for(seat, other)),
        );
        self.things_for(seat, &mut view.things);
        view.kit.clear();
        view.kit.extend(Key::ALL.iter().map(|&key| viewer.kit.charge(key)));
        view.shop.clear();
        if self.round.phase == Phase::Buy {
            view.shop.extend(Item::ALL.iter().map(|&item| viewer.offer(item)));
        }
        self.recap(seat, &mut view.recap);
        view.pings.clear();
        view.pings.extend(self.pings_for(seat));
        viewer.news.tell(since, self.round.tick, view);
    }

    pub fn me(&self, seat: Seat) -> Me {
        let player = &self.players[seat];
        let (gun, conditions) = (player.arms.in_hand(), player.conditions);
        let weapon_in = |slot| player.arms.gun(slot).map(|gun| gun.weapon);
        Me {
            yaw: player.yaw,
            x: player.position().x,
            y: player.position().y,
            vx: player.motion.velocity.x,
            vy: player.motion.velocity.y,
            spread: player.spread(self.round.tick).cast_unsigned(),
            cooldown: gun.ready_at.div_ceil(TICK_PARTS).saturating_sub(self.round.tick),
            magazine: gun.magazine,
            reserve: gun.reserve,
            speed: self.speed(seat),
            action: player.task.action,
            action_done: player.task.done,
            action_ticks: player.task.ticks,
            health: player.health,
            shield: player.shield,
            zoomed: player.is_zoomed(),
            weapon: gun.weapon,
            slot: gun.weapon.spec().slot,
            primary: weapon_in(Slot::Primary),
            sidearm: weapon_in(Slot::Sidearm),
            interaction: self.interaction(seat),
            pick_up: self.gun_in_reach(seat, |_, _| player.is_alive()).map(|(_, gun)| gun.weapon),
            credits: player.credits,
            blind: conditions.blind,
            nearsighted: conditions.nearsighted,
            suppressed: conditions.suppressed,
            hasted: conditions.hasted,
            rekindling: conditions.rekindling,
            revealed: conditions.revealed > 0,
            slowed: conditions.slowed > 0,
            spawns: player.spawns,
            warps: player.warps,
            agent: player.kit.agent,
            side: self.side(seat),
            seat,
        }
        .coarse()
    }

    /// Withheld from the living during a round, since it tells of hits that they did not see land.
    pub fn recap(&self, seat: Seat, recap: &mut Vec<DamageRecap>) {
        recap.clear();
        if !self.is_alive(seat) || !self.round.phase.is_fought() {
            let duels = self.players[seat].duels.iter().zip(seats_of(1 - team_of(seat)));
            recap.extend(
                duels
                    .filter(|(duel, _)| **duel != DamageRecap::default())
                    .map(|(&duel, seat)| DamageRecap { seat, ..duel }),
            );
        }
    }

    fn body_for(&self, seat: Seat, other: &Player) -> Option<Body> {
        let is_mate = team_of(other.seat) == team_of(seat);
        let hidden = !is_mate && !self.sees_body_at(seat, other.position());
        let revealed = !is_mate && self.is_revealed_to(seat, other.seat);
        (!hidden || revealed).then(|| {
            Body {
                x: other.position().x,
                y: other.position().y,
                yaw: other.yaw,
                action: other.task.action,
                weapon: other.arms.in_hand().weapon,
                health: is_mate.then_some(other.health),
                blind: other.conditions.blind > 0,
                revealed,
                hidden,
                agent: other.kit.agent,
                seat: other.seat,
            }
            .coarse()
        })
    }

    pub(super) fn spike_for(&self, seat: Seat) -> Spike {
        let attacking = self.side(seat) == Side::Attack;
        let at = |state, Vec2 { x, y }| Spike { state, x, y, ..Spike::default() };
        match self.spike {
            SpikeLocation::Carried(carrier) if attacking => {
                Spike { carrier: Some(carrier), ..at(SpikeState::Carried, Vec2::ZERO) }
            }
            SpikeLocation::Dropped { position, .. } if attacking || self.sees_point(seat, position) => {
                at(SpikeState::Dropped, position)
            }
            SpikeLocation::Carried(_) | SpikeLocation::Dropped { .. } => Spike::default(),
            SpikeLocation::Planted { position, half_defused } => {
                Spike { half_defused: half_defused && !attacking, ..at(SpikeState::Planted, position) }
            }
            SpikeLocation::Defused(position) => at(SpikeState::Defused, position),
            SpikeLocation::Exploded(position) => at(SpikeState::Exploded, position),
        }
    }

    fn things_for(&self, seat: Seat, things: &mut Vec<Entity>) {
        things.clear();
        let known = self.objects.iter().filter(|object| self.knows_object(seat, object));
        things.extend(known.map(|object| object.thing(seat)));
        if let Some(key) = self.players[seat].held.aim.filter(|&key| self.may_cast(seat, key)) {
            self.add_previews(seat, key, things);
        }
    }

    /// Worked out among the barriers that the viewer knows of, so that a bounce gives no hidden one away.
    fn add_previews(&self, seat: Seat, key: Key, things: &mut Vec<Entity>) {
        let mut known_grid = self.map.grid.clone();
        for barrier in things.iter().filter(|thing| thing.kind == EntityKind::Barrier) {
            known_grid.set_solid(Tile::at(barrier.position()), true);
        }
        let player = &self.players[seat];
        let spec = player.kit.agent.ability(key).spec();
        let Some(landing) = self.landing(seat, spec, &known_grid) else { return };
        let origin = Object::of(spec, EntityKind::Projectile, seat, landing.position, player.yaw);
        let previews = self.left_by(spec, &origin, &known_grid).into_iter().zip(Object::PREVIEW_IDS);
        things.extend(previews.map(|(object, id)| Entity { preview: true, id, ..object.thing(seat) }));
        things.sort_by_key(|thing| thing.id);
    }
}
