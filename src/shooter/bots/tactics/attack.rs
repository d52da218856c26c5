//! Attacking: gather, go in together, plant, and hold the plant.

use super::{Errand, Pace, Purpose, Stance, Tactics};

use crate::shooter::bots::moment::Moment;
use crate::shooter::bots::paths::running_ticks;
use crate::shooter::bots::plan::Style;
use crate::shooter::bots::sites::Door;
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::{Action, SpikeState};
use crate::shooter::rules::round::{DEFUSE_CHECKPOINT_TICKS, DEFUSE_TICKS, PLANT_TICKS, ROUND_TICKS};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::{Seat, TEAM_SIZE, metres, millis, seconds};
use rand_pcg::Pcg32;

/// With this much left there is no more waiting for anyone.
const LAST_CALL: u32 = seconds(38);
/// Smokes and darts go in for this long before bodies do.
const OPENING_TICKS: u32 = millis(1500);
/// For each such wait, one more straggler may be left behind.
const GATHERING_TICKS: u32 = seconds(22);
const FEINT_TICKS: u32 = seconds(6);

impl Tactics {
    pub(super) fn attack(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let spike = moment.view.spike;
        if self.in_a_team {
            self.follow_the_team(moment);
        }
        // Whoever sets off keeps going: the nearest in a straight line can change on the way.
        self.fetching =
            spike.state == SpikeState::Dropped && (self.fetching || moment.rank_by_distance(spike.position()) == 0);
        if self.fetching {
            return Errand::to(spike.position(), if moment.clock() < LAST_CALL { Pace::Dash } else { Pace::Wary });
        }
        if !self.in_a_team || moment.elapsed() > ROUND_TICKS - LAST_CALL {
            self.went_at.get_or_insert(0);
        }
        match self.went_at {
            Some(went_at) => self.storm(moment, went_at, rolls),
            None => {
                let errand = self.gather(moment, rolls);
                Errand { call: self.captains_call(moment).or(errand.call), ..errand }
            }
        }
    }

    /// Calls and pings choose the site, and so does a person who carries the spike towards one.
    fn follow_the_team(&mut self, moment: &Moment) {
        let atlas = moment.atlas;
        for callout in &moment.view.callouts {
            let site = atlas.site_approached(atlas.map.places[callout.place].centre);
            match (callout.call, site) {
                (Call::Attack, Some(site)) => (self.site, self.went_at) = (site, Some(moment.tick)),
                (Call::Rotate | Call::Ping, Some(site)) if site != self.site => self.turn_to(site),
                _ => {}
            }
        }
        let Some(carrier) = moment.mates().find(|mate| Some(mate.seat) == moment.view.spike.carrier) else { return };
        let Some(site) = atlas.site_approached(carrier.position()) else { return };
        if atlas.sites[site].floor.covers(carrier.position()) {
            self.site = site;
            self.went_at.get_or_insert(0);
        } else if !moment.bots[carrier.seat] && site != self.site && atlas.sites[site].is_at_hand(carrier.position()) {
            self.turn_to(site);
        }
    }

    fn turn_to(&mut self, site: usize) {
        (self.site, self.went_at, self.rotated, self.plan.style) = (site, None, true, Style::Stack);
    }

    fn is_decoy(&self, moment: &Moment, seat: Seat) -> bool {
        self.plan.style == Style::Fake && self.plan.role(seat) >= 3 && moment.view.spike.carrier != Some(seat)
    }

    fn own_door<'a>(&self, moment: &Moment<'a>) -> &'a Door {
        let flanks = self.plan.style == Style::Split && self.role >= 3;
        moment.atlas.sites[self.site].front(self.plan.door + usize::from(flanks))
    }

    fn gather(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let (atlas, memory) = (moment.atlas, moment.memory);
        let muster = |door: &Door, site: usize| {
            let in_earshot = atlas.sites[site].walk.at(moment.here) < metres(24) && self.plan.style != Style::Rush;
            let spot = door.muster[self.role];
            // The last in line watches the team's back.
            let is_rearguard = self.role == door.muster.len() - 1 && spot.within(metres(1), moment.here);
            Errand::to(spot, if in_earshot { Pace::Sneak } else { Pace::Run }).watching(if is_rearguard {
                atlas.middle
            } else {
                door.mouth
            })
        };
        let has_spike = moment.view.spike.carrier == Some(moment.me.seat);
        if self.plan.style == Style::Slow && moment.elapsed() < self.plan.patience && !has_spike {
            if self.role == TEAM_SIZE - 1 {
                return self.watch_from_own_turf(moment, atlas.middle, rolls);
            }
            let site = self.role % 2;
            return muster(atlas.sites[site].front(self.role / 2), site);
        }
        if !self.is_decoy(moment, moment.me.seat) {
            return muster(self.own_door(moment), self.site);
        }
        let other = &atlas.sites[1 - self.site];
        let door = other.front(self.plan.door);
        if memory.called(Call::Fake, FEINT_TICKS).is_some() {
            return Errand::to(door.mouth, Pace::Run)
                .watching(other.centre)
                .as_part_of(Stance::Storming(1 - self.site));
        }
        let call = other.is_at_hand(moment.here).then_some((Call::Fake, other.place));
        Errand { call, pace: Pace::Run, ..muster(door, 1 - self.site) }
    }

    /// Go when everyone is ready, or go elsewhere when the site turns out to be crowded.
    fn captains_call(&self, moment: &Moment) -> Option<(Call, usize)> {
        let (site, memory) = (&moment.atlas.sites[self.site], moment.memory);
        if !moment.is_captain() || moment.elapsed() == 0 {
            return None;
        }
        if !self.rotated && memory.alarm(self.site) >= 3 && moment.elapsed() < seconds(40) {
            return Some((Call::Rotate, moment.atlas.sites[1 - self.site].place));
        }
        let mut party = moment.squad().filter(|&(seat, _)| !self.is_decoy(moment, seat));
        let gathering_since = if self.plan.style == Style::Slow || self.rotated { self.plan.patience } else { 0 };
        let stragglers = (moment.elapsed().saturating_sub(gathering_since) / GATHERING_TICKS) as usize;
        let ready = match self.plan.style {
            Style::Rush => party.any(|(_, at)| site.is_at_hand(at)),
            Style::Slow if moment.elapsed() < self.plan.patience => false,
            // Once they have been found, waiting only lets help arrive.
            Style::Stack | Style::Split if moment.elapsed() < self.plan.lull && memory.alarm(self.site) == 0 => false,
            Style::Fake if moment.squad().any(|(seat, _)| self.is_decoy(moment, seat)) => {
                memory.called(Call::Fake, ROUND_TICKS).is_some()
                    && memory.called(Call::Fake, FEINT_TICKS - seconds(1)).is_none()
            }
            _ => party.filter(|&(_, at)| !site.is_at_hand(at)).count() <= stragglers,
        };
        (ready && moment.view.spike.state == SpikeState::Carried).then_some((Call::Attack, site.place))
    }

    fn storm(&mut self, moment: &Moment, went_at: u32, rolls: &mut Pcg32) -> Errand {
        let (site, stance) = (&moment.atlas.sites[self.site], Stance::Storming(self.site));
        let has_spike = moment.view.spike.carrier == Some(moment.me.seat);
        let wait = if self.plan.style == Style::Rush { 0 } else { OPENING_TICKS } + u32::from(has_spike) * seconds(1);
        if moment.tick < went_at + wait && site.is_at_hand(moment.here) {
            let door = self.own_door(moment);
            return Errand::to(door.muster[self.role], Pace::Wary).watching(door.mouth).as_part_of(stance);
        }
        if !has_spike {
            let errand = self.watch(moment, site.back(self.role % 2).mouth, &site.floor, rolls);
            let is_in = errand.to.within(metres(4), moment.here);
            return if is_in { errand } else { Errand { pace: Pace::Run, stance, ..errand } };
        }
        let spot = self.spot(Purpose::Plant(self.site), || moment.planting_spot(site, rolls));
        let is_late = moment.clock() < PLANT_TICKS + running_ticks(site.walk.at(moment.here)) + seconds(8);
        let plants = is_late || spot.within(metres(1), moment.here);
        Errand {
            task: plants.then_some(Action::Plant),
            call: (moment.me.action == Action::Plant).then_some((Call::Planting, site.place)),
            ..Errand::to(spot, if is_late { Pace::Dash } else { Pace::Run })
                .watching(site.back(0).mouth)
                .as_part_of(stance)
        }
    }

    pub(super) fn hold_plant(&mut self, moment: &Moment, rolls: &mut Pcg32) -> Errand {
        let (site, spike) = (&moment.atlas.sites[self.site], moment.view.spike.position());
        let is_being_defused = moment.memory.heard(SoundKind::Defuse, DEFUSE_TICKS);
        // Getting clear takes longer than a defuse does, so it is risked only when nobody seems to be coming.
        let leave_at = if moment.memory.clue(seconds(6)).is_some() { DEFUSE_TICKS } else { seconds(10) };
        let has_left = matches!(self.post, Some((Purpose::Hide, _)));
        if (has_left || moment.clock() < leave_at) && !is_being_defused || moment.clock() < DEFUSE_CHECKPOINT_TICKS / 2
        {
            return self.flee(moment);
        }
        if is_being_defused {
            let in_view = moment.has_line(spike) && moment.here.within(metres(5), spike);
            return Errand::to(if in_view { moment.here } else { spike }, Pace::Dash)
                .watching(spike)
                .as_part_of(Stance::Holding);
        }
        let door = site.back(self.role).mouth;

        let errand = self.watch(moment, door, &site.floor, rolls);
        if site.floor.covers(moment.here) { errand } else { Errand { pace: Pace::Run, ..errand } }
    }
}
