//! The world's part of a replay frame, which hides nothing. Nobody can read a replay until its match is over.

use super::tracers::Bullet;
use super::{SoundEvent, World};
use crate::engine::vec3::Vec3;
use crate::shooter::protocol::event::Event;
use crate::shooter::protocol::replay_frame::{DamageEvent, Pose, ReplayFrame, ReplaySound, ReplayTracer};
use crate::shooter::protocol::view::{Me, Tracer};
use crate::shooter::rules::agents::Key;
use crate::shooter::rules::{METRE, Seat};

/// One tick's sounds and bullets, before they are reduced to what each seat may know.
#[derive(Clone, Default)]
pub struct ReplayEvents {
    sounds: Vec<ReplaySound>,
    tracers: Vec<ReplayTracer>,
}

impl ReplayEvents {
    pub fn clear(&mut self) {
        self.sounds.clear();
        self.tracers.clear();
    }
}

impl World {
    /// Fills the frame's poses, from each seat's own state, and its entities.
    pub fn fill_replay_frame(&self, players: impl Iterator<Item = Me>, frame: &mut ReplayFrame) {
        frame.poses.clear();
        frame.poses.extend(players.map(|me| self.pose(&me)));
        frame.things.clear();
        frame.things.extend(self.entities.iter().map(|entity| entity.to_view(0, self.teams)));
    }

    /// Adds the last tick's events to the frame. Those already in it become a tick older.
    pub fn add_replay_events(&self, frame: &mut ReplayFrame) {
        frame.age_events();
        frame.noises.extend(&self.replay_events.sounds);
        frame.bullets.extend(&self.replay_events.tracers);
        for event in &self.events {
            match *event {
                Event::Hit { attacker, victim, cause, damage } => {
                    let zone = cause.zone();
                    frame.strikes.push(DamageEvent { ago: 0, attacker, victim, damage, zone, fatal: false });
                }
                Event::Kill { killer, victim, .. } => {
                    let mut hits = frame.strikes.iter_mut();
                    if let Some(last) = hits.rfind(|hit| Some(hit.attacker) == killer && hit.victim == victim) {
                        last.fatal = true;
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn record_sound(&mut self, source: Vec3, seat: Option<Seat>, sound: SoundEvent) {
        let SoundEvent { kind, range, weapon, ability } = sound;
        let is_from_body = seat.is_some_and(|seat| self.players[seat].feet() == source);
        let Vec3 { x, y, z } = if is_from_body { Vec3::ZERO } else { source };
        let metres = (range / METRE) as u8;
        self.replay_events.sounds.push(ReplaySound { ago: 0, seat, metres, noise: kind, weapon, ability, x, y, z });
    }

    pub(super) fn record_bullet(&mut self, bullet: &Bullet) {
        let Tracer { from_x, from_y, from_z, x, y, rise, flesh, seat } = bullet.tracer();
        self.replay_events.tracers.push(ReplayTracer { ago: 0, from_x, from_y, from_z, x, y, rise, flesh, seat });
    }

    fn pose(&self, me: &Me) -> Pose {
        let kit = &self.players[me.seat].kit;
        Pose {
            held_c: kit.charges(Key::C),
            held_q: kit.charges(Key::Q),
            held_e: kit.charges(Key::E),
            held_x: kit.charges(Key::X),
            recharge: kit.slot(Key::E).cooldown,
            ..Pose::from(me)
        }
    }
}
