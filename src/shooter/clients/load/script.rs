//! What a scripted player does. About twice a second it chooses afresh: to move (three times in four), to turn at up
//! to 180° a second (three in four) and to fire (one in ten). While it turns it also looks up and down, and
//! it crouches or jumps (one in twenty each). It wanders at one place, then runs to another.

use super::routes::Routes;
use crate::engine::geometry::{Angle, HALF_TURN, QUARTER_TURN, Vec2, degrees, turned};
use crate::engine::vec3::Pitch;
use crate::shooter::clients::socket::heading_command;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::View;
use crate::shooter::rules::{TICKS_PER_SECOND, seconds};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::rc::Rc;

const MAX_TURN_PER_TICK: i32 = HALF_TURN as i32 / TICKS_PER_SECOND as i32;
/// It looks this far up and down, at a quarter of the speed at which it turns.
const MAX_LOOK: i32 = degrees(15);
const WANDER_TICKS: u32 = seconds(4);
/// A sidearm needs a click for each shot.
const CLICK_TICKS: u32 = 10;
/// A page draws other players this far in the past.
const INTERPOLATION_TICKS: u32 = 2;

pub struct Script {
    random: Pcg32,
    routes: Option<Rc<Routes>>,
    position: Vec2,
    tick: u32,
    /// A place, modulo their number.
    goal: usize,
    wandered_ticks: u32,
    yaw: Angle,
    turn: i32,
    pitch: Pitch,
    target_pitch: i32,
    /// The direction to wander in. None stands still, even with a goal to run to.
    wander_heading: Option<Angle>,
    firing: bool,
    crouching: bool,
    jumping: bool,
}

impl Script {
    pub fn new(number: usize) -> Self {
        let mut random = Pcg32::seed_from_u64(number as u64);
        let (goal, yaw) = (random.random::<u16>().into(), random.random());
        let position = Vec2::ZERO;
        Self {
            random,
            routes: None,
            position,
            tick: 0,
            goal,
            wandered_ticks: 0,
            yaw,
            turn: 0,
            pitch: 0,
            target_pitch: 0,
            wander_heading: None,
            firing: false,
            crouching: false,
            jumping: false,
        }
    }

    pub fn set_routes(&mut self, routes: Option<Rc<Routes>>) {
        self.routes = routes;
    }

    pub fn observe(&mut self, view: &View) {
        (self.position, self.tick) = (view.me.position(), view.board.round.tick);
    }

    pub fn command(&mut self) -> Command {
        if self.random.random_ratio(2, TICKS_PER_SECOND) {
            self.choose();
        }
        let turn = self.turn * self.random.random_range(50..150) / 100;
        self.yaw = turned(self.yaw, turn);
        self.pitch += (self.target_pitch - i32::from(self.pitch)).clamp(-turn.abs() / 4, turn.abs() / 4) as Pitch;
        let heading = self.heading();
        Command {
            pitch: Some(self.pitch),
            crouch: self.crouching,
            jump: std::mem::take(&mut self.jumping),
            fire: self.firing && !self.tick.is_multiple_of(CLICK_TICKS),
            drawn_tick: Some(self.tick.saturating_sub(INTERPOLATION_TICKS)),
            ..heading_command(self.yaw, self.wander_heading.map(|wander_heading| heading.unwrap_or(wander_heading)))
        }
    }

    fn choose(&mut self) {
        let random = &mut self.random;
        self.wander_heading = random.random_ratio(3, 4).then(|| random.random_range(0..8) * (QUARTER_TURN / 2));
        self.turn =
            if random.random_ratio(3, 4) { random.random_range(-MAX_TURN_PER_TICK..=MAX_TURN_PER_TICK) } else { 0 };
        self.firing = random.random_ratio(1, 10);
        self.target_pitch = random.random_range(-MAX_LOOK..=MAX_LOOK);
        (self.crouching, self.jumping) = (random.random_ratio(1, 20), random.random_ratio(1, 20));
    }

    /// Towards the goal; None while wandering there.
    fn heading(&mut self) -> Option<Angle> {
        if self.wandered_ticks >= WANDER_TICKS {
            (self.goal, self.wandered_ticks) = (self.random.random::<u16>().into(), 0);
        }
        let routes = self.routes.as_ref().filter(|_| self.wandered_ticks == 0);
        let heading = routes.and_then(|routes| routes.heading(self.position, self.goal));
        self.wandered_ticks += u32::from(heading.is_none());
        heading
    }
}
