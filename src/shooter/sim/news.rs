//! Things that happen once: sounds, tracers, hits and callouts. Each is cut down to what a seat may know at the
//! moment that it happens, and is kept for a quarter of a second.

use super::Match;
use super::shots::Ray;
use crate::engine::cache;
use crate::engine::codec::Record;
use crate::engine::geometry::{UNIT, Vec2};
use crate::shooter::protocol::view::{Callout, Hit, Sound, Tracer, View};
use crate::shooter::rules::agents::Ability;
use crate::shooter::rules::senses::{DistanceBand, SoundKind, bearing};
use crate::shooter::rules::weapons::{GUN_RANGE, Weapon};
use crate::shooter::rules::{SEATS, Seat, team_of};
use std::collections::VecDeque;

const KEPT_TICKS: u32 = 16;

#[derive(Clone, Copy)]
enum Item {
    Sound(Sound),
    Tracer(Tracer),
    Hit(Hit),
    Callout(Callout),
}

#[derive(Clone, Default)]
pub struct News {
    /// In order of tick, but that a callout is dated one ahead.
    items: VecDeque<(u32, Item)>,
}

impl News {
    fn push(&mut self, tick: u32, item: Item) {
        while self.items.pop_front_if(|(then, _)| *then + KEPT_TICKS < tick).is_some() {}
        self.items.push_back((tick, item));
    }

    pub fn warm(&self) {
        let (older, newer) = self.items.as_slices();
        [older, newer].into_iter().for_each(cache::warm);
    }

    pub fn hit(&mut self, tick: u32, hit: Hit) {
        self.push(tick, Item::Hit(hit));
    }

    pub fn callout(&mut self, tick: u32, callout: Callout) {
        self.push(tick, Item::Callout(callout));
    }

    /// Replaces the view's events with those after tick `since`, up to `now`.
    pub fn tell(&self, since: u32, now: u32, view: &mut View) {
        let View { sounds, tracers, hits, callouts, .. } = view;
        sounds.clear();
        tracers.clear();
        hits.clear();
        callouts.clear();
        let since = since.max(now.saturating_sub(KEPT_TICKS));
        let recent = self.items.iter().rev().take_while(|&&(tick, _)| since <= tick).count();
        for &(_, item) in
            self.items.range(self.items.len() - recent..).filter(|&&(tick, _)| since < tick && tick <= now)
        {
            match item {
                Item::Sound(sound) => sounds.push(sound),
                Item::Tracer(tracer) => tracers.push(tracer),
                Item::Hit(hit) => hits.push(hit),
                Item::Callout(callout) => callouts.push(callout),
            }
        }
    }
}

/// A sound at its source.
#[derive(Clone, Copy)]
pub struct SoundEvent {
    pub noise: SoundKind,
    pub range: i32,
    pub weapon: Option<Weapon>,
    pub ability: Option<Ability>,
}

impl SoundEvent {
    pub const fn plain(noise: SoundKind) -> Self {
        Self { noise, range: noise.range(), weapon: None, ability: None }
    }

    pub const fn of_weapon(noise: SoundKind, weapon: Weapon) -> Self {
        Self { weapon: Some(weapon), ..Self::plain(noise) }
    }

    pub const fn of_ability(noise: SoundKind, ability: Ability) -> Self {
        Self { ability: Some(ability), ..Self::plain(noise) }
    }
}

/// A bullet's whole flight.
pub struct Bullet {
    pub ray: Ray,
    pub distance: i32,
    pub victim: Option<Seat>,
    pub owner: Seat,
    /// Fired by the owner's own gun, and not by their sentry.
    pub from_body: bool,
}

impl Match {
    pub(super) fn make_noise(&mut self, seat: Seat, din: SoundEvent) {
        self.make_noise_at(self.players[seat].position(), Some(seat), din);
    }

    pub(super) fn make_noise_at(&mut self, source: Vec2, maker: Option<Seat>, din: SoundEvent) {
        self.note_noise(source, maker, din);
        let SoundEvent { noise, range, weapon, ability } = din;
        for listener in 0..SEATS {
            let ear = self.players[listener].position();
            if self.is_alive(listener) && ear.within(range, source) {
                let seat = maker.filter(|&maker| self.knows_body(listener, maker));
                let (bearing, band) = (bearing(ear, source), DistanceBand::of(ear.distance(source)));
                let sound = Sound { noise, bearing, band, seat, weapon, ability };
                self.players[listener].news.push(self.round.tick, Item::Sound(sound));
            }
        }
    }

    pub(super) fn show_bullet(&mut self, bullet: &Bullet) {
        self.note_bullet(bullet);
        for viewer in 0..SEATS {
            if let Some(tracer) = self.tracer_for(viewer, bullet).filter(|_| self.is_alive(viewer)) {
                self.players[viewer].news.push(self.round.tick, Item::Tracer(tracer.coarse()));
            }
        }
    }

    fn tracer_for(&self, viewer: Seat, bullet: &Bullet) -> Option<Tracer> {
        let Bullet { ray, victim, owner, from_body, .. } = *bullet;
        let knows_start = match from_body {
            true => self.knows_body(viewer, owner),
            false => team_of(viewer) == team_of(owner) || self.sees_point(viewer, ray.origin),
        };
        let knows_end = victim.is_some_and(|victim| team_of(victim) == team_of(viewer))
            || self.sees_point(viewer, ray.point(bullet.distance - UNIT));
        // Whatever stopped it out of sight stays secret: for this viewer it flies on to the map's wall.
        let distance = match (knows_start, knows_end) {
            (false, false) => return None,
            (true, false) => self.map.grid.reach(ray.origin, ray.yaw, GUN_RANGE),
            (_, true) => bullet.distance,
        };
        let end = ray.point(distance);
        let start = if knows_start { ray.origin } else { end };
        Some(Tracer {
            from_x: start.x,
            from_y: start.y,
            x: end.x,
            y: end.y,
            rise: ray.rise(distance),
            flesh: knows_end && victim.is_some(),
            seat: (knows_start && from_body).then_some(owner),
        })
    }
}
