//! What a seat knows of the world: the latest view, and its recent events.

use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::{Grid, Tile};
use crate::shooter::map::Place;
use crate::shooter::protocol::view::{Body, EntityKind, Hit, Sound, Tracer, View};
use crate::shooter::protocol::{MapLayout, SeatStatus, Snapshot};
use crate::shooter::rules::agents::NEARSIGHT_RANGE;
use crate::shooter::rules::{SEATS, Seat, millis, seconds};

const MAX_RECENT_EVENTS: usize = 128;
/// Far above a running speed, and low enough that no arithmetic on it overflows.
const MAX_SPEED: i32 = 9 * UNIT;

/// Something that happened in one tick, and is shown for longer.
#[derive(Clone, Copy, Debug)]
pub enum RecentEvent {
    Bullet(Tracer),
    /// Made by someone unseen.
    Sound(Sound),
    Hit(Hit),
    /// Where an enemy went out of sight.
    LastSeen(Body),
}

impl RecentEvent {
    const fn duration_ticks(self) -> u32 {
        match self {
            Self::Bullet(_) => millis(110),
            Self::Sound(_) | Self::Hit(_) => millis(700),
            Self::LastSeen(_) => seconds(2),
        }
    }
}

pub struct Scene {
    pub map: MapLayout,
    walls: Grid,
    /// The walls, and the barriers that are known.
    pub grid: Grid,
    pub link: SeatStatus,
    pub view: View,
    /// Each with the ticks that it has left.
    recent_events: Vec<(RecentEvent, u32)>,
}

impl Scene {
    pub fn new(mut map: MapLayout) -> Self {
        let walls = map.grid();
        map.places.iter_mut().for_each(|place| clamp_to_map(walls.size(), &mut place.centre.x, &mut place.centre.y));
        Self {
            map,
            grid: walls.clone(),
            walls,
            link: SeatStatus::default(),
            view: View::default(),
            recent_events: Vec::new(),
        }
    }

    pub fn update(&mut self, Snapshot { link, mut view }: Snapshot) {
        clamp_view(&mut view, self.walls.size());
        let is_known = |seat| view.bodies.iter().any(|body| body.seat == seat);
        self.recent_events.retain(|(event, _)| !matches!(event, RecentEvent::LastSeen(body) if is_known(body.seat)));
        let same_body = (view.me.seat, view.me.spawns) == (self.view.me.seat, self.view.me.spawns);
        let gone = self.view.bodies.iter().filter(|body| body.is_alive() && same_body && !is_known(body.seat));
        let recent_events = (gone.copied().map(RecentEvent::LastSeen))
            .chain(view.tracers.iter().copied().map(RecentEvent::Bullet))
            .chain(view.sounds.iter().filter(|sound| sound.seat.is_none()).copied().map(RecentEvent::Sound))
            .chain(view.hits.iter().copied().map(RecentEvent::Hit));
        self.recent_events.extend(recent_events.map(|event| (event, event.duration_ticks())));
        self.recent_events.truncate(MAX_RECENT_EVENTS);

        self.grid.clone_from(&self.walls);
        for barrier in view.things.iter().filter(|entity| entity.kind == EntityKind::Barrier && !entity.preview) {
            self.grid.set_solid(Tile::at(barrier.position()), true);
        }
        (self.link, self.view) = (link, view);
    }

    pub fn tick(&mut self) {
        self.recent_events.retain_mut(|(_, ticks)| {
            *ticks -= 1;
            *ticks > 0
        });
    }

    pub fn recent_events(&self) -> impl Iterator<Item = RecentEvent> {
        self.recent_events.iter().map(|&(event, _)| event)
    }

    pub fn eye(&self) -> Vec2 {
        self.view.me.position()
    }

    pub fn place(&self) -> Option<&Place> {
        self.map.place(Tile::at(self.eye()))
    }

    pub fn is_enemy(&self, seat: Seat) -> bool {
        self.view.is_enemy(seat)
    }

    /// The enemies that could be shot now.
    pub fn targets(&self) -> impl Iterator<Item = &Body> {
        self.view.bodies.iter().filter(|body| self.is_enemy(body.seat) && body.is_alive() && !body.hidden)
    }

    /// Whether an enemy at `point` would be seen. It only lights the floor: the server decides who is sent.
    pub fn is_lit(&self, point: Vec2) -> bool {
        let (me, eye) = (&self.view.me, self.eye());
        let mut smokes = self.view.things.iter().filter(|entity| entity.kind == EntityKind::Smoke && !entity.preview);
        me.blind == 0
            && (me.nearsighted == 0 || eye.within(NEARSIGHT_RANGE, point))
            && self.grid.is_clear(eye, point)
            && !smokes.any(|smoke| smoke.position().is_near_segment(smoke.size, eye, point))
    }
}

fn clamp_to_map(size: Vec2, x: &mut i32, y: &mut i32) {
    (*x, *y) = ((*x).clamp(0, size.x - 1), (*y).clamp(0, size.y - 1));
}

/// Clamps every position and size to the map, whatever the server said.
fn clamp_view(view: &mut View, size: Vec2) {
    let View { me, spike, bodies, things, pings, tracers, .. } = view;
    clamp_to_map(size, &mut me.x, &mut me.y);
    (me.vx, me.vy) = (me.vx.clamp(-MAX_SPEED, MAX_SPEED), me.vy.clamp(-MAX_SPEED, MAX_SPEED));
    clamp_to_map(size, &mut spike.x, &mut spike.y);
    bodies.truncate(SEATS);
    bodies.iter_mut().for_each(|body| clamp_to_map(size, &mut body.x, &mut body.y));
    pings.iter_mut().for_each(|ping| clamp_to_map(size, &mut ping.x, &mut ping.y));
    for entity in things {
        clamp_to_map(size, &mut entity.x, &mut entity.y);
        entity.size = entity.size.clamp(0, size.x.max(size.y));
    }
    for tracer in tracers {
        clamp_to_map(size, &mut tracer.x, &mut tracer.y);
        clamp_to_map(size, &mut tracer.from_x, &mut tracer.from_y);
    }
}
