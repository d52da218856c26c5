//! Playable maps that are as awkward as the checks allow, for the tests and for `tests/bench/maps.rs`.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use std::collections::BTreeSet;
use val::engine::random;

const LANE_LETTERS: &str = "mcefghijklnoqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ";
/// A tile's character in the rows, and in the heights.
type Drawn = (char, char);
const LANE: Drawn = ('m', '0');
const BUILDING: Drawn = ('#', '#');

/// A square map. Its top two rows are the defenders' spawn zone, its bottom two the attackers', and `middle` draws the
/// rest. Each site has one tile beside the attackers, besides any that `middle` gives it.
fn square(name: &str, side: i32, mut middle: impl FnMut(i32, i32) -> Drawn) -> String {
    let last = side - 1;
    let mut draw = |column, row| match (column, row) {
        _ if [0, last].contains(&column) || [0, last].contains(&row) => BUILDING,
        (2..=6, _) if [1, last - 1].contains(&row) => ('@', '0'),
        (_, ..=2) => ('d', '0'),
        _ if row >= last - 2 => ('p', '0'),
        (1, _) if row == last - 3 => ('a', '0'),
        _ if (column, row) == (last - 1, last - 3) => ('b', '0'),
        (3 | 5, 3) => ('*', '0'),
        _ if row == 3 || row == last - 3 => LANE,
        _ => middle(column, row),
    };
    let tiles: Vec<Vec<Drawn>> = (0..side).map(|row| (0..side).map(|column| draw(column, row)).collect()).collect();
    let layer = |part: fn(&Drawn) -> char| -> String {
        tiles.iter().flat_map(|row| row.iter().map(part).chain(['\n'])).collect()
    };
    let (rows, heights) = (layer(|tile| tile.0), layer(|tile| tile.1));
    let is_used = |&letter: &char| rows.contains(letter);
    let lanes: String =
        LANE_LETTERS.chars().filter(is_used).map(|it| format!("{it} lane market Lane {it}\n")).collect();
    let legend = "p attack-pen dock South\nd defence-pen plaza North\na site temple A\nb site works B";
    format!("{name}\n\n{legend}\n{lanes}\n{rows}\n{heights}")
}

/// The open tiles of a maze with no loops, carved by a depth-first walk.
fn maze(side: i32, rng: &mut Pcg32) -> BTreeSet<(i32, i32)> {
    let (mut open, mut trail) = (BTreeSet::from([(1, 4), (1, 5)]), vec![(1, 5)]);
    while let Some(&(column, row)) = trail.last() {
        let is_new = |&(column, row): &(i32, i32)| {
            (1..side - 1).contains(&column) && (5..side - 5).contains(&row) && !open.contains(&(column, row))
        };
        let around = [(column + 2, row), (column - 2, row), (column, row + 2), (column, row - 2)];
        let Some(&next) = around.into_iter().filter(is_new).collect::<Vec<_>>().choose(rng) else {
            trail.pop();
            continue;
        };
        open.extend([((column + next.0) / 2, (row + next.1) / 2), next]);
        trail.push(next);
    }
    open.extend([(9, side - 6), (9, side - 5)]);
    open
}

/// Maps of `side` tiles square, where `side` is at least 20.
pub fn awkward_maps(side: i32, seed: u64) -> Vec<String> {
    let rng = &mut random::stream(seed, "maps", 0);
    let passages = maze(side, rng);
    // Solids with even coordinates never close a way.
    let mut scattered = |name, solids: &[char], one_in| {
        square(name, side, |column, row| match column % 2 + row % 2 == 0 && rng.random_ratio(1, one_in) {
            true => (*solids.choose(rng).unwrap(), '0'),
            false => LANE,
        })
    };
    let site_at = |column| if column < side / 2 { ('a', '0') } else { ('b', '0') };
    let whole_hills = 4..4 + (side - 8) / 12 * 12;
    vec![
        scattered("Pillars", &['='], 6),
        scattered("Crates", &['-', 'x', 'X', '%', '+'], 3),
        scattered("Low walls", &['+'], 1),
        square("Open field", side, |_, _| LANE),
        square("Maze", side, |column, row| if passages.contains(&(column, row)) { LANE } else { BUILDING }),
        square("Corridor", side, |column, row| {
            let gap = if row % 4 == 0 { 1 } else { side - 2 };
            if row % 2 == 0 && column != gap { BUILDING } else { LANE }
        }),
        square("Stairs", side, |_, row| match whole_hills.contains(&row) {
            true => ('m', char::from(b"0vvvvv5^^^^^"[(row - 4) as usize % 12])),
            false => LANE,
        }),
        square("Ledges", side, |column, row| match (column % 10, row % 10) {
            _ if column / 10 * 10 + 12 > side || row / 10 * 10 + 14 > side => LANE,
            (2 | 3, 7) => ('m', '>'),
            (4..=7, 5..=9) => ('m', '2'),
            _ => LANE,
        }),
        square("Huge sites", side, |column, row| if column % 6 + row % 6 == 0 { ('+', '0') } else { site_at(column) }),
        square("Speckled sites", side, |column, row| if column % 2 + row % 2 == 0 { site_at(column) } else { LANE }),
        square("Huge spawn zones", side, |column, row| match row - side / 2 {
            0 if column > 1 => ('X', '0'),
            ..0 => ('d', '0'),
            _ => ('p', '0'),
        }),
        square("Many places", side, |column, row| {
            (LANE_LETTERS.chars().nth((column + 7 * row) as usize % LANE_LETTERS.len()).unwrap(), '0')
        }),
    ]
}
