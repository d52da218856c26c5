//! Staying alive: leaving fire, turning from flashes, and taking cover when unable to fight.

use super::THINK_TICKS;
use super::hands::{Skill, Surprise};
use super::memory::is_on_screen;
use super::moment::Moment;
use super::tactics::{Errand, Pace};
use crate::engine::geometry::{Angle, UNIT, Vec2, degrees, turn_between, turned};
use crate::engine::grid::{Grid, Tile};
use crate::shooter::rules::agents::{Delivery, Effect};
use crate::shooter::rules::senses::FLASH_RADIUS;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{METRE, metres, millis, seconds};
use crate::shooter::view::{Action, Me, Thing, ThingKind};
use arrayvec::ArrayVec;
use rand_pcg::Pcg32;

/// How long before a pop the head starts to turn, and how far.
const AVERT_TICKS: u32 = millis(330);
const AVERT_ANGLE: i32 = degrees(95);

/// How far the heading of a flash in the air may be misread.
const DOUBT: i32 = degrees(1);

/// A flash in the air.
#[derive(Clone, Copy)]
struct Flash {
    id: u32,
    last_seen: Vec2,
    pop: Vec2,
    pops_at: u32,
    reacts_at: u32,
    /// It would reach these eyes.
    threatens: bool,
}

#[derive(Default)]
pub struct Reflexes {
    flashes: ArrayVec<Flash, 4>,
    /// Where to shelter, and until when.
    cover: Option<(Vec2, u32)>,
    /// Hit by someone unseen, the head snaps round between these ticks.
    startled: std::ops::Range<u32>,
    /// By slot: that gun has no rounds at all.
    dry: [bool; 2],
}

impl Reflexes {
    /// Somewhere to get to at once, whatever the errand.
    pub fn refuge(&mut self, moment: &Moment, errand: &Errand, skill: &Skill, rolls: &mut Pcg32) -> Option<Vec2> {
        let (me, memory, tick) = (moment.me, moment.memory, moment.tick);
        self.watch_flashes(moment, skill, rolls);
        if memory.hurt_at == Some(moment.view.board.round.tick)
            && !self.startled.contains(&tick)
            && tick >= self.startled.end
        {
            let reacts_at = tick + skill.reaction(Surprise::default(), rolls);
            self.startled = reacts_at..reacts_at + millis(500);
        }
        if let Some(fire) = fires(moment).find(|fire| burns(moment, fire, moment.here, METRE / 2)) {
            let cool = moment.atlas.around(moment.here, 5).filter(|tile| !burns(moment, fire, tile.centre(), METRE));
            self.cover = (cool - memory.barrier_tiles()).nearest(moment.here).map(|spot| (spot, tick + millis(600)));
        }

        self.cover.take_if(|(_, until)| tick >= *until);
        let threat = memory.in_sight().map(|enemy| enemy.position).next();
        let reloading = if me.action == Action::Reload { me.action_ticks - me.action_done } else { 0 };
        let helpless_ticks = me.blind.max(me.suppressed).max(me.nearsighted.min(seconds(2))).max(reloading);
        let is_busy =
            matches!(me.action, Action::Plant | Action::Defuse) || errand.pace == Pace::Dash && threat.is_none();
        if self.cover.is_none() && helpless_ticks > millis(400) && !is_busy {
            let faced =
                || moment.here + Vec2::towards(me.yaw, memory.grid.reach(moment.here, me.yaw, metres(12)) * 7 / 8);
            let threat = threat.or(memory.clue(seconds(2))).or_else(|| (me.blind > 0).then(faced));
            self.cover = threat.and_then(|threat| moment.cover_from(threat)).map(|spot| (spot, tick + helpless_ticks));
        }
        self.cover.map(|(spot, _)| spot)
    }

    /// Whether to wait: for a fire ahead to burn out, or for an enemy who has just ducked away to look again.
    pub fn bars_the_way(&self, moment: &Moment, heading: Vec2, errand: &Errand) -> bool {
        let expects_a_peek = errand.pace != Pace::Dash
            && moment.memory.seen_within(millis(900)).any(|enemy| !enemy.in_sight && moment.has_line(enemy.position));
        expects_a_peek || fires(moment).any(|fire| burns(moment, fire, moment.here + heading, METRE))
    }

    fn watch_flashes(&mut self, moment: &Moment, skill: &Skill, rolls: &mut Pcg32) {
        self.flashes.retain(|flash| moment.tick <= flash.pops_at);
        for thing in moment.things(ThingKind::Projectile) {
            let Some(spec) = thing.ability.map(|ability| ability.spec()).filter(|spec| spec.effect == Effect::Flash)
            else {
                continue;
            };
            let known =
                self.flashes.iter().position(|flash| flash.id == thing.id).map(|index| self.flashes.remove(index));
            if known.is_none() && !thing.friendly && !is_on_screen(&moment.view.me, thing.position()) {
                continue;
            }
            let (at, ticks_left) = (thing.position(), thing.life - thing.age);
            let threatens = |&pop: &Vec2| {
                pop.within(FLASH_RADIUS + metres(3), moment.here)
                    && (moment.has_line(pop) || thing.friendly && moment.atlas.could_see(moment.here, 2, pop))
            };
            let pop = match (known, spec.delivery) {
                // Two sightings with a bounce between them say nothing of where it is going.
                (Some(flash), Delivery::Thrown { speed })
                    if flash.last_seen.within(speed * THINK_TICKS.cast_signed() - UNIT, at) =>
                {
                    flash.pop
                }
                (_, Delivery::Phased { speed }) => {
                    moment.memory.grid.nearest_open(at + Vec2::towards(thing.yaw, speed).scaled(ticks_left.into(), 1))
                }
                (_, Delivery::Thrown { speed }) => {
                    // Near a corner it could go either way, and a barrier may be gone. The worst case counts.
                    let yaw = known.map_or(thing.yaw, |flash| flash.last_seen.angle_to(at));
                    let (believed, bare) = (&moment.memory.grid, &moment.atlas.map.grid);
                    let pops = [(believed, 0), (believed, -DOUBT), (believed, DOUBT), (bare, 0)].map(|(grid, slip)| {
                        flight(grid, at, Vec2::towards(turned(yaw, slip), speed))
                            .take(ticks_left as usize)
                            .last()
                            .unwrap_or(at)
                    });
                    pops.into_iter().find(threatens).unwrap_or(pops[0])
                }
                _ => at,
            };
            // A team mate's flash was called, so it is expected. An enemy's takes twice as long as a target to read.
            let reaction = if thing.friendly { 0 } else { 2 * skill.reaction(Surprise::default(), rolls) };
            let reacts_at = known.map_or(moment.tick + reaction, |flash| flash.reacts_at);
            let pops_at = moment.view.board.round.tick + ticks_left;
            let threatens = threatens(&pop);
            self.flashes.try_push(Flash { id: thing.id, last_seen: at, pop, pops_at, reacts_at, threatens }).ok();
        }
    }

    /// Which way to face, while a flash is about to pop in front.
    pub fn averted(&self, me: &Me, tick: u32) -> Option<Angle> {
        let is_due = |flash: &&Flash| {
            flash.threatens && tick >= flash.reacts_at && tick + AVERT_TICKS >= flash.pops_at && tick <= flash.pops_at
        };
        let towards = me.position().angle_to(self.flashes.iter().find(is_due)?.pop);
        let off = turn_between(towards, me.yaw);
        Some(if off.abs() >= AVERT_ANGLE {
            me.yaw
        } else {
            turned(towards, if off < 0 { -AVERT_ANGLE } else { AVERT_ANGLE })
        })
    }

    pub fn is_startled(&self, tick: u32) -> bool {
        self.startled.contains(&tick)
    }

    /// The best weapon that has rounds. Up close, drawing the sidearm is quicker than reloading.
    pub fn weapon_wanted(&mut self, me: &Me, enemy: Option<Vec2>) -> Option<Slot> {
        if let Some(dry) = self.dry.get_mut(me.slot as usize) {
            *dry = me.magazine + me.reserve == 0;
        }
        let usable = |slot: Slot, gun: Option<Weapon>| gun.filter(|_| !self.dry[slot as usize]).map(|_| slot);
        let (primary, sidearm) = (usable(Slot::Primary, me.primary), usable(Slot::Sidearm, me.sidearm));
        match enemy {
            Some(enemy) if me.slot == Slot::Primary && me.magazine == 0 && enemy.within(metres(12), me.position()) => {
                sidearm
            }
            Some(_) if me.magazine + me.reserve > 0 => None,
            _ => primary.or(sidearm).or(Some(Slot::Knife)),
        }
    }

    pub const fn note_new_gun(&mut self) {
        self.dry = [false; 2];
    }
}

/// Where something thrown is after each tick.
pub fn flight(grid: &Grid, from: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
    std::iter::successors(Some((from, velocity)), |&(at, velocity)| Some(grid.bounce(at, velocity)))
        .skip(1)
        .map(|(at, _)| at)
}

/// The fires that would hurt: an enemy's, and one's own.
fn fires<'a>(moment: &'a Moment) -> impl Iterator<Item = &'a Thing> {
    let is_own = |fire: &Thing| moment.view.kit.iter().any(|charge| Some(charge.ability) == fire.ability);
    moment.things(ThingKind::Fire).filter(move |fire| !fire.friendly || is_own(fire))
}

fn burns(moment: &Moment, fire: &Thing, point: Vec2, margin: i32) -> bool {
    let grid = &moment.memory.grid;
    point.within(fire.size + margin, fire.position())
        && (grid.is_clear(fire.position(), point) || grid.is_solid(Tile::at(point)))
}
