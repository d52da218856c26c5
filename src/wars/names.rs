//! Matching the names that people type for maps, engines, modes, units and sides.

use serde::{Deserialize, Deserializer, de};

/// Whether two names are equal apart from letter case, spaces and punctuation: `Hot Seat` matches `hot-seat`.
pub fn matches(typed: &str, name: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
    }
    letters(typed).eq(letters(name))
}

/// Deserialises the one of `values` whose name [`matches`] the input. `names` are in the same order.
pub fn deserialize<'de, D: Deserializer<'de>, T: Copy>(
    deserializer: D,
    values: &[T],
    names: &'static [&'static str],
) -> Result<T, D::Error> {
    let typed = String::deserialize(deserializer)?;
    let index = names.iter().position(|name| matches(&typed, name));
    index.map(|index| values[index]).ok_or_else(|| de::Error::unknown_variant(&typed, names))
}
