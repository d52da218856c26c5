//! Flashes: only into a site, at enemies who face the pop, with every friend safe from it.

use super::Throw;
use super::throws::{self, Landing};
use crate::engine::geometry::{Angle, Vec2, degrees, turn_between};
use crate::shooter::bots::moment::Moment;
use crate::shooter::bots::sites::Site;
use crate::shooter::command::Call;
use crate::shooter::rules::agents::AbilitySpec;
use crate::shooter::rules::senses::{FLASH_RADIUS, blind_ticks};
use crate::shooter::rules::{TEAM_SIZE, metres, millis, seconds};
use crate::shooter::view::Body;
use arrayvec::ArrayVec;

/// The least time between two of a team's flashes.
const GAP_TICKS: u32 = seconds(5);
/// Time in the air for the team to see it and look away.
const LEAST_FLIGHT_TICKS: u32 = millis(450);
const LEAST_BLINDNESS: i32 = millis(700).cast_signed();
/// Having to look away from one's own flash costs as much as this much blindness.
const OWN_TURN: i32 = millis(500).cast_signed();
/// Nearer than this, a step changes the direction of the pop too much to look away from it.
const ARMS_LENGTH: i32 = metres(6);
/// Seats take turns this long to decide, so that one's call is heard before the next decides.
const TURN_TICKS: u32 = millis(250);

pub fn into(moment: &Moment, spec: &AbilitySpec, site: &Site) -> Option<Throw> {
    let (here, memory) = (moment.here, moment.memory);
    let has_the_turn = (moment.tick / TURN_TICKS) as usize % 3 == moment.me.agent as usize % 3;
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
    let through = if site.floor.covers(here) || !moment.has_line(door) { targets[0].0 } else { door };
    throws::best(moment, spec, here.angle_to(through), |&Landing { position: pop, flight_ticks }| {
        let caught = targets.iter().filter(|&&(at, _)| flight_ticks >= LEAST_FLIGHT_TICKS && reaches(at, pop));
        let blindness: i32 = caught.map(|&(at, yaw)| blind_ticks(at, yaw, pop).cast_signed()).sum();
        (blindness >= LEAST_BLINDNESS
            && !here.within(ARMS_LENGTH, pop)
            && moment.mates().all(|mate| is_safe(moment, mate, pop)))
        .then(|| blindness - i32::from(reaches(here, pop)) * OWN_TURN)
    })
}

/// A bot will look away if it has to. A person must be out of its reach, even after running on for a moment.
fn is_safe(moment: &Moment, mate: &Body, pop: Vec2) -> bool {
    let (eye, grid) = (mate.position(), &moment.memory.grid);
    if moment.bots[mate.seat] {
        let faces_away = turn_between(mate.yaw, eye.angle_to(pop)).abs() > degrees(70);
        return !eye.within(ARMS_LENGTH, pop)
            && (faces_away || !eye.within(FLASH_RADIUS, pop) || !grid.is_clear(eye, pop));
    }
    !eye.within(FLASH_RADIUS + metres(6), pop) || !moment.atlas.could_see(eye, 3, pop)
}
