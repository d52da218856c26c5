//! What each visitor is sent: a hello, and then the state whenever it changes, whole or as a delta.

use super::GameSession;
use super::messages::{Notice, State, Unchanged};
use super::saved::PlayerKey;
use crate::wars::Game;
use crate::wars::rules::{Advice, PositionJson, Side, unit_table};
use std::sync::Arc;

/// One connection to a game, and how much of the game it has been sent.
pub struct Visitor {
    /// `None` without a cookie.
    pub(super) key: Option<PlayerKey>,
    wants_deltas: bool,
    sent_sides: Option<Vec<Side>>,
    sent_state: Option<SentState>,
}

impl Visitor {
    pub(super) const fn new(key: Option<PlayerKey>, wants_deltas: bool) -> Self {
        Self { key, wants_deltas, sent_sides: None, sent_state: None }
    }
}

struct SentState {
    change_count: u64,
    event_count: usize,
    status: Status,
    snapshot: Arc<Snapshot>,
}

/// The parts of a state that only the server around the session knows. [`State`] describes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub mover_away: bool,
    pub cannot_save: bool,
}

/// The large parts of a state, computed once for all visitors.
pub(super) struct Snapshot {
    position: PositionJson,
    advice: Vec<Advice>,
}

impl Snapshot {
    fn of(game: &Game) -> Self {
        Self { position: game.position().clone().into(), advice: game.advice() }
    }

    fn unchanged_since(&self, previous: &Self) -> Unchanged {
        let (new, old) = (&self.position, &previous.position);
        let same_advice = self.advice.iter().filter(|advice| previous.advice.contains(advice));
        Unchanged {
            terrain: new.rows == old.rows && new.heights == old.heights && new.roads == old.roads,
            advice: same_advice.map(|advice| advice.unit).collect(),
        }
    }

    fn position_without_terrain(&self) -> PositionJson {
        PositionJson { rows: Vec::new(), heights: Some(Vec::new()), roads: Vec::new(), ..self.position.clone() }
    }
}

impl GameSession {
    /// The next message that `visitor` is due, if any. Changes that it has missed are merged into one state.
    pub fn next_update(&self, visitor: &mut Visitor, status: Status, build: &str) -> Option<String> {
        let sides = self.sides(visitor);
        if visitor.sent_sides.as_ref() != Some(&sides) {
            (visitor.sent_sides, visitor.sent_state) = (Some(sides.clone()), None);
            let rules = self.game.position().rules();
            let (units, rules) = (&unit_table(rules), rules.into());
            return Some(Notice::Hello { build, options: self.saved.options, sides, units, rules }.to_json());
        }
        if visitor
            .sent_state
            .as_ref()
            .is_some_and(|sent| (sent.change_count, sent.status) == (self.change_count, status))
        {
            return None;
        }

        let (events, position) = (self.game.events(), self.game.position());
        let snapshot = self.snapshot.get_or_init(|| Arc::new(Snapshot::of(&self.game)));
        let previous = visitor.sent_state.replace(SentState {
            change_count: self.change_count,
            event_count: events.len(),
            status,
            snapshot: snapshot.clone(),
        });
        let delta_base = previous.as_ref().filter(|_| visitor.wants_deltas);
        let unchanged = delta_base.map(|sent| snapshot.unchanged_since(&sent.snapshot));
        let without_terrain = unchanged.as_ref().filter(|it| it.terrain).map(|_| snapshot.position_without_terrain());
        let is_needed = |advice: &&Advice| unchanged.as_ref().is_none_or(|it| !it.advice.contains(&advice.unit));
        let state = State {
            events: previous
                .filter(|sent| sent.change_count >= self.rewound_at)
                .map(|sent| &events[sent.event_count..]),
            position: without_terrain.as_ref().unwrap_or(&snapshot.position),
            advice: snapshot.advice.iter().filter(is_needed).collect(),
            unchanged,
            can_undo: self.game.can_undo() && sides.contains(&position.to_move()),
            coach: self.coach_offer(visitor),
            outcome: self.game.outcome(),
            summary: self.summary(),
            outlook: position.outlook(),
            objective: position.objective().map(|objective| objective.progress(position)),
            mission: self.mission_progress(),
            puzzle: self.puzzle_progress(),
            awaiting_friend: self.is_awaiting_friend(),
            mover_away: status.mover_away,
            cannot_save: status.cannot_save,
            rematch: self.saved.rematch.as_deref().filter(|_| !sides.is_empty()),
            friends: self.friends_state(visitor),
        };
        Some(Notice::State(state).to_json())
    }
}
