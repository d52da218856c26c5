//! The figures that `val simulate --mode deathmatch` reports.

use super::{balance, share, with_zeros, write_counts};
use crate::shooter::headless::Totals;
use crate::shooter::headless::balance::BalanceReport;
use crate::shooter::rules::round::RoundEndReason::{self, KillLimit, Time};
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::shooter::rules::{SEATS, TICKS_PER_SECOND};
use data_encoding::HEXLOWER;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Serialize)]
pub struct Report {
    matches: u64,
    mean_match_seconds: f64,
    deaths: u64,
    /// From a spawn to the first enemy in sight.
    median_first_sight_seconds: f64,
    /// Both are shares of all the time in a match.
    in_sight_share: f64,
    dead_share: f64,
    head_shot_share: f64,
    stalls: u64,
    digest: String,
    endings: BTreeMap<RoundEndReason, u64>,
    guns_bought: BTreeMap<Weapon, u64>,
    balance: Vec<BalanceReport>,
}

impl Report {
    pub fn new(totals: &Totals, balance: Vec<BalanceReport>) -> Self {
        let (encounters, second) = (&totals.encounters, f64::from(TICKS_PER_SECOND));
        Self {
            matches: totals.matches,
            mean_match_seconds: share(encounters.ticks, totals.matches * SEATS as u64) / second,
            deaths: totals.attacker_deaths.len() as u64,
            median_first_sight_seconds: f64::from(encounters.median_first_sight_ticks()) / second,
            in_sight_share: share(encounters.ticks_with_enemy, encounters.ticks),
            dead_share: share(encounters.ticks_dead, encounters.ticks),
            head_shot_share: share(totals.hits.get(&HitZone::Head).copied().unwrap_or(0), totals.hits.values().sum()),
            stalls: totals.stalls,
            digest: HEXLOWER.encode(&totals.digest[..8]),
            endings: with_zeros(&[KillLimit, Time], &totals.endings),
            guns_bought: with_zeros(&Weapon::ALL[1..], &totals.guns_bought),
            balance,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let percent = |share: f64, what| format!("{:>6.1}% of {what}", 100.0 * share);
        let rows = [
            ("Matches", format!("{:>7}", self.matches)),
            ("Length", format!("{:>7.0} s on average", self.mean_match_seconds)),
            ("Deaths", format!("{:>7}", self.deaths)),
            (
                "First enemy in sight",
                format!("{:>7.1} s after spawning, at the median", self.median_first_sight_seconds),
            ),
            ("Enemy in sight", percent(self.in_sight_share, "the time")),
            ("Dead", percent(self.dead_share, "the time")),
            ("Headshots", percent(self.head_shot_share, "hits")),
            ("Stalls", format!("{:>7}", self.stalls)),
        ];
        rows.iter().try_for_each(|(label, value)| writeln!(out, "{label:<21}{value}"))?;
        write_counts(out, "Matches ended by", &self.endings)?;
        write_counts(out, "Guns chosen", &self.guns_bought)?;
        self.balance.iter().try_for_each(|report| balance::write(out, report))?;
        write!(out, "\nDigest {}", self.digest)
    }
}
