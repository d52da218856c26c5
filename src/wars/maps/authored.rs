//! The hand-drawn maps. Only the north is drawn. The south is that rotated by 180°, which preserves every distance
//! when the number of columns is even.

use super::{Scenario, depot, flat, height, noise};
use crate::wars::rules::Kind::{self, *};
use crate::wars::rules::{Board, Footprint, Hex, Position, Rule, RuleSet, Side, Terrain, Tile, Unit};

pub struct AuthoredMap {
    /// A terrain's letter for each hex, in upper case where a road runs.
    north: &'static [&'static str],
    army: &'static [(Kind, u8, u8)],
    /// Each one's shape, door and prize.
    buildings: &'static [Building],
    /// Where it stands, under the rules that have one. Its door is the hex to the south.
    headquarters: Option<(u8, u8)>,
    compensation: Option<Compensation>,
}

/// Evens out the first move under the advanced rules: the north's Pike that is drawn on `from` starts on `to`.
struct Compensation {
    from: (u8, u8),
    to: (u8, u8),
}

type Building = (fn(Hex) -> Footprint, u8, u8, Kind);

fn factory(door: Hex) -> Footprint {
    Footprint { door: Some(door), pieces: vec![door] }
}

fn headquarters_footprint((column, row): (u8, u8)) -> Footprint {
    let door = Hex::new(column, row + 1);
    Footprint { door: Some(door), pieces: vec![door, Hex::new(column, row)] }
}

#[rustfmt::skip]
pub const MIRROR: AuthoredMap = AuthoredMap {
    north: &[
        "GfgggggG",
        "GsggggfG",
        "GwsggggG",
        "GsfmmgsG",
    ],
    army: &[(Bulwark, 3, 1), (Halberd, 4, 1), (Pike, 5, 0), (Nightjar, 3, 0), (Kestrel, 4, 0)],
    buildings: &[(factory, 6, 2, Sabre)],
    headquarters: None,
    compensation: None,
};

#[rustfmt::skip]
pub const ROTOR: AuthoredMap = AuthoredMap {
    north: &[
        "ffgggggggffm",
        "fGGGGGGGGGGf",
        "gGggggggggGg",
        "gGswwsggggGg",
        "fGswwsggggGs",
        "gGgssgfmmgGw",
        "gGgggfmmfgGw",
        "sGGGgggfsSSs",
        "wssSSSsssSsw",
    ],
    army: &[(Bulwark, 5, 2), (Halberd, 6, 1), (Pike, 4, 1), (Nightjar, 4, 0), (Kestrel, 6, 0)],
    buildings: &[(depot, 8, 4, Sabre)],
    headquarters: None,
    compensation: Some(Compensation { from: (4, 1), to: (5, 1) }),
};

#[rustfmt::skip]
pub const FORD: AuthoredMap = AuthoredMap {
    north: &[
        "ffgggggggf",
        "ggGGGGGGgg",
        "gfGgggfGgg",
        "sgGsfgsGss",
        "wwSwmmwSww",
    ],
    army: &[(Bulwark, 4, 1), (Halberd, 5, 1), (Pike, 3, 0), (Nightjar, 5, 0), (Kestrel, 4, 0)],
    buildings: &[(factory, 9, 2, Sabre)],
    headquarters: None,
    compensation: Some(Compensation { from: (3, 0), to: (3, 1) }),
};

#[rustfmt::skip]
pub const CROWN: AuthoredMap = AuthoredMap {
    north: &[
        "wsggggggggggff",
        "ssgGGGGGGGGggf",
        "sggGggfgggGGgg",
        "ggGGgfffgggGgg",
        "fgGggfmmffgGgs",
        "fgGgfmmmmfgGsw",
        "ggGgmmmmmmgGsw",
    ],
    army: &[(Bulwark, 6, 1), (Halberd, 7, 1), (Pike, 8, 2), (Nightjar, 6, 0), (Kestrel, 7, 0)],
    buildings: &[(factory, 4, 4, Sabre)],
    headquarters: None,
    compensation: None,
};

#[rustfmt::skip]
pub const STRAITS: AuthoredMap = AuthoredMap {
    north: &[
        "wwwsggggggggfsww",
        "wwsgGGGGGGGGGgsw",
        "wsggGggggfggGggw",
        "wsfGGgfmggggGgsw",
        "wwgGgggfggggGsww",
        "wwsGgsssssswSsww",
        "swsSswwwwwwwSsww",
        "fwsSswwmwwwwSsws",
    ],
    army: &[
        (Bulwark, 4, 2), (Halberd, 7, 1), (Pike, 6, 1), (Nightjar, 6, 0), (Kestrel, 5, 1),
        (Road, 9, 1), (Drover, 6, 2), (Mortar, 11, 1), (Shrike, 9, 0), (Gunboat, 5, 6),
    ],
    buildings: &[(depot, 10, 4, Sabre), (factory, 2, 4, Lynx)],
    headquarters: None,
    compensation: Some(Compensation { from: (6, 1), to: (5, 0) }),
};

#[rustfmt::skip]
pub const TINDER: AuthoredMap = AuthoredMap {
    north: &[
        "mmfggggffs",
        "mfggGgggsw",
        "fgggGgggsw",
        "ggfgGGgggs",
        "gfffgGffgg",
        "sgffgGffgg",
    ],
    army: &[(Bulwark, 4, 3), (Halberd, 5, 2), (Pike, 7, 2), (Nightjar, 3, 2), (Kestrel, 4, 2), (Pike, 2, 3)],
    buildings: &[(factory, 8, 5, Sabre)],
    headquarters: Some((4, 0)),
    compensation: Some(Compensation { from: (2, 3), to: (1, 3) }),
};

#[rustfmt::skip]
pub const TIDE: AuthoredMap = AuthoredMap {
    north: &[
        "ffggggfmmfsw",
        "fgGggggffgsw",
        "ggGGggggggsw",
        "sgggGGgsgggs",
        "wsswwSsswssw",
    ],
    army: &[(Bulwark, 3, 2), (Halberd, 4, 2), (Pike, 6, 2), (Nightjar, 3, 1), (Kestrel, 4, 1), (Sabre, 1, 2)],
    buildings: &[(factory, 9, 3, Lynx)],
    headquarters: Some((2, 0)),
    compensation: None,
};

impl AuthoredMap {
    pub fn scenario(&self, rules: RuleSet) -> Scenario {
        let (columns, rows) = (self.north[0].len() as u8, 2 * self.north.len() as u8);
        let rotated = |hex: Hex| Hex::new(columns - 1 - hex.column() as u8, rows - 1 - hex.row() as u8);
        let drawn = |hex: Hex| if (hex.row() as u8) < rows / 2 { hex } else { rotated(hex) };
        let ground = flat(columns, rows, |hex| self.tile(drawn(hex)));
        let headquarters = self.headquarters.filter(|_| rules.has(Rule::Headquarters));

        let buildings = self.buildings.iter().map(|&(shape, column, row, _)| shape(Hex::new(column, row)));
        let footprints = buildings.chain(headquarters.map(headquarters_footprint)).flat_map(|north| {
            let pieces = north.pieces.iter().copied().map(rotated).collect();
            [Footprint { door: north.door.map(rotated), pieces }, north]
        });
        let board = Board::new(columns, rows, footprints.collect(), |hex| {
            (ground.tile(hex), height(&ground, hex, noise::roughness(0, drawn(hex))))
        });

        let army = self.army.iter().copied().chain(headquarters.map(|(column, row)| (Headquarters, column, row)));
        let north = army.map(|(kind, column, row)| Unit::fresh(kind, Side::North, Hex::new(column, row)));
        let south = north.clone().map(|unit| Unit::fresh(unit.kind, Side::South, rotated(unit.at)));
        let north = north.map(|unit| Unit { at: self.northern_start(unit.at, rules), ..unit });
        Scenario {
            opening: Position::opening(board, south.chain(north)).with_rules(rules),
            prizes: self.buildings.iter().flat_map(|&(.., prize)| [prize; 2]).collect(),
        }
    }

    fn northern_start(&self, drawn: Hex, rules: RuleSet) -> Hex {
        let hex = |(column, row)| Hex::new(column, row);
        match self.compensation {
            Some(Compensation { from, to }) if rules == RuleSet::ADVANCED && drawn == hex(from) => hex(to),
            _ => drawn,
        }
    }

    fn tile(&self, hex: Hex) -> Tile {
        let letter = char::from(self.north[hex.row() as usize].as_bytes()[hex.column() as usize]);
        let terrain = Terrain::from_letter(letter).expect("maps are drawn in terrain letters");
        Tile::new(terrain, letter.is_ascii_uppercase())
    }
}
