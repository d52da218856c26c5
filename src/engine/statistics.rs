//! Win rates with confidence intervals, for tournaments. This uses floating point, so no simulation may depend on it.

use serde::Serialize;
use std::fmt;

/// The z-score of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// One side's share of the games, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
        let count = games as f64;
        let (share, correction) = (wins / count, Z * Z / count);
        let centre = (share + correction / 2.0) / (1.0 + correction);
        let margin = (correction * (share * (1.0 - share) + correction / 4.0)).sqrt() / (1.0 + correction);
        Self { games, share, low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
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

impl fmt::Display for WinRate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|fraction| fraction * 100.0);
        write!(formatter, "{share:.1}% of {} games (95% interval {low:.1}–{high:.1}%)", self.games)
    }
}
