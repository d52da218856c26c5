//! What a seat knows of the world: the latest view, and its recent events.

use crate::engine::geometry::{Angle, UNIT, Vec2};
use crate::engine::grid::{Grid, Tile};
use crate::engine::movement::PHYSICS;
use crate::engine::terrain::{Cell, LEVEL, Shape, Terrain};
use crate::engine::vec3::Vec3;
use crate::shooter::map::Place;
use crate::shooter::protocol::view::{Body, Entity, EntityKind, Hit, Sound, Tracer, View};
use crate::shooter::protocol::{MapLayout, SeatStatus, Snapshot};
use crate::shooter::rules::agents::{AREA_HALF_HEIGHT, BARRIER_LEVELS, NEARSIGHT_RANGE, SMOKE_CENTRE_HEIGHT};
use crate::shooter::rules::hitboxes::Hitboxes;
use crate::shooter::rules::weapons::GUN_RANGE;
use crate::shooter::rules::{SEATS, Seat, millis, seconds};
use std::cmp::Ordering;

const MAX_RECENT_EVENTS: usize = 128;
/// Far above a running speed, and low enough that no arithmetic on it overflows.
const MAX_SPEED: i32 = 9 * UNIT;
/// Above anything that can be reached on any map.
const MAX_HEIGHT: i32 = 20 * LEVEL;
/// Ground that differs by less than this counts as the same level, so that a few stairs make no difference.
const SAME_LEVEL: i32 = LEVEL * 3 / 4;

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
    map_terrain: Terrain,
    /// The ground, with the barriers that are known.
    pub terrain: Terrain,
    pub link: SeatStatus,
    pub view: View,
    /// Each with the ticks that it has left.
    recent_events: Vec<(RecentEvent, u32)>,
}

impl Scene {
    pub fn new(mut map: MapLayout) -> Self {
        let (walls, terrain) = (map.grid(), map.terrain());
        map.places.iter_mut().for_each(|place| clamp_to_map(walls.size(), &mut place.centre.x, &mut place.centre.y));
        Self {
            map,
            grid: walls.clone(),
            walls,
            map_terrain: terrain.clone(),
            terrain,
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
        self.terrain.clone_from(&self.map_terrain);
        for barrier in view.things.iter().filter(|entity| entity.kind == EntityKind::Barrier && !entity.preview) {
            let tile = Tile::at(barrier.position());
            let floor = self.map_terrain.cell(tile);
            if floor.is_floor() {
                self.grid.set_solid(tile, true);
                self.terrain.set_cell(tile, Cell { top: floor.top + BARRIER_LEVELS, shape: Shape::HardCover, ..floor });
            }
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

    fn eye_point(&self) -> Vec3 {
        Hitboxes::new(self.view.me.point(), self.view.me.crouch).eye()
    }

    /// Whether an enemy standing at `point` would be seen. It only lights the floor: the server decides who is sent.
    pub fn is_lit(&self, point: Vec2) -> bool {
        let (me, eye, top) = (&self.view.me, self.eye_point(), Hitboxes::new(self.terrain.surface(point), 0).top());
        let mut smokes = self.view.things.iter().filter(|entity| entity.kind == EntityKind::Smoke && !entity.preview);
        me.blind == 0
            && (me.nearsighted == 0 || eye.xy().within(NEARSIGHT_RANGE, point))
            && self.terrain.is_clear(eye, top)
            && !smokes.any(|smoke| smoke.point().raised(SMOKE_CENTRE_HEIGHT).is_near_segment(smoke.size, eye, top))
    }

    /// Whether a smoke, a fire or a frost is at `point`. Fire and frost keep to their own level, and cover stops them.
    pub fn is_covered_by(&self, area: &Entity, point: Vec2) -> bool {
        let spreads_there = || {
            let (from, to) = (area.point(), self.terrain.surface(point));
            (to.z - from.z).abs() <= AREA_HALF_HEIGHT
                && self.terrain.is_clear(from.raised(LEVEL / 2), to.raised(LEVEL / 2))
        };
        point.within(area.size, area.position()) && (area.kind == EntityKind::Smoke || spreads_there())
    }

    /// Where a level shot would end. It passes over low cover.
    pub fn end_of_aim(&self, yaw: Angle) -> Vec2 {
        let eye = self.eye_point();
        let end = eye + Vec2::from_angle(yaw, GUN_RANGE).with_z(0);
        self.terrain.raycast(eye, end).map_or(end, |hit| hit.point).xy()
    }

    /// Whether a body is on higher or lower ground than the player. A jump changes nothing.
    pub fn level_of(&self, body: &Body) -> Ordering {
        let ground =
            |feet: Vec3, airborne| if airborne { feet.z.min(self.terrain.height_at(feet.xy())) } else { feet.z };
        let rise = ground(body.point(), body.airborne) - ground(self.view.me.point(), self.view.me.airborne);
        (rise / SAME_LEVEL).cmp(&0)
    }
}

fn clamp_to_map(size: Vec2, x: &mut i32, y: &mut i32) {
    (*x, *y) = ((*x).clamp(0, size.x - 1), (*y).clamp(0, size.y - 1));
}

/// Clamps every position and size to the map, whatever the server said.
fn clamp_view(view: &mut View, size: Vec2) {
    let View { me, spike, bodies, things, pings, tracers, .. } = view;
    clamp_to_map(size, &mut me.x, &mut me.y);
    (me.z, me.crouch) = (me.z.clamp(0, MAX_HEIGHT), me.crouch.min(PHYSICS.full_crouch));
    (me.vx, me.vy) = (me.vx.clamp(-MAX_SPEED, MAX_SPEED), me.vy.clamp(-MAX_SPEED, MAX_SPEED));
    clamp_to_map(size, &mut spike.x, &mut spike.y);
    bodies.truncate(SEATS);
    for body in bodies {
        clamp_to_map(size, &mut body.x, &mut body.y);
        body.z = body.z.clamp(0, MAX_HEIGHT);
    }
    pings.iter_mut().for_each(|ping| clamp_to_map(size, &mut ping.x, &mut ping.y));
    for entity in things {
        clamp_to_map(size, &mut entity.x, &mut entity.y);
        entity.z = entity.z.clamp(0, MAX_HEIGHT);
        entity.size = entity.size.clamp(0, size.x.max(size.y));
    }
    for tracer in tracers {
        clamp_to_map(size, &mut tracer.x, &mut tracer.y);
        clamp_to_map(size, &mut tracer.from_x, &mut tracer.from_y);
    }
}
