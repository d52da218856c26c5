//! The table that a game is played at: who owns each side, what they may ask, and what each is told.
//! It has no socket, clock or database.

mod messages;
mod terms;

pub use messages::{Notice, Request, State};
pub use terms::{BadTerm, GameOptions, Mode};

use super::ai::Engine;
use super::rules::{self, Event, Order, Side, unit_table};
use super::{Game, Setup, UnfitEvent};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Far past any real game. It bounds what one game can make the server keep.
pub const MOST_TURNS: u32 = 1000;

/// Stands for a session at one table. It can be stored, since the cookie cannot be worked out from it, nor can
/// two games be told to have the same player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner([u8; 16]);

/// With its events, all that is stored of a game. It is never sent to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    terms: GameOptions,
    dice_seed: u64,
    plan_seed: u64,
    /// South, then north.
    owners: [Option<Owner>; 2],
}

impl SavedGame {
    pub fn new(terms: GameOptions, dice_seed: u64, plan_seed: u64, maker: u128) -> Self {
        let unowned = Self { terms, dice_seed, plan_seed, owners: [None; 2] };
        let maker = Some(unowned.owner(maker));
        let owners = match terms.mode {
            Mode::HumanVsAi | Mode::Friend => [maker, None],
            Mode::HotSeat => [maker, maker],
            Mode::AiVsAi => [None, None],
        };
        Self { owners, ..unowned }
    }

    fn owner(&self, session: u128) -> Owner {
        let hash =
            Sha256::new().chain_update(session.to_le_bytes()).chain_update(self.dice_seed.to_le_bytes()).finalize();
        Owner(std::array::from_fn(|byte| hash[byte]))
    }

    fn setup(&self) -> Setup {
        let GameOptions { map, seed, mode, .. } = self.terms;
        Setup { map, map_seed: seed.map(u64::from), dice_seed: self.dice_seed, computers_only: mode == Mode::AiVsAi }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Rules(#[from] rules::Refusal),
    #[error("You are watching this game, and cannot give orders.")]
    NoSide,
    #[error("That turn has not been played.")]
    NoSuchTurn,
    #[error("A game can last {MOST_TURNS} turns. This one can only be resigned.")]
    TooLong,
}

/// One visitor's place at the table, and how much of the game they have been told.
pub struct Chair {
    owner: Option<Owner>,
    /// The table's count of changes, and of events, at the last state sent; and whether the mover was away.
    told: Option<(u64, usize, bool)>,
}

/// A computer's turn, to be played on a copy of the game and handed back to [`Table::accept`].
pub struct Errand {
    pub engine: Engine,
    pub game: Game,
    pub seed: u64,
}

pub struct Table {
    deed: SavedGame,
    game: Game,
    changes: u64,
    /// `changes` as of the last undo.
    undone_at: u64,
    shown_turn: u32,
}

impl Table {
    pub fn resume(deed: SavedGame, events: impl IntoIterator<Item = Event>) -> Result<Self, UnfitEvent> {
        Ok(Self { game: Game::resume(deed.setup(), events)?, deed, changes: 0, undone_at: 0, shown_turn: 0 })
    }

    pub const fn deed(&self) -> &SavedGame {
        &self.deed
    }

    /// Goes up whenever there is something new to store and to tell.
    pub const fn changes(&self) -> u64 {
        self.changes
    }

    pub fn turn(&self) -> u32 {
        self.game.position().turn()
    }

    /// The events of each turn so far, from the first. A turn ends with the event that starts the next.
    pub fn turns(&self) -> impl Iterator<Item = &[Event]> {
        self.game.events().split_inclusive(|event| matches!(event, Event::TurnStarted { .. }))
    }

    pub fn sit(&mut self, session: Option<u128>) -> Chair {
        let owner = session.map(|session| self.deed.owner(session));
        if self.is_awaiting_friend() && owner.is_some() && owner != self.deed.owners[0] {
            self.deed.owners[1] = owner;
            self.changes += 1;
        }
        Chair { owner, told: None }
    }

    fn is_awaiting_friend(&self) -> bool {
        self.deed.terms.mode == Mode::Friend && self.deed.owners[1].is_none()
    }

    fn sides(&self, chair: &Chair) -> Vec<Side> {
        let owned =
            Side::BOTH.into_iter().zip(self.deed.owners).filter(|&(_, owner)| owner.is_some() && owner == chair.owner);
        owned.map(|(side, _)| side).collect()
    }

    pub fn plays(&self, chair: &Chair) -> bool {
        !self.sides(chair).is_empty()
    }

    /// The side that a request is for: at one screen, the one to move.
    fn acting_side(&self, chair: &Chair) -> Result<Side, Refusal> {
        self.sides(chair).into_iter().max_by_key(|&side| side == self.game.position().to_move()).ok_or(Refusal::NoSide)
    }

    pub fn hello(&self, chair: &Chair, build: &str) -> String {
        json(&Notice::Hello { build, terms: self.deed.terms, sides: self.sides(chair), units: &unit_table() })
    }

    /// Returns what only the asker is told. A change reaches everybody through [`Table::news`].
    pub fn ask(&mut self, chair: &Chair, request: Request) -> Option<String> {
        self.grant(chair, request)
            .unwrap_or_else(|refusal| Some(json(&Notice::Refused { message: &refusal.to_string() })))
    }

    fn grant(&mut self, chair: &Chair, request: Request) -> Result<Option<String>, Refusal> {
        match request {
            Request::Recall { turn } => return self.recall(turn).map(Some),
            Request::Shown { turn } => {
                self.shown_turn = self.shown_turn.max(turn.min(self.turn()));
                return Ok(None);
            }
            Request::Order { order: Order::EndTurn } if self.turn() >= MOST_TURNS => return Err(Refusal::TooLong),
            Request::Order { order } => _ = self.game.play(self.acting_side(chair)?, order)?,
            Request::Resign => _ = self.game.resign(self.acting_side(chair)?)?,
            Request::Undo => {
                self.game.undo(self.acting_side(chair)?)?;
                self.undone_at = self.changes + 1;
            }
        }
        self.changes += 1;
        Ok(None)
    }

    fn recall(&self, turn: u32) -> Result<String, Refusal> {
        let earlier = turn.checked_sub(1).ok_or(Refusal::NoSuchTurn)? as usize;
        let events = self.turns().nth(earlier).ok_or(Refusal::NoSuchTurn)?;
        let mut before = self.game.opening().clone();
        self.turns().take(earlier).flatten().for_each(|&event| before.apply(event));
        let mut after = before.clone();
        events.iter().for_each(|&event| after.apply(event));
        Ok(json(&Notice::Recalled { turn, before: &before, events, after: &after }))
    }

    /// Whether the person whose turn it is has none of these chairs.
    pub fn is_mover_away<'a>(&self, mut chairs: impl Iterator<Item = &'a Chair>) -> bool {
        let mover = self.deed.owners[self.game.position().to_move() as usize];
        mover.is_some() && chairs.all(|chair| chair.owner != mover)
    }

    /// The state, if it has changed since this chair was last told.
    pub fn news(&self, chair: &mut Chair, mover_away: bool) -> Option<String> {
        let (all, position) = (self.game.events(), self.game.position());
        let events = match chair.told.replace((self.changes, all.len(), mover_away)) {
            Some((changes, _, was_away)) if changes == self.changes && was_away == mover_away => return None,
            Some((changes, count, _)) if changes >= self.undone_at => Some(&all[count..]),
            _ => None,
        };
        Some(json(&Notice::State(State {
            events,
            position,
            advice: position.all_fielded().filter_map(|unit| position.advice(unit)).collect(),
            can_undo: self.game.can_undo() && self.sides(chair).contains(&position.to_move()),
            outcome: self.game.outcome(),
            awaiting_friend: self.is_awaiting_friend(),
            mover_away,
        })))
    }

    /// The turn that a computer should be playing now, if any.
    pub fn errand(&self) -> Option<Errand> {
        let is_watched = self.deed.terms.mode != Mode::AiVsAi || self.turn() <= self.shown_turn + 1;
        let engine = self.deed.terms.engine(self.game.position().to_move());
        let engine = engine.filter(|_| is_watched && self.game.outcome().is_none())?;
        Some(Errand { engine, game: self.game.clone(), seed: self.deed.plan_seed })
    }

    /// Takes the game back from an errand, unless someone has resigned meanwhile.
    pub fn accept(&mut self, played: Game) {
        if self.game.outcome().is_none() {
            self.game = played;
            self.changes += 1;
        }
    }
}

pub fn json(notice: &Notice) -> String {
    serde_json::to_string(notice).expect("notices have only text for keys")
}
