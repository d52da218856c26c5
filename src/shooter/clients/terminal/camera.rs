//! From the world to cells and back, north up. A cell is two square pixels, one above the other.

use crate::engine::geometry::Vec2;
use crate::engine::grid::{Grid, TILE};
use ratatui::layout::{Position, Rect};

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub area: Rect,
    pixels_per_tile: i32,
    /// The pixel of the whole map that is at the top left of `area`.
    corner: Vec2,
}

impl Camera {
    /// The whole map as large as fits, or twice that. It follows `eye` by whole cells, so that walls keep their shape.
    pub fn new(area: Rect, grid: &Grid, eye: Vec2, whole_map: bool) -> Self {
        let size = Vec2::new(area.width.into(), 2 * i32::from(area.height));
        let pixels_per_tile =
            (size.x / grid.columns()).min(size.y / grid.rows()).max(1) * if whole_map { 1 } else { 2 };
        let start = |eye: i32, shown: i32, tiles: i32| match tiles * pixels_per_tile - shown {
            spare @ ..=0 => spare / 2,
            // A little past the map's edge, so that nobody stands under the chat or the feed.
            spare => (eye * pixels_per_tile / TILE - shown / 2).clamp(-shown / 4, spare + shown / 4),
        };
        let corner = Vec2::new(start(eye.x, size.x, grid.columns()), start(eye.y, size.y, grid.rows()) & !1);
        Self { area, pixels_per_tile, corner }
    }

    pub const fn is_zoomed_in(&self) -> bool {
        self.pixels_per_tile > 1
    }

    /// The width of a cell in the world.
    pub const fn pixel(&self) -> i32 {
        TILE / self.pixels_per_tile
    }

    /// The middles of a cell's upper and lower halves.
    pub fn halves_of(&self, cell: Position) -> [Vec2; 2] {
        [-1, 1].map(|sign| self.middle_of(cell) + Vec2::new(0, sign * self.pixel() / 2))
    }

    pub fn middle_of(&self, cell: Position) -> Vec2 {
        let (column, row) = (i32::from(cell.x) - i32::from(self.area.x), i32::from(cell.y) - i32::from(self.area.y));
        let half_pixels = Vec2::new(2 * (self.corner.x + column) + 1, 2 * (self.corner.y + 2 * row + 1));
        half_pixels.scaled(TILE.into(), (2 * self.pixels_per_tile).into())
    }

    /// In braille dots from the top left of `area`: two across and four down to a cell.
    pub fn dot(&self, point: Vec2) -> Vec2 {
        point.scaled((2 * self.pixels_per_tile).into(), TILE.into()) - self.corner - self.corner
    }

    /// None when it is out of the picture.
    pub fn cell_of_dot(&self, dot: Vec2) -> Option<Position> {
        let along = |start: u16, cells: i32| u16::try_from(i32::from(start) + cells).ok();
        let cell = Position::new(along(self.area.x, dot.x.div_euclid(2))?, along(self.area.y, dot.y.div_euclid(4))?);
        self.area.contains(cell).then_some(cell)
    }

    pub fn cell(&self, point: Vec2) -> Option<Position> {
        self.cell_of_dot(self.dot(point))
    }

    /// Where `point` is; or if that is out of the picture, where the line to it from `eye` leaves.
    pub fn cell_towards(&self, eye: Vec2, point: Vec2) -> Option<Position> {
        self.cell(point).or_else(|| (0..=u8::MAX).rev().find_map(|part| self.cell(eye.lerp(point, part))))
    }
}
