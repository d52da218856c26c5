//! A game with its visitors: who plays each side, what they may ask, and what each is sent.
//! It has no socket, clock or database.

mod challenge;
mod coaching;
mod friends;
mod messages;
mod options;
mod puzzle;
mod rewards;
mod saved;
mod summary;
mod updates;
mod version_2;

pub use coaching::{Answer, CoachRefusal, Continuation, FinishedGame, Question};
pub use friends::{AWAY_SECONDS_TO_CLAIM, IDLE_SECONDS_TO_CLAIM};
pub use messages::{Notice, Request};
pub use options::{GameOptions, InvalidOption, Mode};
pub use saved::{Opening, SAVE_VERSION, SavedGame, Seeds};
pub use summary::{EngineInfo, level_best};
pub use updates::{Status, Visitor};
pub use version_2::FitsVersion2;

use super::ai::Engine;
use super::rules::{self, Event, Order, Side};
use super::{Game, InvalidEvent};
use friends::Clock;
use std::sync::{Arc, OnceLock};
use updates::Snapshot;

/// Far past any real game. It bounds what one game can make the server keep.
pub const MAX_TURNS: u32 = 1000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Rules(#[from] rules::Refusal),
    #[error("You are watching this game, and cannot give orders.")]
    Spectating,
    #[error("That turn has not been played.")]
    NoSuchTurn,
    #[error("A game can last {MAX_TURNS} turns. This one can only be resigned.")]
    TooLong,
    #[error("This game is not over yet.")]
    NotOver,
    #[error("That is only for a game with a friend by link.")]
    NotByLink,
    #[error("Your friend has not joined yet.")]
    NoFriendYet,
    #[error("You have just offered a draw. You can offer another two turns after it.")]
    DrawOfferedLately,
    #[error("No draw is on offer.")]
    NoDrawOffer,
    #[error("Your friend has not abandoned this game.")]
    NotAbandoned,
    #[error("Orange can only be taken over before its first move, and not by Blue.")]
    SideTaken,
    #[error("Only a mission or a puzzle can be started again.")]
    NoRetry,
    #[error("Only a puzzle has a solution to show.")]
    NoSolution,
}

/// What the caller of [`GameSession::handle`] has left to do.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    /// Nothing: any change reaches every visitor through [`GameSession::next_update`].
    Done,
    /// Send this to the visitor who asked.
    Reply(String),
    /// Store a new game, and pass its id to [`GameSession::set_rematch`].
    CreateRematch,
    /// Pass this to the coach.
    AskCoach(Question),
}

/// A computer's turn, to be played on this copy of the game and handed to [`GameSession::finish_search`].
pub struct SearchJob {
    pub engine: Engine,
    pub game: Game,
    pub seed: u64,
}

#[derive(Clone)]
pub struct GameSession {
    saved: SavedGame,
    game: Game,
    change_count: u64,
    /// `change_count` when events were last taken back. Anyone further behind cannot catch up by events.
    rewound_at: u64,
    /// The latest turn that any visitor has finished showing.
    shown_turn: u32,
    clock: Clock,
    snapshot: OnceLock<Arc<Snapshot>>,
}

impl GameSession {
    pub fn resume(
        saved: SavedGame,
        opening: Opening,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<Self, InvalidEvent> {
        let game = saved.start(opening).replay(events)?;
        Ok(Self {
            saved,
            game,
            change_count: 0,
            rewound_at: 0,
            shown_turn: 0,
            clock: Clock::default(),
            snapshot: OnceLock::new(),
        })
    }

    /// Takes on the same game as another process has saved it, keeping this session's visitors valid.
    pub fn replace_with(&mut self, newer: Self) {
        let is_continuation = newer.is_same_attempt(self) && newer.game.events().starts_with(self.game.events());
        (self.saved, self.game) = (newer.saved, newer.game);
        self.mark_changed();
        self.clock.changed_at = newer.clock.changed_at;
        if !is_continuation {
            self.rewound_at = self.change_count;
        }
    }

    /// Returns to an earlier clone. No visitor may have been sent an update since it was made.
    pub fn roll_back_to(&mut self, checkpoint: &Self) {
        *self = Self { shown_turn: self.shown_turn, clock: self.clock, ..checkpoint.clone() };
    }

    pub const fn saved(&self) -> &SavedGame {
        &self.saved
    }

    /// Goes up whenever there is something new to store and to send.
    pub const fn change_count(&self) -> u64 {
        self.change_count
    }

    fn mark_changed(&mut self) {
        self.change_count += 1;
        self.clock.changed_at = self.clock.changed_at.max(self.clock.now);
        self.snapshot.take();
    }

    pub fn turn(&self) -> u32 {
        self.game.position().turn()
    }

    /// The events of each turn so far, from the first. A turn ends with the event that starts the next.
    pub fn turns(&self) -> impl Iterator<Item = &[Event]> {
        self.game.events().split_inclusive(|event| matches!(event, Event::TurnStarted { .. }))
    }

    pub fn join(&mut self, cookie: Option<u128>, wants_deltas: bool) -> Visitor {
        let visitor = Visitor::new(cookie.map(|cookie| self.saved.player_key(cookie)), wants_deltas);
        self.offer_open_side(&visitor);
        visitor
    }

    fn plays(&self, visitor: &Visitor, side: Side) -> bool {
        visitor.key.is_some() && self.saved.player(side) == visitor.key
    }

    fn sides(&self, visitor: &Visitor) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.plays(visitor, side)).collect()
    }

    pub fn is_player(&self, visitor: &Visitor) -> bool {
        !self.sides(visitor).is_empty()
    }

    /// Whether it is the turn of a person who is none of these visitors.
    pub fn is_mover_away<'a>(&self, mut visitors: impl Iterator<Item = &'a Visitor>) -> bool {
        let mover = self.saved.player(self.game.position().to_move());
        mover.is_some() && visitors.all(|visitor| visitor.key != mover)
    }

    /// The side that a request is for. For someone who plays both, it is the one to move.
    fn acting_side(&self, visitor: &Visitor) -> Result<Side, Refusal> {
        let to_move = self.game.position().to_move();
        self.sides(visitor).into_iter().max_by_key(|&side| side == to_move).ok_or(Refusal::Spectating)
    }

    /// A request that is refused changes nothing.
    pub fn handle(&mut self, visitor: &Visitor, request: Request) -> Result<Response, Refusal> {
        match request {
            Request::Recall { turn } => return self.recall(turn).map(Response::Reply),
            Request::Coach(question) => return Ok(Response::AskCoach(question)),
            Request::Shown { turn } => self.shown_turn = self.shown_turn.max(turn.min(self.turn())),
            Request::Order { order: Order::EndTurn } if self.turn() >= MAX_TURNS => return Err(Refusal::TooLong),
            Request::Order { order } => {
                let side = self.acting_side(visitor)?;
                self.game.play(side, order)?;
                self.note_order(side);
                self.note_if_solved();
                self.mark_changed();
            }
            Request::Resign => {
                self.game.resign(self.acting_side(visitor)?)?;
                self.mark_changed();
            }
            Request::Undo => {
                self.game.undo(self.acting_side(visitor)?)?;
                self.mark_changed();
                self.rewound_at = self.change_count;
            }
            Request::Retry | Request::Solution | Request::Rematch if !self.is_player(visitor) => {
                return Err(Refusal::Spectating);
            }
            Request::Retry => self.retry()?,
            Request::Solution => self.show_solution()?,
            // A player has one game of each puzzle.
            Request::Rematch if self.saved.puzzle.is_some() => self.retry()?,
            Request::Rematch => return self.ask_for_rematch(visitor),
            Request::DeclineRematch => self.decline_rematch(visitor)?,
            Request::OfferDraw => self.offer_draw(visitor)?,
            Request::AcceptDraw => self.accept_draw(visitor)?,
            Request::DeclineDraw => self.decline_draw(visitor)?,
            Request::Claim { as_draw } => self.claim(visitor, as_draw)?,
            Request::TakeSide => self.take_side(visitor)?,
        }
        Ok(Response::Done)
    }

    fn recall(&self, turn: u32) -> Result<String, Refusal> {
        let earlier_turns = turn.checked_sub(1).ok_or(Refusal::NoSuchTurn)? as usize;
        let events = self.turns().nth(earlier_turns).ok_or(Refusal::NoSuchTurn)?;
        let mut before = self.game.opening().clone();
        self.turns().take(earlier_turns).flatten().for_each(|&event| before.apply(event));
        let mut after = before.clone();
        events.iter().for_each(|&event| after.apply(event));
        Ok(Notice::Recalled { turn, before: &before, events, after: &after }.to_json())
    }

    /// The turn that a computer should be playing now, if any.
    pub fn search_job(&self) -> Option<SearchJob> {
        let is_watched = self.saved.options.mode != Mode::AiVsAi || self.turn() <= self.shown_turn + 1;
        let engine = self.saved.options.engine(self.game.position().to_move());
        let engine = engine.filter(|_| is_watched && self.game.outcome().is_none())?;
        Some(SearchJob { engine, game: self.game.clone(), seed: self.saved.seeds.search })
    }

    /// Takes a search's result, unless the game has moved on meanwhile, as by a resignation or a retry.
    pub fn finish_search(&mut self, played: Game) {
        let new_events = played.events().strip_prefix(self.game.events()).unwrap_or_default();
        if played.has_same_dice(&self.game) && !new_events.is_empty() {
            self.game = played;
            self.mark_changed();
        }
    }
}
