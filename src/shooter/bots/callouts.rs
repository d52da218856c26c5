//! Making callouts. Human teammates hear them too, so a bot does not repeat what the team has just been told.

use super::THINK_TICKS;
use super::context::{Context, index_in_team};
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::{CalloutKind, Order};
use crate::shooter::rules::{TEAM_SIZE, metres, seconds};

/// Teammates take turns of this length to speak. A callout is heard within one, so two never make the same one at once.
const TURN_TICKS: u32 = 3 * THINK_TICKS;
/// The same callout for the same place is not made again within this.
pub const REPEAT_TICKS: u32 = seconds(12);
/// Nor are enemies called within this long and this far of where they have just been called.
const NEARBY_REPEAT_TICKS: u32 = seconds(5);
const NEARBY_RANGE: i32 = metres(35);
/// Enemies within this of each other are counted as one group.
const GROUP_RADIUS: i32 = metres(20);
/// Sound alone is worth a callout only if it suggests this many enemies.
pub const MIN_HEARD_ENEMIES: u8 = 2;

/// True for one think in each of this bot's turns.
pub fn is_turn_to_speak(ctx: &Context) -> bool {
    ctx.tick % TURN_TICKS < THINK_TICKS
        && (ctx.tick / TURN_TICKS) as usize % TEAM_SIZE == index_in_team(ctx.view, ctx.me.seat)
}

/// A callout of the enemies that this bot has seen, or of the `heard` number of them, if that is news to the team.
pub fn report_enemies(ctx: &Context, heard: u8) -> Option<Order> {
    let memory = ctx.memory;
    let heard_position = || memory.suspected_enemy(seconds(1)).filter(|_| heard >= MIN_HEARD_ENEMIES);
    let position = memory.enemies_seen(seconds(1)).map(|enemy| enemy.position).next().or_else(heard_position)?;
    let seen = memory.enemies_seen(seconds(4)).filter(|enemy| enemy.position.within(GROUP_RADIUS, position)).count();
    let count = (seen as u8).max(heard).min(ctx.enemies_alive() as u8);
    let place = ctx.map.place_at(position)?;
    let centre = |place: PlaceId| ctx.map.places[place].centre;
    let was_reported = |max_age, range| {
        memory.enemy_reports(max_age).any(|old| old.count >= count && centre(old.place).within(range, centre(place)))
    };
    let is_news = !was_reported(REPEAT_TICKS, 0) && !was_reported(NEARBY_REPEAT_TICKS, NEARBY_RANGE);
    let has_listener = ctx.teammates().next().is_some();
    (is_news && has_listener).then_some(Order::Callout { call: CalloutKind::Enemy, place, count })
}
