//! Aim assist. A cell is wider than a body, so the player chooses an enemy and this does the fine aiming, with human
//! limits: it turns at a limited speed, lags a moving target, and drifts across the body.

use crate::engine::geometry::{Angle, UNIT, Vec2, degrees, turn_between, turned};
use crate::shooter::clients::terminal::camera::Camera;
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::protocol::view::Body;
use crate::shooter::rules::{Seat, TICKS_PER_SECOND, metres, millis};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ratatui::layout::Position;

const MAX_TURN_PER_TICK: i32 = degrees(540) / TICKS_PER_SECOND as i32;
/// Each tick closes this fraction of what is left, which is what makes it trail.
const SMOOTHING: i32 = 4;
const ON_TARGET: i32 = degrees(1);
/// How far to either side of a body's middle the aim may rest. A head is a quarter of that.
const MAX_AIM_ERROR: i32 = 8 * UNIT;
const AIM_ERROR_PERIOD_TICKS: u32 = millis(200);
const KEY_TURN: i32 = degrees(15);
const FINE_KEY_TURN: i32 = degrees(5);
/// The mouse targets any enemy this near to it.
const POINTER_SNAP_RADIUS: i32 = metres(3);

#[derive(Clone, Copy)]
enum AimMode {
    /// The direction of movement.
    Ahead,
    Fixed(Angle),
    Pointer(Position),
}

pub struct Aim {
    pub yaw: Angle,
    /// While the target is in sight, it overrides `mode`.
    pub target: Option<Seat>,
    mode: AimMode,
    random: Pcg32,
    aim_error: i32,
}

impl Default for Aim {
    fn default() -> Self {
        Self { yaw: 0, target: None, mode: AimMode::Ahead, random: Pcg32::seed_from_u64(0), aim_error: MAX_AIM_ERROR }
    }
}

impl Aim {
    pub const fn point(&mut self, cell: Position) {
        self.mode = AimMode::Pointer(cell);
    }

    pub const fn follow_movement(&mut self) {
        if let AimMode::Fixed(_) = self.mode {
            self.mode = AimMode::Ahead;
        }
    }

    pub fn nudge(&mut self, clockwise: bool) {
        self.rotate(if clockwise { FINE_KEY_TURN } else { -FINE_KEY_TURN });
    }

    /// To the next enemy round that way; with none in sight, a plain turn.
    pub fn step(&mut self, clockwise: bool, scene: &Scene) {
        let sign = if clockwise { 1 } else { -1 };
        let turn_order = |body: &&Body| (Some(body.seat) == self.target, turned(0, sign * self.turn_to(body, scene)));
        match scene.targets().min_by_key(turn_order) {
            Some(next) => (self.target, self.mode) = (Some(next.seat), AimMode::Fixed(self.yaw)),
            None => self.rotate(sign * KEY_TURN),
        }
    }

    /// To the nearest enemy; with none in sight, the direction of movement.
    pub fn target_nearest(&mut self, scene: &Scene) {
        let nearest = scene.targets().min_by_key(|body| scene.eye().distance(body.position()));
        (self.target, self.mode) = (nearest.map(|body| body.seat), AimMode::Ahead);
    }

    /// For a shot with no target yet: the enemy who is the least turn away, unless the mouse is choosing.
    pub fn acquire(&mut self, scene: &Scene) {
        if self.target.is_none() && !matches!(self.mode, AimMode::Pointer(_)) {
            self.target = scene.targets().min_by_key(|body| self.turn_to(body, scene).abs()).map(|body| body.seat);
        }
    }

    /// The point being aimed at, when there is more than a direction.
    pub fn spot(&self, scene: &Scene, camera: Option<Camera>) -> Option<Vec2> {
        self.target_body(scene).map(Body::position).or_else(|| self.pointed(camera))
    }

    /// One tick's turning. Returns whether the aim is on target.
    pub fn turn(&mut self, scene: &Scene, camera: Option<Camera>, heading: Option<Angle>) -> bool {
        let pointed = self.pointed(camera);
        if let Some(pointed) = pointed {
            let near = scene.targets().filter(|body| body.position().within(POINTER_SNAP_RADIUS, pointed));
            self.target = near.min_by_key(|body| body.position().distance(pointed)).map(|body| body.seat);
        }
        let target_body = self.target_body(scene).map(Body::position);
        if self.target.take_if(|_| target_body.is_none()).is_some() {
            self.mode = AimMode::Fixed(self.yaw);
        }
        if self.random.random_ratio(1, AIM_ERROR_PERIOD_TICKS) {
            self.aim_error = self.random.random_range(-MAX_AIM_ERROR..=MAX_AIM_ERROR);
        }

        let eye = scene.eye();
        let spot = target_body.map(|middle| middle + (middle - eye).right().with_length(self.aim_error)).or(pointed);
        let wanted = match (spot, self.mode) {
            (Some(spot), _) => eye.angle_to(spot),
            (None, AimMode::Fixed(angle)) => angle,
            (None, _) => heading.unwrap_or(self.yaw),
        };
        let left = turn_between(self.yaw, wanted);
        self.yaw = turned(self.yaw, (left / SMOOTHING + left.signum()).clamp(-MAX_TURN_PER_TICK, MAX_TURN_PER_TICK));
        left.abs() <= ON_TARGET
    }

    fn rotate(&mut self, by: i32) {
        let from = if let (AimMode::Fixed(angle), None) = (self.mode, self.target) { angle } else { self.yaw };
        (self.mode, self.target) = (AimMode::Fixed(turned(from, by)), None);
    }

    fn turn_to(&self, body: &Body, scene: &Scene) -> i32 {
        turn_between(self.yaw, scene.eye().angle_to(body.position()))
    }

    fn target_body<'a>(&self, scene: &'a Scene) -> Option<&'a Body> {
        scene.targets().find(|body| Some(body.seat) == self.target)
    }

    fn pointed(&self, camera: Option<Camera>) -> Option<Vec2> {
        if let AimMode::Pointer(cell) = self.mode { Some(camera?.middle_of(cell)) } else { None }
    }
}
