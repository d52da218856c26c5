//! What a tournament's score says about who is stronger. This is for reports, and never part of a simulation.

use serde::Serialize;
use std::fmt;

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// One side's share of the games, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub games: u64,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Standing {
    /// A draw is half a win. With no games nothing is known: the interval is everything.
    pub fn new(wins: f64, games: u64) -> Self {
        if games == 0 {
            return Self { games, share: 0.5, low: 0.0, high: 1.0 };
        }
        let count = games as f64;
        let (share, pull) = (wins / count, Z * Z / count);
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let margin = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
        Self { games, share, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) }
    }

    /// Names the stronger side, unless the interval spans an even score.
    pub fn verdict(&self, first: impl fmt::Display, second: impl fmt::Display) -> String {
        match self {
            Self { low, .. } if *low > 0.5 => format!("{first} is stronger than {second}"),
            Self { high, .. } if *high < 0.5 => format!("{second} is stronger than {first}"),
            _ => "no measurable difference".to_owned(),
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|fraction| fraction * 100.0);
        write!(formatter, "{share:.1}% of {} games (95% interval {low:.1}–{high:.1}%)", self.games)
    }
}
