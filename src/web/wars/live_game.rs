//! A game's session, kept in step with the database. The database is the truth: a change that cannot be stored is
//! rolled back, and a change stored by another process is loaded.

use crate::store::{SaveOutcome, Store, StoredGame};
use crate::wars::session::GameSession;
use anyhow::Result;

pub struct LiveGame {
    pub session: GameSession,
    /// The session as the database has it.
    checkpoint: GameSession,
    revision: i64,
    store: Store,
    pub id: String,
    /// Whether another process has saved this game since it was opened here.
    pub is_open_elsewhere: bool,
    pub is_deleted: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RolledBack {
    #[error("That was not done, because the server cannot save the game just now.")]
    CannotSave,
    #[error("That was not done, because the game had just changed. Try again.")]
    Conflict,
}

impl LiveGame {
    /// `None` if there is no such game.
    pub async fn open(store: Store, id: String) -> Result<Option<Self>> {
        let Some((session, revision)) = load(&store, &id).await? else { return Ok(None) };
        let checkpoint = session.clone();
        Ok(Some(Self { session, checkpoint, revision, store, id, is_open_elsewhere: false, is_deleted: false }))
    }

    /// Stores every change to the session since the last commit, or else undoes them all.
    pub async fn commit(&mut self) -> Result<(), RolledBack> {
        if self.session.change_count() == self.checkpoint.change_count() {
            return Ok(());
        }
        let first_turn = if self.session.is_same_attempt(&self.checkpoint) { self.checkpoint.turn() } else { 1 };
        let turns: Vec<_> = self.session.turns().skip(first_turn as usize - 1).collect();
        let (saved, rewards) = (self.session.saved(), self.session.rewards());
        let failure = match self.store.save_game(&self.id, self.revision, saved, first_turn, &turns, &rewards).await {
            Ok(SaveOutcome::Saved) => {
                self.checkpoint = self.session.clone();
                self.revision += 1;
                return Ok(());
            }
            Ok(SaveOutcome::Conflict) => RolledBack::Conflict,
            // The store logs the cause.
            Err(_) => RolledBack::CannotSave,
        };
        self.session.roll_back_to(&self.checkpoint);
        Err(failure)
    }

    /// Loads whatever another process has saved. Call it only when everything is committed.
    pub async fn refresh(&mut self) -> Result<()> {
        if self.store.game_revision(&self.id).await? == Some(self.revision) {
            return Ok(());
        }
        match load(&self.store, &self.id).await? {
            Some((newer, revision)) => {
                self.session.replace_with(newer);
                self.checkpoint = self.session.clone();
                self.revision = revision;
                self.is_open_elsewhere = true;
            }
            None => self.is_deleted = true,
        }
        Ok(())
    }
}

async fn load(store: &Store, id: &str) -> Result<Option<(GameSession, i64)>> {
    let Some(StoredGame { saved, opening, events, revision, changed_at }) = store.load_game(id).await? else {
        return Ok(None);
    };
    Ok(Some((GameSession::resume(saved, opening, events)?.last_changed_at(changed_at), revision)))
}
