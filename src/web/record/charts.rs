//! The geometry of a record's trend charts. Positions are in percent of the chart, so that it fits any width.

use super::wording::{self, Measure};
use crate::store::record::{Figures, MatchEntry};

/// How many of the latest matches a chart shows.
pub const CHART_MATCHES: u8 = 40;
/// The line is the measure over this many matches at a time.
pub const ROLLING_MATCHES: usize = 10;
/// A chart reaches at least this many times the average, so that a first match is not drawn at its very top.
const HEADROOM: f64 = 1.5;

pub struct Trend {
    pub measure: Measure,
    /// The measure over every match in the record.
    pub overall: String,
    /// How far down the chart that is.
    pub overall_y: Option<f64>,
    /// One for each match that has a value.
    pub dots: Vec<Dot>,
    /// The `points` of the rolling line.
    pub line: String,
    /// The value at the top of the chart. The bottom is 0.
    pub top: String,
    /// Left out until the record has more matches than the line takes together.
    pub lately: Option<Lately>,
}

pub struct Dot {
    pub x: f64,
    pub y: f64,
    pub label: String,
}

/// The latest matches, beside the whole record.
pub struct Lately {
    pub value: String,
    /// `up`, `down` or `level`.
    pub direction: &'static str,
}

impl Trend {
    /// `latest` is oldest first.
    pub fn of(measure: Measure, overall: &Figures, latest: &[MatchEntry]) -> Self {
        let singles: Vec<_> = latest.iter().map(|entry| measure.of(&entry.figures())).collect();
        let rolling: Vec<_> = (1..=latest.len()).map(|end| measure.of(&sum_of_last(&latest[..end]))).collect();
        let mean = measure.of(overall);
        let highest = singles.iter().chain(&rolling).flatten().copied().fold(HEADROOM * mean.unwrap_or(0.0), f64::max);
        let top = match measure {
            _ if highest == 0.0 => 1.0,
            Measure::Wins => 1.0,
            Measure::Headshots => highest.min(1.0),
            Measure::KillsPerDeath | Measure::Damage(_) => highest,
        };
        let x = |index: usize| if latest.len() == 1 { 50.0 } else { tenths(index as f64 / (latest.len() - 1) as f64) };
        let y = |value: f64| tenths(1.0 - value / top);

        let dots = singles.iter().zip(latest).enumerate().filter_map(|(index, (&value, entry))| {
            let shown = if measure == Measure::Wins { wording::match_outcome(entry) } else { measure.format(value?) };
            Some(Dot { x: x(index), y: y(value?), label: format!("{shown} on {}", entry.map) })
        });
        let points = (0..).zip(&rolling).filter_map(|(index, &value)| Some(format!("{},{}", x(index), y(value?))));
        let recent = rolling.last().copied().flatten().filter(|_| latest.len() > ROLLING_MATCHES);
        Self {
            measure,
            overall: measure.text(overall),
            overall_y: mean.map(y),
            dots: dots.collect(),
            line: points.collect::<Vec<_>>().join(" "),
            top: measure.format(top),
            lately: recent.zip(mean).map(|(recent, mean)| Lately::of(measure, recent, mean)),
        }
    }
}

impl Lately {
    fn of(measure: Measure, recent: f64, mean: f64) -> Self {
        let value = measure.format(recent);
        let direction = match recent > mean {
            _ if value == measure.format(mean) => "level",
            true => "up",
            false => "down",
        };
        Self { value, direction }
    }
}

fn sum_of_last(entries: &[MatchEntry]) -> Figures {
    let mut sum = Figures::default();
    entries.iter().rev().take(ROLLING_MATCHES).for_each(|entry| sum += entry.figures());
    sum
}

/// A share as a percentage, rounded to a tenth.
fn tenths(share: f64) -> f64 {
    (1000.0 * share).round() / 10.0
}
