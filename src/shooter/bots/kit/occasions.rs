//! When each effect is worth its charge.

use super::throws::{self, Landing};
use super::{Throw, flashes};
use crate::engine::geometry::{Vec2, degrees, turned};
use crate::shooter::bots::moment::Moment;
use crate::shooter::bots::sites::Site;
use crate::shooter::bots::tactics::{Errand, Pace, Stance};
use crate::shooter::protocol::view::{Action, EntityKind};
use crate::shooter::rules::agents::{Ability, AbilitySpec, Effect};
use crate::shooter::rules::round::{Phase, Side};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::{FULL_HEALTH, metres, millis, seconds};

/// A site's opening abilities are cast within this walk of it.
const DOORSTEP: i32 = metres(20);

/// The few situations that abilities are for.
pub struct Occasion<'a> {
    moment: &'a Moment<'a>,
    errand: &'a Errand,
    fleeing: bool,
    fighting: bool,
    /// The site that is being entered.
    storming: Option<&'a Site>,
    /// The door being held, when enemies are coming to it.
    pressed: Option<Vec2>,
    /// An enemy who has just gone out of sight, or who shows through a wall.
    hiding: Option<Vec2>,
    /// The spike, while an enemy can be heard defusing it.
    defusing: Option<Vec2>,
}

impl<'a> Occasion<'a> {
    pub fn new(moment: &'a Moment<'a>, errand: &'a Errand, fleeing: bool, fighting: bool) -> Self {
        let (memory, sites) = (moment.memory, &moment.atlas.sites);
        let storming = match errand.stance {
            Stance::Storming(site) if sites[site].walk.at(moment.here) <= DOORSTEP && moment.enemies_alive() > 0 => {
                Some(&sites[site])
            }
            _ => None,
        };
        let is_coming = |&door: &Vec2| memory.clue(seconds(1)).is_some_and(|clue| clue.within(metres(14), door));
        Self {
            moment,
            errand,
            fleeing,
            fighting,
            storming,
            pressed: errand.watch.filter(|_| errand.stance == Stance::Holding).filter(is_coming),
            hiding: memory.seen_within(millis(1500)).find(|enemy| !enemy.in_sight).map(|enemy| enemy.position),
            defusing: memory.heard(SoundKind::Defuse, seconds(4)).then(|| moment.view.spike.position()),
        }
    }

    pub fn use_for(&self, ability: Ability) -> Option<Throw> {
        let (moment, spec) = (self.moment, ability.spec());
        if spec.effect == Effect::Blink {
            return self.blink(spec);
        }
        if self.fighting || self.fleeing || moment.is_under_fire() {
            return None;
        }
        let onto = |target: Vec2| throws::onto(moment, spec, target).filter(|_| !self.is_covered(target));
        let unaimed = |suits: bool| suits.then_some(Throw::UNAIMED);
        let is_entering = self.storming.is_some_and(|site| site.walk.at(moment.here) <= metres(8));
        let enemy_within = |range| moment.memory.clue(seconds(1)).is_some_and(|clue| clue.within(range, moment.here));
        match spec.effect {
            Effect::Fire { .. } => self
                .defusing
                .or(self.pressed.filter(|_| moment.me.side == Side::Defence))
                .or(self.hiding)
                .and_then(onto),
            Effect::Shock { .. } => self.defusing.or(self.hiding).and_then(|target| throws::onto(moment, spec, target)),
            Effect::Frost => self.pressed.or(self.hiding).and_then(onto),
            Effect::Smoke => self.smoke_targets().find_map(onto),
            Effect::Flash => flashes::into(moment, spec, self.storming?),
            Effect::Recon { .. } => self.dart(spec),
            Effect::Haste => {
                let is_far = !self.errand.to.within(metres(40), moment.here) && moment.elapsed() > seconds(15);
                unaimed(
                    self.storming.is_some() && !is_entering
                        || is_far && matches!(self.errand.pace, Pace::Run | Pace::Dash),
                )
            }
            Effect::Rekindle => unaimed(is_entering || self.pressed.is_some()),
            Effect::Nearsight => unaimed(is_entering || self.pressed.is_some() && enemy_within(metres(18))),
            Effect::Lockdown { .. } => unaimed(self.storming.is_some() && moment.enemies_alive() > 1),
            Effect::Beams { .. } => {
                let target = self
                    .defusing
                    .or(self.hiding)
                    .filter(|&at| !moment.has_line(at) && at.within(spec.reach, moment.here));
                target.map(|target| Throw::straight(moment, target))
            }
            Effect::Barrier { .. } => {
                self.pressed.filter(|&door| !self.is_covered(door)).and_then(|door| self.place(spec, door))
            }
            Effect::Wire { .. } => self.errand.wire.and_then(|door| self.place(spec, door)),
            Effect::Sentry { .. } => self.sentry(),
            Effect::Heal { mate, own } if !enemy_within(metres(12)) => {
                let hurt = moment.mates().filter(|body| body.health <= Some(FULL_HEALTH - mate * 2 / 3));
                let mut throws = hurt.filter_map(|body| self.place(spec, body.position()));
                throws.next().or(unaimed(moment.me.health <= FULL_HEALTH - own))
            }
            Effect::Revive => {
                moment.team().filter(|mate| !mate.is_alive()).find_map(|mate| self.place(spec, mate.position()))
            }
            Effect::Heal { .. } | Effect::Blink => None,
        }
    }

    fn place(&self, spec: &AbilitySpec, target: Vec2) -> Option<Throw> {
        let is_near = self.moment.here.within(spec.reach - metres(1), target) && self.moment.has_line(target);
        is_near.then(|| Throw::straight(self.moment, target))
    }

    /// The team already has something on this spot, or on its way.
    fn is_covered(&self, target: Vec2) -> bool {
        self.moment.view.things.iter().filter(|thing| thing.friendly).any(|thing| match thing.kind {
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost | EntityKind::Barrier => {
                thing.position().within(metres(5), target) && thing.age + seconds(1) < thing.life
            }
            EntityKind::Projectile => thing.position().within(metres(14), target),
            _ => false,
        })
    }

    /// Attackers cut off the defenders' ways in; defenders slow a push, and hide their own defuse.
    fn smoke_targets(&self) -> impl Iterator<Item = Vec2> {
        let moment = self.moment;
        let approach = self.storming.filter(|_| moment.me.side == Side::Attack);
        let back_doors = approach.into_iter().flat_map(|site| site.back_doors()).map(|door| door.mouth);
        let is_defusing = moment.phase() == Phase::Planted && moment.mates().any(|mate| mate.action == Action::Defuse);
        let spike = (is_defusing && moment.enemies_alive() > 0).then(|| moment.view.spike.position());
        back_doors.chain(spike).chain(self.pressed.filter(|_| self.defusing.is_none()))
    }

    /// Wherever it would see the most unchecked ground, around the site ahead or the latest sign of an enemy.
    fn dart(&self, spec: &AbilitySpec) -> Option<Throw> {
        let (moment, atlas) = (self.moment, self.moment.atlas);
        let (towards, ground) = match (self.storming, self.pressed) {
            (Some(site), _) if !site.floor.covers(moment.here) => (site.door_nearest(moment.here).mouth, site.floor),
            (_, Some(door)) => (door, atlas.around(moment.memory.clue(seconds(1))?, 5)),
            _ => return None,
        };
        let (ground, near) = (ground & moment.memory.unchecked, ground.grown());
        throws::best(moment, spec, moment.here.angle_to(towards), |&Landing { position, .. }| {
            near.covers(position).then(|| (*atlas.sight(position) & ground).count()).filter(|&tiles| tiles >= 15)
        })
    }

    /// Beside one's own line of fire, facing what is being held.
    fn sentry(&self) -> Option<Throw> {
        let (moment, watch) = (self.moment, self.errand.watch?);
        let is_posted = self.errand.stance == Stance::Holding && self.errand.to.within(metres(1), moment.here);
        let has_one = moment
            .things(EntityKind::Sentry)
            .any(|sentry| sentry.friendly && sentry.position().within(metres(25), watch));
        let spots = [25, -25]
            .map(|aside| moment.here + Vec2::towards(turned(moment.here.angle_to(watch), degrees(aside)), metres(4)));
        let spot = spots
            .into_iter()
            .find(|&spot| is_posted && !has_one && moment.has_line(spot) && moment.memory.grid.is_clear(spot, watch));
        spot.map(|spot| Throw::straight(moment, spot))
    }

    /// Out of sight when caught unable to shoot, or across the open mouth of a site.
    fn blink(&self, spec: &AbilitySpec) -> Option<Throw> {
        let (moment, atlas) = (self.moment, self.moment.atlas);
        let in_reach =
            || atlas.sight(moment.here).filter(|tile| tile.centre().within(spec.reach - metres(1), moment.here));
        let landing = match (moment.memory.in_sight().next(), self.storming) {
            (Some(enemy), _) if self.fleeing => (in_reach() - *atlas.sight(enemy.position)).nearest(moment.here),
            (None, Some(site)) if (1..=metres(3)).contains(&site.walk.at(moment.here)) && !self.fleeing => {
                (in_reach() & site.floor & atlas.sheltered).nearest(self.errand.to)
            }
            _ => None,
        };
        landing.filter(|&spot| !spot.within(metres(4), moment.here)).and_then(|spot| self.place(spec, spot))
    }
}
