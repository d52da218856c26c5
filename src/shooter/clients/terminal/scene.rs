//! What a seat knows of the world: the latest view, and what lingers of its events.

use crate::engine::geometry::{UNIT, Vec2};
use crate::engine::grid::{Grid, Tile};
use crate::shooter::clients::socket::{Layout, Place};
use crate::shooter::protocol::view::{Body, EntityKind, Hit, Sound, Tracer, View};
use crate::shooter::protocol::{Link, Snapshot};
use crate::shooter::rules::agents::NEARSIGHT_RANGE;
use crate::shooter::rules::{SEATS, Seat, millis, seconds, team_of};

const MAX_TRACES: usize = 128;

/// Something that happened in one tick, and is shown for longer.
#[derive(Clone, Copy, Debug)]
pub enum Trace {
    Bullet(Tracer),
    /// Made by someone unseen.
    Heard(Sound),
    Hit(Hit),
    /// Where an enemy went out of sight.
    Glimpse(Body),
}

impl Trace {
    const fn life_ticks(self) -> u32 {
        match self {
            Self::Bullet(_) => millis(110),
            Self::Heard(_) | Self::Hit(_) => millis(700),
            Self::Glimpse(_) => seconds(2),
        }
    }
}

pub struct Scene {
    pub map: Layout,
    walls: Grid,
    /// The walls, and the barriers that are known.
    pub grid: Grid,
    pub link: Link,
    pub view: View,
    /// Each with the ticks that it has left.
    traces: Vec<(Trace, u32)>,
}

impl Scene {
    pub fn new(mut map: Layout) -> Self {
        let walls = map.grid();
        map.places.iter_mut().for_each(|place| on_map(walls.size(), &mut place.centre.x, &mut place.centre.y));
        Self { map, grid: walls.clone(), walls, link: Link::default(), view: View::default(), traces: Vec::new() }
    }

    pub fn update(&mut self, Snapshot { link, mut view }: Snapshot) {
        confine(&mut view, self.walls.size());
        let is_known = |seat| view.bodies.iter().any(|body| body.seat == seat);
        self.traces.retain(|(trace, _)| !matches!(trace, Trace::Glimpse(body) if is_known(body.seat)));
        let same_eyes = (view.me.seat, view.me.spawns) == (self.view.me.seat, self.view.me.spawns);
        let gone = self.view.bodies.iter().filter(|body| body.is_alive() && same_eyes && !is_known(body.seat));
        let traces = (gone.copied().map(Trace::Glimpse))
            .chain(view.tracers.iter().copied().map(Trace::Bullet))
            .chain(view.sounds.iter().filter(|sound| sound.seat.is_none()).copied().map(Trace::Heard))
            .chain(view.hits.iter().copied().map(Trace::Hit));
        self.traces.extend(traces.map(|trace| (trace, trace.life_ticks())));
        self.traces.truncate(MAX_TRACES);

        self.grid.clone_from(&self.walls);
        for barrier in view.things.iter().filter(|thing| thing.kind == EntityKind::Barrier && !thing.preview) {
            self.grid.set_solid(Tile::at(barrier.position()), true);
        }
        (self.link, self.view) = (link, view);
    }

    pub fn tick(&mut self) {
        self.traces.retain_mut(|(_, ticks)| {
            *ticks -= 1;
            *ticks > 0
        });
    }

    pub fn traces(&self) -> impl Iterator<Item = Trace> {
        self.traces.iter().map(|&(trace, _)| trace)
    }

    pub fn eye(&self) -> Vec2 {
        self.view.me.position()
    }

    pub fn place(&self) -> Option<&Place> {
        self.map.place(Tile::at(self.eye()))
    }

    pub const fn is_foe(&self, seat: Seat) -> bool {
        team_of(seat) != team_of(self.view.me.seat)
    }

    /// The enemies that could be shot now.
    pub fn targets(&self) -> impl Iterator<Item = &Body> {
        self.view.bodies.iter().filter(|body| self.is_foe(body.seat) && body.is_alive() && !body.hidden)
    }

    /// Whether an enemy at `point` would be seen. It only lights the floor: the server decides who is sent.
    pub fn is_lit(&self, point: Vec2) -> bool {
        let (me, eye) = (&self.view.me, self.eye());
        let mut smokes = self.view.things.iter().filter(|thing| thing.kind == EntityKind::Smoke && !thing.preview);
        me.blind == 0
            && (me.nearsighted == 0 || eye.within(NEARSIGHT_RANGE, point))
            && self.grid.is_clear(eye, point)
            && !smokes.any(|smoke| smoke.position().is_near_segment(smoke.size, eye, point))
    }
}

fn on_map(size: Vec2, x: &mut i32, y: &mut i32) {
    (*x, *y) = ((*x).clamp(0, size.x - 1), (*y).clamp(0, size.y - 1));
}

/// Brings every figure that the geometry will be given on to the map, whatever the server said.
fn confine(view: &mut View, size: Vec2) {
    let View { me, spike, bodies, things, pings, tracers, .. } = view;
    on_map(size, &mut me.x, &mut me.y);
    (me.vx, me.vy) = (me.vx.clamp(-9 * UNIT, 9 * UNIT), me.vy.clamp(-9 * UNIT, 9 * UNIT));
    on_map(size, &mut spike.x, &mut spike.y);
    bodies.truncate(SEATS);
    bodies.iter_mut().for_each(|body| on_map(size, &mut body.x, &mut body.y));
    pings.iter_mut().for_each(|ping| on_map(size, &mut ping.x, &mut ping.y));
    for thing in things {
        on_map(size, &mut thing.x, &mut thing.y);
        thing.size = thing.size.clamp(0, size.x.max(size.y));
    }
    for tracer in tracers {
        on_map(size, &mut tracer.x, &mut tracer.y);
        on_map(size, &mut tracer.from_x, &mut tracer.from_y);
    }
}
