//! Flashes: only into a site, at enemies who face the pop, with every friend safe from it.

use super::throws::{self, Landing};
use super::{REVIEW_TICKS, Throw};
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between};
use crate::engine::grid::{TILE, Tile};
use crate::shooter::bots::flinch::flight;
use crate::shooter::bots::moment::Moment;
use crate::shooter::bots::paths::running_ticks;
use crate::shooter::bots::sites::Site;
use crate::shooter::protocol::command::Call;
use crate::shooter::protocol::view::{Body, Entity, EntityKind};
use crate::shooter::rules::agents::{Ability, AbilitySpec, Delivery, Effect};
use crate::shooter::rules::senses::{FLASH_RADIUS, blind_ticks};
use crate::shooter::rules::{TEAM_SIZE, metres, millis, seconds};
use arrayvec::ArrayVec;

/// The least time between two of a team's flashes.
const GAP_TICKS: u32 = seconds(5);
/// Time in the air for the team to see it and look away.
const MIN_FLIGHT_TICKS: u32 = millis(450);
const MIN_BLINDNESS: i32 = millis(700).cast_signed();
/// Having to look away from one's own flash costs as much as this much blindness.
const OWN_TURN: i32 = millis(500).cast_signed();
/// Nearer than this, a step changes the direction of the pop too much to look away from it.
const ARMS_LENGTH: i32 = metres(6);
/// A rebound this near a bot could pop on any side of it.
const POINT_BLANK: i32 = metres(2);

pub fn into(moment: &Moment, spec: &AbilitySpec, site: &Site) -> Option<Throw> {
    let (here, memory) = (moment.here, moment.memory);
    // The agents with flashes decide in turn, and early in it, so that one's call is heard before the next decides.
    let has_the_turn = (moment.tick / REVIEW_TICKS) as usize % 3 == moment.me.agent as usize % 3
        && moment.tick % REVIEW_TICKS < REVIEW_TICKS / 2;
    if !has_the_turn || memory.called(Call::Flashing, GAP_TICKS).is_some() {
        return None;
    }
    let door = site.door_nearest(here).mouth;
    let seen = memory.seen_within(seconds(4)).map(|enemy| (enemy.position, enemy.yaw));
    let mut targets: ArrayVec<(Vec2, Angle), TEAM_SIZE> = seen.filter(|&(at, _)| site.is_at_hand(at)).collect();
    if targets.is_empty() {
        // Someone heard or called on the site is taken to be watching the way in.
        let suspect = memory.clue(seconds(4)).filter(|&clue| site.floor.covers(clue))?;
        targets.push((suspect, suspect.angle_to(door)));
    }
    let reaches = |eye: Vec2, pop: Vec2| eye.within(FLASH_RADIUS, pop) && memory.grid.is_clear(eye, pop);
    let is_clear_of_bots = |pop| moment.squad().all(|(_, bot)| !bot.within(POINT_BLANK, pop));
    let through = if site.floor.covers(here) || !moment.has_line(door) { targets[0].0 } else { door };
    throws::best(moment, spec, here.angle_to(through), |landing| {
        let Landing { position: pop, flight_ticks, .. } = *landing;
        let caught = targets.iter().filter(|&&(at, _)| flight_ticks >= MIN_FLIGHT_TICKS && reaches(at, pop));
        let blindness: i32 = caught.map(|&(at, yaw)| blind_ticks(at, yaw, pop).cast_signed()).sum();
        (blindness >= MIN_BLINDNESS
            && !here.within(ARMS_LENGTH, pop)
            && moment.mates().all(|mate| is_safe(moment, mate, spec, landing))
            && rebounds(moment, spec, landing, |_| true).all(is_clear_of_bots))
        .then(|| blindness - i32::from(reaches(here, pop)) * OWN_TURN)
    })
}

/// A body that appears somewhere new has no time to look away from the team's flash.
pub fn forbids(moment: &Moment, ability: Ability) -> bool {
    matches!(ability.spec().effect, Effect::Blink | Effect::Revive) && moment.flinch.friendly_pop().is_some()
}

/// A bot will look away if it has to. A person must be out of its reach, even after running on until it pops.
fn is_safe(moment: &Moment, mate: &Body, spec: &AbilitySpec, landing: &Landing) -> bool {
    let (eye, pop, grid) = (mate.position(), landing.position, &moment.memory.grid);
    if moment.bots[mate.seat] {
        let faces_away = turn_between(mate.yaw, eye.angle_to(pop)).abs() > degrees(70);
        return !eye.within(ARMS_LENGTH, pop)
            && (faces_away || !eye.within(FLASH_RADIUS, pop) || !grid.is_clear(eye, pop));
    }
    let steps = landing.flight_ticks / running_ticks(TILE) + 2;
    let ground = moment.atlas.around(eye, steps);
    let misses = |pop: Vec2| {
        !eye.within(FLASH_RADIUS + steps.cast_signed() * TILE, pop) || (*moment.atlas.sight(pop) & ground).is_empty()
    };
    let is_smoked = |at| {
        let hides = |smoke: &Entity| smoke.position().is_passed_within(smoke.size, moment.here, at);
        moment.things(EntityKind::Smoke).any(hides)
    };
    misses(pop) && rebounds(moment, spec, landing, |at| !moment.has_line(at) || is_smoked(at)).all(misses)
}

/// Where a throw would end if a barrier stood on any one tile of its way where one `may_stand`.
fn rebounds(
    moment: &Moment,
    spec: &AbilitySpec,
    landing: &Landing,
    may_stand: impl Fn(Vec2) -> bool,
) -> impl Iterator<Item = Vec2> {
    let (from, ticks, velocity) = (throws::resting_place(moment), landing.flight_ticks as usize, landing.velocity);
    let mut tiles: Vec<Tile> = flight(&moment.memory.grid, from, velocity)
        .take(ticks)
        .filter(|&at| matches!(spec.delivery, Delivery::Thrown { .. }) && may_stand(at))
        .map(Tile::at)
        .collect();
    tiles.dedup();
    let mut grid = moment.memory.grid.clone();
    tiles.into_iter().filter_map(move |tile| {
        grid.set_solid(tile, true);
        let end = flight(&grid, from, velocity).take(ticks).last();
        grid.set_solid(tile, false);
        end
    })
}
