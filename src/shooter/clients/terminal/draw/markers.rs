//! The symbols for players, entities and events. They work without colour: a teammate is a plain digit, and an enemy
//! is a capital in reverse video. Crouching makes either small.

use super::widgets::badge;
use crate::engine::geometry::{Angle, QUARTER_TURN, Vec2};
use crate::engine::grid::TILE;
use crate::shooter::clients::terminal::camera::Camera;
use crate::shooter::clients::terminal::controls::Controls;
use crate::shooter::clients::terminal::keymap::agent_initial;
use crate::shooter::clients::terminal::palette::{BACKGROUND, ENEMY, FRIEND, GOLD, TEXT};
use crate::shooter::clients::terminal::scene::{RecentEvent, Scene};
use crate::shooter::protocol::Control;
use crate::shooter::protocol::view::{Body, Entity, EntityKind, Hit, SpikeState};
use crate::shooter::rules::hearing::{BEARINGS, DistanceBand, SoundKind, bearing_angle};
use crate::shooter::rules::{Seat, TEAM_SIZE, metres};
use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position};
use ratatui::style::{Color, Modifier, Style};
use std::cmp::Ordering;

/// Clockwise from east, each with the cell that it points into.
const ARROWS: [(char, i32, i32); 8] =
    [('→', 1, 0), ('↘', 1, 1), ('↓', 0, 1), ('↙', -1, 1), ('←', -1, 0), ('↖', -1, -1), ('↑', 0, -1), ('↗', 1, -1)];
/// The angle between the dots of a ring: 64 to a turn.
const RING_STEP: usize = 1024;
const BLANK_BRAILLE: u32 = 0x2800;
/// By column and row.
const BRAILLE_DOTS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

const CROUCHED_DIGITS: [char; TEAM_SIZE] = ['₁', '₂', '₃', '₄', '₅'];

/// A teammate's label on the field, from 1.
pub const fn digit(seat: Seat) -> char {
    (b'1' + (seat % TEAM_SIZE) as u8) as char
}

pub struct Markers<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub buffer: &'a mut Buffer,
}

impl Markers<'_> {
    /// Everything but living players.
    pub fn draw_world(&mut self, controls: &Controls) {
        let (scene, eye) = (self.scene, self.scene.eye());
        let yaw = if scene.link.control == Control::You { controls.yaw() } else { scene.view.me.yaw };
        if scene.view.me.is_alive() {
            self.line(eye, scene.end_of_aim(yaw), 2, TEXT);
        }
        for body in scene.view.bodies.iter().filter(|body| !body.is_alive()) {
            self.put(self.camera.cell(body.position()), '†', self.colour(body.seat));
        }
        scene.view.things.iter().for_each(|entity| self.entity(entity));
        scene.recent_events().for_each(|event| self.event(event));
        for ping in &scene.view.pings {
            self.put(self.towards(ping.position()), '◎', Style::from(FRIEND).bold());
        }
    }

    /// Drawn last, so that no text hides an enemy.
    pub fn draw_players(&mut self, target: Option<Seat>) {
        let view = &self.scene.view;
        let alive = || view.bodies.iter().filter(|body| body.is_alive());
        alive().for_each(|body| self.facing(body));
        alive().for_each(|body| self.level_mark(body));
        for teammate in alive().filter(|body| !self.scene.is_enemy(body.seat)) {
            let colour = if view.spike.carrier == Some(teammate.seat) { GOLD } else { FRIEND };
            self.put(
                self.camera.cell(teammate.position()),
                if teammate.crouched { CROUCHED_DIGITS[teammate.seat % TEAM_SIZE] } else { digit(teammate.seat) },
                Style::from(colour).bg(BACKGROUND).bold(),
            );
        }
        if !matches!(view.spike.state, SpikeState::Unknown | SpikeState::Carried) {
            self.put(self.towards(view.spike.position()), '◆', Style::from(GOLD).bg(BACKGROUND).bold());
        }
        if let Some(cell) = alive().find(|body| Some(body.seat) == target).and_then(|it| self.towards(it.position())) {
            self.put(Some(cell.offset(Offset::new(-1, 0))), '[', Style::from(TEXT).bold());
            self.put(Some(cell.offset(Offset::new(1, 0))), ']', Style::from(TEXT).bold());
        }
        self.put(self.camera.cell(view.me.position()), if view.me.is_alive() { '@' } else { '†' }, badge(TEXT));
        for enemy in alive().filter(|body| self.scene.is_enemy(body.seat)) {
            let style = if enemy.hidden { Style::from(ENEMY).bg(BACKGROUND).underlined() } else { badge(ENEMY) };
            let initial = agent_initial(enemy.agent);
            let symbol = if enemy.crouched { initial.to_ascii_lowercase() } else { initial };
            self.put(self.towards(enemy.position()), symbol, style);
        }
    }

    fn facing(&mut self, body: &Body) {
        let (arrow, x, y) = arrow(body.yaw);
        let cell = self.camera.cell(body.position()).filter(|_| self.camera.is_zoomed_in());
        self.put(cell.map(|cell| cell.offset(Offset::new(x, y))), arrow, self.colour(body.seat));
    }

    /// A triangle over a body that is above the player, or under one that is below.
    fn level_mark(&mut self, body: &Body) {
        let (symbol, down) = match self.scene.level_of(body) {
            Ordering::Greater => ('▴', -1),
            Ordering::Less => ('▾', 1),
            Ordering::Equal => return,
        };
        let cell = self.camera.cell(body.position());
        self.put(cell.map(|cell| cell.offset(Offset::new(0, down))), symbol, self.colour(body.seat));
    }

    fn entity(&mut self, entity: &Entity) {
        let owner_colour = if entity.friendly { FRIEND } else { ENEMY };
        let (at, colour) = (entity.position(), if entity.preview { GOLD } else { owner_colour });
        let (symbol, colour) = match entity.kind {
            EntityKind::Wire | EntityKind::Beam => {
                return self.line(at, at + Vec2::from_angle(entity.yaw, entity.size), 1, colour);
            }
            EntityKind::Barrier if entity.preview => ('#', colour),
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost | EntityKind::Burst if entity.preview => {
                self.ring(at, entity.size, colour);
                ('×', colour)
            }
            EntityKind::Smoke | EntityKind::Fire | EntityKind::Frost | EntityKind::Barrier => return,
            EntityKind::Burst => {
                self.ring(at, entity.size.min(metres(3)), colour);
                ('*', colour)
            }
            EntityKind::Lockdown => {
                self.ring(at, entity.size, colour);
                ('Ω', colour)
            }
            EntityKind::Gun => ('¬', TEXT),
            EntityKind::Orb => ('○', GOLD),
            EntityKind::Projectile => ('•', colour),
            EntityKind::Sentry => ('¥', colour),
            EntityKind::Dart => ('+', colour),
            EntityKind::Anchor => ('¤', colour),
        };
        self.put(self.camera.cell(at), symbol, Style::from(colour).bold());
    }

    fn event(&mut self, event: RecentEvent) {
        let eye = self.scene.eye();
        let along = |bearing: u8, distance| eye + Vec2::from_angle(bearing_angle(bearing % BEARINGS as u8), distance);
        match event {
            RecentEvent::Bullet(bullet) => {
                let colour = if bullet.seat.is_some_and(|seat| !self.scene.is_enemy(seat)) { GOLD } else { ENEMY };
                self.line(Vec2::new(bullet.from_x, bullet.from_y), bullet.position(), 1, colour);
            }
            RecentEvent::Sound(sound) => {
                let distance = match sound.band {
                    DistanceBand::Near => metres(8),
                    DistanceBand::Middle => metres(20),
                    DistanceBand::Far => metres(40),
                };
                let symbol = if sound.noise == SoundKind::Step { '~' } else { '!' };
                self.put(self.towards(along(sound.bearing, distance)), symbol, Style::from(GOLD).bold());
            }
            RecentEvent::Hit(Hit { bearing: Some(bearing), .. }) => {
                let symbol = arrow(bearing_angle(bearing % BEARINGS as u8)).0;
                self.put(self.camera.cell(along(bearing, 2 * TILE)), symbol, badge(ENEMY));
            }
            RecentEvent::Hit(_) => {}
            RecentEvent::LastSeen(body) => self.put(self.camera.cell(body.position()), '?', Style::from(ENEMY).bold()),
        }
    }

    fn colour(&self, seat: Seat) -> Color {
        if self.scene.is_enemy(seat) { ENEMY } else { FRIEND }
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
        (0..=Angle::MAX)
            .step_by(RING_STEP)
            .for_each(|angle| self.dot(middle + Vec2::from_angle(angle, radius), colour));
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
