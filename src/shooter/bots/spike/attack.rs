//! Attacking: gather outside a site, go in together, plant, and defend the spike.

use super::context::SpikeContext;
use super::plan::{AttackStyle, FIRST_OF_SECOND_GROUP, LURKER};
use super::positioning::planting_spot;
use super::site::{Entrance, SiteId};
use super::tactics::{Purpose, Tactics};
use super::task::{Stance, Task};
use crate::shooter::bots::context::index_in_team;
use crate::shooter::bots::goal::Movement;
use crate::shooter::bots::pathfinding::running_ticks;
use crate::shooter::map::PlaceId;
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::{Action, SpikeState};
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::round::{DEFUSE_CHECKPOINT_TICKS, DEFUSE_TICKS, PLANT_TICKS, ROUND_TICKS};
use crate::shooter::rules::{METRE, Seat, metres, millis, seconds};
use rand_pcg::Pcg32;

/// With this much of the round left, attackers go in without waiting for anyone.
const LATE_ROUND_TICKS: u32 = seconds(38);
/// Abilities are thrown into the site for this long before the attackers follow. The spike waits a little longer.
const ABILITY_LEAD_TICKS: u32 = millis(1500);
const CARRIER_DELAY_TICKS: u32 = seconds(1);
/// After each wait of this length, the team will go in with one more straggler missing.
const STRAGGLER_WAIT_TICKS: u32 = seconds(22);
const FAKE_TICKS: u32 = seconds(6);
/// Within this walk of a site, attackers walk so as not to be heard.
const SNEAK_RANGE: i32 = metres(24);
/// The team switches sites if this many defenders are reported at its site, early enough in the round.
const CROWDED_SITE_ENEMIES: u8 = 3;
const LATEST_ROTATION_TICKS: u32 = seconds(40);
/// With less time than this to spare, the carrier plants on the first tile of the site.
const PLANT_MARGIN_TICKS: u32 = seconds(8);
/// With no defender about, attackers run from the blast when this much of the fuse is left.
const BLAST_ESCAPE_TICKS: u32 = seconds(10);

impl Tactics {
    pub(super) fn attack(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Task {
        let spike = ctx.view.spike;
        if self.uses_teamwork {
            self.follow_team(ctx);
        }
        // The bot that set off for the spike keeps going, because who is nearest can change on the way.
        self.is_fetching_spike = spike.state == SpikeState::Dropped
            && (self.is_fetching_spike || ctx.rank_by_distance(spike.position()) == 0);
        if self.is_fetching_spike {
            let movement = if ctx.clock() < LATE_ROUND_TICKS { Movement::Urgent } else { Movement::Cautious };
            return Task::go_to(spike.position(), movement);
        }
        if !self.uses_teamwork || ctx.elapsed() > ROUND_TICKS - LATE_ROUND_TICKS {
            self.entry_started_at.get_or_insert(0);
        }
        match self.entry_started_at {
            Some(started_at) => self.enter_site(ctx, started_at, rng),
            None => {
                let task = self.gather(ctx, rng);
                Task { call: self.leaders_call(ctx).or(task.call), ..task }
            }
        }
    }

    /// Callouts and pings choose the site, and so does a human who carries the spike towards one.
    fn follow_team(&mut self, ctx: &SpikeContext) {
        for callout in &ctx.view.callouts {
            let site = ctx.spike_map.site_approached(ctx.map, ctx.map.places[callout.place].centre);
            match (callout.call, site) {
                (CalloutKind::Attack, Some(site)) => (self.site, self.entry_started_at) = (site, Some(ctx.tick)),
                (CalloutKind::Rotate | CalloutKind::Ping, Some(site)) if site != self.site => self.switch_site(site),
                _ => {}
            }
        }
        let Some(carrier) = ctx.teammates().find(|body| Some(body.seat) == ctx.view.spike.carrier) else { return };
        let Some(site) = ctx.spike_map.site_approached(ctx.map, carrier.position()) else { return };
        if ctx.sites[site].contains(carrier.position()) {
            self.site = site;
            self.entry_started_at.get_or_insert(0);
        } else if !ctx.is_bot[carrier.seat] && site != self.site && ctx.sites[site].is_near(carrier.position()) {
            self.switch_site(site);
        }
    }

    const fn switch_site(&mut self, site: SiteId) {
        self.site = site;
        self.entry_started_at = None;
        self.has_rotated = true;
        self.plan.style = AttackStyle::Stack;
    }

    fn is_decoy(&self, ctx: &SpikeContext, seat: Seat) -> bool {
        self.plan.style == AttackStyle::Fake
            && self.plan.roles[index_in_team(ctx.view, seat)] >= FIRST_OF_SECOND_GROUP
            && ctx.view.spike.carrier != Some(seat)
    }

    fn own_entrance<'a>(&self, ctx: &SpikeContext<'a>) -> &'a Entrance {
        let takes_second = self.plan.style == AttackStyle::Split && self.role >= FIRST_OF_SECOND_GROUP;
        ctx.sites[self.site].front_entrance(self.plan.entrance + usize::from(takes_second))
    }

    /// Before the call to go in.
    fn gather(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Task {
        if self.plan.style == AttackStyle::Slow && ctx.elapsed() < self.plan.spread_out_ticks && !ctx.has_spike() {
            if self.role == LURKER {
                return self.hold_from_own_territory(ctx, ctx.spike_map.middle, rng);
            }
            // The other four roles take one front entrance each.
            let site = self.role % 2;
            return self.stage_at(ctx, site, ctx.sites[site].front_entrance(self.role / 2));
        }
        if !self.is_decoy(ctx, ctx.me.seat) {
            return self.stage_at(ctx, self.site, self.own_entrance(ctx));
        }
        let fake_site = &ctx.sites[1 - self.site];
        let entrance = fake_site.front_entrance(self.plan.entrance);
        if ctx.memory.was_called(CalloutKind::Fake, FAKE_TICKS) {
            let stance = Stance::Entering(1 - self.site);
            return Task::go_to(entrance.position, Movement::Run).watching(fake_site.centre).with_stance(stance);
        }
        let call = fake_site.is_near(ctx.here).then_some((CalloutKind::Fake, fake_site.place));
        Task { call, movement: Movement::Run, ..self.stage_at(ctx, 1 - self.site, entrance) }
    }

    /// Waits on this role's staging spot outside an entrance.
    fn stage_at(&self, ctx: &SpikeContext, site: SiteId, entrance: &Entrance) -> Task {
        let sneaks = ctx.sites[site].distance_from(ctx.here) < SNEAK_RANGE && self.plan.style != AttackStyle::Rush;
        let spot = entrance.staging[self.role];
        let watches_back = self.role == LURKER && spot.within(METRE, ctx.here);
        let watch = if watches_back { ctx.spike_map.middle } else { entrance.position };
        Task::go_to(spot, if sneaks { Movement::Sneak } else { Movement::Run }).watching(watch)
    }

    /// The leader calls the attack when everyone is ready, or a rotation when the site turns out to be crowded.
    fn leaders_call(&self, ctx: &SpikeContext) -> Option<(CalloutKind, PlaceId)> {
        if !ctx.is_leader() || ctx.elapsed() == 0 {
            return None;
        }
        let is_crowded = ctx.enemies_reported_at(self.site) >= CROWDED_SITE_ENEMIES;
        if is_crowded && !self.has_rotated && ctx.elapsed() < LATEST_ROTATION_TICKS {
            return Some((CalloutKind::Rotate, ctx.sites[1 - self.site].place));
        }
        (self.is_team_ready(ctx) && ctx.view.spike.state == SpikeState::Carried)
            .then_some((CalloutKind::Attack, ctx.sites[self.site].place))
    }

    fn is_team_ready(&self, ctx: &SpikeContext) -> bool {
        let (site, plan, elapsed) = (&ctx.sites[self.site], &self.plan, ctx.elapsed());
        let mut main_group = ctx.team_bots().filter(|&(seat, _)| !self.is_decoy(ctx, seat));
        // Once the attackers have met defenders, waiting only lets more arrive.
        let is_undiscovered = ctx.enemies_reported_at(self.site) == 0;
        match plan.style {
            AttackStyle::Rush => main_group.any(|(_, position)| site.is_near(position)),
            AttackStyle::Slow if elapsed < plan.spread_out_ticks => false,
            AttackStyle::Stack | AttackStyle::Split if elapsed < plan.earliest_entry_ticks && is_undiscovered => false,
            // The real attack starts a second before the fake ends.
            AttackStyle::Fake if ctx.team_bots().any(|(seat, _)| self.is_decoy(ctx, seat)) => {
                ctx.memory.was_called(CalloutKind::Fake, ROUND_TICKS)
                    && !ctx.memory.was_called(CalloutKind::Fake, FAKE_TICKS - seconds(1))
            }
            _ => {
                let gathers_late = plan.style == AttackStyle::Slow || self.has_rotated;
                let waited = elapsed.saturating_sub(if gathers_late { plan.spread_out_ticks } else { 0 });
                let stragglers = main_group.filter(|&(_, position)| !site.is_near(position)).count();
                stragglers <= (waited / STRAGGLER_WAIT_TICKS) as usize
            }
        }
    }

    /// The carrier goes to plant, and the others take angles on the defenders' entrances.
    fn enter_site(&mut self, ctx: &SpikeContext, started_at: u32, rng: &mut Pcg32) -> Task {
        let (site, stance) = (&ctx.sites[self.site], Stance::Entering(self.site));
        let delay = u32::from(self.plan.style != AttackStyle::Rush) * ABILITY_LEAD_TICKS
            + u32::from(ctx.has_spike()) * CARRIER_DELAY_TICKS;
        if ctx.tick < started_at + delay && site.is_near(ctx.here) {
            let entrance = self.own_entrance(ctx);
            let spot = entrance.staging[self.role];
            return Task::go_to(spot, Movement::Cautious).watching(entrance.position).with_stance(stance);
        }
        if !ctx.has_spike() {
            let task = self.hold_angle(
                ctx,
                site.entrance_from_back(self.role % site.back_entrances().len().max(2)).position,
                &site.floor,
                rng,
            );
            let is_in_position = task.destination.within(metres(4), ctx.here);
            return if is_in_position { task } else { Task { movement: Movement::Run, stance, ..task } };
        }
        let spot = self.spot_for(Purpose::Plant(self.site), || planting_spot(ctx, site, rng));
        let is_late = ctx.clock() < PLANT_TICKS + running_ticks(site.distance_from(ctx.here)) + PLANT_MARGIN_TICKS;
        Task {
            interaction: (is_late || spot.within(METRE, ctx.here)).then_some(Action::Plant),
            call: (ctx.me.action == Action::Plant).then_some((CalloutKind::Planting, site.place)),
            watch: Some(site.entrance_from_back(0).position),
            stance,
            ..Task::go_to(spot, if is_late { Movement::Urgent } else { Movement::Run })
        }
    }

    /// Defends the planted spike, and leaves before it explodes.
    pub(super) fn post_plant(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Task {
        let (site, spike) = (&ctx.sites[self.site], ctx.view.spike.position());
        let is_being_defused = ctx.memory.heard(SoundKind::Defuse, DEFUSE_TICKS);
        // Getting clear takes longer than a defuse, so attackers leave in good time only if nobody seems to be coming.
        let expects_retake = ctx.memory.suspected_enemy(seconds(6)).is_some();
        let leave_at = if expects_retake { DEFUSE_TICKS } else { BLAST_ESCAPE_TICKS };
        let is_leaving = matches!(self.spot, Some((Purpose::EscapeBlast, _))) || ctx.clock() < leave_at;
        if is_leaving && !is_being_defused || ctx.clock() < DEFUSE_CHECKPOINT_TICKS / 2 {
            return self.escape_blast(ctx);
        }
        if is_being_defused {
            let can_shoot_defuser = ctx.here.within(metres(5), spike) && !ctx.hides_crouched(spike, ctx.standing_eye());
            let spot = if can_shoot_defuser { ctx.here } else { spike };
            return Task::go_to(spot, Movement::Urgent).watching(spike).with_stance(Stance::Holding);
        }
        let task = self.hold_angle(ctx, site.entrance_from_back(self.role).position, &site.floor, rng);
        if site.contains(ctx.here) { task } else { Task { movement: Movement::Run, ..task } }
    }
}
