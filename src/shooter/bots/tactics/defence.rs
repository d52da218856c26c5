//! Defending before the plant: hold a door, and rotate on what is called.

use super::{Errand, Pace, Tactics};
use crate::shooter::bots::moment::Moment;
use crate::shooter::command::Call;
use crate::shooter::rules::round::Side;
use crate::shooter::rules::{TEAM_SIZE, metres, seconds};
use rand_pcg::Pcg32;

impl Tactics {
    pub(super) fn defend(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let atlas = moment.atlas;
        if !self.in_a_team {
            let site = &atlas.sites[self.site];
            return Errand { pace: Pace::Run, ..self.watch(moment, site.front(self.role).mouth, &site.floor, rolls) };
        }
        let call = self.rotate(moment);
        let holds_middle =
            self.role == TEAM_SIZE - 1 && self.plan.holds_middle && !self.rotated && self.retreat_until.is_none();
        if holds_middle && moment.memory.seen_within(seconds(2)).count().max(moment.memory.runners().into()) > 1 {
            // One against several only tells the team, and lives.
            self.retreat_until = Some(moment.tick + seconds(2));
            self.site = moment.memory.clue(seconds(2)).map_or(self.site, |clue| atlas.nearest_site(clue));
        }
        if self.retreat_until.is_some_and(|until| moment.tick < until) {
            return Errand::to(atlas.map.spawns(Side::Defence)[0], Pace::Retreat);
        }
        if holds_middle {
            return Errand {
                call,
                ..self.watch(
                    moment,
                    atlas.middle,
                    &(*atlas.turf(Side::Defence) & (*atlas.turf(Side::Defence) - *atlas.sight(atlas.middle)).grown()),
                    rolls,
                )
            };
        }
        let site = &atlas.sites[self.site];
        if self.is_lost(moment) {
            return Errand { call, ..self.wait_outside(moment, site.centre) };
        }
        let door = site.front(self.plan.door + self.role / 2);
        let is_early = moment.elapsed() < seconds(22) && moment.memory.clue(seconds(8)).is_none();
        let errand = self.watch(moment, door.mouth, &site.floor, rolls);
        let pace = if site.walk.at(moment.here) > metres(14) || is_early { Pace::Run } else { Pace::Wary };
        Errand { pace, call, ..errand }
    }

    /// More attackers are at the site than defenders could meet there, so going in alone would only feed them.
    fn is_lost(&self, moment: &Moment) -> bool {
        let site = &moment.atlas.sites[self.site];
        let holders = moment.mates().filter(|mate| site.floor.covers(mate.position())).count();
        let attackers = usize::from(moment.memory.alarm(self.site)).min(moment.enemies_alive());
        let is_taken = moment.memory.fallen.is_some_and(|fallen| site.is_at_hand(fallen.position)) && holders == 0;
        attackers > 1 && is_taken && !site.floor.covers(moment.here)
    }

    /// Two enemies draw help, and three or the spike draw even the other site's anchor.
    fn rotate(&mut self, moment: &Moment) -> Option<(Call, usize)> {
        let memory = moment.memory;
        let threatened = usize::from(memory.alarm(1) > memory.alarm(0));
        let (count, elsewhere) = (usize::from(memory.alarm(threatened)), memory.alarm(1 - threatened));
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
