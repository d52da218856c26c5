//! Defending before the plant: hold a door, and rotate on what is called.

use super::{Errand, Pace, Tactics};
use crate::shooter::bots::moment::Moment;
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::SpikeState;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{FULL_HEALTH, TEAM_SIZE, metres, seconds};
use rand_pcg::Pcg32;

impl Tactics {
    pub(super) fn defend(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let atlas = moment.atlas;
        if !self.in_a_team {
            let site = &atlas.sites[self.site];
            return Errand { pace: Pace::Run, ..self.watch(moment, site.front(self.role).mouth, &site.floor, rolls) };
        }
        let call = self.rotate(moment);
        if let Some(errand) = self.scout(moment, rolls) {
            return Errand { call, ..errand };
        }
        let site = &atlas.sites[self.site];
        if self.is_lost(moment) {
            return Errand { call, ..self.wait_outside(moment) };
        }
        let door = site.front(self.plan.door + self.role / 2);
        let is_early = moment.elapsed() < seconds(22) && moment.memory.clue(seconds(8)).is_none();
        let errand = self.watch(moment, door.mouth, &site.floor, rolls);
        let pace = if site.walk.at(moment.here) > metres(14) || is_early { Pace::Run } else { Pace::Wary };
        Errand { pace, call, ..errand }
    }

    /// Out in front of the sites: holding the middle, or on a sortie. It ends when the attackers are found.
    fn scout(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Option<Errand> {
        let (atlas, memory) = (moment.atlas, moment.memory);
        if let Some(until) = self.retreat_until {
            return (moment.tick < until).then(|| Errand::to(atlas.map.spawns(Side::Defence)[0], Pace::Retreat));
        }
        let holds_middle = self.role == TEAM_SIZE - 1 && self.plan.holds_middle;
        let sortie = self.plan.sortie.filter(|sortie| {
            let goes = self.role == sortie.site + 2 || sortie.in_a_pair && self.role == sortie.site;
            goes && (sortie.from..sortie.until).contains(&moment.elapsed())
        });
        if self.rotated || !holds_middle && sortie.is_none() {
            return None;
        }
        let company = usize::from(sortie.is_some_and(|sortie| sortie.in_a_pair));
        let found = memory.seen_within(seconds(2)).count().max(memory.runners().into());
        if found > 1 + company || moment.is_under_fire() && moment.me.health < FULL_HEALTH / 2 {
            // The outnumbered and the badly hurt only tell the team, and live.
            self.retreat_until = Some(moment.tick + seconds(2));
            if holds_middle {
                self.site = memory.clue(seconds(2)).map_or(self.site, |clue| atlas.nearest_site(clue));
            }
        }
        let target = if holds_middle { atlas.middle } else { atlas.sites[self.site].front(self.plan.door).approach };
        Some(self.watch_from_own_turf(moment, target, rolls))
    }

    /// More attackers are at the site than defenders could meet there, so going in alone would only feed them.
    fn is_lost(&self, moment: &Moment) -> bool {
        let site = &moment.atlas.sites[self.site];
        let holders = moment.mates().filter(|mate| site.floor.covers(mate.position())).count();
        let attackers = usize::from(moment.memory.alarm(self.site)).min(moment.enemies_alive());
        let is_taken = moment.memory.fallen.is_some_and(|fallen| site.is_at_hand(fallen.position)) && holders == 0;
        attackers > 1 && is_taken && !site.floor.covers(moment.here)
    }

    /// Two enemies draw help, and three or the spike draw even the other site's anchor. When all goes quiet they return.
    fn rotate(&mut self, moment: &Moment) -> Option<(Call, usize)> {
        let memory = moment.memory;
        let threatened = usize::from(memory.alarm(1) > memory.alarm(0));
        let (count, elsewhere) = (usize::from(memory.alarm(threatened)), memory.alarm(1 - threatened));
        if count == 0 && std::mem::take(&mut self.rotated) && moment.view.spike.state != SpikeState::Dropped {
            self.site = self.plan.home(self.role);
        }
        let enough = match self.role {
            2..=4 => 2,
            _ => 3,
        };
        if count < enough.min(moment.enemies_alive()) || usize::from(elsewhere) == count {
            return None;
        }
        let moves = self.site != threatened;
        (self.site, self.rotated) = (threatened, true);
        moves.then_some((Call::Rotate, moment.atlas.sites[threatened].place))
    }
}
