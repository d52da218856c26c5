//! How the terminal shows heights.

use super::harness::{TestMatch, parse, render};
use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::style::{Color, Modifier};
use serde_json::json;
use val::engine::grid::Tile;
use val::engine::terrain::LEVEL;
use val::shooter::clients::socket::{Address, Incoming};
use val::shooter::clients::terminal::{App, Colours};
use val::shooter::map::MAPS;
use val::shooter::protocol::view::Body;
use val::shooter::protocol::{Hello, ServerMessage};
use val::shooter::rules::agents::Agent;
use val::shooter::rules::round::MatchLength;

/// A terrace two levels up in the west, with stairs along its south side, and one of each kind of cover in the east.
const FLOOR: [&str; 7] = [
    "################",
    "#mmmmmmmmmmmmmm#",
    "#mmmmmmmmmmmxmx#",
    "#mmmmmmmmmmmmmm#",
    "#mmmmmmmmmmm%m+#",
    "#mmmmmmmmmmmmmm#",
    "################",
];
const HEIGHTS: [&str; 7] = [
    "################",
    "#22222000000000#",
    "#22222000000102#",
    "#22222000000000#",
    "#22222000000201#",
    "#22222100000000#",
    "################",
];
const COVER: [&str; 7] = [
    "................",
    "................",
    "............1.2.",
    "................",
    "............2.1.",
    "......<<........",
    "................",
];

/// A tile's middle and a height in levels, as a body's x, y and z.
fn place(column: i32, row: i32, level: i32) -> (i32, i32, i32) {
    let middle = Tile::new(column, row).centre();
    (middle.x, middle.y, level * LEVEL)
}

/// What a player at one place sees of a crouching Rook at another.
fn screen(colours: Colours, viewer: (i32, i32, i32), (x, y, z): (i32, i32, i32)) -> Buffer {
    let hello = ServerMessage::Hello(Box::new(Hello::new(Ok(0), "", &[], &MAPS[0], MatchLength::Full)));
    let mut hello = serde_json::to_value(hello).unwrap();
    let lane = json!({ "letter": "m", "name": "", "role": "lane", "theme": "plaza", "centre": { "x": 0, "y": 0 } });
    hello["map"] = json!({
        "name": "Terrace", "rows": FLOOR, "floor": FLOOR, "heights": HEIGHTS, "cover": COVER, "places": [lane], "orbs": [],
    });
    let mut snapshot = TestMatch::live().players[0].snapshot.clone();
    let view = &mut snapshot.view;
    (view.me.x, view.me.y, view.me.z) = viewer;
    view.things.clear();
    view.bodies.clear();
    view.bodies.push(Body { seat: 9, agent: Agent::Rook, x, y, z, crouched: true, ..Body::default() });
    let mut app = App::new(Address::local(1), None, colours);
    app.receive(parse(&hello.to_string()));
    app.receive(Incoming::Snapshot(snapshot));
    app.handle(Event::Key(KeyCode::Char('m').into()));
    render(&mut app, 79, 30)
}

/// The symbols just above and below the enemy.
fn around_enemy(screen: &Buffer) -> [&str; 2] {
    let is_enemy = |cell: &Cell| cell.symbol() == "r" && cell.modifier.contains(Modifier::REVERSED);
    let enemy = screen.content.iter().position(is_enemy).expect("a crouched enemy is in lower case");
    [enemy - 79, enemy + 79].map(|index| screen.content[index].symbol())
}

fn count(screen: &Buffer, symbol: &str) -> usize {
    screen.content.iter().filter(|cell| cell.symbol() == symbol).count()
}

#[test]
fn stairs_ledges_cover_and_a_bodys_level_show_without_colour() {
    let from_street = screen(Colours::None, place(9, 3, 0), place(4, 3, 2));
    for symbol in ["<", "\"", "□", "■", "▒", "▓"] {
        assert!(count(&from_street, symbol) >= 4, "no {symbol} in {from_street:?}");
    }
    assert_eq!(around_enemy(&from_street)[0], "▴");
    assert_eq!(around_enemy(&screen(Colours::None, place(4, 3, 2), place(9, 3, 0)))[1], "▾");
    let level = screen(Colours::None, place(8, 1, 0), place(9, 3, 0));
    assert_eq!(count(&level, "▴") + count(&level, "▾"), 0);
}

#[test]
fn more_floor_is_lit_from_the_edge_of_a_terrace_than_from_the_back_of_it() {
    let [back, edge] = [1, 5].map(|column| count(&screen(Colours::None, place(column, 2, 2), place(1, 5, 2)), "·"));
    assert!(edge > back + 10, "{edge} from the edge, and {back} from the back");
}

#[test]
fn higher_floor_is_lighter() {
    let screen = screen(Colours::Indexed, place(5, 2, 2), place(1, 5, 2));
    let has_floor = |index| screen.content.iter().any(|cell| cell.bg == Color::Indexed(index));
    assert!(has_floor(241) && has_floor(243));
}
