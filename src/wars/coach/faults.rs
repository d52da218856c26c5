//! Says what was wrong with a turn, from what kept happening in its rollouts and not in those of the better turn.

use super::comparison::{Comparison, Trial};
use super::rollout::TurnSummary;
use crate::wars::rules::{Kind, Side, UnitId};
use serde::Serialize;
use std::ops::Range;

const MAX_FAULTS: usize = 2;
/// How much more often something must happen after one line than after the other, to be put down to it.
const MIN_GAP_PERCENT: u32 = 40;
/// A smaller difference in hp is not worth a mention.
const MIN_DAMAGE_GAP: u32 = 2;

/// Turns of a rollout.
const OWN_TURN: Range<usize> = 0..1;
const REPLY: Range<usize> = 1..2;
const UNTIL_REPLY: Range<usize> = 0..2;

/// The most serious first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "fault", rename_all = "snake_case")]
pub enum Fault {
    MissedWin,
    /// The game could be lost before the player's next turn.
    AllowedDefeat,
    /// Lost during the player's own turn: to return fire, flames or their own artillery.
    ThrewAway {
        units: Vec<Kind>,
    },
    /// Left for the enemy to destroy. `were_lost` if it did destroy them all.
    Exposed {
        units: Vec<Kind>,
        were_lost: bool,
    },
    MissedKill {
        units: Vec<Kind>,
    },
    MissedCapture,
    AllowedCapture,
    /// Average hp, with the played turn and with the better one.
    DealtLess {
        played: u32,
        better: u32,
    },
    TookMore {
        played: u32,
        better: u32,
    },
    /// Safe for a turn, but usually lost in the next two.
    Stranded {
        units: Vec<Kind>,
    },
}

/// Empty if the better turn is better in no way that is easy to name. `sequel` is what the player really lost up to
/// their next turn.
pub(super) fn find(comparison: &Comparison, sequel: &[UnitId]) -> Vec<Fault> {
    let Comparison { played, better } = comparison;
    let (start, side) = (&played.line.start, played.line.side());
    let kinds = |units: &[UnitId]| units.iter().map(|&id| start.unit(id).kind).collect::<Vec<_>>();
    let dying = |side: Side, often: &Trial, seldom: &Trial, turns: Range<usize>| -> Vec<UnitId> {
        let dies_more = |&id: &UnitId| happens_more(often, seldom, turns.clone(), |turn| turn.died.contains(id));
        start.army(side).filter(dies_more).collect()
    };

    if happens_more(better, played, OWN_TURN, |turn| turn.winner == Some(side)) {
        return vec![Fault::MissedWin];
    }
    let mut faults = Vec::new();
    if happens_more(played, better, UNTIL_REPLY, |turn| turn.winner == Some(side.other())) {
        faults.push(Fault::AllowedDefeat);
    }
    let lost_anyway = |&id: &UnitId| percent(played, OWN_TURN, |turn| turn.died.contains(id)) >= 50;
    let (thrown_away, exposed): (Vec<_>, Vec<_>) =
        dying(side, played, better, UNTIL_REPLY).into_iter().partition(lost_anyway);
    if !thrown_away.is_empty() {
        faults.push(Fault::ThrewAway { units: kinds(&thrown_away) });
    }
    if !exposed.is_empty() {
        faults.push(Fault::Exposed { units: kinds(&exposed), were_lost: exposed.iter().all(|id| sequel.contains(id)) });
    }
    let (really_left, would_be_left) = (played.line.end(), better.line.end());
    let mut spared = dying(side.other(), better, played, OWN_TURN);
    spared.retain(|&id| really_left.is_alive(id) && !would_be_left.is_alive(id));
    if !spared.is_empty() {
        faults.push(Fault::MissedKill { units: kinds(&spared) });
    }
    if happens_more(better, played, OWN_TURN, |turn| turn.captures > 0) {
        faults.push(Fault::MissedCapture);
    }
    if happens_more(played, better, REPLY, |turn| turn.captures > 0) {
        faults.push(Fault::AllowedCapture);
    }
    if faults.is_empty() {
        faults.extend(damage_faults(comparison, side));
        let stranded = dying(side, played, better, 0..usize::MAX);
        faults.extend((!stranded.is_empty()).then(|| Fault::Stranded { units: kinds(&stranded) }));
    }
    faults.truncate(MAX_FAULTS);
    faults
}

fn damage_faults(Comparison { played, better }: &Comparison, side: Side) -> impl Iterator<Item = Fault> {
    let dealt = [played, better].map(|trial| mean_damage(trial, OWN_TURN, side.other()));
    let taken = [played, better].map(|trial| mean_damage(trial, UNTIL_REPLY, side));
    let dealt_less = Fault::DealtLess { played: dealt[0], better: dealt[1] };
    let took_more = Fault::TookMore { played: taken[0], better: taken[1] };
    let dealt_less = (dealt[0] + MIN_DAMAGE_GAP <= dealt[1]).then_some(dealt_less);
    dealt_less.into_iter().chain((taken[1] + MIN_DAMAGE_GAP <= taken[0]).then_some(took_more))
}

fn happens_more(often: &Trial, seldom: &Trial, turns: Range<usize>, happened: impl Fn(&TurnSummary) -> bool) -> bool {
    percent(often, turns.clone(), &happened) >= percent(seldom, turns, &happened) + MIN_GAP_PERCENT
}

/// The share of rollouts in which something happened in any of these turns.
fn percent(trial: &Trial, turns: Range<usize>, happened: impl Fn(&TurnSummary) -> bool) -> u32 {
    let rollouts = trial.rollouts.iter();
    let count =
        rollouts.filter(|rollout| rollout.turns.iter().take(turns.end).skip(turns.start).any(&happened)).count();
    (100 * count / trial.rollouts.len()) as u32
}

fn mean_damage(trial: &Trial, turns: Range<usize>, to: Side) -> u32 {
    let summaries = trial.rollouts.iter().flat_map(|rollout| &rollout.turns[turns.clone()]);
    let (total, count) = (summaries.map(|turn| turn.damage[to as usize]).sum::<u32>(), trial.rollouts.len() as u32);
    (total + count / 2) / count
}
