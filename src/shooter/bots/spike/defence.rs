//! Defending before the plant: hold an entrance, and rotate on callouts.

use super::context::SpikeContext;
use super::plan::{FIRST_ROTATOR, LURKER};
use super::tactics::Tactics;
use super::task::Task;
use crate::shooter::bots::goal::Movement;
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::SpikeState;
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{FULL_HEALTH, metres, seconds};
use rand_pcg::Pcg32;

/// Until this far into a quiet round, defenders run to their spots without minding the noise.
const SETUP_TICKS: u32 = seconds(22);
/// Farther than this from its site, a defender runs.
const RUN_RANGE: i32 = metres(14);
const RETREAT_TICKS: u32 = seconds(2);
/// How many enemies must be reported at a site for a defender to rotate there. An anchor needs more.
const ENEMIES_TO_ROTATE: usize = 2;
const ENEMIES_TO_ROTATE_ANCHOR: usize = 3;

impl Tactics {
    pub(super) fn defend(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Task {
        if !self.uses_teamwork {
            let site = &ctx.sites[self.site];
            let task = self.hold_angle(ctx, site.front_entrance(self.role).position, &site.floor, rng);
            return Task { movement: Movement::Run, ..task };
        }
        let call = self.rotate(ctx);
        if let Some(task) = self.hold_forward(ctx, rng) {
            return Task { call, ..task };
        }
        if self.is_site_lost(ctx) {
            return Task { call, ..self.wait_to_retake(ctx) };
        }
        let site = &ctx.sites[self.site];
        let entrance = site.front_entrance(self.plan.entrance + self.role / 2);
        let is_setting_up = ctx.elapsed() < SETUP_TICKS && ctx.memory.suspected_enemy(seconds(8)).is_none();
        let runs = is_setting_up || site.distance_from(ctx.here) > RUN_RANGE;
        let movement = if runs { Movement::Run } else { Movement::Cautious };
        // Someone has to be down on the site, and a balcony is too far from an entrance to place a barrier in it.
        let stays_low = self.role < FIRST_ROTATOR || ctx.can_cast(Ability::Barrier);
        let region = if stays_low { &site.floor } else { &site.defended_floor };
        Task { movement, call, ..self.hold_angle(ctx, entrance.position, region, rng) }
    }

    /// For a defender in front of the sites, who holds the middle or is pushing out. It ends once attackers are found.
    fn hold_forward(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Option<Task> {
        if let Some(until) = self.retreat_until {
            return (ctx.tick < until).then(|| Task::go_to(ctx.map.spawns(Side::Defence)[0], Movement::Retreat));
        }
        let holds_middle = self.role == LURKER && self.plan.holds_middle;
        let push = self.plan.push.as_ref().filter(|push| {
            let takes_part = self.role == push.anchor + FIRST_ROTATOR || push.with_anchor && self.role == push.anchor;
            takes_part && push.during.contains(&ctx.elapsed())
        });
        if self.has_rotated || !holds_middle && push.is_none() {
            return None;
        }
        let defenders = 1 + usize::from(push.is_some_and(|push| push.with_anchor));
        let attackers = ctx.memory.enemies_seen(seconds(2)).count().max(ctx.memory.runners_heard().into());
        if attackers > defenders || ctx.is_under_fire() && ctx.me.health < FULL_HEALTH / 2 {
            // Outnumbered or badly hurt, it is worth more to report the attackers and stay alive.
            self.retreat_until = Some(ctx.tick + RETREAT_TICKS);
            if holds_middle && let Some(enemy) = ctx.memory.suspected_enemy(seconds(2)) {
                self.site = ctx.spike_map.nearest_site(enemy);
            }
        }
        let approach = ctx.sites[self.site].front_entrance(self.plan.entrance).approach;
        Some(self.hold_from_own_territory(ctx, if holds_middle { ctx.spike_map.middle } else { approach }, rng))
    }

    /// Several attackers have killed the site's defenders, so going in alone would only give them another kill.
    fn is_site_lost(&self, ctx: &SpikeContext) -> bool {
        let site = &ctx.sites[self.site];
        let attackers = usize::from(ctx.enemies_reported_at(self.site)).min(ctx.enemies_alive());
        attackers > 1
            && ctx.memory.last_death.is_some_and(|death| site.is_near(death.value))
            && !site.defended_floor.contains_point(ctx.here)
            && !ctx.teammates().any(|teammate| site.defended_floor.contains_point(teammate.position()))
    }

    /// Switches to the site where more enemies are reported, and back when all is quiet. Returns the callout to make.
    fn rotate(&mut self, ctx: &SpikeContext) -> Option<(CalloutKind, PlaceId)> {
        let threatened = usize::from(ctx.enemies_reported_at(1) > ctx.enemies_reported_at(0));
        let [there, elsewhere] = [threatened, 1 - threatened].map(|site| usize::from(ctx.enemies_reported_at(site)));
        if there == 0 && std::mem::take(&mut self.has_rotated) && ctx.view.spike.state != SpikeState::Dropped {
            self.site = self.plan.home_site(self.role);
        }
        let threshold = if self.role < FIRST_ROTATOR { ENEMIES_TO_ROTATE_ANCHOR } else { ENEMIES_TO_ROTATE };
        if there < threshold.min(ctx.enemies_alive()) || elsewhere == there {
            return None;
        }
        let changes_site = self.site != threatened;
        (self.site, self.has_rotated) = (threatened, true);
        changes_site.then_some((CalloutKind::Rotate, ctx.sites[threatened].place))
    }
}
