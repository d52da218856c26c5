//! Looking. A cell is wider than a body, so the player chooses an enemy and this does the fine work, no better than a
//! hand would: it turns at a limited speed, trails a moving target, and strays over the body.

use crate::engine::geometry::{Angle, UNIT, Vec2, degrees, turn_between, turned};
use crate::shooter::clients::terminal::draw::Camera;
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::protocol::view::Body;
use crate::shooter::rules::{Seat, TICKS_PER_SECOND, metres, millis};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ratatui::layout::Position;

const FASTEST_TURN: i32 = degrees(540) / TICKS_PER_SECOND as i32;
/// Each tick closes this fraction of what is left, which is what makes it trail.
const EASING: i32 = 4;
const ON_TARGET: i32 = degrees(1);
/// How far to either side of a body's middle the aim may rest. A head is a quarter of that.
const STRAY: i32 = 8 * UNIT;
const STRAY_TICKS: u32 = millis(200);
const KEY_TURN: i32 = degrees(15);
const FINE_KEY_TURN: i32 = degrees(5);
/// The mouse means any enemy this near to it.
const POINTER_PULL: i32 = metres(3);

#[derive(Clone, Copy)]
enum Gaze {
    /// The way that the feet are going.
    Ahead,
    Fixed(Angle),
    Pointer(Position),
}

pub struct Aim {
    pub yaw: Angle,
    /// While in sight, it comes before the gaze.
    pub target: Option<Seat>,
    gaze: Gaze,
    random: Pcg32,
    stray: i32,
}

impl Default for Aim {
    fn default() -> Self {
        Self { yaw: 0, target: None, gaze: Gaze::Ahead, random: Pcg32::seed_from_u64(0), stray: STRAY }
    }
}

impl Aim {
    pub const fn point(&mut self, cell: Position) {
        self.gaze = Gaze::Pointer(cell);
    }

    pub const fn unfix(&mut self) {
        if let Gaze::Fixed(_) = self.gaze {
            self.gaze = Gaze::Ahead;
        }
    }

    pub fn nudge(&mut self, clockwise: bool) {
        self.rotate(if clockwise { FINE_KEY_TURN } else { -FINE_KEY_TURN });
    }

    /// To the next enemy round that way; with none in sight, a plain turn.
    pub fn step(&mut self, clockwise: bool, scene: &Scene) {
        let sign = if clockwise { 1 } else { -1 };
        let way_round = |body: &&Body| (Some(body.seat) == self.target, turned(0, sign * self.turn_to(body, scene)));
        match scene.targets().min_by_key(way_round) {
            Some(next) => (self.target, self.gaze) = (Some(next.seat), Gaze::Fixed(self.yaw)),
            None => self.rotate(sign * KEY_TURN),
        }
    }

    /// To the nearest enemy; with none in sight, the way that the feet are going.
    pub fn seek(&mut self, scene: &Scene) {
        let nearest = scene.targets().min_by_key(|body| scene.eye().distance(body.position()));
        (self.target, self.gaze) = (nearest.map(|body| body.seat), Gaze::Ahead);
    }

    /// For a shot with no target yet: the enemy who is the least turn away, unless the mouse is choosing.
    pub fn acquire(&mut self, scene: &Scene) {
        if self.target.is_none() && !matches!(self.gaze, Gaze::Pointer(_)) {
            self.target = scene.targets().min_by_key(|body| self.turn_to(body, scene).abs()).map(|body| body.seat);
        }
    }

    /// The point being aimed at, when there is more than a direction.
    pub fn spot(&self, scene: &Scene, camera: Option<Camera>) -> Option<Vec2> {
        self.quarry(scene).map(Body::position).or_else(|| self.pointed(camera))
    }

    /// One tick's turning. Returns whether the look has arrived.
    pub fn turn(&mut self, scene: &Scene, camera: Option<Camera>, heading: Option<Angle>) -> bool {
        let pointed = self.pointed(camera);
        if let Some(pointed) = pointed {
            let near = scene.targets().filter(|body| body.position().within(POINTER_PULL, pointed));
            self.target = near.min_by_key(|body| body.position().distance(pointed)).map(|body| body.seat);
        }
        let quarry = self.quarry(scene).map(Body::position);
        if self.target.take_if(|_| quarry.is_none()).is_some() {
            self.gaze = Gaze::Fixed(self.yaw);
        }
        if self.random.random_ratio(1, STRAY_TICKS) {
            self.stray = self.random.random_range(-STRAY..=STRAY);
        }

        let eye = scene.eye();
        let spot = quarry.map(|middle| middle + (middle - eye).right().with_length(self.stray)).or(pointed);
        let wanted = match (spot, self.gaze) {
            (Some(spot), _) => eye.angle_to(spot),
            (None, Gaze::Fixed(angle)) => angle,
            (None, _) => heading.unwrap_or(self.yaw),
        };
        let left = turn_between(self.yaw, wanted);
        self.yaw = turned(self.yaw, (left / EASING + left.signum()).clamp(-FASTEST_TURN, FASTEST_TURN));
        left.abs() <= ON_TARGET
    }

    fn rotate(&mut self, by: i32) {
        let from = if let (Gaze::Fixed(angle), None) = (self.gaze, self.target) { angle } else { self.yaw };
        (self.gaze, self.target) = (Gaze::Fixed(turned(from, by)), None);
    }

    fn turn_to(&self, body: &Body, scene: &Scene) -> i32 {
        turn_between(self.yaw, scene.eye().angle_to(body.position()))
    }

    fn quarry<'a>(&self, scene: &'a Scene) -> Option<&'a Body> {
        scene.targets().find(|body| Some(body.seat) == self.target)
    }

    fn pointed(&self, camera: Option<Camera>) -> Option<Vec2> {
        if let Gaze::Pointer(cell) = self.gaze { Some(camera?.middle_of(cell)) } else { None }
    }
}
