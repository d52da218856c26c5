//! A map's text, parsed. Each part recovers from its mistakes, so that one does not hide the others.

use super::MAX_TEXT_BYTES;
use super::drawing::Drawing;
use super::ground::Ground;
use super::header::{Header, refuse_newer_version};
use super::layer::Layer;
use super::legend::{DraftPlace, Legend};
use super::markers::{NO_PLACE, floor_under_markers};
use super::problem::{Location, Problem, Problems};
use super::sections::{Line, Sections};
use crate::engine::grid::Tile;
use crate::shooter::rules::mode::Mode;
use serde::Serialize;

/// A map's text taken apart, however faulty, for an editor. The three grids are rectangles of one size, in ASCII.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    pub name: String,
    pub mode: Mode,
    pub places: Vec<DraftPlace>,
    /// In the text's own characters, with `?` for any that is not printable ASCII.
    pub rows: Vec<String>,
    pub heights: Vec<String>,
    /// As `rows`, with the letter of its place for each spawn and orb, and `?` for floor of no place.
    pub floor: Vec<String>,
}

pub struct Source<'a> {
    pub text: &'a str,
    pub header: Header,
    pub legend: Legend,
    pub drawing: Drawing<'a>,
    /// See [`Draft::floor`].
    pub floor: Layer<char>,
    pub ground: Ground,
    /// A check that needs a faulty part is skipped, since it would only report the same mistake again.
    pub are_places_sound: bool,
    pub is_ground_sound: bool,
}

pub fn too_long() -> Problem {
    let limit = MAX_TEXT_BYTES >> 10;
    Location::START
        .error(format!("A map is at most {limit} KiB of text, and this is more. Check that it is the right file."))
}

impl<'a> Source<'a> {
    /// Fails only if there is nothing to draw.
    pub fn parse(text: &'a str, lines: &'a [Line<'a>], problems: &mut Problems) -> Result<Self, Problem> {
        let Some(last) = lines.last() else {
            return Err(Location::START.error("The map is empty. Write a name, a legend and rows of tiles."));
        };
        refuse_newer_version(lines)?;
        let sections = Sections::split(lines, problems);
        let Some(first_row) = sections.rows.first() else {
            return Err(last.at(last.width()).error(
                "There are no rows of tiles. A map is a name, a legend and the rows, with a blank line between them.",
            ));
        };
        let header = Header::read(sections.header, problems);
        let legend = Legend::read(sections.legend, first_row.at(0), problems);
        let drawing = Drawing::read(sections.rows, sections.heights, problems);
        let are_places_sound = drawing.check_characters(&legend, problems) && legend.is_sound;
        let floor = floor_under_markers(&drawing.tiles, &legend);
        let ground = Ground::read(&drawing);
        let is_ground_sound =
            drawing.are_tiles_aligned && drawing.are_heights_aligned && ground.check(&drawing, problems);
        Ok(Self { text, header, legend, drawing, floor, ground, are_places_sound, is_ground_sound })
    }

    pub fn draft(&self) -> Draft {
        Draft {
            name: self.header.name.clone(),
            mode: self.header.mode.unwrap_or_default(),
            places: self.legend.places.clone(),
            rows: ascii_rows(&self.drawing.tiles),
            heights: ascii_rows(&self.drawing.heights),
            floor: ascii_rows(&self.floor),
        }
    }
}

fn ascii_rows(layer: &Layer<char>) -> Vec<String> {
    let printable = |character: char| if character.is_ascii_graphic() { character } else { NO_PLACE };
    let line = |row| (0..layer.columns).map(|column| printable(layer[Tile::new(column, row)])).collect();
    (0..layer.rows).map(line).collect()
}
