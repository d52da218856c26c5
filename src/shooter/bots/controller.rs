//! Turns a [`Goal`] into commands, in any mode. [`BotController::pursue`] decides where to move, look and shoot sixteen
//! times a second, and [`BotController::act`] makes each tick's command from those decisions.

use super::abilities::{AbilityCaster, Throw};
use super::aim::{Aim, TurnSmoother, TurnStyle};
use super::combat::{Engagement, INTERPOLATION_DELAY_TICKS};
use super::context::Context;
use super::evasion::{Evasion, should_wait};
use super::flash_avoidance::DangerArc;
use super::goal::{Goal, Movement};
use super::look::LookTarget;
use super::navigation::{Navigator, NextStep};
use super::skill::BotSkill;
use super::spacing::{is_tailgating, separation, step_apart};
use super::weapon_choice::{WeaponChoice, is_upgrade, wants_reload};
use crate::engine::geometry::{Vec2, degrees};
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::view::{Action, EntityKind, Me};
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::weapons::{Slot, Weapon};
use crate::shooter::rules::{METRE, metres, millis, seconds};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A cautious bot walks when it suspects an enemy within this.
const CAUTION_RANGE: i32 = metres(22);
/// Within this of the next waypoint, a bot heads straight for it and ignores its teammates' tracks.
const FINAL_APPROACH: i32 = metres(3);
/// An interaction with less than this left is finished even under fire.
const NEARLY_DONE_TICKS: u32 = millis(700);
/// A startled bot flicks round only for a turn wider than this.
const MIN_STARTLED_TURN: i32 = degrees(20);
/// In one life in this many, a bot holds its angles crouched, where a crosshair at head height passes over it.
const LIVES_PER_CROUCHED_HOLD: u32 = 5;
/// The length of a command's movement vector. Only its direction matters.
const MOVE_AXIS_LENGTH: i32 = 1 << 10;

pub struct BotController {
    skill: BotSkill,
    navigator: Navigator,
    look_target: LookTarget,
    evasion: Evasion,
    weapon_choice: WeaponChoice,
    abilities: AbilityCaster,
    turn_smoother: TurnSmoother,
    engagement: Option<Engagement>,
    holds_crouched: bool,

    // What the last think decided, for the ticks until the next.
    look_at: Vec3,
    heading: Option<Vec2>,
    /// With nowhere to go, a small step out of a teammate.
    sidestep: Option<Vec2>,
    /// The bot is running from something, and does not stop to shoot.
    is_fleeing: bool,
    buttons: Command,
}

impl BotController {
    pub fn new(skill: BotSkill, me: &Me, rng: &mut Pcg32) -> Self {
        Self {
            skill,
            navigator: Navigator::default(),
            look_target: LookTarget::default(),
            evasion: Evasion::default(),
            weapon_choice: WeaponChoice::default(),
            abilities: AbilityCaster::default(),
            turn_smoother: TurnSmoother::default(),
            engagement: None,
            holds_crouched: rng.random_ratio(1, LIVES_PER_CROUCHED_HOLD),
            look_at: straight_ahead(me),
            heading: None,
            sidestep: None,
            is_fleeing: false,
            buttons: Command::default(),
        }
    }

    /// Stands still and holds fire until the next think.
    pub fn idle(&mut self) {
        self.release_keys();
        self.engagement = None;
    }

    fn release_keys(&mut self) {
        (self.buttons, self.heading, self.sidestep) = (Command::default(), None, None);
    }

    /// Works towards `goal` until the next think, fighting or taking cover on the way.
    pub fn pursue(&mut self, ctx: &Context, goal: &Goal, rng: &mut Pcg32) {
        self.release_keys();
        let is_blind = ctx.me.blind > 0;
        let cover = self.evasion.update(ctx, goal, &self.skill, rng);
        self.is_fleeing = cover.is_some() || goal.movement == Movement::Retreat;
        let step = match cover {
            Some(cover) => self.navigator.next_step(ctx, cover, false),
            None => self.navigator.next_step(ctx, goal.destination, goal.is_approximate),
        };
        let barrier = if let NextStep::BreakBarrier(barrier) = step { Some(barrier) } else { None };
        self.engagement = Engagement::update(self.engagement, ctx, barrier, &self.skill, rng)
            .filter(|_| !is_blind && ctx.phase().is_in_play());
        if let NextStep::MoveTo(waypoint) = step {
            self.heading = self.steer(ctx, goal, waypoint);
        }
        if !is_blind {
            let path = self.heading.map(|_| &self.navigator);
            self.look_at = ctx.eye_at(self.look_target.choose(ctx, goal.watch, path, rng));
        }
        if ctx.me.action == Action::Cast && ctx.entities(EntityKind::Beam).any(|beam| beam.friendly) {
            // Beams follow the caster's aim, so the bot stands still and tracks whoever they reveal.
            let enemy = ctx.memory.enemies_seen(seconds(2)).next().map(|enemy| enemy.hitboxes.chest());
            self.look_at = enemy.unwrap_or(straight_ahead(ctx.me));
            self.heading = None;
        }
        self.choose_buttons(ctx, goal);
        let is_in_cover = cover.is_some() && step == NextStep::Arrived;
        self.buttons.crouch = is_in_cover || self.buttons.interact || self.should_hold_crouched(ctx, goal);
        if self.heading.is_none() && goal.interaction.is_none() && !is_blind {
            self.sidestep = step_apart(ctx);
            self.buttons.walk |= self.sidestep.is_some();
        }
    }

    /// The direction to move in, or None to wait.
    fn steer(&self, ctx: &Context, goal: &Goal, waypoint: Vec2) -> Option<Vec2> {
        let heading = (waypoint - ctx.here).with_length(METRE);
        if !self.is_fleeing && should_wait(ctx, heading, goal) {
            return None;
        }
        Some(if waypoint.within(FINAL_APPROACH, ctx.here) { heading } else { heading + separation(ctx, heading) })
    }

    fn choose_buttons(&mut self, ctx: &Context, goal: &Goal) {
        let me = ctx.me;
        let enemy = self.engagement.filter(Engagement::is_with_enemy).map(|fight| fight.position());
        self.buttons.walk = !self.is_fleeing && self.should_walk(ctx, goal);
        self.buttons.zoom = me.weapon == Weapon::Operator && self.heading.is_none() && ctx.phase().is_in_play();

        // An interaction is dropped for a fight, unless it is nearly done or there is no time to start it again.
        let must_finish = Some(me.action) == goal.interaction
            && (me.action_ticks - me.action_done < NEARLY_DONE_TICKS || ctx.clock() < me.action_ticks + seconds(2));
        let is_safe = enemy.is_none() && !ctx.is_under_fire() && !self.is_fleeing;
        self.buttons.interact =
            goal.interaction.is_some() && me.interaction == goal.interaction && (is_safe || must_finish);
        if self.buttons.interact {
            (self.heading, self.engagement) = (None, None);
        }

        let has_target = self.engagement.is_some();
        let new_gun = me.pick_up.filter(|&gun| !has_target && is_upgrade(me, gun) && me.action != Action::Equip);
        self.buttons.reload = !has_target && wants_reload(ctx);
        self.buttons.pick_up = new_gun.is_some();
        self.buttons.equip = self.weapon_choice.choose(me, enemy).filter(|&slot| slot != me.slot);
        if new_gun.is_some_and(|gun| gun.spec().slot == Slot::Primary) {
            self.weapon_choice = WeaponChoice::default();
        }
    }

    fn should_walk(&self, ctx: &Context, goal: &Goal) -> bool {
        let is_too_close = || !goal.follows_closely && self.heading.is_some_and(|heading| is_tailgating(ctx, heading));
        match goal.movement {
            Movement::Sneak => true,
            Movement::Cautious => ctx.suspects_enemy_within(CAUTION_RANGE, seconds(5)) || is_too_close(),
            Movement::Run => is_too_close(),
            Movement::Urgent | Movement::Retreat => false,
        }
    }

    fn should_hold_crouched(&self, ctx: &Context, goal: &Goal) -> bool {
        let is_holding = goal.watch.is_some() && goal.destination.within(METRE, ctx.here) && ctx.phase().is_in_play();
        self.holds_crouched && is_holding && ctx.is_clear(ctx.crouched_eye(), self.look_at)
    }

    pub const fn is_fleeing(&self) -> bool {
        self.is_fleeing
    }

    /// Whether it has a target in sight.
    pub fn is_fighting(&self) -> bool {
        self.engagement.is_some_and(|fight| fight.in_sight)
    }

    /// Starts to cast an ability for which `choose` gives a throw, if it is time to consider one. Returns that ability.
    pub fn consider_abilities(&mut self, ctx: &Context, choose: impl Fn(Ability) -> Option<Throw>) -> Option<Ability> {
        self.abilities.cancel_if_unsuitable(ctx, self.is_fighting());
        if self.buttons.interact { None } else { self.abilities.consider(ctx, choose) }
    }

    /// This tick's command. `flash` is where not to look.
    pub fn act(&mut self, me: &Me, tick: u32, flash: Option<DangerArc>, rng: &mut Pcg32) -> Command {
        let mut command = Command { drawn_tick: Some(tick.saturating_sub(INTERPOLATION_DELAY_TICKS)), ..self.buttons };
        // These two are presses, not holds.
        (self.buttons.pick_up, self.buttons.equip) = (false, None);
        let mut heading =
            self.heading.or(self.sidestep).filter(|_| flash.is_none() || self.is_fleeing).unwrap_or_default();
        let flick = TurnStyle::flick(&self.skill);
        let (eye, current) = (me.motion().eye(), Aim::of(me));
        let mut turn = |wanted: Aim, style| match flash {
            Some(arc) => {
                let safe = Aim { yaw: arc.nearest_safe_yaw(me.yaw, wanted.yaw), ..wanted };
                let aim = self.turn_smoother.turn(current, safe, flick);
                Aim { yaw: arc.turn_in_time(aim.yaw), ..aim }
            }
            None => self.turn_smoother.turn(current, wanted, style),
        };
        let aim = if let Some(wanted) = self.abilities.wanted_aim() {
            (heading, command.crouch) = (Vec2::ZERO, false);
            turn(wanted, flick)
        } else if let Some(fight) = self.engagement.as_mut().filter(|fight| fight.has_reacted(tick)) {
            let wanted = fight.aim(me, tick, &self.skill, rng);
            let aim = turn(wanted, flick);
            let strafe = fight.shoot(me, tick, aim.angle_to(wanted), &mut command, rng);
            if self.is_fleeing {
                command.crouch = self.buttons.crouch;
            } else {
                (heading, command.walk) = (strafe, false);
            }
            aim
        } else {
            let wanted = Aim::between(eye, self.look_at);
            let spins_round = self.evasion.is_startled(tick) && current.angle_to(wanted) > MIN_STARTLED_TURN;
            turn(wanted, if spins_round { flick } else { TurnStyle::GLANCE })
        };
        (command.yaw, command.pitch) = (aim.yaw, Some(aim.pitch));
        if flash.is_none() {
            self.abilities.cast_if_lined_up(me, aim, tick, &mut command);
        }
        if heading != Vec2::ZERO {
            let axes = heading.with_length(MOVE_AXIS_LENGTH).relative_to(Vec2::ZERO, command.yaw);
            (command.forward, command.right) = (axes.x as i16, axes.y as i16);
        }
        command
    }

    pub const fn is_travelling(&self) -> bool {
        self.heading.is_some() && self.engagement.is_none()
    }
}

/// A point under the crosshair.
fn straight_ahead(me: &Me) -> Vec3 {
    me.motion().eye() + Vec3::from_angles(me.yaw, me.pitch, metres(20))
}
