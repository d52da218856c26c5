//! One socket's question to the coach. It is answered by a task of its own, so that the game never waits for it.

use super::{CoachError, ReviewEntry};
use crate::engine::client_address::ClientAddress;
use crate::wars::coach::Hint;
use crate::wars::rules::Position;
use crate::wars::session::{
    Answer, CoachRefusal, Continuation, FinishedGame, GameOptions, GameSession, Mode, Notice, Question, Visitor,
};
use crate::web::session::player_id;
use crate::web::wars::GameRegistry;
use crate::web::wars::connection::Connection;
use crate::web::wars::live_game::LiveGame;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use tokio::task::JoinSet;

#[derive(Default)]
pub struct Consultation {
    /// Holds at most one, which stops when this is dropped.
    task: JoinSet<Result<Finding, CoachError>>,
    /// The review that the task is waiting for, and the last percentage sent.
    progress: Option<(Arc<ReviewEntry>, u8)>,
    unsent: Option<Result<Finding, CoachError>>,
}

enum Finding {
    Hint(Hint, Box<Position>),
    Message(String),
}

/// Who asks, about a game with which options.
struct Asker {
    registry: Arc<GameRegistry>,
    address: Option<ClientAddress>,
    cookie: Option<u128>,
    options: GameOptions,
    /// The id of that game's rematch.
    rematch: Option<String>,
}

impl Consultation {
    pub fn start(
        question: Question,
        registry: &Arc<GameRegistry>,
        id: &str,
        session: &GameSession,
        connection: &Connection,
    ) -> Self {
        let (address, cookie, options) = (connection.address, connection.cookie, *session.saved().options());
        let rematch = session.saved().rematch().map(str::to_owned);
        let asker = Asker { registry: registry.clone(), address, cookie, options, rematch };
        Self::try_start(question, asker, id, session, &connection.visitor)
            .unwrap_or_else(|error| Self { unsent: Some(Err(error)), ..Self::default() })
    }

    fn try_start(
        question: Question,
        asker: Asker,
        id: &str,
        session: &GameSession,
        visitor: &Visitor,
    ) -> Result<Self, CoachError> {
        let (coach, mut consultation) = (&asker.registry.coach, Self::default());
        coach.questions.try_acquire(asker.address)?;
        if question == Question::Hint {
            consultation.task.spawn(asker.hint(session.hint_position(visitor)?.clone()));
        } else {
            let game = session.finished_game()?;
            let entry = coach.reviews.entry((id.to_owned(), game.attempt()));
            consultation.progress = Some((entry.clone(), 0));
            consultation.task.spawn(async move { asker.about_finished_game(question, &game, &entry).await });
        }
        Ok(consultation)
    }

    /// Takes the task's result, if it has one. Call it before the session is stored, since a hint changes that.
    pub fn collect(&mut self, session: &mut GameSession, visitor: &Visitor) {
        let Some(result) = self.task.try_join_next() else { return };
        let mut result = result.unwrap_or(Err(CoachError::Busy));
        if let Ok(Finding::Hint(_, position)) = &result {
            match session.hint_position(visitor) == Ok(position) {
                true => session.mark_assisted(),
                false => result = Err(CoachRefusal::MovedOn.into()),
            }
        }
        *self = Self { unsent: Some(result), ..Self::default() };
    }

    /// Call it once the session is stored: a hint is sent only if the game is known to have had one.
    pub fn next_message(&mut self, session: &GameSession) -> Option<String> {
        match self.unsent.take() {
            Some(Ok(Finding::Hint(hint, _))) if session.is_assisted() => Some(to_json(Answer::Hint { hint: &hint })),
            Some(Ok(Finding::Hint(..))) => Some(declined(&CoachError::Storage)),
            Some(Ok(Finding::Message(message))) => Some(message),
            Some(Err(error)) => Some(declined(&error)),
            None => {
                let (entry, sent) = self.progress.as_mut().filter(|(entry, _)| !entry.review.initialized())?;
                let percent = entry.percent_done.load(Ordering::Relaxed);
                (std::mem::replace(sent, percent) != percent).then(|| to_json(Answer::Progress { percent }))
            }
        }
    }
}

impl Asker {
    async fn hint(self, position: Position) -> Result<Finding, CoachError> {
        self.check_no_undecided_game().await?;
        let hint = self.registry.coach.hint(self.address, position.clone()).await?;
        Ok(Finding::Hint(hint, position.into()))
    }

    async fn about_finished_game(
        &self,
        question: Question,
        game: &FinishedGame,
        entry: &ReviewEntry,
    ) -> Result<Finding, CoachError> {
        self.check_no_undecided_game().await?;
        let review = || self.registry.coach.review(self.address, game, entry);
        let continuation = match question {
            Question::GoOn { turn, side, better: false } => game.continuation(turn, side, None)?,
            Question::GoOn { turn, side, better: true } => {
                let review = review().await?;
                game.continuation(turn, side, Some(&review.mistake(turn).ok_or(CoachRefusal::NotPickedOut)?.better))?
            }
            Question::Playback { turn } => {
                return Ok(Finding::Message(to_json(Answer::playback(&*review().await?, turn)?)));
            }
            _ => return Ok(Finding::Message(to_json(Answer::Review { review: &*review().await? }))),
        };
        Ok(Finding::Message(to_json(Answer::NewGame { id: &self.create(continuation).await? })))
    }

    /// Otherwise a player could copy their game with a friend into another, and ask about that. A rematch's first turn
    /// does not count, so that it does not cut short the review of the game before.
    async fn check_no_undecided_game(&self) -> Result<(), CoachError> {
        let Some(cookie) = self.cookie else { return Ok(()) };
        let games = self.registry.store.game_entries(player_id(cookie)).await.or(Err(CoachError::Storage))?;
        let undecided = games.into_iter().find(|game| {
            let is_new_rematch = game.turn <= 1 && self.rematch.as_ref() == Some(&game.id);
            let is_under_way = game.saved && game.outcome.is_none() && !game.awaiting_friend && !is_new_rematch;
            let is_against_friend = game.options.mode == Mode::Friend && !game.sides.is_empty() && game.is_opened;
            is_under_way && is_against_friend && game.options.shares_board_with(&self.options)
        });
        undecided.map_or(Ok(()), |game| Err(CoachError::UndecidedGame(game.id)))
    }

    /// Nobody is told the new game's id until its past is stored too.
    async fn create(&self, continuation: Continuation) -> Result<String, CoachError> {
        let cookie = self.cookie.ok_or(CoachError::NoCookie)?;
        let (saved, opening) = (|seeds| continuation.saved(seeds, cookie), |_: &_| continuation.opening.clone());
        let id = self.registry.create_from(self.address, self.cookie, saved, opening).await?;
        let opened = LiveGame::open(self.registry.store.clone(), id).await;
        let mut game = opened.ok().flatten().ok_or(CoachError::Storage)?;
        let with_past = GameSession::resume(game.session.saved().clone(), continuation.opening, continuation.events);
        game.session.replace_with(with_past.or(Err(CoachRefusal::NothingToPlay))?);
        game.commit().await.or(Err(CoachError::Storage))?;
        Ok(game.id)
    }
}

fn to_json(answer: Answer) -> String {
    Notice::Coach(answer).to_json()
}

fn declined(error: &CoachError) -> String {
    let undecided_game = if let CoachError::UndecidedGame(id) = error { Some(id.as_str()) } else { None };
    to_json(Answer::Declined { message: error.to_string(), undecided_game })
}
