//! Defending after the plant: gather, go in together, one defusing and the rest covering; or save.

use super::{Errand, Pace, Purpose, Stance, Tactics};
use crate::engine::grid::Tile;
use crate::shooter::bots::legs::way;
use crate::shooter::bots::moment::Moment;
use crate::shooter::bots::paths::running_ticks;
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::round::{DEFUSE_CHECKPOINT_TICKS, DEFUSE_TICKS, FUSE_TICKS};
use crate::shooter::rules::{metres, seconds};
use rand_pcg::Pcg32;

/// Time to allow for fighting on the way to the spike.
const FIGHTING_TICKS: u32 = seconds(13);
/// How much longer a way is worth taking, to come in by another door.
const FLANKING_STEPS: usize = 12;

impl Tactics {
    /// At the muster of a door: the nearest, or for some a farther one, so that a retake comes from two sides.
    pub(super) fn wait_outside(&mut self, moment: &Moment) -> Errand {
        let site = &moment.atlas.sites[self.site];
        self.way_in.take_if(|(then, _)| *then != self.site);
        let (_, door) = *self.way_in.get_or_insert_with(|| {
            let mut ways: Vec<_> =
                site.doors.iter().map(|door| (way(moment, moment.here, door.muster[0]), door)).collect();
            let crosses = |way: &[Tile]| way.iter().any(|&tile| site.floor.has(tile));
            ways.sort_by_key(|(way, _)| (crosses(way), way.len()));
            let flank = ways.get(1).filter(|(way, _)| {
                self.role % 2 == 1 && !crosses(way) && way.len() <= ways[0].0.len() + FLANKING_STEPS
            });
            (self.site, *flank.unwrap_or(&ways[0]).1)
        });
        let pace = if site.walk.at(moment.here) < metres(20) { Pace::Wary } else { Pace::Run };
        Errand::to(door.muster[self.role], pace).watching(door.mouth)
    }

    pub(super) fn retake(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let (site, spike) = (&moment.atlas.sites[self.site], moment.view.spike.position());
        let defusing =
            if moment.view.spike.half_defused { DEFUSE_TICKS - DEFUSE_CHECKPOINT_TICKS } else { DEFUSE_TICKS };
        let walk = site.walk.at(moment.here).max(moment.here.distance(spike) - metres(2)).max(0);
        let spare = moment.clock().checked_sub(defusing + running_ticks(walk));
        let mate_is_on_it = moment.mates().any(|mate| mate.action == Action::Defuse);
        let (friends, enemies) = (moment.mates().count() + 1, moment.enemies_alive());

        let hopeless =
            self.in_a_team && enemies >= friends + 3 && moment.me.primary.is_some() && !site.floor.covers(moment.here);
        self.saving = (self.saving && enemies > 0 || spare.is_none() && !mate_is_on_it || hopeless)
            && moment.me.action != Action::Defuse;
        if self.saving && !is_last_chance(moment) {
            return Errand { call: moment.is_captain().then_some((Call::Save, site.place)), ..self.flee(moment) };
        }

        let spare = spare.unwrap_or(0);
        let called = moment.memory.called(Call::Retake, FUSE_TICKS).is_some();
        if self.in_a_team && !called && enemies > 0 && spare > FIGHTING_TICKS && !site.floor.covers(moment.here) {
            let is_ready = site.is_at_hand(moment.here) && moment.squad().all(|(_, at)| site.is_at_hand(at));
            return Errand { call: is_ready.then_some((Call::Retake, site.place)), ..self.wait_outside(moment) };
        }

        let stance = Stance::Storming(self.site);
        // With time in hand the last stretch is walked: unheard, and ready to shoot.
        let creeps = self.in_a_team && enemies > 0 && spare > seconds(7) && site.walk.at(moment.here) < metres(8);
        let pace = if creeps { Pace::Sneak } else { Pace::Run };
        let rank = if moment.me.action == Action::Defuse {
            0
        } else {
            moment.rank_by_distance(spike) + usize::from(mate_is_on_it)
        };
        let call = (self.in_a_team && !called && enemies > 0 && !site.floor.covers(moment.here))
            .then_some((Call::Retake, site.place));
        if rank == 0 || !self.in_a_team && !mate_is_on_it {
            let is_late = spare < seconds(4) || enemies == 0;
            let is_quiet = moment.memory.clue(seconds(2)).is_none_or(|clue| !clue.within(metres(16), moment.here));
            return Errand {
                task: (is_late || is_quiet || moment.me.action == Action::Defuse).then_some(Action::Defuse),
                call: (moment.me.action == Action::Defuse).then_some((Call::Defusing, site.place)).or(call),
                ..Errand::to(spike, if is_late { Pace::Dash } else { pace })
                    .watching(site.front(0).mouth)
                    .as_part_of(stance)
            };
        }
        let door = site.doors[self.role % site.doors.len()].mouth;
        let region = moment.atlas.around(spike, 6) & site.floor;
        let spot = self.post(moment, Purpose::Guard(door), || moment.vantage(door, &region, metres(10), rolls));
        Errand { call, ..Errand::to(spot, pace).watching(door).as_part_of(stance) }
    }
}

/// Nothing saved now could be used: the half or the match ends with this round.
fn is_last_chance(moment: &Moment) -> bool {
    let board = &moment.view.board;
    let theirs = board.teams[1 - crate::shooter::rules::team_of(moment.me.seat)].score;
    board.round.length.opens_half(board.round.number + 1) || theirs + 1 == board.round.length.rounds_to_win()
}
