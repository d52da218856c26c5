//! Turning key presses into commands. Most terminals report no key's release, so a press starts something that goes on by
//! itself: a run, a burst, a plant. Where releases do arrive, running and firing follow the keys.

mod aim;
mod movement;
mod trigger;

pub use movement::Direction;

use super::camera::Camera;
use super::scene::Scene;
use crate::engine::geometry::{Angle, Vec2};
use crate::shooter::clients::socket::heading_command;
use crate::shooter::protocol::Control;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::Action;
use crate::shooter::rules::agents::{Delivery, Key};
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{Seat, metres, seconds};
use aim::Aim;
use movement::Movement;
use ratatui::layout::Position;
use trigger::Trigger;

const REACH_STEP: i32 = metres(2);
/// Pressed on the way to the spike, `interact` waits this long to get there.
const INTERACT_BUFFER_TICKS: u32 = seconds(2);
const DEFAULT_REACH: i32 = metres(16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputAction {
    Move(Direction),
    Stop,
    Turn { clockwise: bool },
    TargetNearest,
    Fire,
    Zoom,
    Reload,
    Interact,
    Drop,
    PickUp,
    Equip(Slot),
    Cast(Key),
}

/// An ability whose landing is being previewed.
#[derive(Clone, Copy, Debug)]
pub struct Aiming {
    pub key: Key,
    reach: i32,
    max_reach: i32,
}

#[derive(Default)]
pub struct Controls {
    /// This terminal has reported a release, so it will report them all.
    reports_releases: bool,
    movement: Movement,
    aim: Aim,
    trigger: Trigger,
    aiming: Option<Aiming>,
    interact_ticks: u32,
    was_interacting: bool,
    zoom: bool,
    /// What is sent in the next command only.
    one_shot: Command,
    /// The seat and life that these controls were last used for.
    life: Option<(Seat, u32)>,
}

impl Controls {
    pub const fn reports_releases(&self) -> bool {
        self.reports_releases
    }

    pub const fn aiming(&self) -> Option<Aiming> {
        self.aiming
    }

    pub const fn yaw(&self) -> Angle {
        self.aim.yaw
    }

    pub const fn target(&self) -> Option<Seat> {
        self.aim.target
    }

    /// The error says why nothing will happen.
    pub fn press(&mut self, action: InputAction, shifted: bool, scene: &Scene) -> Result<(), &'static str> {
        // Looking around does not end a bot's cover, but any key should.
        self.one_shot.walk = scene.link.control == Control::Bot;
        if self.was_interacting && matches!(action, InputAction::Move(_) | InputAction::Stop | InputAction::Fire) {
            self.interact_ticks = 0;
        }
        match (action, &mut self.aiming) {
            (InputAction::Move(direction), aiming) => {
                self.movement.press(direction, shifted, self.reports_releases);
                if aiming.is_none() {
                    self.aim.follow_movement();
                }
            }
            (InputAction::Turn { clockwise }, Some(_)) => self.aim.nudge(clockwise),
            (InputAction::TargetNearest, Some(aiming)) => {
                aiming.reach = (aiming.reach + REACH_STEP).min(aiming.max_reach)
            }
            (InputAction::Stop, Some(aiming)) => aiming.reach = (aiming.reach - REACH_STEP).max(REACH_STEP),
            (InputAction::Fire, Some(aiming)) => self.one_shot.cast = Some(aiming.key),
            (InputAction::Cast(key), Some(aiming)) if key == aiming.key => self.one_shot.cast = Some(key),
            (InputAction::Zoom, Some(_)) => self.aiming = None,
            (InputAction::Cast(key), _) => return self.start_cast(key, scene),
            (InputAction::Turn { clockwise }, None) => self.aim.step(clockwise, scene),
            (InputAction::TargetNearest, None) => self.aim.target_nearest(scene),
            (InputAction::Stop, None) => self.movement.stop(),
            (InputAction::Fire, None) => self.fire(scene),
            (InputAction::Zoom, None) => self.zoom ^= true,
            (InputAction::Reload, _) => self.one_shot.reload = true,
            (InputAction::Interact, _) => self.interact_ticks = INTERACT_BUFFER_TICKS,
            (InputAction::Drop, _) => self.one_shot.drop = true,
            (InputAction::PickUp, _) => self.one_shot.pick_up = true,
            (InputAction::Equip(slot), _) => (self.one_shot.equip, self.aiming, self.zoom) = (Some(slot), None, false),
        }
        Ok(())
    }

    pub fn release(&mut self, action: Option<InputAction>) {
        self.reports_releases = true;
        match action {
            Some(InputAction::Move(direction)) => self.movement.release(direction),
            Some(InputAction::Fire) => self.trigger.is_held = false,
            _ => {}
        }
    }

    pub const fn point(&mut self, cell: Position) {
        self.aim.point(cell);
    }

    /// A click that casts is not also a shot.
    pub const fn hold_trigger(&mut self, is_held: bool) {
        self.trigger.is_held = is_held && self.aiming.is_none();
    }

    /// Stops moving, firing and aiming. A plant or a defuse goes on.
    pub fn release_all(&mut self) {
        self.movement.stop();
        (self.trigger, self.aiming) = (Trigger::default(), None);
    }

    /// Under the mouse, on the target, or else on the wall ahead.
    pub fn aimed_spot(&self, scene: &Scene, camera: Option<Camera>) -> Vec2 {
        self.aim.spot(scene, camera).unwrap_or_else(|| scene.end_of_aim(self.aim.yaw))
    }

    fn fire(&mut self, scene: &Scene) {
        let weapon = scene.view.me.weapon;
        self.aim.acquire(scene);
        // A running shot misses, and without releases stopping would take another key.
        if self.aim.target.is_some() && !self.reports_releases && weapon != Weapon::Knife {
            self.movement.stop();
        }
        self.trigger.pull(weapon.spec());
        self.trigger.is_held = self.reports_releases;
    }

    fn start_cast(&mut self, key: Key, scene: &Scene) -> Result<(), &'static str> {
        let charge = scene.view.kit.iter().find(|charge| charge.key == key && charge.ready);
        let spec = charge.ok_or("That ability is not ready.")?.ability.spec();
        if !scene.view.board.round.phase.is_in_play() {
            return Err("Abilities work only during a round.");
        }
        if spec.delivery == Delivery::Instant {
            (self.one_shot.cast, self.aiming) = (Some(key), None);
        } else {
            self.aiming = Some(Aiming { key, reach: spec.reach.min(DEFAULT_REACH), max_reach: spec.reach });
        }
        Ok(())
    }

    pub fn command(&mut self, scene: &Scene, camera: Option<Camera>) -> Command {
        let me = &scene.view.me;
        let is_new_life = self.life.replace((me.seat, me.spawns)) != Some((me.seat, me.spawns));
        if is_new_life || scene.link.control == Control::Dead {
            self.release_all();
            (self.zoom, self.interact_ticks) = (false, 0);
        }
        if is_new_life || scene.link.control != Control::You {
            self.aim.yaw = me.yaw;
        }
        if is_new_life {
            self.aim.follow_movement();
        }
        let interact = self.interacts(me.action);
        let heading = self.movement.heading(scene);
        let is_on_target =
            self.aim.turn(scene, camera, self.movement.wanted_heading().filter(|_| self.aiming.is_none()));
        let is_steady = heading.is_some() || me.velocity().length() <= me.weapon.spec().steady_speed();

        let one_shot = std::mem::take(&mut self.one_shot);
        let spot = self.aim.spot(scene, camera);
        let reach = self.aiming.map(|aiming| spot.map_or(aiming.reach, |spot| scene.eye().distance(spot)));
        self.aiming.take_if(|_| one_shot.cast.is_some());
        let Command { yaw, forward, right, .. } = heading_command(self.aim.yaw, heading);
        Command {
            yaw,
            forward,
            right,
            walk: one_shot.walk || (heading.is_some() && self.movement.walks),
            fire: self.trigger.is_down(me.weapon.spec(), is_on_target && is_steady),
            drawn_tick: Some(scene.view.board.round.tick),
            zoom: self.zoom,
            interact,
            aim: self.aiming.map(|aiming| aiming.key),
            reach: reach.map(i32::cast_unsigned),
            ..one_shot
        }
    }

    /// Holds the key from the press until the plant, defuse or pick-up ends.
    fn interacts(&mut self, action: Action) -> bool {
        let is_interacting = matches!(action, Action::Plant | Action::Defuse | Action::Orb);
        match (std::mem::replace(&mut self.was_interacting, is_interacting), is_interacting) {
            (false, true) => self.movement.stop(),
            (true, true) => {}
            (true, false) => self.interact_ticks = 0,
            (false, false) => self.interact_ticks = self.interact_ticks.saturating_sub(1),
        }
        self.interact_ticks > 0
    }
}
