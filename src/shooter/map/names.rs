//! An author's own words, made safe for terminals, logs and painted signs.

use super::MAX_NAME_CHARS;
use super::problem::{Location, Problems};
use crate::engine::text::sanitize;
use icu_properties::props::{BidiControl, BinaryProperty, DefaultIgnorableCodePoint};
use unicode_normalization::UnicodeNormalization;

/// A name that is too long is kept up to here, so that an editor can show it to be shortened.
const MAX_KEPT_CHARS: usize = 4 * MAX_NAME_CHARS;

/// Stricter than chat: no direction marks, and joiners only where another script or an emoji needs them.
fn clean(text: &str, max_chars: usize) -> String {
    let mut is_after_ascii = true;
    let is_wanted = |&character: &char| {
        if DefaultIgnorableCodePoint::for_char(character) {
            return !is_after_ascii && !BidiControl::for_char(character);
        }
        is_after_ascii = character.is_ascii();
        true
    };
    sanitize(&text.chars().take(max_chars).filter(is_wanted).collect::<String>())
}

/// The name of a map or a place. `what` is how a message refers to it, such as "The map's name".
pub fn read_name(text: &str, what: &str, at: Location, problems: &mut Problems) -> String {
    let name = clean(text, MAX_KEPT_CHARS);
    let control = text.chars().enumerate().find(|(_, character)| character.is_control() && !character.is_whitespace());
    let written: Vec<&str> = text.split_whitespace().collect();
    // An accent that was saved apart from its letter, as macOS may do, is not another character.
    let spaced = written.join(" ");
    let length = spaced.chars().count().min(spaced.nfc().count());
    if let Some((index, control)) = control {
        let at = Location { column: at.column + index, ..at };
        problems.add(at.error(format!("{what} has a control character, {}. Delete it.", describe(control))));
    } else if name.is_empty() {
        problems.add(at.error(format!("{what} is blank. Write one.")));
    } else if length > MAX_NAME_CHARS {
        problems.add(at.error(format!("{what} has {length} characters. Shorten it to {MAX_NAME_CHARS} or fewer.")));
    } else if !name.split_whitespace().eq(written) {
        problems.add(at.advice(format!("{what} has hidden characters, which are left out. Type it again.")));
    }
    name
}

/// A word of the text, short and safe enough to keep or to repeat in a message.
pub fn excerpt(text: &str) -> String {
    clean(text, MAX_NAME_CHARS)
}

/// One character for a message. Any that could be invisible, or mistaken for another, is given by its code.
pub fn describe(character: char) -> String {
    match character {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        _ if character.is_ascii_graphic() => format!("\"{character}\""),
        _ => format!("U+{:04X}", u32::from(character)),
    }
}
