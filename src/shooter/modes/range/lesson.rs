//! The guided lesson: move, stop and shoot, crouch, cast, plant and defuse. The page has its words.

use super::PLAYER;
use super::dummies::{Dummies, Stance};
use super::layout::{COVER_SPOT, FIRING_SPOT, LESSON_TARGETS, PASSAGE, PLANT_SPOT};
use super::practice_spike::PracticeSpike;
use crate::engine::geometry::Vec2;
use crate::shooter::protocol::event::{Cause, Event};
use crate::shooter::protocol::practice::{LessonStatus, LessonStep};
use crate::shooter::rules::{metres, millis};
use crate::shooter::world::World;

/// The pause after a step is passed. After a cast it is longer, for the ability to be seen landing.
const PAUSE_TICKS: u32 = millis(1200);
const CAST_PAUSE_TICKS: u32 = millis(2500);
const GOAL_RADIUS: i32 = metres(2);
/// A shot counts as fired standing still below this share of running speed, where moving adds no spread.
const STILL_PERCENT: i32 = 30;

#[derive(Clone)]
pub struct Lesson {
    pub status: LessonStatus,
    /// Once the step is passed, the tick at which the next begins.
    next_step_at: u32,
}

impl Lesson {
    pub fn new() -> Self {
        Self { status: LessonStatus::default(), next_step_at: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.status.step == LessonStep::Finished
    }

    /// The next step begins in the next tick, whether or not this one has been passed.
    pub const fn skip_step(&mut self) {
        (self.status.passed, self.next_step_at) = (true, 0);
    }

    pub fn update(&mut self, world: &mut World, dummies: &mut Dummies, spike: &mut PracticeSpike) {
        if !self.status.passed && self.check_step(world, dummies, spike) {
            let pause = if self.status.step == LessonStep::Cast { CAST_PAUSE_TICKS } else { PAUSE_TICKS };
            (self.status.passed, self.next_step_at) = (true, world.tick + pause);
        }
        if self.status.passed && world.tick >= self.next_step_at {
            self.start_next_step(world, dummies, spike);
        }
        // The way is shown by the player's own ping, which every view and map already draws.
        let goal = self.goal(world, spike).filter(|_| !self.status.passed);
        world.players[PLAYER].ping = goal.map(|goal| (goal, world.tick));
    }

    fn start_next_step(&mut self, world: &mut World, dummies: &mut Dummies, spike: &mut PracticeSpike) {
        let step = LessonStep::ALL.get(self.status.step as usize + 1).copied().unwrap_or(LessonStep::Finished);
        self.status = LessonStatus { step, ..LessonStatus::default() };
        dummies.clear(world);
        match step {
            LessonStep::Shoot => self.status.kills_left = LESSON_TARGETS.len() as u8,
            // Something to hide from, and then to cast at.
            LessonStep::Crouch | LessonStep::Cast => {
                dummies.raise_target(world, LESSON_TARGETS[0].position(), Stance::Standing);
            }
            LessonStep::Plant => spike.hand_out(),
            LessonStep::Move | LessonStep::Defuse | LessonStep::Finished => {}
        }
    }

    /// Whether the player has just done what the step asks.
    fn check_step(&mut self, world: &mut World, dummies: &mut Dummies, spike: &mut PracticeSpike) -> bool {
        let player = &world.players[PLAYER];
        let happened = |test: fn(&Event) -> bool| world.events.iter().any(test);
        match self.status.step {
            LessonStep::Move => player.position().within(GOAL_RADIUS, FIRING_SPOT),
            LessonStep::Shoot => self.check_shooting(world, dummies),
            LessonStep::Crouch => player.motion.is_crouched() && player.position().within(GOAL_RADIUS, COVER_SPOT),
            LessonStep::Cast => happened(|event| matches!(event, Event::Cast { .. })),
            LessonStep::Plant => happened(|event| matches!(event, Event::Plant { .. })),
            LessonStep::Defuse => {
                let is_defused = happened(|event| matches!(event, Event::Defuse { .. }));
                // The plant was skipped, or the spike has gone off and come back.
                if spike.position().is_none() {
                    spike.plant_at(world, PLANT_SPOT);
                }
                is_defused
            }
            LessonStep::Finished => false,
        }
    }

    /// A kill on the move does not count, and that target stands up again.
    fn check_shooting(&mut self, world: &mut World, dummies: &mut Dummies) -> bool {
        let (player, status) = (&world.players[PLAYER], &mut self.status);
        if player.inventory.fired_at(world.tick) {
            status.fired_moving = player.motion.velocity.length() * 100 > player.running_speed() * STILL_PERCENT;
        }
        let is_kill = |event: &Event| matches!(event, Event::Kill { cause: Cause::Weapon(..), .. });
        if world.events.iter().any(is_kill) && !status.fired_moving {
            status.kills_left -= 1;
        }
        let Some(next) = usize::from(status.kills_left).checked_sub(1) else { return true };
        if dummies.standing_targets().next().is_none() {
            dummies.raise_target(world, LESSON_TARGETS[next].position(), Stance::Standing);
        }
        false
    }

    fn goal(&self, world: &World, spike: &PracticeSpike) -> Option<Vec2> {
        let here = world.players[PLAYER].position();
        let by_the_passage =
            |goal| if world.map.grid.is_clear(here, goal) || here.y > PASSAGE.y { goal } else { PASSAGE };
        match self.status.step {
            LessonStep::Move => Some(FIRING_SPOT),
            LessonStep::Crouch => Some(COVER_SPOT),
            LessonStep::Plant => Some(by_the_passage(PLANT_SPOT)),
            LessonStep::Defuse => spike.position().map(by_the_passage),
            LessonStep::Shoot | LessonStep::Cast | LessonStep::Finished => None,
        }
    }
}
