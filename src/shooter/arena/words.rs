//! Making visitors' text fit to show: no control codes, nothing invisible, and no name that passes for another.

use crate::shooter::command::Refusal;
use crate::shooter::wire::tidy;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::{GeneralSecurityProfile, skeleton};

pub const LONGEST_NAME: usize = 16;
pub const LONGEST_CHAT: usize = 200;

/// None when nothing is left to say.
pub fn chat(text: &str) -> Result<Option<String>, Refusal> {
    let line = tidy(text.nfc());
    if line.chars().count() > LONGEST_CHAT {
        Err(Refusal::LongChat)
    } else {
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

/// Letters, digits, spaces and a little punctuation, in any living script. None asks for the default name back.
pub fn name(text: &str) -> Result<Option<String>, Refusal> {
    let name = tidy(
        text.nfkc().filter(|letter| letter.is_whitespace() || letter.general_category() != GeneralCategory::Format),
    );
    let is_plain = name.chars().all(|letter| letter == ' ' || letter.identifier_allowed());
    match name.chars().count() {
        0 => Ok(None),
        1..=LONGEST_NAME if is_plain && name.chars().any(char::is_alphanumeric) => Ok(Some(name)),
        _ => Err(Refusal::BadName),
    }
}

/// Whether a reader could take one name for the other, whatever their case, accents, spacing or script.
pub fn look_alike(one: &str, other: &str) -> bool {
    let shape = |name: &str| {
        let lower = skeleton(name).collect::<String>().to_lowercase();
        let is_letter =
            |letter: &char| letter.is_alphanumeric() && letter.general_category_group() != GeneralCategoryGroup::Mark;
        skeleton(&lower).filter(is_letter).collect::<String>()
    };
    // A capital I looks like an l and also is an i, so both readings are tried.
    shape(one) == shape(other) || shape(&one.to_lowercase()) == shape(&other.to_lowercase())
}
