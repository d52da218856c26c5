//! Separation steering. Bodies pass through teammates, but bots keep apart as human players do.

use super::context::Context;
use super::navigation::{PERSONAL_SPACE, body_fits};
use crate::engine::geometry::{Vec2, degrees, turned};
use crate::shooter::protocol::view::Body;
use crate::shooter::rules::{METRE, metres};

/// A bot that runs within [`TRACK_LENGTH`] ahead of or behind a teammate keeps [`TRACK_WIDTH`] to one side.
const TRACK_WIDTH: i32 = 3 * METRE / 2;
const TRACK_LENGTH: i32 = metres(6);
const MIN_FOLLOWING_DISTANCE: i32 = metres(3);

/// Whether a teammate who is going the same way is just ahead.
pub fn is_tailgating(ctx: &Context, heading: Vec2) -> bool {
    ctx.teammates().any(|teammate| {
        let gap = teammate.position() - ctx.view.me.position();
        let is_ahead = gap.dot(heading) > 0 || gap == Vec2::ZERO && teammate.seat < ctx.me.seat;
        is_ahead
            && gap.within(MIN_FOLLOWING_DISTANCE, Vec2::ZERO)
            && Vec2::from_angle(teammate.yaw, METRE).dot(heading) > 0
    })
}

/// A sideways vector to add to `heading`, which moves the bot out of its teammates' tracks.
pub fn separation(ctx: &Context, heading: Vec2) -> Vec2 {
    let (position, facing) = (ctx.view.me.position(), heading.angle());
    let push_right = |teammate: &Body| {
        let Vec2 { x: ahead, y: right } = teammate.position().relative_to(position, facing);
        let is_on_the_right = (right, teammate.seat) > (0, ctx.me.seat);
        let overlap = if ahead.abs() < TRACK_LENGTH { (TRACK_WIDTH - right.abs()).max(0) } else { 0 };
        if is_on_the_right { -overlap } else { overlap }
    };
    let push = (ctx.teammates().map(push_right).sum::<i32>() / 2).clamp(-METRE / 2, METRE / 2);
    let offset = heading.right().scaled(push.into(), METRE.into());
    let has_room = |&offset: &Vec2| body_fits(ctx, ctx.here + (heading + offset).with_length(metres(2)));
    [offset, offset.scaled(1, 2)].into_iter().find(has_room).unwrap_or_default()
}

/// A step away from a teammate whom this bot overlaps.
pub fn step_apart(ctx: &Context) -> Option<Vec2> {
    let position = ctx.view.me.position();
    let teammate = ctx.teammates().find(|teammate| teammate.position().within(PERSONAL_SPACE, position))?;
    // Two bots on exactly the same spot must not step the same way.
    let tie_break = Vec2::new(if teammate.seat < ctx.me.seat { 1 } else { -1 }, 0);
    let away = teammate.position().angle_to(position + tie_break);
    let steps = [0, 60, -60].map(|offset| Vec2::from_angle(turned(away, degrees(offset)), METRE));
    steps.into_iter().find(|&step| body_fits(ctx, ctx.here + step))
}
