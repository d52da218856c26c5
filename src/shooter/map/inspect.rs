//! The one way from text to a map: parse it, build it and check it.

use super::problem::{Location, MapError, Problem, Problems};
use super::sections::lines;
use super::source::{Draft, Source, too_long};
use super::{MAX_FILE_BYTES, MAX_TEXT_BYTES, Map, MapLayout, check};
use serde::Serialize;
use std::sync::Arc;

/// All that can be said of a map's text.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inspection {
    /// Errors first, each in the order of the text.
    pub problems: Vec<Problem>,
    /// Null if the text has no rows, or is in a newer version of the format.
    pub draft: Option<Draft>,
    /// What can be drawn, even of a map that cannot be played. Null if there is no floor.
    pub preview: Option<MapLayout>,
    /// It is there when no problem is an error.
    #[serde(skip)]
    pub map: Option<Arc<Map>>,
}

impl Inspection {
    fn unreadable(problem: Problem) -> Self {
        Self { problems: vec![problem], draft: None, preview: None, map: None }
    }

    pub fn into_map(self) -> Result<Arc<Map>, MapError> {
        self.map.ok_or_else(|| MapError(self.problems.into_iter().filter(Problem::is_error).collect()))
    }
}

impl Map {
    /// The map, if it can be played.
    pub fn load(text: &str) -> Result<Arc<Self>, MapError> {
        Self::inspect(text).into_map()
    }

    /// Its cost grows only with the number of tiles, so an editor can ask after every stroke.
    pub fn inspect(text: &str) -> Inspection {
        if text.len() > MAX_TEXT_BYTES {
            return Inspection::unreadable(too_long());
        }
        let (lines, mut problems) = (lines(text), Problems::default());
        let source = match Source::parse(text, &lines, &mut problems) {
            Ok(source) => source,
            Err(problem) => return Inspection::unreadable(problem),
        };
        let map = source.build();
        check::run(&source, &map, &mut problems);

        let problems = problems.into_sorted();
        let is_playable = !problems.iter().any(Problem::is_error);
        let preview = if is_playable { MapLayout::of(&map) } else { MapLayout::of(&source.build_closed()) };
        Inspection {
            problems,
            draft: Some(source.draft()),
            preview: Some(preview).filter(|preview| !preview.places.is_empty()),
            map: is_playable.then(|| Arc::new(map)),
        }
    }

    /// For a file or an upload: UTF-8, or UTF-16 with a byte-order mark, as Notepad and PowerShell save it.
    pub fn inspect_bytes(bytes: &[u8]) -> Inspection {
        if bytes.len() > MAX_FILE_BYTES {
            return Inspection::unreadable(too_long());
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let is_garbled = |character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER);
        if !text.contains(is_garbled) {
            return Self::inspect(&text);
        }
        let at = lines(&text).iter().find_map(|line| Some(line.at(line.text.chars().position(is_garbled)?)));
        let message = "This is not UTF-8 text. Save the map as plain text, with the encoding UTF-8.";
        Inspection::unreadable(at.unwrap_or(Location::START).error(message))
    }

    /// A map that need not pass the checks, for tests that want closed rooms.
    #[cfg(test)]
    pub fn unchecked(text: &str) -> Arc<Self> {
        Arc::new(Source::parse(text, &lines(text), &mut Problems::default()).unwrap().build())
    }
}
