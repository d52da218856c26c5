//! The second section of a map's text: a line for each place, with its letter, role, theme and name.

use super::Role;
use super::format::{RANGE_THEME, THEMES, is_place_letter};
use super::names::{describe, excerpt, read_name};
use super::problem::{Location, Problem, Problems};
use super::sections::Line;
use serde::Serialize;

const EXAMPLE: &str = "\"m lane market Mid\"";

/// A line of the legend. Any part that is faulty has a stand-in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftPlace {
    pub letter: char,
    pub role: Role,
    pub theme: String,
    pub name: String,
}

pub struct Legend {
    pub places: Vec<DraftPlace>,
    /// Where each of the places is defined.
    locations: Vec<Location>,
    /// The first character of each line that was refused. Tiles that use one are not a second problem.
    refused: Vec<char>,
    /// Every place has its letter and its role.
    pub is_sound: bool,
}

/// The first word, and the rest from the second word on.
fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

pub fn is_place_line(line: &Line) -> bool {
    let (letter, rest) = split_word(line.text);
    letter.parse::<char>().is_ok() && split_word(rest).0.parse::<Role>().is_ok()
}

impl Legend {
    /// `next` is where the legend belongs, if there is none.
    pub fn read(lines: &[Line], next: Location, problems: &mut Problems) -> Self {
        let mut legend = Self { places: vec![], locations: vec![], refused: vec![], is_sound: !lines.is_empty() };
        if lines.is_empty() {
            legend.refused.extend(('a'..='z').chain('A'..='Z'));
            problems.add(next.error(format!(
                "The legend is missing. Between the name and the rows, write a line for each place, such as {EXAMPLE}."
            )));
        }
        let mut faults = Vec::new();
        for line in lines {
            if let Err(fault) = legend.read_place(line, problems) {
                legend.refused.extend(line.text.chars().next());
                legend.is_sound = false;
                faults.push(fault);
            }
        }
        problems.add_each(faults, |fault| fault);
        legend
    }

    fn read_place(&mut self, line: &Line, problems: &mut Problems) -> Result<(), Problem> {
        let (letter, from_role) = split_word(line.text);
        let (role, from_theme) = split_word(from_role);
        let (theme, name) = split_word(from_theme);
        let letter = self.free_letter(letter).map_err(|message| line.at(0).error(message))?;
        let known_role = role.parse::<Role>();
        let mut place = DraftPlace {
            letter,
            role: known_role.unwrap_or(Role::Lane),
            theme: excerpt(theme).to_ascii_lowercase(),
            name: excerpt(name),
        };
        let outcome = if known_role.is_err() && !role.is_empty() {
            let message = format!("\"{}\" is not a role. Write attack-pen, defence-pen, site or lane.", excerpt(role));
            Err(line.at_tail(from_role).error(message))
        } else if name.is_empty() {
            Err(line.at_tail("").error(format!("Place {letter} needs a role, a theme and a name, as in {EXAMPLE}.")))
        } else {
            place.name = read_name(name, &format!("The name of place {letter}"), line.at_tail(name), problems);
            if !THEMES.contains(&place.theme.as_str()) && place.theme != RANGE_THEME {
                let (theme, themes) = (&place.theme, THEMES.join(", "));
                let message =
                    format!("\"{theme}\" is not a theme, so it is drawn as {}. Choose from {themes}.", THEMES[0]);
                problems.add(line.at_tail(from_theme).advice(message));
            }
            Ok(())
        };
        self.places.push(place);
        self.locations.push(line.at(0));
        outcome
    }

    fn free_letter(&self, word: &str) -> Result<char, String> {
        let Ok(letter) = word.parse::<char>() else {
            return Err(format!(
                "A line of the legend is a letter, a role, a theme and a name. Write it like {EXAMPLE}."
            ));
        };
        if !is_place_letter(letter) {
            return Err(format!(
                "A place cannot be {}. Use a letter from a to z or A to Z, but not x or X.",
                describe(letter)
            ));
        }
        match self.index_of(letter) {
            Some(earlier) => {
                let line = self.locations[earlier].line;
                Err(format!("The letter {letter} is already used on line {line}. Give this place another."))
            }
            None => Ok(letter),
        }
    }

    fn index_of(&self, letter: char) -> Option<usize> {
        self.places.iter().position(|place| place.letter == letter)
    }

    pub fn place(&self, letter: char) -> Option<&DraftPlace> {
        self.index_of(letter).map(|index| &self.places[index])
    }

    pub fn location_of(&self, letter: char) -> Location {
        self.index_of(letter).map_or(Location::START, |index| self.locations[index])
    }

    /// Where a place that is missing could be added.
    pub fn start(&self) -> Location {
        self.locations.first().copied().unwrap_or(Location::START)
    }

    pub fn was_refused(&self, character: char) -> bool {
        self.refused.contains(&character)
    }
}
