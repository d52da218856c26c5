//! A live game: its opening, its events, and the secrets that a position leaves out.

use super::maps::{Map, Scenario};
use super::puzzle::wins_whatever_the_dice;
use super::rules::{Advice, Death, Dice, Ending, Event, Hex, Kind, Order, Outcome, Position, Refusal, RuleSet, Side};
use super::worst_dice::{WorstDice, narrow_forecasts};
use crate::engine::random;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::cmp::Ordering;

/// A game between two computers is stopped at any of these.
const MAX_EMPTY_TURNS: u32 = 4;
const MAX_TURNS_WITHOUT_ATTACK: u32 = 40;
const MAX_TURNS: u32 = 200;

/// How to start a game on a built-in map. `dice_seed` must never reach a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub map: Map,
    /// Shapes a random map. None is its fixed default.
    pub map_seed: Option<u64>,
    pub rules: RuleSet,
    pub dice_seed: u64,
    /// Between two computers a game that stalls is stopped.
    pub computers_only: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {0} does not fit the game before it")]
pub struct InvalidEvent(pub usize);

/// Deliberately not serialisable: send its position and its events.
#[derive(Clone)]
pub struct Game {
    scenario: Scenario,
    dice_seed: u64,
    computers_only: bool,
    is_puzzle: bool,
    position: Position,
    events: Vec<Event>,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let scenario = setup.map.scenario_under(setup.rules, setup.map_seed);
        Self::from_scenario(scenario, setup.dice_seed, setup.computers_only)
    }

    pub fn from_scenario(scenario: Scenario, dice_seed: u64, computers_only: bool) -> Self {
        let position = scenario.opening.clone();
        Self { position, scenario, dice_seed, computers_only, is_puzzle: false, events: Vec::new() }
    }

    /// A puzzle has the worst dice, and is won only by orders that would win on every other roll too.
    #[must_use]
    pub fn with_puzzle_dice(self, is_puzzle: bool) -> Self {
        Self { is_puzzle, ..self }
    }

    /// The game as it stood after `events`, with the same dice to come.
    pub fn replay(mut self, events: impl IntoIterator<Item = Event>) -> Result<Self, InvalidEvent> {
        for event in events {
            if self.outcome().is_some() || !self.position.can_apply(event) {
                return Err(InvalidEvent(self.events.len()));
            }
            self.position.apply(event);
            self.events.push(event);
        }
        Ok(self)
    }

    /// The same game before its first event, with other dice.
    #[must_use]
    pub fn restarted(&self, dice_seed: u64) -> Self {
        Self::from_scenario(self.scenario.clone(), dice_seed, self.computers_only).with_puzzle_dice(self.is_puzzle)
    }

    pub const fn has_same_dice(&self, other: &Self) -> bool {
        self.dice_seed == other.dice_seed
    }

    /// It holds the prizes, so it is never sent to a player.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn opening(&self) -> &Position {
        &self.scenario.opening
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// For each unit on the board, with the forecasts of this game's dice.
    pub fn advice(&self) -> Vec<Advice> {
        let position = &self.position;
        let mut advice: Vec<_> = position.all_units_on_board().filter_map(|unit| position.advice(unit)).collect();
        if self.is_puzzle {
            advice.iter_mut().for_each(narrow_forecasts);
        }
        advice
    }

    /// The orders that caused the events.
    pub fn orders(&self) -> Vec<Order> {
        self.events.iter().filter_map(|event| event.order()).collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.events.last()? {
            Event::GameEnded(outcome) => Some(*outcome),
            _ => None,
        }
    }

    /// Gives the events that the order caused. One that is refused changes nothing.
    pub fn play(&mut self, side: Side, order: Order) -> Result<&[Event], Refusal> {
        self.check_turn(side)?;
        let before = self.events.len();
        let (prizes, log) = (&self.scenario.prizes, &mut self.events);
        if self.is_puzzle {
            self.position.execute(order, &mut WorstDice::new(prizes, |event| log.push(event)))?;
        } else {
            self.position.execute(order, &mut SeededDice { seed: self.dice_seed, rng: None, prizes, log })?;
        }
        if let Some(outcome) = self.position.outcome() {
            self.events.push(Event::GameEnded(self.without_luck(outcome)));
        } else if let Some(ending) =
            (self.computers_only && order == Order::EndTurn).then(|| self.stalemate()).flatten()
        {
            self.end_on_hp(ending);
        }
        Ok(&self.events[before..])
    }

    /// The worst dice can still be lucky, as when return fire destroys a unit that was in its friend's way.
    fn without_luck(&self, outcome: Outcome) -> Outcome {
        let is_solved = self.is_puzzle && outcome.winner == Some(Side::South);
        if is_solved && !wins_whatever_the_dice(&self.scenario, &self.orders()) {
            return Outcome { winner: Some(Side::North), ending: Ending::NeededLuck };
        }
        outcome
    }

    /// Allowed on either side's turn.
    pub fn resign(&mut self, side: Side) -> Result<&[Event], Refusal> {
        self.end(Outcome { winner: Some(side.other()), ending: Ending::Resignation })
    }

    /// Ends the game for a reason that is not on the board.
    pub fn end(&mut self, outcome: Outcome) -> Result<&[Event], Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        self.events.push(Event::GameEnded(outcome));
        Ok(&self.events[self.events.len() - 1..])
    }

    /// Whether the last order was a move that revealed nothing.
    pub fn can_undo(&self) -> bool {
        self.events_before_last_move().is_some()
    }

    /// Takes back the last move, and drops its events as if it had never been made.
    pub fn undo(&mut self, side: Side) -> Result<(), Refusal> {
        self.check_turn(side)?;
        self.events.truncate(self.events_before_last_move().ok_or(Refusal::NothingToUndo)?);
        self.position = self.scenario.opening.clone();
        self.events.iter().for_each(|&event| self.position.apply(event));
        Ok(())
    }

    fn events_before_last_move(&self) -> Option<usize> {
        let reveals_nothing = |event: &Event| {
            matches!(
                event,
                Event::UnitBurned { .. }
                    | Event::BuildingCaptured { opened: false, .. }
                    | Event::ProductionStarted { .. }
            )
        };
        let last = self.events.iter().rposition(|event| !reveals_nothing(event))?;
        matches!(self.events[last], Event::UnitMoved { .. }).then_some(last)
    }

    fn check_turn(&self, side: Side) -> Result<(), Refusal> {
        match self.outcome() {
            Some(_) => Err(Refusal::GameOver),
            None if side != self.position.to_move() => Err(Refusal::NotYourTurn),
            None => Ok(()),
        }
    }

    fn stalemate(&self) -> Option<Ending> {
        let needs_no_order = |event: &&Event| {
            matches!(
                event,
                Event::TurnStarted { .. }
                    | Event::UnitRepaired { by: None, .. }
                    | Event::HexLit { by: None, .. }
                    | Event::HexBurntOut { .. }
                    | Event::UnitBurned { .. }
                    | Event::UnitDied { cause: Death::Burned | Death::WithCarrier, .. }
                    | Event::UnitBuilt { .. }
            )
        };
        let idle_events: Vec<_> = self.events.iter().rev().take_while(needs_no_order).collect();
        let ended = idle_events.iter().filter(|event| matches!(event, Event::TurnStarted { .. })).count() as u32;
        // The first of those turns to end held the last order, if there ever was one.
        if ended - u32::from(idle_events.len() < self.events.len()) >= MAX_EMPTY_TURNS {
            Some(Ending::EmptyTurns)
        } else if self.position.turns_without_attack() >= MAX_TURNS_WITHOUT_ATTACK {
            Some(Ending::NoAttacks)
        } else {
            (self.position.turn() > MAX_TURNS).then_some(Ending::TurnLimit)
        }
    }

    fn end_on_hp(&mut self, ending: Ending) {
        let winner = match self.position.total_hp(Side::South).cmp(&self.position.total_hp(Side::North)) {
            Ordering::Greater => Some(Side::South),
            Ordering::Less => Some(Side::North),
            Ordering::Equal => None,
        };
        self.events.push(Event::GameEnded(Outcome { winner, ending }));
    }
}

/// The real dice and prizes, for one order.
struct SeededDice<'a> {
    seed: u64,
    rng: Option<Pcg32>,
    prizes: &'a [Kind],
    log: &'a mut Vec<Event>,
}

impl SeededDice<'_> {
    /// Each attack has its own random stream, keyed by how many hits came before it. So the events alone restore
    /// the dice, and no move or undo changes the next roll.
    fn rng(&mut self) -> &mut Pcg32 {
        self.rng.get_or_insert_with(|| {
            let hits = self.log.iter().filter(|event| matches!(event, Event::UnitAttacked { .. })).count();
            random::stream(self.seed, &format!("wars dice {hits}"), 0)
        })
    }
}

impl Dice for SeededDice<'_> {
    fn roll(&mut self, attacker: Kind) -> u8 {
        self.rng().random_range(attacker.rolls())
    }

    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        hexes[usize::from(self.rng().random_range(0..hexes.len() as u8))]
    }

    /// A wreck's toss goes on from its attack's stream. The tosses at a turn's start have a stream for that turn.
    fn ignites(&mut self) -> bool {
        let rng = self.rng.get_or_insert_with(|| {
            let turns = self.log.iter().filter(|event| matches!(event, Event::TurnStarted { .. })).count();
            random::stream(self.seed, &format!("wars fire {turns}"), 0)
        });
        rng.random()
    }

    fn prize(&mut self, building: usize) -> Option<Kind> {
        self.prizes.get(building).copied()
    }

    fn on_event(&mut self, event: Event) {
        self.log.push(event);
    }
}
