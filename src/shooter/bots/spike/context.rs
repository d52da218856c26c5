//! A think's [`Context`], with what the spike mode adds to it.

use super::alerts::SiteAlerts;
use super::map::SpikeMap;
use super::site::{Site, SiteId};
use crate::shooter::bots::context::Context;
use crate::shooter::rules::round::{Phase, ROUND_TICKS};
use std::ops::Deref;

pub struct SpikeContext<'a> {
    base: &'a Context<'a>,
    pub spike_map: &'a SpikeMap,
    pub sites: &'a [Site],
    alerts: SiteAlerts,
}

impl<'a> SpikeContext<'a> {
    pub fn new(base: &'a Context<'a>, spike_map: &'a SpikeMap, alerts: SiteAlerts) -> Self {
        Self { base, spike_map, sites: &spike_map.sites, alerts }
    }

    /// Ticks since the buy phase ended. Once the spike is planted, a whole round's.
    pub const fn elapsed(&self) -> u32 {
        match self.base.phase() {
            Phase::Buy => 0,
            Phase::Live => ROUND_TICKS - self.base.clock(),
            _ => ROUND_TICKS,
        }
    }

    pub fn has_spike(&self) -> bool {
        self.view.spike.carrier == Some(self.me.seat)
    }

    /// How many enemies the team has lately reported at a site.
    pub fn enemies_reported_at(&self, site: SiteId) -> u8 {
        self.alerts.enemies_at(site, self.memory)
    }

    /// Whether nothing saved in this round could be used: it ends the half, or losing it loses the match.
    pub fn is_last_chance(&self) -> bool {
        let board = &self.view.board;
        let (round, enemy_team) = (board.round, 1 - board.players[self.me.seat].team);
        round.length.starts_half(round.number + 1) || board.teams[enemy_team].score + 1 == round.length.rounds_to_win()
    }
}

impl<'a> Deref for SpikeContext<'a> {
    type Target = Context<'a>;
    fn deref(&self) -> &Context<'a> {
        self.base
    }
}
