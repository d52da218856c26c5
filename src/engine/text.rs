//! Makes text from users safe to show.
//!
//! Text is not normalised, because that rewrites real spellings: NFC changes Bengali য় and some kanji in names.

use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, EnumeratedProperty, ExtendedPictographic, GeneralCategory, JoinControl,
    LineBreak, Script, VariationSelector,
};

/// Emoji use two in a row: a variation selector and a joiner.
const MAX_INVISIBLE_RUN: usize = 2;
/// The flags of England, Scotland and Wales are a black flag followed by tag characters (UTS #51, annex C).
const BLACK_FLAG: char = '\u{1f3f4}';
const MAX_FLAG_TAGS: usize = 7;

/// Makes `text` one trimmed line that is safe to show. It removes control codes, bidirectional overrides, towers of
/// marks, repeated spaces, and the invisible characters that no spelling needs.
pub fn sanitize(text: &str) -> String {
    let mut line = String::new();
    // The last character that was neither a mark nor invisible, and what has followed it.
    let (mut base, mut marks, mut invisible_run) = (' ', 0, 0);
    for character in text.chars() {
        use GeneralCategory::*;
        let category = GeneralCategory::for_char(character);
        let character = if character.is_whitespace() && category != SpaceSeparator { ' ' } else { character };
        let keep = match category {
            _ if character.is_whitespace() => !std::mem::replace(&mut base, ' ').is_whitespace(),
            _ if DefaultIgnorableCodePoint::for_char(character) => {
                invisible_run += 1;
                invisible_run <= max_invisible_run(character, base)
            }
            Control | PrivateUse | Surrogate => false,
            // Code points are reserved for emoji before they are assigned, so tomorrow's emoji pass too.
            Unassigned if !ExtendedPictographic::for_char(character) => false,
            NonspacingMark | EnclosingMark => {
                (marks, invisible_run) = (marks + 1, 0);
                marks <= max_stacked_marks(character)
            }
            SpacingMark => {
                invisible_run = 0;
                true
            }
            _ => {
                (base, marks, invisible_run) = (character, 0, 0);
                true
            }
        };
        if keep {
            line.push(character);
        }
    }
    let is_blank = line.chars().all(|it| it.is_whitespace() || DefaultIgnorableCodePoint::for_char(it));
    if is_blank { String::new() } else { line.trim_end().to_owned() }
}

/// How long a run of invisible characters after `base` may be, for `character` to be kept as its last.
fn max_invisible_run(character: char, base: char) -> usize {
    match character {
        '\u{e0020}'..='\u{e007f}' if base == BLACK_FLAG => MAX_FLAG_TAGS,
        // The zero-width space divides words in Khmer, Thai, Lao and Burmese.
        '\u{200b}' if LineBreak::for_char(base) == LineBreak::ComplexContext => MAX_INVISIBLE_RUN,
        // The three direction marks, the combining grapheme joiner and the Mongolian vowel separator.
        '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{34f}' | '\u{180e}' => MAX_INVISIBLE_RUN,
        _ if JoinControl::for_char(character) || VariationSelector::for_char(character) => MAX_INVISIBLE_RUN,
        _ => 0,
    }
}

/// How many nonspacing marks a letter may carry, for `mark` to be kept as the last. More would cover other lines.
fn max_stacked_marks(mark: char) -> usize {
    match Script::for_char(mark) {
        // Stacked consonants, medials and cantillation are all marks.
        Script::Tibetan | Script::Myanmar | Script::Hebrew => 8,
        // The accents that go on any letter, which is what "Zalgo" text is made of.
        Script::Inherited => 3,
        // UTS #39, section 5.4.
        _ => 4,
    }
}
