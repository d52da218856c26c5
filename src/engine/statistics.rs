//! Win rates with confidence intervals, for tournaments. This uses floating point, so no simulation may depend on it.

use serde::Serialize;
use std::fmt;

/// The z-score of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;
/// Fewer groups than this say too little about how much groups differ.
const MIN_CLUSTERS: usize = 4;

/// One side's share of the games, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WinRate {
    pub games: u64,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl WinRate {
    /// A draw is half a win. With no games the interval is 0 to 1.
    pub fn new(wins: f64, games: u64) -> Self {
        if games == 0 {
            return Self { games, share: 0.5, low: 0.0, high: 1.0 };
        }
        Self::wilson(games, wins / games as f64, games as f64)
    }

    /// For games that come in groups and are not independent within one, such as the rounds of a match, which share an
    /// economy. Each group is its wins and its games.
    ///
    /// The interval is that of the number of independent games that would vary as much as the groups do (the effective
    /// sample size), reduced for how few groups there are. It is never narrower than for independent games.
    pub fn clustered(groups: &[(u64, u64)]) -> Self {
        let (wins, games) = groups.iter().fold((0, 0), |sum, group| (sum.0 + group.0, sum.1 + group.1));
        if games == 0 {
            return Self::new(0.0, 0);
        }
        let (share, count, clusters) = (wins as f64 / games as f64, games as f64, groups.len() as f64);
        if groups.len() < MIN_CLUSTERS {
            return Self::wilson(games, share, clusters);
        }
        let squares: f64 = groups.iter().map(|&(wins, games)| (wins as f64 - share * games as f64).powi(2)).sum();
        let (variance, if_independent) = (squares * clusters / (clusters - 1.0), count * share * (1.0 - share));
        let design_effect = if variance > if_independent { variance / if_independent } else { 1.0 };
        Self::wilson(games, share, count / design_effect * (Z / student_t(clusters - 1.0)).powi(2))
    }

    fn wilson(games: u64, share: f64, sample_size: f64) -> Self {
        let correction = Z * Z / sample_size;
        let centre = (share + correction / 2.0) / (1.0 + correction);
        let margin = (correction * (share * (1.0 - share) + correction / 4.0)).sqrt() / (1.0 + correction);
        Self { games, share, low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
    }

    /// The other side's rate.
    pub fn opponents(self) -> Self {
        Self { games: self.games, share: 1.0 - self.share, low: 1.0 - self.high, high: 1.0 - self.low }
    }

    /// Names the stronger side, unless the interval includes 50%.
    pub fn verdict(&self, first: impl fmt::Display, second: impl fmt::Display) -> String {
        match self {
            Self { low, .. } if *low > 0.5 => format!("{first} is stronger than {second}"),
            Self { high, .. } if *high < 0.5 => format!("{second} is stronger than {first}"),
            _ => "no measurable difference".to_owned(),
        }
    }
}

/// What [`Z`] becomes when the variance is itself estimated, by the first terms of the Cornish–Fisher expansion.
fn student_t(degrees_of_freedom: f64) -> f64 {
    let second_term = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * degrees_of_freedom.powi(2));
    Z + (Z.powi(3) + Z) / (4.0 * degrees_of_freedom) + second_term
}

impl fmt::Display for WinRate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|fraction| fraction * 100.0);
        write!(formatter, "{share:.1}% of {} games (95% interval {low:.1}–{high:.1}%)", self.games)
    }
}
