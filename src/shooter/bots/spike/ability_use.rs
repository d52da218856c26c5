//! When each ability is worth a charge in a spike round. There is one rule for each effect.

use super::context::SpikeContext;
use super::site::Site;
use super::task::{Stance, Task};
use crate::engine::geometry::{Angle, Vec2, degrees, turned};
use crate::shooter::bots::abilities::throws::{self, Landing};
use crate::shooter::bots::abilities::{Throw, flashes};
use crate::shooter::bots::goal::Movement;
use crate::shooter::bots::targets::DEVICE_HEIGHT;
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::{Ability, AbilitySpec, Effect};
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::{FULL_HEALTH, METRE, SEATS, metres, millis, seconds};
use arrayvec::ArrayVec;

/// Abilities for an entry are cast within this walk of the site, and those for the last moment within the next.
const ENTRY_RANGE: i32 = metres(20);
const FINAL_ENTRY_RANGE: i32 = metres(8);
/// An entrance is threatened when an enemy is suspected within this of it.
const THREAT_RANGE: i32 = metres(14);
/// A point needs no second ability if a friendly one is within this, or is still in flight within the next.
const COVERED_RADIUS: i32 = metres(5);
const INCOMING_RADIUS: i32 = metres(14);
/// Haste is also used for a run at least this long, but not this early in the round.
const MIN_HASTE_DISTANCE: i32 = metres(40);
const EARLIEST_HASTE_TICKS: u32 = seconds(15);
const NEARSIGHT_ENEMY_RANGE: i32 = metres(18);
/// Nobody is healed with an enemy suspected within this.
const HEAL_DANGER_RANGE: i32 = metres(12);
/// A recon dart must be able to see at least this many uncleared tiles.
const MIN_RECON_TILES: i32 = 15;
/// A sentry goes this far from the bot and this far to one side, unless one already stands near what is being watched.
const SENTRY_DISTANCE: i32 = metres(4);
const SENTRY_OFFSET_DEGREES: i32 = 25;
const SENTRY_SPACING: i32 = metres(25);
const MIN_BLINK_DISTANCE: i32 = metres(4);

/// The facts that decide which abilities are useful now.
pub struct Situation<'a> {
    ctx: &'a SpikeContext<'a>,
    task: &'a Task,
    is_fleeing: bool,
    is_fighting: bool,
    /// The site that the bot is about to enter.
    entering: Option<&'a Site>,
    /// The entrance that the bot holds, if enemies are coming to it.
    threatened_entrance: Option<Vec2>,
    /// An enemy who has just gone out of sight, or who is revealed through a wall.
    hidden_enemy: Option<Vec2>,
    /// The spike, while an enemy can be heard defusing it.
    defuser: Option<Vec2>,
}

impl<'a> Situation<'a> {
    pub fn new(ctx: &'a SpikeContext<'a>, task: &'a Task, is_fleeing: bool, is_fighting: bool) -> Self {
        let memory = ctx.memory;
        let site = if let Stance::Entering(site) = task.stance { Some(&ctx.sites[site]) } else { None };
        let is_threatened = |&entrance: &Vec2| {
            memory.suspected_enemy(seconds(1)).is_some_and(|enemy| enemy.within(THREAT_RANGE, entrance))
        };
        Self {
            ctx,
            task,
            is_fleeing,
            is_fighting,
            entering: site.filter(|site| site.distance_from(ctx.here) <= ENTRY_RANGE && ctx.enemies_alive() > 0),
            threatened_entrance: task.watch.filter(|_| task.stance == Stance::Holding).filter(is_threatened),
            hidden_enemy: memory.enemies_seen(millis(1500)).find(|enemy| !enemy.in_sight).map(|enemy| enemy.position),
            defuser: memory.heard(SoundKind::Defuse, seconds(4)).then(|| ctx.view.spike.position()),
        }
    }

    /// How to cast an ability now, if it is worth casting.
    pub fn throw_for(&self, ability: Ability) -> Option<Throw> {
        let (ctx, spec) = (self.ctx, ability.spec());
        let Self { entering, threatened_entrance, hidden_enemy, defuser, .. } = *self;
        if spec.effect != Effect::Blink && (self.is_fighting || self.is_fleeing || ctx.is_under_fire()) {
            return None;
        }
        let cover = |target: Vec2| throws::onto(ctx, spec, target).filter(|_| !self.is_covered(target));
        let place = |target: Vec2| throws::at_visible(ctx, spec, target);
        let cast_if = |condition: bool| condition.then_some(Throw::UNAIMED);
        let is_at_entrance = entering.is_some_and(|site| site.distance_from(ctx.here) <= FINAL_ENTRY_RANGE);
        match spec.effect {
            Effect::Fire { .. } => {
                let choke_point = threatened_entrance.filter(|_| ctx.me.side == Side::Defence);
                defuser.or(choke_point).or(hidden_enemy).and_then(cover)
            }
            Effect::Shock { .. } => throws::onto(ctx, spec, defuser.or(hidden_enemy)?),
            Effect::Frost => threatened_entrance.or(hidden_enemy).and_then(cover),
            Effect::Smoke => self.smoke_targets().find_map(cover),
            Effect::Flash => self.flash_into(spec, entering?),
            Effect::Recon { .. } => self.recon(spec),
            Effect::Blink => self.blink(spec),
            Effect::Haste => cast_if(entering.is_some() && !is_at_entrance || self.is_on_long_run()),
            Effect::Rekindle => cast_if(is_at_entrance || threatened_entrance.is_some()),
            Effect::Nearsight => cast_if(
                is_at_entrance
                    || threatened_entrance.is_some() && ctx.suspects_enemy_within(NEARSIGHT_ENEMY_RANGE, seconds(1)),
            ),
            Effect::Lockdown { .. } => cast_if(entering.is_some() && ctx.enemies_alive() > 1),
            Effect::Beams { .. } => {
                let target = defuser.or(hidden_enemy)?;
                (!ctx.has_line_to(target) && target.within(spec.reach, ctx.here)).then(|| Throw::straight(ctx, target))
            }
            Effect::Barrier { .. } => {
                threatened_entrance.filter(|&entrance| !self.is_covered(entrance)).and_then(place)
            }
            Effect::Wire { .. } => self.task.wire.and_then(place),
            Effect::Sentry { .. } => self.sentry(),
            Effect::Heal { .. } if ctx.suspects_enemy_within(HEAL_DANGER_RANGE, seconds(1)) => None,
            Effect::Heal { mate: teammate_heal, own: self_heal } => {
                let mut hurt = ctx.teammates().filter(|body| body.health <= Some(FULL_HEALTH - teammate_heal * 2 / 3));
                hurt.find_map(|body| place(body.position())).or(cast_if(ctx.me.health <= FULL_HEALTH - self_heal))
            }
            Effect::Revive => ctx.dead_teammates().find_map(|body| place(body.position())),
        }
    }

    fn is_on_long_run(&self) -> bool {
        matches!(self.task.movement, Movement::Run | Movement::Urgent)
            && !self.task.destination.within(MIN_HASTE_DISTANCE, self.ctx.here)
            && self.ctx.elapsed() > EARLIEST_HASTE_TICKS
    }

    /// Whether the team already has an ability on this point, or on its way there.
    fn is_covered(&self, target: Vec2) -> bool {
        self.ctx.view.things.iter().filter(|entity| entity.friendly).any(|entity| match entity.kind {
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost | EntityKind::Barrier => {
                entity.position().within(COVERED_RADIUS, target) && entity.age + seconds(1) < entity.life
            }
            EntityKind::Projectile => entity.position().within(INCOMING_RADIUS, target),
            _ => false,
        })
    }

    /// Attackers block the defenders' entrances. Defenders hide their own defuse, or slow a push.
    fn smoke_targets(&self) -> impl Iterator<Item = Vec2> {
        let ctx = self.ctx;
        let attacked_site = self.entering.filter(|_| ctx.me.side == Side::Attack);
        let back_entrances = attacked_site.into_iter().flat_map(Site::back_entrances).map(|entrance| entrance.position);
        let is_defusing = ctx.phase() == Phase::Planted && ctx.teammates().any(|body| body.action == Action::Defuse);
        let spike = (is_defusing && ctx.enemies_alive() > 0).then(|| ctx.view.spike.position());
        back_entrances.chain(spike).chain(self.threatened_entrance.filter(|_| self.defuser.is_none()))
    }

    /// Flashes are thrown only into a site, at enemies who have been seen, heard or reported there.
    fn flash_into(&self, spec: &AbilitySpec, site: &Site) -> Option<Throw> {
        let (ctx, here) = (self.ctx, self.ctx.here);
        if !flashes::is_turn_to_flash(ctx) {
            return None;
        }
        let entrance = site.nearest_entrance(here).position;
        let seen = ctx.memory.enemies_seen(seconds(4)).filter(|enemy| site.is_near(enemy.position));
        let mut enemies: ArrayVec<(Vec2, Angle), SEATS> = seen.map(|enemy| (enemy.position, enemy.yaw)).collect();
        if enemies.is_empty() {
            // An enemy who has not been seen is assumed to be watching the entrance.
            let suspect = ctx.memory.suspected_enemy(seconds(4)).filter(|&enemy| site.contains(enemy))?;
            enemies.push((suspect, suspect.angle_to(entrance)));
        }
        let aim_at = if site.contains(here) || !ctx.has_line_to(entrance) { enemies[0].0 } else { entrance };
        flashes::best(ctx, spec, here.angle_to(aim_at), &enemies)
    }

    /// Lands a dart where it sees the most uncleared floor, on the site ahead or around a suspected enemy.
    fn recon(&self, spec: &AbilitySpec) -> Option<Throw> {
        let (ctx, nav) = (self.ctx, self.ctx.nav);
        let (aim_at, area) = match (self.entering, self.threatened_entrance) {
            (Some(site), _) if !site.contains(ctx.here) => {
                (site.nearest_entrance(ctx.here).position, site.floor.clone())
            }
            (_, Some(entrance)) => (entrance, nav.around(ctx.memory.suspected_enemy(seconds(1))?, 5)),
            _ => return None,
        };
        let (landing_area, uncleared) = (area.grown_within(nav.floor()), area & &ctx.memory.uncleared);
        let count_seen = nav.sight_counter(&uncleared);
        let score = |Landing { point, .. }| {
            let tiles_seen = || count_seen(point.xy()).cast_signed();
            landing_area.contains_point(point.xy()).then(tiles_seen).filter(|&tiles| tiles >= MIN_RECON_TILES)
        };
        throws::best(ctx, spec, ctx.here.angle_to(aim_at), score).next().map(|trajectory| trajectory.throw)
    }

    /// Places a sentry beside the bot's own line of fire, facing the angle that it holds.
    fn sentry(&self) -> Option<Throw> {
        let (ctx, watch) = (self.ctx, self.task.watch?);
        let is_in_position = self.task.stance == Stance::Holding && self.task.destination.within(METRE, ctx.here);
        let mut sentries = ctx.entities(EntityKind::Sentry).filter(|sentry| sentry.friendly);
        if !is_in_position || sentries.any(|sentry| sentry.position().within(SENTRY_SPACING, watch)) {
            return None;
        }
        let spots = [SENTRY_OFFSET_DEGREES, -SENTRY_OFFSET_DEGREES].map(|offset| {
            ctx.here + Vec2::from_angle(turned(ctx.here.angle_to(watch), degrees(offset)), SENTRY_DISTANCE)
        });
        let sees_angle = |spot| ctx.is_clear(ctx.map.terrain.surface(spot).raised(DEVICE_HEIGHT), ctx.eye_at(watch));
        let is_usable =
            |&spot: &Vec2| ctx.nav.floor().contains_point(spot) && ctx.has_line_to(spot) && sees_angle(spot);
        let spot = spots.into_iter().find(is_usable)?;
        Some(Throw::straight(ctx, spot))
    }

    /// Blinks out of an enemy's sight when fleeing, or through a site's entrance to cover inside it.
    fn blink(&self, spec: &AbilitySpec) -> Option<Throw> {
        let (ctx, nav) = (self.ctx, self.ctx.nav);
        let in_reach = || nav.visible_from(ctx.here).filter(|tile| tile.centre().within(spec.reach - METRE, ctx.here));
        let is_just_outside = |site: &Site| (1..=metres(3)).contains(&site.distance_from(ctx.here));
        let spot = match (ctx.memory.enemies_in_sight().next(), self.entering) {
            (Some(enemy), _) if self.is_fleeing => {
                (in_reach() - nav.visible_from(enemy.position)).nearest_centre(ctx.here)
            }
            (None, Some(site)) if is_just_outside(site) && !self.is_fleeing => {
                (in_reach() & &site.floor & &nav.beside_cover).nearest_centre(self.task.destination)
            }
            _ => None,
        };
        throws::at_visible(ctx, spec, spot.filter(|&spot| !spot.within(MIN_BLINK_DISTANCE, ctx.here))?)
    }
}
