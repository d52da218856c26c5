//! What the coach may be asked about a game, by whom and when, and what it answers.

use super::{GameOptions, GameSession, Mode, Opening, SavedGame, Seeds, Visitor};
use crate::wars::Game;
use crate::wars::coach::{Arrows, Hint, Line, Review, Reviewer};
use crate::wars::rules::{Event, Position, PositionJson, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "question", rename_all = "snake_case")]
pub enum Question {
    Hint,
    Review,
    /// For one of the turns that the review picked out.
    Playback {
        turn: u32,
    },
    /// For a new game against the computer, from the start of `turn`, or from the end of the coach's `better` one.
    GoOn {
        turn: u32,
        side: Side,
        better: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "answer", rename_all = "snake_case")]
pub enum Answer<'a> {
    Hint {
        hint: &'a Hint,
    },
    /// Of a review. The last answer is one of the others.
    Progress {
        percent: u8,
    },
    Review {
        review: &'a Review,
    },
    Playback {
        start: Box<PositionJson>,
        played: Box<Playback<'a>>,
        better: Option<Box<Playback<'a>>>,
    },
    NewGame {
        id: &'a str,
    },
    Declined {
        message: String,
        /// The id of the visitor's own undecided game, if that is why.
        undecided_game: Option<&'a str>,
    },
}

/// One way to play a turn, for the board to show.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playback<'a> {
    events: &'a [Event],
    after: PositionJson,
    arrows: Arrows,
    ends_game: bool,
}

impl<'a> Answer<'a> {
    pub fn playback(review: &'a Review, turn: u32) -> Result<Self, CoachRefusal> {
        let playback = |line: &'a Line| {
            let end = line.end();
            Box::new(Playback {
                events: &line.events,
                arrows: line.arrows(),
                ends_game: end.is_decided(),
                after: end.into(),
            })
        };
        let (played, better) = match review.mistake(turn) {
            Some(mistake) => (&mistake.played, Some(&mistake.better)),
            None => (&review.good_turn(turn).ok_or(CoachRefusal::NotPickedOut)?.played, None),
        };
        let start = Box::new(played.start.clone().into());
        Ok(Self::Playback { start, played: playback(played), better: better.map(playback) })
    }
}

/// What the coach can do for one visitor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CoachOffer {
    /// On this visitor's turns.
    hints: bool,
    /// Whether a hint would give up a medal or a level that the game can still earn.
    hint_forfeits: bool,
    review: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CoachRefusal {
    #[error("Hints are only for your own games against the computer.")]
    NoHints,
    #[error("A hint needs it to be your turn.")]
    NotYourTurn,
    #[error("The game has moved on since you asked.")]
    MovedOn,
    #[error("A game can be reviewed once it is over.")]
    NotOver,
    #[error("The coach stays out of puzzles.")]
    Puzzle,
    #[error("The review did not pick out that turn.")]
    NotPickedOut,
    #[error("There is no game left to play from there.")]
    NothingToPlay,
    #[error("A mission can only be played as Blue.")]
    MissionSide,
}

/// A copy of a finished game, for the coach to work on away from its session.
#[derive(Clone)]
pub struct FinishedGame {
    saved: SavedGame,
    game: Game,
}

/// A game that starts partway through another.
pub struct Continuation {
    options: GameOptions,
    pub opening: Opening,
    /// Those that lead to where it starts.
    pub events: Vec<Event>,
    first_turn: u32,
}

impl GameSession {
    fn is_puzzle(&self) -> bool {
        self.saved.options.puzzle.is_some()
    }

    fn offers_hints(&self, visitor: &Visitor) -> bool {
        self.saved.options.mode == Mode::HumanVsAi && self.is_player(visitor) && !self.is_puzzle()
    }

    pub(super) fn coach_offer(&self, visitor: &Visitor) -> CoachOffer {
        let options = &self.saved.options;
        CoachOffer {
            hints: self.offers_hints(visitor) && !self.is_over(),
            hint_forfeits: self.can_earn_rewards() && (options.mission.is_some() || options.ai.level().is_some()),
            review: self.is_over() && !self.is_puzzle(),
        }
    }

    /// The position that this visitor may have a hint for.
    pub fn hint_position(&self, visitor: &Visitor) -> Result<&Position, CoachRefusal> {
        let position = self.game.position();
        if self.is_puzzle() {
            Err(CoachRefusal::Puzzle)
        } else if !self.offers_hints(visitor) {
            Err(CoachRefusal::NoHints)
        } else if self.is_over() || !self.sides(visitor).contains(&position.to_move()) {
            Err(CoachRefusal::NotYourTurn)
        } else {
            Ok(position)
        }
    }

    pub const fn is_assisted(&self) -> bool {
        self.saved.assisted
    }

    /// The only way to a review or a continuation, so that there is neither of a game that is still being played.
    pub fn finished_game(&self) -> Result<FinishedGame, CoachRefusal> {
        if self.is_puzzle() {
            Err(CoachRefusal::Puzzle)
        } else if self.is_over() {
            Ok(FinishedGame { saved: self.saved.clone(), game: self.game.clone() })
        } else {
            Err(CoachRefusal::NotOver)
        }
    }
}

impl FinishedGame {
    /// Tells apart the attempts at a mission, which share one id. It is a secret.
    pub const fn attempt(&self) -> u64 {
        self.saved.seeds.search
    }

    /// It judges the sides that people played, or both if none did.
    pub fn reviewer(&self) -> Reviewer {
        let options = &self.saved.options;
        let is_judged = |&side: &Side| options.mode == Mode::AiVsAi || options.engine(side).is_none();
        let sides: Vec<_> = Side::BOTH.into_iter().filter(is_judged).collect();
        Reviewer::new(self.game.opening(), self.game.events(), &sides, self.saved.continued_at.unwrap_or(1))
    }

    /// With a person on `side`. `better` is another way to play `turn`. The turn after the last is the final position.
    pub fn continuation(&self, turn: u32, side: Side, better: Option<&Line>) -> Result<Continuation, CoachRefusal> {
        let options = self.saved.options;
        if options.mission.is_some() && side != Side::South {
            return Err(CoachRefusal::MissionSide);
        }
        if !(1..=self.game.position().turn() + 1).contains(&turn) {
            return Err(CoachRefusal::NothingToPlay);
        }
        let turns = Line::split(self.game.opening(), self.game.events());
        let earlier = turns.iter().take_while(|line| line.start.turn() < turn);
        let events = earlier.chain(better).flat_map(|line| &line.events).copied();
        let events: Vec<_> = events.filter(|event| !matches!(event, Event::GameEnded(_))).collect();
        let mut start = self.game.opening().clone();
        events.iter().for_each(|&event| start.apply(event));
        if start.is_decided() {
            return Err(CoachRefusal::NothingToPlay);
        }
        let ai = options.engine(side.other()).unwrap_or(options.ai);
        let side = (side != Side::South).then_some(side);
        Ok(Continuation {
            options: GameOptions { mode: Mode::HumanVsAi, ai, rival: ai, side, ..options },
            opening: Opening::of(self.game.scenario().clone()),
            events,
            first_turn: start.turn(),
        })
    }
}

impl Continuation {
    /// It has dice of its own, and earns nothing.
    pub fn saved(&self, seeds: Seeds, cookie: u128) -> SavedGame {
        let mut saved = SavedGame::new(self.options, seeds, cookie).with_assistance();
        saved.continued_at = Some(self.first_turn);
        saved
    }
}

impl GameOptions {
    /// Whether a game with these options could reach the same positions as one with the others.
    pub fn shares_board_with(&self, other: &Self) -> bool {
        (self.map, self.rules, self.mission) == (other.map, other.rules, other.mission)
    }
}
