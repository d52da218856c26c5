//! The floor, lit where an enemy would be seen and lighter where it is higher, with its ledges, stairs, cover and walls.

use crate::engine::geometry::Vec2;
use crate::engine::grid::Tile;
use crate::engine::terrain::{Shape, Uphill};
use crate::shooter::clients::terminal::camera::Camera;
use crate::shooter::clients::terminal::palette::Colours;
use crate::shooter::clients::terminal::palette::{
    BARRIER, FIRE, FLASH, FLOOR_DARK, FLOOR_LIT, FROST, LABEL, LEDGE, LOW_WOOD, METAL, SITE_DARK, SITE_LIT, SMOKE,
    STONE, TALL_WOOD, WALL,
};
use crate::shooter::clients::terminal::scene::Scene;
use crate::shooter::map::tile_rows;
use crate::shooter::map::{Place, Role};
use crate::shooter::protocol::view::EntityKind;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

/// How much lighter the floor is drawn for each level of height, out of 255.
const LIGHT_PER_LEVEL: u8 = 9;

pub fn draw(scene: &Scene, camera: &Camera, colours: Colours, buffer: &mut Buffer) {
    // Without colour, a reversed letter would be lost against a solid wall.
    let [wall, wall_above, wall_below] =
        if colours == Colours::None { ['⣿', '⠛', '⣤'] } else { ['█', '▀', '▄'] };
    for cell in camera.area.positions() {
        let points = camera.halves_of(cell);
        let [upper, lower] =
            points.map(|point| lightened(scene, point, colour_at(scene, point, camera.pixel()), colours));
        let stairs = points.into_iter().find_map(|point| stair_arrow(scene, point));
        let (symbol, colour) = match (upper, lower) {
            _ if colours.can_shade() => (if upper == lower { ' ' } else { '▀' }, upper),
            (WALL, WALL) => (wall, WALL),
            (WALL, _) => (wall_above, WALL),
            (_, WALL) => (wall_below, WALL),
            (FLOOR_LIT | FLOOR_DARK | SITE_LIT | SITE_DARK, LEDGE | LOW_WOOD | TALL_WOOD | METAL | STONE) => {
                (texture(lower), lower)
            }
            _ => (texture(upper), upper),
        };
        let (symbol, colour) =
            stairs.filter(|_| upper != WALL && lower != WALL).map_or((symbol, colour), |arrow| (arrow, LABEL));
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

/// `pixel` is the width of a cell in the world.
fn colour_at(scene: &Scene, point: Vec2, pixel: i32) -> Color {
    let (tile, terrain) = (Tile::at(point), &scene.terrain);
    let cell = terrain.cell(tile);
    let Some(place) = scene.map.place(tile) else {
        return match (cell.shape, scene.map.tiles.floor_at(tile)) {
            (Shape::SoftCover, _) if cell.top - cell.ground > 1 => TALL_WOOD,
            (Shape::SoftCover, _) => LOW_WOOD,
            (Shape::HardCover, tile_rows::METAL) => METAL,
            (Shape::HardCover, _) => STONE,
            _ => WALL,
        };
    };
    if scene.grid.is_solid(tile) {
        return BARRIER;
    }
    let covers = |kind| {
        let mut things = scene.view.things.iter().filter(|entity| entity.kind == kind && !entity.preview);
        things.any(|entity| scene.is_covered_by(entity, point))
    };
    let is_on_ledge = || {
        let mut beside = tile.neighbours().into_iter().filter(|&other| point.within(pixel, other.nearest_point(point)));
        beside.any(|other| terrain.can_drop(tile, other))
    };
    match place.role {
        _ if scene.view.me.blind > 0 => FLASH,
        _ if covers(EntityKind::Fire) => FIRE,
        _ if covers(EntityKind::Smoke) => SMOKE,
        _ if covers(EntityKind::Frost) => FROST,
        _ if is_on_ledge() => LEDGE,
        Role::Site if scene.is_lit(point) => SITE_LIT,
        Role::Site => SITE_DARK,
        _ if scene.is_lit(point) => FLOOR_LIT,
        _ => FLOOR_DARK,
    }
}

/// A floor's colour, made lighter by its height where the terminal has the shades for that.
fn lightened(scene: &Scene, point: Vec2, colour: Color, colours: Colours) -> Color {
    let level = scene.terrain.cell(Tile::at(point)).ground;
    match (colours, colour) {
        (Colours::Full, Color::Rgb(red, green, blue))
            if [FLOOR_LIT, FLOOR_DARK, SITE_LIT, SITE_DARK].contains(&colour) =>
        {
            let [red, green, blue] = [red, green, blue].map(|channel| channel.saturating_add(LIGHT_PER_LEVEL * level));
            Color::Rgb(red, green, blue)
        }
        // From 232 up, the 256 colours are a ramp of greys. The lit floor's are all lighter than the dark floor's.
        (Colours::Indexed, FLOOR_DARK) => Color::Indexed(236 + level / 2),
        (Colours::Indexed, FLOOR_LIT) => Color::Indexed(241 + level),
        _ => colour,
    }
}

/// It points up the stairs.
fn stair_arrow(scene: &Scene, point: Vec2) -> Option<char> {
    let Shape::Stairs(uphill) = scene.terrain.cell(Tile::at(point)).shape else { return None };
    Some(match uphill {
        Uphill::East => '>',
        Uphill::South => '∨',
        Uphill::West => '<',
        Uphill::North => '∧',
    })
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
        LEDGE => '"',
        LOW_WOOD => '□',
        STONE => '■',
        TALL_WOOD => '▒',
        METAL => '▓',
        _ => ' ',
    }
}
