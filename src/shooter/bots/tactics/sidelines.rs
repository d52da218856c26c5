//! What is worth leaving one's duty for: a ping, a trade, a revival, a better gun, an orb, a wire.

use super::{Errand, Pace, Stance, Tactics};
use crate::engine::geometry::Vec2;
use crate::shooter::bots::moment::Moment;
use crate::shooter::protocol::view::{Action, EntityKind, Me};
use crate::shooter::rules::agents::{Ability, Key};
use crate::shooter::rules::round::{BLAST_RADIUS, Phase, Side};
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{METRE, metres, millis, seconds};

pub const SAFE_FROM_BLAST: i32 = BLAST_RADIUS + metres(3);
/// The way to a gun or an orb can lead out of sight of it, so a chore is kept in mind for this long.
const CHORE_TICKS: u32 = seconds(5);
/// This many of the nearest bots answer a ping.
const ANSWERING: usize = 2;

/// Whether a gun on the ground beats what is carried. Only those who chose an Operator use one.
pub fn is_upgrade(me: &Me, gun: Weapon) -> bool {
    let carried = me.primary.or(me.sidearm).map_or(0, |own| own.spec().price);
    gun.spec().price > carried && (gun != Weapon::Operator || me.primary.is_none())
}

impl Tactics {
    pub(super) fn sideline(&mut self, moment: &Moment, duty: &Errand) -> Option<Errand> {
        if moment.memory.clue(seconds(1)).is_some_and(|clue| clue.within(metres(22), moment.here)) {
            self.calm_from = moment.tick + seconds(3);
        }
        let is_calm = moment.tick >= self.calm_from;
        let is_done = |chore: &Errand| chore.to.within(metres(1), moment.here) || moment.me.action == Action::Cast;
        self.chore.take_if(|(chore, until)| !is_calm || moment.tick >= *until || is_done(chore));
        if let Some(chore) =
            is_calm.then(|| revival(moment).or_else(|| better_gun(moment)).or_else(|| orb(moment, duty))).flatten()
        {
            self.chore = Some((chore, moment.tick + CHORE_TICKS));
        }
        self.answer_ping(moment).or_else(|| trade(moment, duty)).or_else(|| {
            let chore = self.chore.map(|(chore, _)| chore).or_else(|| is_calm.then(|| self.wiring(moment, duty))?)?;
            Some(Errand { watch: duty.watch, ..chore })
        })
    }

    /// Wires go across the doors that the enemy will use, while there is still time.
    fn wiring(&self, moment: &Moment, duty: &Errand) -> Option<Errand> {
        let site = &moment.atlas.sites[self.site];
        let (doors, has_time) = match moment.me.side {
            Side::Attack => {
                ([site.back(0), site.back(1)], moment.phase() == Phase::Planted && moment.clock() > seconds(38))
            }
            Side::Defence => ([0, 1].map(|door| site.front(self.plan.door + door)), moment.elapsed() < seconds(16)),
        };
        let is_wired = |mouth: Vec2| {
            moment.things(EntityKind::Wire).any(|wire| wire.friendly && wire.position().within(metres(6), mouth))
        };
        let suits =
            has_time && duty.stance == Stance::Holding && moment.has_ready(Ability::Wire) && site.floor.covers(duty.to);
        let mouth = doors.into_iter().map(|door| door.mouth).find(|&mouth| suits && !is_wired(mouth))?;
        Some(Errand { wire: Some(mouth), ..Errand::to(site.floor.nearest(mouth)?, Pace::Run) })
    }

    fn answer_ping(&mut self, moment: &Moment) -> Option<Errand> {
        let is_new = |spot| self.summons.is_none_or(|(old, _)| old != spot);
        if let Some(ping) = moment.view.pings.iter().min_by_key(|ping| ping.age).filter(|ping| is_new(ping.position()))
        {
            let answers = moment.rank_by_distance(ping.position()) < ANSWERING
                && moment.view.spike.carrier != Some(moment.me.seat);
            self.summons = Some((ping.position(), if answers { moment.tick + seconds(25) } else { 0 }));
        }
        let (spot, until) = self.summons.as_mut().filter(|(_, until)| moment.tick < *until)?;
        let is_there = spot.within(metres(5), moment.here) && moment.has_line(*spot);
        if is_there {
            *until = (*until).min(moment.tick + seconds(6));
        }
        Some(Errand::to(if is_there { moment.here } else { *spot }, Pace::Wary))
    }
}

/// Someone who has just killed a team mate is busy, and can be caught from where the team mate stood.
fn trade(moment: &Moment, duty: &Errand) -> Option<Errand> {
    let fallen = moment.memory.fallen.filter(|fallen| moment.tick < fallen.tick + seconds(3))?;
    let suits = duty.stance != Stance::Holding
        && moment.view.spike.carrier != Some(moment.me.seat)
        && is_close(moment, fallen.position, 6);
    suits.then_some(Errand { to: fallen.position, pace: Pace::Run, ..*duty })
}

/// With nothing to hear, someone who is waiting shifts from side to side, each to their own beat.
pub fn fidget(moment: &Moment, duty: &Errand) -> Option<Errand> {
    let is_waiting = duty.to.within(metres(1), moment.here) && moment.memory.clue(seconds(4)).is_none();
    let watch = duty.watch.filter(|_| is_waiting)?;
    let beat = moment.tick / (millis(2300) + millis(270) * moment.me.seat as u32);
    let to = duty.to + (watch - duty.to).right().resized(if beat.is_multiple_of(2) { METRE / 2 } else { -METRE / 2 });
    let grid = &moment.memory.grid;
    (grid.is_clear(to, watch) == grid.is_clear(duty.to, watch)).then_some(Errand { to, pace: Pace::Sneak, ..*duty })
}

fn is_close(moment: &Moment, point: Vec2, steps: u32) -> bool {
    point.within(metres(2) * steps.cast_signed(), moment.here) && moment.atlas.around(moment.here, steps).covers(point)
}

fn revival(moment: &Moment) -> Option<Errand> {
    let mut fallen = moment.team().filter(|mate| !mate.is_alive() && moment.has_ready(Ability::Revive));
    fallen.find(|mate| is_close(moment, mate.position(), 12)).map(|mate| Errand::to(mate.position(), Pace::Wary))
}

pub fn better_gun(moment: &Moment) -> Option<Errand> {
    let mut guns =
        moment.things(EntityKind::Gun).filter(|gun| gun.weapon.is_some_and(|gun| is_upgrade(moment.me, gun)));
    guns.find(|gun| is_close(moment, gun.position(), if moment.phase() == Phase::Buy { 12 } else { 6 }))
        .map(|gun| Errand::to(gun.position(), Pace::Wary))
}

fn orb(moment: &Moment, duty: &Errand) -> Option<Errand> {
    let has_time = moment.phase() == Phase::Live && moment.elapsed() < seconds(45) && duty.stance == Stance::Moving;
    let wants_points = moment.view.kit.iter().any(|charge| charge.key == Key::X && !charge.ready);
    let mut orbs = moment.things(EntityKind::Orb).map(|orb| orb.position()).filter(|_| has_time && wants_points);
    let orb = orbs.find(|&orb| {
        is_close(moment, orb, 7) && (moment.me.action == Action::Orb || moment.rank_by_distance(orb) == 0)
    })?;
    Some(Errand { task: Some(Action::Orb), ..Errand::to(orb, Pace::Wary) })
}
