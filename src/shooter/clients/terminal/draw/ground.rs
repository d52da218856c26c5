//! The floor, lit where an enemy would be seen, with the walls and whatever covers it.

use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::shooter::clients::terminal::camera::Camera;
use crate::shooter::clients::terminal::palette::Colours;
use crate::shooter::clients::terminal::palette::{
    BARRIER, FIRE, FLASH, FLOOR_DARK, FLOOR_LIT, FROST, LABEL, SITE_DARK, SITE_LIT, SMOKE, WALL,
};
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::map::Place;
use crate::shooter::map::Role;
use crate::shooter::protocol::view::{Entity, EntityKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

pub fn draw(scene: &Scene, camera: &Camera, colours: Colours, buffer: &mut Buffer) {
    // Without colour, a reversed letter would be lost against a solid wall.
    let [wall, wall_above, wall_below] =
        if colours == Colours::None { ['⣿', '⠛', '⣤'] } else { ['█', '▀', '▄'] };
    for cell in camera.area.positions() {
        let [upper, lower] = camera.halves_of(cell).map(|point| colour_at(scene, point));
        let (symbol, colour) = match (upper, lower) {
            _ if colours.can_shade() => (if upper == lower { ' ' } else { '▀' }, upper),
            (WALL, WALL) => (wall, WALL),
            (WALL, _) => (wall_above, WALL),
            (_, WALL) => (wall_below, WALL),
            _ => (texture(upper), upper),
        };
        buffer[cell].set_char(symbol).set_fg(colour).set_bg(lower);
    }
    // The top line names the place that one is in.
    let is_named =
        |place: &&Place| if camera.is_zoomed_in() { Some(*place) != scene.place() } else { place.role == Role::Site };
    for place in scene.map.places.iter().filter(is_named) {
        // In lower case, because capitals are enemies.
        let letters: Vec<char> = place.name.to_lowercase().chars().filter(char::is_ascii).collect();
        let Some(middle) = camera.cell(place.centre) else { continue };
        for (x, &letter) in (middle.x.saturating_sub(letters.len() as u16 / 2)..camera.area.right()).zip(&letters) {
            buffer[Position { x, ..middle }].set_char(letter).set_fg(LABEL);
        }
    }
}

fn colour_at(scene: &Scene, point: Vec2) -> Color {
    let tile = Tile::at(point);
    let Some(place) = scene.map.place(tile) else { return WALL };
    if scene.grid.is_solid(tile) {
        return BARRIER;
    }
    let covers = |kind| {
        let reaches = |entity: &Entity| kind == EntityKind::Smoke || scene.grid.is_clear(entity.position(), point);
        let mut things = scene.view.things.iter().filter(|entity| entity.kind == kind && !entity.preview);
        things.any(|entity| point.within(entity.size, entity.position()) && reaches(entity))
    };
    match place.role {
        _ if scene.view.me.blind > 0 => FLASH,
        _ if covers(EntityKind::Fire) => FIRE,
        _ if covers(EntityKind::Smoke) => SMOKE,
        _ if covers(EntityKind::Frost) => FROST,
        Role::Site if scene.is_lit(point) => SITE_LIT,
        Role::Site => SITE_DARK,
        _ if scene.is_lit(point) => FLOOR_LIT,
        _ => FLOOR_DARK,
    }
}

/// What stands for a colour where there are too few.
const fn texture(colour: Color) -> char {
    match colour {
        FLOOR_LIT => '·',
        SITE_LIT => ':',
        SMOKE | FLASH => '░',
        FIRE => '^',
        FROST => '=',
        BARRIER => '#',
        _ => ' ',
    }
}
