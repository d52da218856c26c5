//! What a scripted player does. About twice a second it chooses afresh: to move (three times in four), to turn at up
//! to 180° a second (three in four) and to fire (one in ten). It mills about at one place, then runs to another.

use super::routes::Routes;
use crate::engine::geometry::{Angle, HALF_TURN, QUARTER_TURN, Vec2, turned};
use crate::shooter::clients::socket::heading_command;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::View;
use crate::shooter::rules::{TICKS_PER_SECOND, seconds};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::rc::Rc;

const FASTEST_TURN: i32 = HALF_TURN as i32 / TICKS_PER_SECOND as i32;
const MILLING_TICKS: u32 = seconds(4);
/// A sidearm needs a click for each shot.
const CLICK_TICKS: u32 = 10;

pub struct Script {
    random: Pcg32,
    routes: Option<Rc<Routes>>,
    position: Vec2,
    tick: u32,
    /// Any number names a place.
    goal: usize,
    milled_ticks: u32,
    yaw: Angle,
    turn: i32,
    /// The way to go when there is nowhere to get to. None stands still in any case.
    drift: Option<Angle>,
    firing: bool,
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
            milled_ticks: 0,
            yaw,
            turn: 0,
            drift: None,
            firing: false,
        }
    }

    pub fn enter(&mut self, routes: Option<Rc<Routes>>) {
        self.routes = routes;
    }

    pub fn see(&mut self, view: &View) {
        (self.position, self.tick) = (view.me.position(), view.board.round.tick);
    }

    pub fn command(&mut self) -> Command {
        if self.random.random_ratio(2, TICKS_PER_SECOND) {
            self.choose();
        }
        self.yaw = turned(self.yaw, self.turn * self.random.random_range(50..150) / 100);
        let way = self.way();
        Command {
            fire: self.firing && !self.tick.is_multiple_of(CLICK_TICKS),
            // As a page would, it draws the others a little in the past.
            drawn_tick: Some(self.tick.saturating_sub(2)),
            ..heading_command(self.yaw, self.drift.map(|drift| way.unwrap_or(drift)))
        }
    }

    fn choose(&mut self) {
        let random = &mut self.random;
        self.drift = random.random_ratio(3, 4).then(|| random.random_range(0..8) * (QUARTER_TURN / 2));
        self.turn = if random.random_ratio(3, 4) { random.random_range(-FASTEST_TURN..=FASTEST_TURN) } else { 0 };
        self.firing = random.random_ratio(1, 10);
    }

    /// Towards the goal; None while milling about there.
    fn way(&mut self) -> Option<Angle> {
        if self.milled_ticks >= MILLING_TICKS {
            (self.goal, self.milled_ticks) = (self.random.random::<u16>().into(), 0);
        }
        let routes = self.routes.as_ref().filter(|_| self.milled_ticks == 0);
        let way = routes.and_then(|routes| routes.way(self.position, self.goal));
        self.milled_ticks += u32::from(way.is_none());
        way
    }
}
