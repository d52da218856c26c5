//! Staying alive: leaving fire, and taking cover when unable to fight.

use super::hands::{Skill, Surprise};
use super::moment::Moment;
use super::tactics::{Errand, Pace};
use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::protocol::view::{Action, Entity, EntityKind, Me};
use crate::shooter::rules::round::Side;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{METRE, metres, millis, seconds};
use rand_pcg::Pcg32;

/// Until this far into a round, attackers would rather wait for a smoke than walk out of it.
const PATIENCE_TICKS: u32 = seconds(55);

#[derive(Default)]
pub struct Reflexes {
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

    /// Whether to wait: for an enemy who has just ducked away to look again, for a friend's flash to pop, or for a fire
    /// or an enemy's smoke ahead to end.
    pub fn bars_the_way(&self, moment: &Moment, heading: Vec2, errand: &Errand) -> bool {
        let (here, is_unhurried) = (moment.here, errand.pace != Pace::Dash);
        let expects_a_peek = is_unhurried
            && moment.memory.seen_within(millis(900)).any(|enemy| !enemy.in_sight && moment.has_line(enemy.position));
        let is_just_ahead = |pop: Vec2| pop.within(metres(7), here) && heading.dot(pop - here) > 0;
        let has_time = is_unhurried && moment.me.side == Side::Attack && moment.elapsed() < PATIENCE_TICKS;
        let would_enter = |smoke: &Entity| {
            let covers = |point: Vec2| point.within(smoke.size, smoke.position());
            !smoke.friendly && !covers(here) && covers(here + heading + heading)
        };
        expects_a_peek
            || moment.flinch.friendly_pop().is_some_and(is_just_ahead)
            || has_time && moment.things(EntityKind::Smoke).any(would_enter)
            || fires(moment).any(|fire| burns(moment, fire, here + heading, METRE))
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

/// The fires that would hurt: an enemy's, and one's own.
fn fires<'a>(moment: &'a Moment) -> impl Iterator<Item = &'a Entity> {
    let is_own = |fire: &Entity| moment.view.kit.iter().any(|charge| Some(charge.ability) == fire.ability);
    moment.things(EntityKind::Fire).filter(move |fire| !fire.friendly || is_own(fire))
}

fn burns(moment: &Moment, fire: &Entity, point: Vec2, margin: i32) -> bool {
    let grid = &moment.memory.grid;
    point.within(fire.size + margin, fire.position())
        && (grid.is_clear(fire.position(), point) || grid.is_solid(Tile::at(point)))
}
