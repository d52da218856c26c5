//! Turns the plan and what has happened so far into one [`Task`]. `attack`, `defence` and `retake` hold the rules for
//! each part of a round; this file has their state and the moves that they share.

use super::context::SpikeContext;
use super::detours::{self, Detours};
use super::plan::{Plan, Role};
use super::positioning::{blast_shelter, vantage_point};
use super::site::{Entrance, SiteId};
use super::task::{Stance, Task};
use crate::engine::flood_fill::flood;
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::tile_set::TileSet;
use crate::shooter::bots::context::index_in_team;
use crate::shooter::bots::goal::Movement;
use crate::shooter::bots::navigation::safest_path;
use crate::shooter::protocol::view::{Me, SpikeState, View};
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{TEAM_SIZE, metres};
use rand::RngExt;
use rand_pcg::Pcg32;

/// The distance from which to hold an angle: with an Operator, with a barrier ready to place, and otherwise.
const SNIPER_HOLD_RANGE: i32 = metres(26);
const BARRIER_HOLD_RANGE: i32 = metres(8);
const HOLD_RANGE: i32 = metres(11);
/// From this near, a bot notices that a teammate has taken its spot.
const SPOT_CHECK_RANGE: i32 = metres(8);
/// In the buy phase a bot waits within this many tiles of its exit, and looks this many tiles along its path.
const EXIT_WAIT_STEPS: u32 = 4;
const EXIT_LOOK_STEPS: usize = 8;

/// A reason to stand somewhere. A spot is chosen once, and kept for as long as the reason is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Watch(Vec2),
    Plant(SiteId),
    CoverDefuse(Vec2),
    EscapeBlast,
}

pub struct Tactics {
    pub plan: Plan,
    /// False for the `rush` baseline.
    pub uses_teamwork: bool,
    pub role: Role,
    /// The site being attacked or held.
    pub site: SiteId,
    /// The team has already switched sites.
    pub has_rotated: bool,
    pub spot: Option<(Purpose, Vec2)>,
    detours: Detours,

    /// Attack: when the team set off into the site.
    pub entry_started_at: Option<u32>,
    /// Attack: this bot is on its way to the dropped spike.
    pub is_fetching_spike: bool,
    /// Defence: a forward position has been given up, and the bot runs back until this tick.
    pub retreat_until: Option<u32>,
    /// Defence: the site being retaken, and the entrance chosen for it.
    pub retake_entrance: Option<(SiteId, Entrance)>,
    /// Defence: the round is given up, to keep the gun.
    pub is_saving: bool,
}

impl Tactics {
    pub fn new(view: &View, me: &Me, plan: Plan, uses_teamwork: bool, rng: &mut Pcg32) -> Self {
        let role = plan.roles[index_in_team(view, me.seat)];
        let site = match me.side {
            _ if !uses_teamwork => rng.random_range(0..2),
            Side::Attack => plan.site,
            Side::Defence => plan.home_site(role),
        };
        Self {
            plan,
            uses_teamwork,
            role,
            site,
            has_rotated: false,
            spot: None,
            detours: Detours::default(),
            entry_started_at: None,
            is_fetching_spike: false,
            retreat_until: None,
            retake_entrance: None,
            is_saving: false,
        }
    }

    pub fn choose_task(&mut self, ctx: &SpikeContext, rng: &mut Pcg32) -> Task {
        let is_planted = ctx.view.spike.state == SpikeState::Planted;
        if is_planted {
            self.site = ctx.spike_map.nearest_site(ctx.view.spike.position());
        }
        let main = match (ctx.me.side, is_planted) {
            (Side::Attack, false) => self.attack(ctx, rng),
            (Side::Attack, true) => self.post_plant(ctx, rng),
            (Side::Defence, false) => self.defend(ctx, rng),
            (Side::Defence, true) => self.retake(ctx, rng),
        };
        if ctx.phase() == Phase::Buy {
            return detours::fetch_better_gun(ctx).unwrap_or_else(|| self.wait_at_exit(ctx, main.destination));
        }
        let cannot_wait = matches!(main.movement, Movement::Urgent | Movement::Retreat) || main.interaction.is_some();
        if cannot_wait || !self.uses_teamwork {
            return main;
        }
        let detour = self.detours.choose(ctx, &main, &ctx.sites[self.site], &self.plan);
        Task { call: main.call, ..detour.unwrap_or(main) }
    }

    /// Takes a spot of its own by the exit from the spawn zone that leads to `destination`.
    fn wait_at_exit(&self, ctx: &SpikeContext, destination: Vec2) -> Task {
        let spawn_zone = ctx.map.spawn_zone(ctx.me.side).open();
        let middle_spawn = ctx.map.spawns(ctx.me.side)[TEAM_SIZE / 2];
        let path = safest_path(ctx, middle_spawn, destination);
        let last = path.len() - 1;
        let exit_index = path.iter().position(|&tile| !spawn_zone.contains(tile)).unwrap_or(last);
        let exit = path[exit_index].centre();
        // A zone may be in pieces, and nobody can cross between them yet.
        let own_piece = spawn_zone.with_only(flood(vec![Tile::at(ctx.here)], &mut spawn_zone.clone(), |_, _| true));
        let mut spots: Vec<Vec2> = (ctx.nav.around(exit, EXIT_WAIT_STEPS) & &own_piece).centres().collect();
        spots.sort_by_key(|spot| spot.distance(exit));
        let beyond_exit = path[(exit_index + EXIT_LOOK_STEPS).min(last)].centre();
        let fallback = if own_piece.contains_point(middle_spawn) { middle_spawn } else { ctx.here };
        Task::go_to(spots.get(self.role).copied().unwrap_or(fallback), Movement::Run).watching(beyond_exit)
    }

    /// The spot already chosen for `purpose`, or else a new one from `choose`.
    pub fn spot_for(&mut self, purpose: Purpose, choose: impl FnOnce() -> Vec2) -> Vec2 {
        self.spot.take_if(|(old, _)| *old != purpose);
        self.spot.get_or_insert_with(|| (purpose, choose())).1
    }

    /// Like [`Self::spot_for`], but chooses again if a teammate got there first.
    pub fn free_spot_for(&mut self, ctx: &SpikeContext, purpose: Purpose, choose: impl FnOnce() -> Vec2) -> Vec2 {
        self.spot.take_if(|&mut (_, spot)| spot.within(SPOT_CHECK_RANGE, ctx.here) && ctx.is_taken(spot));
        self.spot_for(purpose, choose)
    }

    /// Holds an angle on `target` from somewhere in `region`, at the range that suits the bot's gun.
    pub fn hold_angle(&mut self, ctx: &SpikeContext, target: Vec2, region: &TileSet, rng: &mut Pcg32) -> Task {
        let range = match ctx.me.primary {
            Some(Weapon::Operator) => SNIPER_HOLD_RANGE,
            _ if ctx.can_cast(Ability::Barrier) => BARRIER_HOLD_RANGE,
            _ => HOLD_RANGE,
        };
        let spot = self.free_spot_for(ctx, Purpose::Watch(target), || vantage_point(ctx, target, region, range, rng));
        Task::go_to(spot, Movement::Cautious).watching(target).with_stance(Stance::Holding)
    }

    /// Holds an angle on `target` from this side's territory, at most a step from a tile that `target` cannot see.
    pub fn hold_from_own_territory(&mut self, ctx: &SpikeContext, target: Vec2, rng: &mut Pcg32) -> Task {
        let territory = ctx.spike_map.territory(ctx.me.side);
        let near_hiding = (territory - ctx.nav.visible_from(target)).grown_within(territory);
        self.hold_angle(ctx, target, &near_hiding, rng)
    }

    pub fn escape_blast(&mut self, ctx: &SpikeContext) -> Task {
        let spot = self.spot_for(Purpose::EscapeBlast, || blast_shelter(ctx));
        Task::go_to(spot, Movement::Urgent).watching(ctx.view.spike.position())
    }
}
