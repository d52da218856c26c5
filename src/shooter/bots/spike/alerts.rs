//! How many enemies are thought to be at each site, from callouts and from where teammates died.

use super::map::SpikeMap;
use super::site::SiteId;
use crate::engine::geometry::Vec2;
use crate::shooter::bots::context::Context;
use crate::shooter::bots::memory::{Memory, reports_enemies};
use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::rules::{TEAM_SIZE, seconds};

/// An alert that nothing renews ends after this.
const ALERT_TICKS: u32 = seconds(14);
/// A dead teammate cannot make a callout, so a death counts as a report of this many enemies.
const ENEMIES_PER_DEATH: u8 = 2;

#[derive(Clone, Copy, Default)]
struct SiteAlert {
    enemies: u8,
    tick: u32,
}

#[derive(Clone, Copy, Default)]
pub struct SiteAlerts([SiteAlert; 2]);

impl SiteAlerts {
    pub fn update(&mut self, ctx: &Context, spike_map: &SpikeMap) {
        let mut report = |position: Vec2, enemies: u8| {
            if let Some(site) = spike_map.site_approached(ctx.map, position) {
                let enemies = enemies.max(self.enemies_at(site, ctx.memory));
                self.0[site] = SiteAlert { enemies, tick: ctx.view.board.round.tick };
            }
        };
        for callout in ctx.view.callouts.iter().filter(|callout| reports_enemies(ctx.view, callout)) {
            let enemies = if callout.call == CalloutKind::Spike { TEAM_SIZE as u8 } else { callout.count };
            report(ctx.map.places[callout.place].centre, enemies);
        }
        for &position in &ctx.memory.new_deaths {
            report(position, ENEMIES_PER_DEATH);
        }
    }

    pub const fn enemies_at(&self, site: SiteId, memory: &Memory) -> u8 {
        let SiteAlert { enemies, tick } = self.0[site];
        if memory.is_recent(tick, ALERT_TICKS) { enemies } else { 0 }
    }
}
