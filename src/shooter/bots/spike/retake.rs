//! Defending after the plant: gather, then go in together with one defusing and the rest covering; or save.

use super::context::SpikeContext;
use super::positioning::vantage_point;
use super::site::{Entrance, Site};
use super::tactics::{Purpose, Tactics};
use super::task::{Stance, Task};
use crate::engine::grid::Tile;
use crate::shooter::bots::goal::Movement;
use crate::shooter::bots::navigation::safest_path;
use crate::shooter::bots::pathfinding::running_ticks;
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::round::{DEFUSE_CHECKPOINT_TICKS, DEFUSE_TICKS, FUSE_TICKS};
use crate::shooter::rules::{metres, seconds};
use rand_pcg::Pcg32;

/// With more time to spare than each of these, a retake waits for the whole team; sneaks the last few metres; and
/// clears the site before it defuses.
const SPARE_TICKS_TO_GATHER: u32 = seconds(13);
const SPARE_TICKS_TO_SNEAK: u32 = seconds(7);
const SPARE_TICKS_TO_CLEAR: u32 = seconds(4);
/// Within these walks of the site, a defender stops running freely, and then sneaks.
const CAUTION_RANGE: i32 = metres(20);
const SNEAK_RANGE: i32 = metres(8);
/// A defuse does not start while an enemy is suspected within this, unless time is short.
const DEFUSE_DANGER_RANGE: i32 = metres(16);
/// Defenders who are outnumbered by this many save their guns.
const HOPELESS_DEFICIT: usize = 3;
/// How many tiles longer a path may be, to come in by another entrance.
const MAX_FLANK_STEPS: usize = 12;
/// On a large map, paths are found to only this many of the nearest entrances.
const LARGE_MAP_ENTRANCES: usize = 2;
/// Those who cover a defuse stay within this many tiles of the spike, about this far from the entrance they watch.
const COVER_STEPS: u32 = 6;
const COVER_RANGE: i32 = metres(10);

impl Tactics {
    /// Waits on a staging spot outside the site.
    pub(super) fn wait_to_retake(&mut self, ctx: &SpikeContext) -> Task {
        let site = &ctx.sites[self.site];
        self.retake_entrance.take_if(|(chosen_for, _)| *chosen_for != self.site);
        let may_flank = self.role % 2 == 1;
        let (_, entrance) =
            *self.retake_entrance.get_or_insert_with(|| (self.site, choose_entrance(ctx, site, may_flank)));
        let movement = if site.distance_from(ctx.here) < CAUTION_RANGE { Movement::Cautious } else { Movement::Run };
        Task::go_to(entrance.staging[self.role], movement).watching(entrance.position)
    }

    pub(super) fn retake(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Task {
        let (site, spike, enemies) = (&ctx.sites[self.site], ctx.view.spike.position(), ctx.enemies_alive());
        let (is_outside, is_defusing) = (!site.contains(ctx.here), ctx.me.action == Action::Defuse);
        let is_teammate_defusing = ctx.teammates().any(|teammate| teammate.action == Action::Defuse);
        let spare_ticks = spare_ticks(ctx, site);

        let is_too_late = spare_ticks.is_none() && !is_teammate_defusing;
        let is_outnumbered = enemies >= ctx.teammates().count() + 1 + HOPELESS_DEFICIT;
        let is_hopeless = self.uses_teamwork && is_outnumbered && ctx.me.primary.is_some() && is_outside;
        self.is_saving = (self.is_saving && enemies > 0 || is_too_late || is_hopeless) && !is_defusing;
        if self.is_saving && !ctx.is_last_chance() {
            return Task { call: ctx.is_leader().then_some((CalloutKind::Save, site.place)), ..self.escape_blast(ctx) };
        }

        let spare_ticks = spare_ticks.unwrap_or(0);
        let coordinates = self.uses_teamwork && enemies > 0;
        let needs_call = coordinates && is_outside && !ctx.memory.was_called(CalloutKind::Retake, FUSE_TICKS);
        let call = needs_call.then_some((CalloutKind::Retake, site.place));
        if needs_call && spare_ticks > SPARE_TICKS_TO_GATHER {
            let is_ready = site.is_near(ctx.here) && ctx.team_bots().all(|(_, position)| site.is_near(position));
            return Task { call: call.filter(|_| is_ready), ..self.wait_to_retake(ctx) };
        }

        let stance = Stance::Entering(self.site);
        let sneaks = coordinates && spare_ticks > SPARE_TICKS_TO_SNEAK && site.distance_from(ctx.here) < SNEAK_RANGE;
        let movement = if sneaks { Movement::Sneak } else { Movement::Run };
        let is_defuser =
            is_defusing || !is_teammate_defusing && (ctx.rank_by_distance(spike) == 0 || !self.uses_teamwork);
        if is_defuser {
            let hurries = spare_ticks < SPARE_TICKS_TO_CLEAR || enemies == 0;
            let is_quiet = !ctx.suspects_enemy_within(DEFUSE_DANGER_RANGE, seconds(2));
            return Task {
                interaction: (hurries || is_quiet || is_defusing).then_some(Action::Defuse),
                call: is_defusing.then_some((CalloutKind::Defusing, site.place)).or(call),
                watch: Some(site.front_entrance(0).position),
                stance,
                ..Task::go_to(spike, if hurries { Movement::Urgent } else { movement })
            };
        }
        let entrance = site.entrances[self.role % site.entrances.len()].position;
        let spot = self.free_spot_for(ctx, Purpose::CoverDefuse(entrance), || {
            vantage_point(ctx, entrance, &(ctx.nav.around(spike, COVER_STEPS) & &site.floor), COVER_RANGE, rng)
        });
        Task { call, stance, ..Task::go_to(spot, movement).watching(entrance) }
    }
}

/// How much of the fuse would be left after running to the spike and defusing it. None if it would explode first.
fn spare_ticks(ctx: &SpikeContext, site: &Site) -> Option<u32> {
    let spike = ctx.view.spike;
    let defuse_ticks = if spike.half_defused { DEFUSE_TICKS - DEFUSE_CHECKPOINT_TICKS } else { DEFUSE_TICKS };
    let distance = site.distance_from(ctx.here).max(ctx.here.distance(spike.position()) - metres(2)).max(0);
    ctx.clock().checked_sub(defuse_ticks + running_ticks(distance))
}

/// The nearest entrance that can be reached without crossing the site. A bot that `may_flank` takes the second nearest
/// if it is not much farther, so that the retake comes from two sides.
fn choose_entrance(ctx: &SpikeContext, site: &Site, may_flank: bool) -> Entrance {
    let crosses_site = |path: &[Tile]| path.iter().any(|&tile| site.floor.contains(tile));
    let mut entrances: Vec<&Entrance> = site.entrances.iter().collect();
    if ctx.nav.is_large {
        entrances.sort_by_key(|entrance| entrance.staging[0].distance(ctx.here));
        entrances.truncate(LARGE_MAP_ENTRANCES);
    }
    let mut options: Vec<_> =
        entrances.into_iter().map(|entrance| (safest_path(ctx, ctx.here, entrance.staging[0]), entrance)).collect();
    options.sort_by_key(|(path, _)| (crosses_site(path), path.len()));
    let (shortest, nearest) = &options[0];
    match options.get(1) {
        Some((path, flank)) if may_flank && !crosses_site(path) && path.len() <= shortest.len() + MAX_FLANK_STEPS => {
            **flank
        }
        _ => **nearest,
    }
}
