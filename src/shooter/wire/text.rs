//! What text may cross a socket. Each end tidies what the other sends.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

pub const LONGEST_NAME: usize = 16;
pub const LONGEST_CHAT: usize = 200;
/// Real scripts need this many on one letter. More only climb over the lines around them.
const MOST_STACKED_MARKS: usize = 3;
/// Persian, the Indic scripts and emoji need these to be spelt properly.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// One line of visible characters, with single spaces between its words.
pub fn tidy(text: impl Iterator<Item = char>) -> String {
    let mut stacked = 0;
    let shown = text.filter(|&letter| {
        let group = letter.general_category_group();
        if letter.is_whitespace() || group != GeneralCategoryGroup::Other {
            stacked = if group == GeneralCategoryGroup::Mark { stacked + 1 } else { 0 };
            return stacked <= MOST_STACKED_MARKS;
        }
        JOINERS.contains(&letter)
    });
    shown.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
