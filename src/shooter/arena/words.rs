//! Making visitors' text fit to show: no control codes, nothing invisible, and no name that passes for another.

use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{MAX_CHAT_LENGTH, MAX_NAME_LENGTH, tidy};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::{GeneralSecurityProfile, skeleton};

/// None when nothing is left to say.
pub fn chat(text: &str) -> Result<Option<String>, Refusal> {
    let line = tidy(text.nfc());
    if line.chars().count() > MAX_CHAT_LENGTH {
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
        1..=MAX_NAME_LENGTH if is_plain && name.chars().any(char::is_alphanumeric) => Ok(Some(name)),
        _ => Err(Refusal::BadName),
    }
}

/// A name as a reader sees it, whatever its case, accents, spacing or script. It is dear to make and cheap to compare.
#[derive(Clone, Debug)]
pub struct Looks([String; 2]);

impl Looks {
    pub fn of(name: &str) -> Self {
        let shape = |name: &str| {
            let lower = skeleton(name).collect::<String>().to_lowercase();
            let is_letter = |letter: &char| {
                letter.is_alphanumeric() && letter.general_category_group() != GeneralCategoryGroup::Mark
            };
            skeleton(&lower).filter(is_letter).collect()
        };
        // A capital I looks like an l and also is an i, so both readings are kept.
        Self([shape(name), shape(&name.to_lowercase())])
    }

    pub fn pass_for(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(one, other)| one == other)
    }
}
