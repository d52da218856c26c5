//! A puzzle's date, in UTC.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

const SECONDS_PER_DAY: u64 = 86_400;
const FIRST_YEAR: u16 = 2025;
/// That year's 1 January, in days since 1970.
const FIRST_DAY: u32 = 20_089;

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
        let day = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / SECONDS_PER_DAY;
        Self { days_since_first: day.saturating_sub(FIRST_DAY.into()).try_into().unwrap_or(u16::MAX) }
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

/// Each month from the first puzzle's on: its year, its number and its length in days.
fn months() -> impl Iterator<Item = (u16, u16, u16)> {
    (FIRST_YEAR..=9999).flat_map(|year| {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let lengths = [31, 28 + u16::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (1..).zip(lengths).map(move |(month, days)| (year, month, days))
    })
}

impl FromStr for Date {
    type Err = InvalidDate;

    fn from_str(text: &str) -> Result<Self, InvalidDate> {
        let numbers: Vec<_> = text.trim().splitn(3, '-').map(str::parse::<u16>).collect();
        let [Ok(year), Ok(month @ 1..=12), Ok(day @ 1..=31)] = numbers[..] else { return Err(InvalidDate::Malformed) };
        if year < FIRST_YEAR {
            return Err(InvalidDate::TooEarly);
        }
        let mut days_since_first = day - 1;
        for (this_year, this_month, days) in months() {
            if (this_year, this_month) == (year, month) {
                return if day <= days { Ok(Self { days_since_first }) } else { Err(InvalidDate::Malformed) };
            }
            let Some(later) = days_since_first.checked_add(days) else { break };
            days_since_first = later;
        }
        Err(InvalidDate::NotOutYet)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut days_left = self.days_since_first;
        for (year, month, days) in months() {
            if days_left < days {
                return write!(out, "{year}-{month:02}-{:02}", days_left + 1);
            }
            days_left -= days;
        }
        Err(fmt::Error)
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
