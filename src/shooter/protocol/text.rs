//! What text may cross a socket. Each end tidies what the other sends.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

pub const MAX_NAME_LENGTH: usize = 16;
pub const MAX_CHAT_LENGTH: usize = 200;
/// Real scripts need this many on one letter. More only climb over the lines around them.
const MAX_STACKED_MARKS: usize = 3;
/// Persian, the Indic scripts and emoji need these to be spelt properly.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// One line of visible characters, with single spaces between its words.
pub fn tidy(text: impl Iterator<Item = char>) -> String {
    let mut stacked = 0;
    let shown = text.filter(|&letter| {
        let group = letter.general_category_group();
        if letter.is_whitespace() || group != GeneralCategoryGroup::Other {
            stacked = if group == GeneralCategoryGroup::Mark { stacked + 1 } else { 0 };
            return stacked <= MAX_STACKED_MARKS;
        }
        JOINERS.contains(&letter)
    });
    shown.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
