//! Reviews a finished game in small steps, so that it can take turns with other work and report its progress.

use super::comparison::Comparison;
use super::rollout::{Rollout, lead};
use super::{GoodTurn, GraphPoint, Line, Mistake, Review, SideReview, faults};
use crate::wars::ai::Cancelled;
use crate::wars::rules::{Event, Position, Side, UnitId};
use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

/// These bound the work for a game of any length.
pub const MAX_GRAPH_POINTS: usize = 100;
/// Shared between the sides.
pub const MAX_JUDGED_TURNS: usize = 60;
const MAX_DECISIONS_PER_TURN: usize = 3;

const SHOWN_MISTAKES: usize = 3;
const GRAPH_SAMPLES: i32 = 6;
/// A turn for each side, so that having the move is no advantage in itself.
const GRAPH_TURNS: usize = 2;
/// About how many graph points take as long as one decision.
const DECISION_WEIGHT: usize = 10;

pub struct Reviewer {
    /// Every turn of the game.
    turns: Vec<Line>,
    /// The turns whose start is still to be put on the graph, as indexes, the next one last.
    ungraphed: Vec<usize>,
    /// Those still to be judged, the next one last.
    decisions: Vec<Decision>,
    /// Of the next decision, once the coach has planned its own turn.
    comparison: Option<Comparison>,
    /// Judged turns that the coach could not improve, as indexes.
    sound_turns: Vec<usize>,
    total_work: usize,
    review: Review,
}

/// The rest of a turn, from one of its events on.
#[derive(Clone, Copy)]
struct Decision {
    turn: usize,
    event: usize,
}

impl Reviewer {
    /// Judges the turns of `sides` from `first_turn` on. There must be at least one event.
    pub fn new(opening: &Position, events: &[Event], sides: &[Side], first_turn: u32) -> Self {
        let turns = Line::split(opening, events);
        let (mut decisions, mut reviews, mut sound_turns) = (Vec::new(), Vec::new(), Vec::new());
        for &side in sides {
            let mut own: Vec<_> = (0..turns.len())
                .filter(|&turn| turns[turn].start.turn() >= first_turn)
                .filter(|&turn| turns[turn].side() == side && is_complete(&turns[turn]))
                .collect();
            let turns_played = own.len() as u32;
            own.sort_by_cached_key(|&turn| Reverse(eventfulness(&turns, turn)));
            own.truncate(MAX_JUDGED_TURNS / sides.len());
            for &turn in own.iter().filter(|&&turn| !turns[turn].end().has_lost(side.other())) {
                let points = turns[turn].decision_points().into_iter().take(MAX_DECISIONS_PER_TURN);
                decisions.extend(points.map(|event| Decision { turn, event }));
            }
            let turns_judged = own.len() as u32;
            reviews.push(SideReview {
                side,
                turns_played,
                turns_judged,
                mistake_count: 0,
                mistakes: Vec::new(),
                best_turn: None,
            });
            sound_turns.extend(own);
        }
        let ungraphed = (0..turns.len()).step_by(turns.len().div_ceil(MAX_GRAPH_POINTS)).rev().collect();
        let mut reviewer = Self {
            turns,
            ungraphed,
            decisions,
            comparison: None,
            sound_turns,
            total_work: 0,
            review: Review { graph: Vec::new(), sides: reviews },
        };
        reviewer.total_work = reviewer.work_left();
        reviewer
    }

    fn work_left(&self) -> usize {
        self.ungraphed.len() + DECISION_WEIGHT * self.decisions.len()
    }

    pub fn is_done(&self) -> bool {
        self.work_left() == 0
    }

    pub fn percent_done(&self) -> u8 {
        (100 - 100 * self.work_left() / self.total_work) as u8
    }

    /// Does a little more: one point of the graph, one plan, or one pair of rollouts.
    pub fn step(&mut self, cancel: &AtomicBool) -> Result<(), Cancelled> {
        if let Some(&turn) = self.ungraphed.last() {
            self.review.graph.push(graph_point(&self.turns[turn].start, cancel)?);
            self.ungraphed.pop();
        } else if let Some(&decision) = self.decisions.last() {
            let Some(comparison) = &mut self.comparison else {
                let played = self.turns[decision.turn].rest(decision.event);
                let better = Line::best(&played.start, cancel)?;
                self.comparison = Some(Comparison::new(played, better));
                return Ok(());
            };
            comparison.sample(cancel)?;
            if let Some(comparison) = self.comparison.take_if(|comparison| comparison.is_settled()) {
                self.decisions.pop();
                self.record(decision, &comparison);
            }
        }
        Ok(())
    }

    fn record(&mut self, Decision { turn, event }: Decision, comparison: &Comparison) {
        if !comparison.is_close() {
            self.sound_turns.retain(|&sound| sound != turn);
        }
        if !comparison.is_mistake() {
            return;
        }
        let played = &self.turns[turn];
        let events = [&played.events[..event], &comparison.better.line.events].concat();
        let better = Line { start: played.start.clone(), events };
        let mistake = Mistake {
            turn: played.start.turn(),
            cost: comparison.cost(),
            faults: faults::find(comparison, &deaths(with_reply(&self.turns, turn))),
            shares_start: event > 0,
            played: played.clone(),
            better,
        };
        let reviews = self.review.sides.iter_mut();
        reviews.filter(|review| review.side == played.side()).for_each(|review| review.mistakes.push(mistake.clone()));
    }

    /// The review, once it [is done](Self::is_done).
    pub fn finish(self) -> Review {
        let Self { mut review, turns, sound_turns, .. } = self;
        let end = turns.last().expect("a finished game has an event").end();
        review.graph.push(GraphPoint { turn: end.turn() + 1, lead: lead(&end, Side::South) });
        for SideReview { side, mistakes, mistake_count, best_turn, .. } in &mut review.sides {
            // A turn counts once, at its worst decision.
            mistakes.sort_by_key(|mistake| (mistake.turn, Reverse(mistake.cost)));
            mistakes.dedup_by_key(|mistake| mistake.turn);
            mistakes.sort_by_key(|mistake| Reverse(mistake.cost));
            *mistake_count = mistakes.len() as u32;
            mistakes.truncate(SHOWN_MISTAKES);
            let sound = sound_turns.iter().map(|&turn| &turns[turn]).filter(|line| line.side() == *side);
            *best_turn = sound.filter_map(good_turn).max_by_key(|(gain, _)| *gain).map(|(_, turn)| turn);
        }
        review
    }
}

/// A turn that was cut short, as by a resignation, cannot be judged.
fn is_complete(turn: &Line) -> bool {
    let end = turn.end();
    !turn.start.is_decided() && (end.is_decided() || end.turn() > turn.start.turn())
}

fn with_reply(turns: &[Line], turn: usize) -> &[Line] {
    &turns[turn..turns.len().min(turn + 2)]
}

/// Ranks the turns of a game too long to judge whole: by the lead lost up to the next turn, then by the fighting.
fn eventfulness(turns: &[Line], turn: usize) -> (i32, usize) {
    let (lines, side) = (with_reply(turns, turn), turns[turn].side());
    let lost = lead(&lines[0].start, side) - lead(&lines[lines.len() - 1].end(), side);
    let events = lines.iter().flat_map(|line| &line.events);
    (lost.max(0), events.filter(|event| matches!(event, Event::UnitAttacked { .. })).count())
}

fn deaths(lines: &[Line]) -> Vec<UnitId> {
    let events = lines.iter().flat_map(|line| &line.events);
    events.filter_map(|event| if let Event::UnitDied { unit, .. } = event { Some(*unit) } else { None }).collect()
}

fn graph_point(position: &Position, cancel: &AtomicBool) -> Result<GraphPoint, Cancelled> {
    let mut total = 0;
    for sample in 0..GRAPH_SAMPLES as u64 {
        total += Rollout::play(position, &[], GRAPH_TURNS, sample, cancel)?.lead;
    }
    let sign = if position.to_move() == Side::South { 1 } else { -1 };
    Ok(GraphPoint { turn: position.turn(), lead: sign * total / GRAPH_SAMPLES })
}

/// With the lead that it gained. `None` unless it destroyed or captured something.
fn good_turn(line: &Line) -> Option<(i32, GoodTurn)> {
    let side = line.side();
    let destroyed = line.losses(side.other());
    let captured = line.events.iter().any(|event| matches!(event, Event::BuildingCaptured { .. }));
    let gain = lead(&line.end(), side) - lead(&line.start, side);
    (gain > 0 && (captured || !destroyed.is_empty()))
        .then(|| (gain, GoodTurn { turn: line.start.turn(), destroyed, captured, played: line.clone() }))
}
