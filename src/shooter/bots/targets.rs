//! What to shoot at: which enemy or device, and which part of it shows.

use super::aim::Aim;
use super::context::Context;
use super::memory::is_on_screen;
use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::Tile;
use crate::engine::movement::PHYSICS;
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::view::{Entity, EntityKind};
use crate::shooter::rules::agents::WIRE_HEIGHT;
use crate::shooter::rules::hitboxes::Hitboxes;
use crate::shooter::rules::{MAX_PITCH, Seat, metres};

/// In choosing a target, each unit of angle from the crosshair counts as this much length: about 0.3 m a degree.
const LENGTH_PER_ANGLE: i32 = 8;
/// How near an enemy's device must be for a bot to shoot at it. A wire is thin, so it is noticed later.
const DEVICE_RANGE: i32 = metres(30);
const WIRE_RANGE: i32 = metres(5);
/// The middle of a device, above the ground.
pub const DEVICE_HEIGHT: i32 = 8 * UNIT;
/// A target is behind cover if what is this far below the aim point is hidden.
const COVER_DEPTH: i32 = 6 * UNIT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TargetId {
    Enemy(Seat),
    /// A device or a barrier, identified by its position.
    Entity(Vec2),
}

#[derive(Clone, Copy)]
pub struct Target {
    pub id: TargetId,
    /// The part that can be hit.
    pub point: Vec3,
    pub velocity: Vec2,
    /// A shot below `point` would hit cover.
    pub is_behind_cover: bool,
}

impl Target {
    const fn entity(point: Vec3) -> Self {
        Self { id: TargetId::Entity(point.xy()), point, velocity: Vec2::ZERO, is_behind_cover: false }
    }

    /// Just under a block's top, which shows from above as well as from below.
    pub fn barrier(ctx: &Context, tile: Tile) -> Self {
        Self::entity(ctx.memory.terrain.surface(tile.centre()).raised(-DEVICE_HEIGHT))
    }
}

/// The `current` target if it is still in sight, or else the enemy nearest to the bot and its crosshair. One who shows
/// only a gun cannot be hit, and is no target.
pub fn best_enemy(ctx: &Context, current: Option<TargetId>) -> Option<Target> {
    let eye = ctx.me.motion().eye();
    let exposed = ctx.memory.enemies_in_sight().filter_map(|enemy| {
        let point = exposed_part(ctx, enemy.hitboxes)?;
        let is_behind_cover = !ctx.is_clear(eye, point.raised(-COVER_DEPTH));
        Some(Target { id: TargetId::Enemy(enemy.seat), point, velocity: enemy.velocity, is_behind_cover })
    });
    exposed.min_by_key(|target| {
        let turn = Aim::of(ctx.me).angle_to(Aim::between(eye, target.point));
        (Some(target.id) != current, eye.distance(target.point) + turn * LENGTH_PER_ANGLE)
    })
}

/// The chest if there is a line to it, or else the head, a shoulder or the top of the head.
fn exposed_part(ctx: &Context, body: Hitboxes) -> Option<Vec3> {
    let side = (body.feet.xy() - ctx.here).right().with_length(PHYSICS.radius - UNIT / 4).with_z(0);
    let parts = [body.chest(), body.head(), body.chest() + side, body.chest() - side, body.top().raised(-UNIT)];
    parts.into_iter().find(|&part| can_hit(ctx, part))
}

fn can_hit(ctx: &Context, point: Vec3) -> bool {
    let eye = ctx.me.motion().eye();
    ctx.is_clear(eye, point) && eye.pitch_to(point).abs() <= MAX_PITCH
}

/// An enemy's device that can be shot from here.
pub fn device_in_sight(ctx: &Context) -> Option<Target> {
    let aim_point = |entity: &Entity| match entity.kind {
        EntityKind::Wire => {
            let middle = entity.position() + Vec2::from_angle(entity.yaw, entity.size / 2);
            let is_side_on = ctx.here.relative_to(middle, entity.yaw).y.abs() > metres(2);
            (is_side_on && middle.within(WIRE_RANGE, ctx.here)).then_some(middle.with_z(entity.z + WIRE_HEIGHT))
        }
        EntityKind::Sentry | EntityKind::Dart | EntityKind::Lockdown => {
            entity.position().within(DEVICE_RANGE, ctx.here).then_some(entity.point().raised(DEVICE_HEIGHT))
        }
        _ => None,
    };
    let mut points = ctx.view.things.iter().filter(|entity| !entity.friendly).filter_map(aim_point);
    points.find(|&point| is_on_screen(&ctx.view.me, point) && can_hit(ctx, point)).map(Target::entity)
}
