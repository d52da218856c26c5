//! A replay's frame: the match with nothing hidden. Until its match is over, only a room's observers are sent one.

pub use super::player_state::Pose;

use super::view::{Entity, PublicView, Spike};
use crate::shooter::rules::Seat;
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::hearing::SoundKind;
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::{frame, record};

frame! {
    /// One frame of a replay. Its events are those since the frame before.
    pub struct ReplayFrame {
        #[serde(flatten)]
        board: PublicView,
        spike: Spike,
        poses: Vec<Pose>,
        /// `friendly` marks those of seat 0's team.
        things: Vec<Entity>,
        noises: Vec<ReplaySound>,
        bullets: Vec<ReplayTracer>,
        strikes: Vec<DamageEvent>,
    }
}

record! {
    /// A sound at its source.
    pub struct ReplaySound {
        /// How many ticks before its frame it happened.
        ago: u8,
        seat: Option<Seat>,
        /// How far it carries.
        metres: u8,
        noise: SoundKind,
        weapon: Option<Weapon>,
        ability: Option<Ability>,
        /// 0, 0, 0 when it comes from the body of `seat`.
        x: i32 => shift(10),
        y: i32 => shift(10),
        z: i32 => shift(10),
    }
}

record! {
    /// A bullet, as in `Tracer`.
    pub struct ReplayTracer {
        ago: u8,
        from_x: i32 => shift(8),
        from_y: i32 => shift(8),
        from_z: i32 => shift(8),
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

    pub fn age_events(&mut self) {
        let sounds = self.noises.iter_mut().map(|sound| &mut sound.ago);
        let bullets = self.bullets.iter_mut().map(|bullet| &mut bullet.ago);
        let hits = self.strikes.iter_mut().map(|hit| &mut hit.ago);
        sounds.chain(bullets).chain(hits).for_each(|ago| *ago = ago.saturating_add(1));
    }
}
