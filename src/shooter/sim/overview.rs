//! The match with nothing hidden. It is for replays, which nobody can read until the match is over.

use super::news::{Bullet, SoundEvent};

use super::{Event, Match};
use crate::engine::geometry::{Angle, Vec2};
use crate::shooter::rules::agents::{Ability, Key};

use crate::shooter::protocol::view::{Action, Entity, PublicView, Spike};
use crate::shooter::rules::senses::SoundKind;
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::shooter::rules::{METRE, SEATS, Seat, seats_of};
use crate::{frame, record};

frame! {
    /// One frame of a replay. Its events are those since the frame before.
    pub struct ReplayFrame {
        #[serde(flatten)]
        board: PublicView,
        spike: Spike,
        poses: Vec<Pose>,
        /// Team 0's are the `friendly` ones.
        things: Vec<Entity>,
        noises: Vec<ReplaySound>,
        bullets: Vec<Flight>,
        strikes: Vec<DamageEvent>,
    }
}

record! {
    /// A body, to a quarter of a unit and a fifth of a degree. Fields that `Me` also has mean the same here.
    pub struct Pose {
        x: i32 => drifts().shift(6),
        y: i32 => drifts().shift(6),
        yaw: Angle => shift(5),
        spread: u32 => shift(7),
        magazine: u32,
        action: Action,
        action_done: u32 => drifts(),
        action_ticks: u32,
        health: i32,
        shield: i32,
        zoomed: bool,
        weapon: Weapon,
        reserve: u32,
        primary: Option<Weapon>,
        sidearm: Option<Weapon>,
        credits: u32,
        blind: u32 => drifts(),
        nearsighted: u32 => drifts(),
        suppressed: u32 => drifts(),
        hasted: u32 => drifts(),
        rekindling: u32 => drifts(),
        revealed: bool,
        slowed: bool,
        /// Charges held of each ability; for X, ult points.
        held_c: u8,
        held_q: u8,
        held_e: u8,
        held_x: u8,
        /// Ticks until E regains a charge.
        recharge: u32 => drifts(),
        seat: Seat => key(),
    }
}

record! {
    /// A sound at its source.
    pub struct ReplaySound {
        /// Ticks before its frame.
        ago: u8,
        seat: Option<Seat>,
        /// How far it carries.
        metres: u8,
        noise: SoundKind,
        weapon: Option<Weapon>,
        ability: Option<Ability>,
        /// 0, 0 when it comes from the body of `seat`.
        x: i32 => shift(10),
        y: i32 => shift(10),
    }
}

record! {
    /// A bullet, as in `Tracer`.
    pub struct Flight {
        ago: u8,
        from_x: i32 => shift(8),
        from_y: i32 => shift(8),
        x: i32 => shift(6),
        y: i32 => shift(6),
        rise: i32 => shift(6),
        flesh: bool,
        seat: Option<Seat>,
    }
}

record! {
    /// Damage to an enemy.
    pub struct DamageEvent {
        ago: u8,
        attacker: Seat,
        victim: Seat,
        damage: i32,
        zone: Option<HitZone>,
        fatal: bool,
    }
}

impl ReplayFrame {
    pub fn clear_events(&mut self) {
        self.noises.clear();
        self.bullets.clear();
        self.strikes.clear();
    }

    fn age_events(&mut self) {
        let noises = self.noises.iter_mut().map(|noise| &mut noise.ago);
        let bullets = self.bullets.iter_mut().map(|bullet| &mut bullet.ago);
        let strikes = self.strikes.iter_mut().map(|strike| &mut strike.ago);
        noises.chain(bullets).chain(strikes).for_each(|ago| *ago = ago.saturating_add(1));
    }
}

/// One tick's sounds and bullets, before they are cut down to what each seat may know.
#[derive(Clone, Default)]
pub struct Spectacle {
    noises: Vec<ReplaySound>,
    bullets: Vec<Flight>,
}

impl Spectacle {
    pub fn clear(&mut self) {
        self.noises.clear();
        self.bullets.clear();
    }
}

impl Match {
    /// Fills in everything but the events.
    pub fn overview(&self, overview: &mut ReplayFrame) {
        self.board(None, &mut overview.board);
        let [attacker, defender] = [self.attackers(), 1 - self.attackers()].map(|team| seats_of(team).start);
        overview.spike = Spike { half_defused: self.spike_for(defender).half_defused, ..self.spike_for(attacker) };
        overview.poses.clear();
        overview.poses.extend((0..SEATS).map(|seat| self.pose(seat)));
        overview.things.clear();
        overview.things.extend(self.objects.iter().map(|object| object.thing(0)));
    }

    /// Adds the last tick's events to those that `overview` has, which grow a tick older.
    pub fn add_events(&self, overview: &mut ReplayFrame) {
        overview.age_events();
        overview.noises.extend(&self.spectacle.noises);
        overview.bullets.extend(&self.spectacle.bullets);
        for event in &self.events {
            match *event {
                Event::Hit { attacker, victim, cause, damage } => {
                    overview.strikes.push(DamageEvent {
                        attacker,
                        victim,
                        damage,
                        zone: cause.zone(),
                        ..DamageEvent::default()
                    });
                }
                Event::Kill { killer, victim, .. } => {
                    let blows = overview.strikes.iter_mut().filter(|strike| Some(strike.attacker) == killer);
                    blows.rev().filter(|strike| strike.victim == victim).take(1).for_each(|last| last.fatal = true);
                }
                _ => {}
            }
        }
    }

    pub(super) fn note_noise(&mut self, source: Vec2, seat: Option<Seat>, din: SoundEvent) {
        let SoundEvent { noise, range, weapon, ability } = din;
        let from_body = seat.is_some_and(|seat| self.players[seat].position() == source);
        let Vec2 { x, y } = if from_body { Vec2::ZERO } else { source };
        let metres = (range / METRE) as u8;
        self.spectacle.noises.push(ReplaySound { ago: 0, seat, metres, noise, weapon, ability, x, y });
    }

    pub(super) fn note_bullet(&mut self, &Bullet { ray, distance, victim, owner, from_body }: &Bullet) {
        let end = ray.point(distance);
        self.spectacle.bullets.push(Flight {
            ago: 0,
            from_x: ray.origin.x,
            from_y: ray.origin.y,
            x: end.x,
            y: end.y,
            rise: ray.rise(distance),
            flesh: victim.is_some(),
            seat: from_body.then_some(owner),
        });
    }

    fn pose(&self, seat: Seat) -> Pose {
        let (me, kit) = (self.me(seat), &self.players[seat].kit);
        Pose {
            x: me.x,
            y: me.y,
            yaw: me.yaw,
            spread: me.spread,
            magazine: me.magazine,
            action: me.action,
            action_done: me.action_done,
            action_ticks: me.action_ticks,
            health: me.health,
            shield: me.shield,
            zoomed: me.zoomed,
            weapon: me.weapon,
            reserve: me.reserve,
            primary: me.primary,
            sidearm: me.sidearm,
            credits: me.credits,
            blind: me.blind,
            nearsighted: me.nearsighted,
            suppressed: me.suppressed,
            hasted: me.hasted,
            rekindling: me.rekindling,
            revealed: me.revealed,
            slowed: me.slowed,
            held_c: kit.held(Key::C),
            held_q: kit.held(Key::Q),
            held_e: kit.held(Key::E),
            held_x: kit.held(Key::X),
            recharge: kit.charge(Key::E).cooldown,
            seat,
        }
    }
}
