//! A puzzle's date, in UTC.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;
use time::macros::{date, format_description};
use time::{Duration, UtcDateTime};

const FIRST_DAY: time::Date = date!(2025 - 01 - 01);

/// A day that has a puzzle. As text, `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    days_since_first: u16,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidDate {
    #[error("A date is a year, a month and a day, as in {}.", Date::FIRST)]
    Malformed,
    #[error("The first puzzle is that of {}.", Date::FIRST)]
    TooEarly,
    #[error("That day's puzzle is not out yet. Each comes out at midnight UTC.")]
    NotOutYet,
}

impl Date {
    pub const FIRST: Self = Self { days_since_first: 0 };

    /// A clock that is set before the first puzzle gives the first.
    pub fn at(time: SystemTime) -> Self {
        let days = (UtcDateTime::from(time).date() - FIRST_DAY).whole_days();
        Self { days_since_first: days.max(0).try_into().unwrap_or(u16::MAX) }
    }

    /// Counts from 1.
    pub fn number(self) -> u32 {
        u32::from(self.days_since_first) + 1
    }

    pub fn previous(self) -> Option<Self> {
        Some(Self { days_since_first: self.days_since_first.checked_sub(1)? })
    }

    /// This day and each before it, newest first.
    pub fn and_earlier(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |date| date.previous())
    }

    pub fn require_out_by(self, today: Self) -> Result<Self, InvalidDate> {
        if self <= today { Ok(self) } else { Err(InvalidDate::NotOutYet) }
    }
}

impl FromStr for Date {
    type Err = InvalidDate;

    fn from_str(text: &str) -> Result<Self, InvalidDate> {
        let format = format_description!("[year]-[month padding:none]-[day padding:none]");
        let date = time::Date::parse(text.trim(), format).map_err(|_| InvalidDate::Malformed)?;
        if date < FIRST_DAY {
            return Err(InvalidDate::TooEarly);
        }
        let days_since_first = (date - FIRST_DAY).whole_days().try_into().map_err(|_| InvalidDate::NotOutYet)?;
        Ok(Self { days_since_first })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (FIRST_DAY + Duration::days(self.days_since_first.into())).fmt(out)
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
