//! What stands on the ground. Shape tells friend from foe as well as colour does: a team mate is a plain digit, and an
//! enemy is a capital in reverse.

use super::palette::{FOE, FRIEND, GOLD, INK, PAPER};
use super::{Camera, badge};
use crate::engine::geometry::{Angle, QUARTER_TURN, Vec2};
use crate::engine::grid::TILE;
use crate::shooter::clients::terminal::controls::Controls;
use crate::shooter::clients::terminal::keys::initial;
use crate::shooter::clients::terminal::scene::{Scene, Trace};
use crate::shooter::protocol::Control;
use crate::shooter::protocol::view::{Body, Entity, EntityKind, Hit, SpikeState};
use crate::shooter::rules::senses::{BEARINGS, DistanceBand, SoundKind, bearing_angle};
use crate::shooter::rules::weapons::GUN_RANGE;
use crate::shooter::rules::{Seat, TEAM_SIZE, metres};
use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position};
use ratatui::style::{Color, Modifier, Style};

/// Clockwise from east, each with the cell that it points into.
const ARROWS: [(char, i32, i32); 8] =
    [('→', 1, 0), ('↘', 1, 1), ('↓', 0, 1), ('↙', -1, 1), ('←', -1, 0), ('↖', -1, -1), ('↑', 0, -1), ('↗', 1, -1)];
const BLANK_BRAILLE: u32 = 0x2800;
/// By column and row.
const BRAILLE_DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

pub const fn digit(seat: Seat) -> char {
    (b'1' + (seat % TEAM_SIZE) as u8) as char
}

pub struct Marks<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub buffer: &'a mut Buffer,
}

impl Marks<'_> {
    /// Everything but the living.
    pub fn scenery(&mut self, controls: &Controls) {
        let (scene, eye) = (self.scene, self.scene.eye());
        let yaw = if scene.link.control == Control::You { controls.yaw() } else { scene.view.me.yaw };
        if scene.view.me.is_alive() {
            self.line(eye, eye + Vec2::from_angle(yaw, scene.grid.distance_to_wall(eye, yaw, GUN_RANGE)), 2, PAPER);
        }
        for body in scene.view.bodies.iter().filter(|body| !body.is_alive()) {
            self.put(self.camera.cell(body.position()), '†', self.colour(body.seat));
        }
        scene.view.things.iter().for_each(|thing| self.thing(thing));
        scene.traces().for_each(|trace| self.trace(trace));
        for ping in &scene.view.pings {
            self.put(self.towards(ping.position()), '◎', Style::from(FRIEND).bold());
        }
    }

    /// Drawn last, so that no text hides an enemy.
    pub fn living(&mut self, target: Option<Seat>) {
        let view = &self.scene.view;
        let living = || view.bodies.iter().filter(|body| body.is_alive());
        for body in living() {
            self.facing(body);
        }
        for mate in living().filter(|body| !self.scene.is_foe(body.seat)) {
            let colour = if view.spike.carrier == Some(mate.seat) { GOLD } else { FRIEND };
            self.put(self.camera.cell(mate.position()), digit(mate.seat), Style::from(colour).bg(INK).bold());
        }
        if !matches!(view.spike.state, SpikeState::Unknown | SpikeState::Carried) {
            self.put(self.towards(view.spike.position()), '◆', Style::from(GOLD).bg(INK).bold());
        }
        if let Some(cell) = living().find(|body| Some(body.seat) == target).and_then(|it| self.towards(it.position())) {
            self.put(Some(cell.offset(Offset::new(-1, 0))), '[', Style::from(PAPER).bold());
            self.put(Some(cell.offset(Offset::new(1, 0))), ']', Style::from(PAPER).bold());
        }
        self.put(self.camera.cell(view.me.position()), if view.me.is_alive() { '@' } else { '†' }, badge(PAPER));
        for foe in living().filter(|body| self.scene.is_foe(body.seat)) {
            let style = if foe.hidden { Style::from(FOE).bg(INK).underlined() } else { badge(FOE) };
            self.put(self.towards(foe.position()), initial(foe.agent), style);
        }
    }

    fn facing(&mut self, body: &Body) {
        let (arrow, x, y) = arrow(body.yaw);
        let cell = self.camera.cell(body.position()).filter(|_| self.camera.is_close());
        self.put(cell.map(|cell| cell.offset(Offset::new(x, y))), arrow, self.colour(body.seat));
    }

    fn thing(&mut self, thing: &Entity) {
        let allegiance = if thing.friendly { FRIEND } else { FOE };
        let (at, colour) = (thing.position(), if thing.preview { GOLD } else { allegiance });
        let (symbol, colour) = match thing.kind {
            EntityKind::Wire | EntityKind::Beam => {
                return self.line(at, at + Vec2::from_angle(thing.yaw, thing.size), 1, colour);
            }
            EntityKind::Barrier if thing.preview => ('#', colour),
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost | EntityKind::Burst if thing.preview => {
                self.ring(at, thing.size, colour);
                ('×', colour)
            }
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost | EntityKind::Barrier => return,
            EntityKind::Burst => {
                self.ring(at, thing.size.min(metres(3)), colour);
                ('*', colour)
            }
            EntityKind::Lockdown => {
                self.ring(at, thing.size, colour);
                ('Ω', colour)
            }
            EntityKind::Gun => ('¬', PAPER),
            EntityKind::Orb => ('○', GOLD),
            EntityKind::Projectile => ('•', colour),
            EntityKind::Sentry => ('¥', colour),
            EntityKind::Dart => ('+', colour),
            EntityKind::Anchor => ('¤', colour),
        };
        self.put(self.camera.cell(at), symbol, Style::from(colour).bold());
    }

    fn trace(&mut self, trace: Trace) {
        let eye = self.scene.eye();
        let along = |bearing: u8, distance| eye + Vec2::from_angle(bearing_angle(bearing % BEARINGS as u8), distance);
        match trace {
            Trace::Bullet(bullet) => {
                let colour = if bullet.seat.is_some_and(|seat| !self.scene.is_foe(seat)) { GOLD } else { FOE };
                self.line(Vec2::new(bullet.from_x, bullet.from_y), bullet.position(), 1, colour);
            }
            Trace::Heard(sound) => {
                let distance = match sound.band {
                    DistanceBand::Near => metres(8),
                    DistanceBand::Middle => metres(20),
                    DistanceBand::Far => metres(40),
                };
                let symbol = if sound.noise == SoundKind::Step { '~' } else { '!' };
                self.put(self.towards(along(sound.bearing, distance)), symbol, Style::from(GOLD).bold());
            }
            Trace::Hit(Hit { bearing: Some(bearing), .. }) => {
                let symbol = arrow(bearing_angle(bearing % BEARINGS as u8)).0;
                self.put(self.camera.cell(along(bearing, 2 * TILE)), symbol, badge(FOE));
            }
            Trace::Hit(_) => {}
            Trace::Glimpse(body) => self.put(self.camera.cell(body.position()), '?', Style::from(FOE).bold()),
        }
    }

    fn colour(&self, seat: Seat) -> Color {
        if self.scene.is_foe(seat) { FOE } else { FRIEND }
    }

    fn towards(&self, point: Vec2) -> Option<Position> {
        self.camera.cell_towards(self.scene.eye(), point)
    }

    fn put(&mut self, cell: Option<Position>, symbol: char, style: impl Into<Style>) {
        if let Some(cell) = cell.filter(|&cell| self.camera.area.contains(cell)) {
            self.buffer[cell].modifier = Modifier::empty();
            self.buffer[cell].set_char(symbol).set_style(style);
        }
    }

    /// A dot every `spacing` dots.
    fn line(&mut self, from: Vec2, to: Vec2, spacing: i32, colour: Color) {
        let steps = i64::from(2 * from.distance(to) / (spacing * self.camera.pixel()).max(1)).max(1);
        (0..steps).for_each(|step| self.dot(from + (to - from).scaled(step, steps), colour));
    }

    fn ring(&mut self, middle: Vec2, radius: i32, colour: Color) {
        (0..=Angle::MAX).step_by(1024).for_each(|angle| self.dot(middle + Vec2::from_angle(angle, radius), colour));
    }

    fn dot(&mut self, point: Vec2, colour: Color) {
        let dot = self.camera.dot(point);
        let Some(cell) = self.camera.cell_of_dot(dot) else { return };
        let shown = self.buffer[cell].symbol().chars().next().map_or(0, u32::from);
        let before = if shown & !0xff == BLANK_BRAILLE { shown } else { BLANK_BRAILLE };
        let dots = before | BRAILLE_DOTS[dot.x as usize % 2][dot.y as usize % 4];
        self.put(Some(cell), char::from_u32(dots).unwrap_or(' '), colour);
    }
}

fn arrow(angle: Angle) -> (char, i32, i32) {
    ARROWS[usize::from(angle.wrapping_add(QUARTER_TURN / 4) / (QUARTER_TURN / 2))]
}
