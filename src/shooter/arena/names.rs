//! Player names: which are valid, and which could be mistaken for each other.

use super::admission::MAX_MEMBERS;
use super::{Arena, BOT_NAMES, ChatProfile, ConnectionId};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{NAME_LIMIT, sanitize};
use crate::shooter::rules::SEATS;
use icu_properties::props::{
    BinaryProperty, EnumeratedProperty, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, RegionalIndicator,
};
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

/// The rest of ASCII's punctuation is markup somewhere. Other scripts' punctuation is all allowed.
const ASCII_PUNCTUATION: &str = "'.-_:";
/// Ends emoji such as #️⃣.
const KEYCAP: char = '\u{20e3}';
/// The combining classes of Hebrew and Arabic vowel points, which writers may leave out.
const VOWEL_POINT_CLASSES: RangeInclusive<u8> = 10..=35;

static RESERVED_NAMES: LazyLock<Vec<Skeleton>> = LazyLock::new(|| {
    let defaults = (0..SEATS).map(Some).chain([None]).map(|seat| ChatProfile::new(0).shown_name(seat));
    let guest = |number| ChatProfile { guest_number: Some(number), ..ChatProfile::new(0) }.shown_name(None);
    BOT_NAMES
        .map(String::from)
        .into_iter()
        .chain(defaults)
        .chain((1..=MAX_MEMBERS).map(guest))
        .map(|name| Skeleton::of(&name))
        .collect()
});

impl ChatProfile {
    /// For a name that was accepted before.
    pub(super) fn with_name(self, name: Option<String>) -> Self {
        Self { skeleton: name.as_deref().map(Skeleton::of).map(Box::new), name, ..self }
    }
}

impl Arena {
    pub(super) fn rename(&mut self, id: ConnectionId, typed: &str) -> Result<(), Refusal> {
        let name = validate(typed)?;
        let profile = self.seating.profile_mut(id).ok_or(Refusal::NoSeat)?;
        // A page repeats its name each time that it connects.
        if profile.name == name {
            return Ok(());
        }
        // The first name is free, so that a saved name is not lost to a rate limit shared with somebody else.
        if std::mem::replace(&mut profile.has_asked_for_name, true) {
            self.limit_chat_rate(id)?;
        }
        let skeleton = name.as_deref().map(Skeleton::of).map(Box::new);
        if let Some(skeleton) = &skeleton {
            // No two players have the same name, so the name tells the asker from the others.
            let old_name = self.seating.profile_mut(id).and_then(|profile| profile.name.clone());
            let others = self.seating.profiles().filter(|other| other.name != old_name);
            let mut taken = RESERVED_NAMES.iter().chain(others.filter_map(|other| other.skeleton.as_deref()));
            if taken.any(|other| skeleton.is_confusable_with(other)) {
                return Err(Refusal::NameTaken);
            }
        }
        let profile = self.seating.profile_mut(id).ok_or(Refusal::NoSeat)?;
        (profile.name, profile.skeleton) = (name, skeleton);
        self.apply_seat_events();
        Ok(())
    }
}

/// Letters and digits of any script, emoji, spaces and some punctuation. None asks for the default name.
fn validate(typed: &str) -> Result<Option<String>, Refusal> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let name: String = sanitize(typed).chars().map(fold_styled_ascii).collect();
    let is_separator = |character: char| match character {
        _ if character.is_whitespace() => true,
        _ if character.is_ascii() => ASCII_PUNCTUATION.contains(character),
        _ => {
            let allowed = GeneralCategoryGroup::Punctuation.union(GeneralCategoryGroup::Format);
            allowed.contains(GeneralCategory::for_char(character))
        }
    };
    let is_content = |grapheme: &str| grapheme.starts_with(is_letter_digit_or_emoji) || grapheme.ends_with(KEYCAP);
    // Some vowel signs, as in Burmese, are grapheme clusters of their own.
    let is_allowed =
        |grapheme: &str| is_content(grapheme) || grapheme.starts_with(|it| is_separator(it) || is_combining_mark(it));
    let is_valid =
        NAME_LIMIT.allows(&name) && name.graphemes(true).all(is_allowed) && name.graphemes(true).any(is_content);
    if is_valid { Ok(Some(name)) } else { Err(Refusal::BadName) }
}

fn is_emoji(character: char) -> bool {
    ExtendedPictographic::for_char(character) || RegionalIndicator::for_char(character)
}

fn is_letter_digit_or_emoji(character: char) -> bool {
    (character.is_alphanumeric() && !is_combining_mark(character)) || is_emoji(character)
}

/// Ｂ and 𝐁 become B. NFKC is not applied to anything else: it would respell Thai, Korean and some emoji.
fn fold_styled_ascii(character: char) -> char {
    let mut folded = std::iter::once(character).nfkc();
    match (folded.next(), folded.next()) {
        (Some(ascii), None) if ascii.is_ascii_graphic() && !is_emoji(character) => ascii,
        _ => character,
    }
}

/// A name's confusable skeleton (UTS #39), ignoring case, spaces and punctuation. Cached, because it is slow to compute.
#[derive(Clone, Debug)]
pub struct Skeleton {
    /// As typed, and lowercased first: a capital I both looks like an l and is an i.
    readings: [Reading; 2],
}

#[derive(Clone, Debug, Default)]
struct Reading {
    /// With the marks that spell a word, such as Indic vowel signs and Thai tones.
    letters: String,
    /// The marks that are often left out, each with its position.
    accents: Vec<(usize, char)>,
}

impl Skeleton {
    pub(super) fn of(name: &str) -> Self {
        let name: String = name.nfkc().collect();
        Self { readings: [Reading::of(&name), Reading::of(&name.to_lowercase())] }
    }

    /// Alicé could be Alice in disguise, but Hùng and Hưng are two names.
    pub(super) fn is_confusable_with(&self, other: &Self) -> bool {
        self.readings.iter().zip(&other.readings).any(|(one, other)| {
            let accents_differ = !one.accents.is_empty() && !other.accents.is_empty() && one.accents != other.accents;
            one.letters == other.letters && !accents_differ
        })
    }
}

impl Reading {
    fn of(name: &str) -> Self {
        let mut reading = Self::default();
        // Vowel points come out first, because the skeleton turns them into ordinary accents.
        let mut unpointed = String::new();
        for character in name.chars() {
            if VOWEL_POINT_CLASSES.contains(&canonical_combining_class(character)) {
                reading.accents.push((unpointed.len(), character));
            } else {
                unpointed.push(character);
            }
        }
        let lowercase = unicode_security::skeleton(&unpointed).collect::<String>().to_lowercase();
        for character in unicode_security::skeleton(&lowercase) {
            let is_mark = is_combining_mark(character);
            if is_mark && reading.letters.chars().next_back().is_none_or(|last| last.is_ascii()) {
                reading.accents.push((reading.letters.len(), character));
            } else if is_mark || is_letter_digit_or_emoji(character) {
                reading.letters.push(character);
            }
        }
        reading
    }
}
