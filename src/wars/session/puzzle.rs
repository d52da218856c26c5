//! What a daily puzzle adds to a session: its solution, shown a step at a time, and what solving it earns.

use super::{GameSession, Refusal};
use crate::wars::puzzle::{Date, Idea, Puzzle, Solved, describe};
use crate::wars::rules::{Order, Side};
use serde::{Deserialize, Serialize};

/// With this and its opening, a saved puzzle never needs the generator again. It lasts through retries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedPuzzle {
    idea: Idea,
    solution: Vec<Order>,
    /// Whether the game was started on the puzzle's own day.
    on_the_day: bool,
    /// Whether the player has solved it without having seen the solution.
    solved: bool,
    revealed: bool,
}

impl SavedPuzzle {
    pub(super) fn new(puzzle: &Puzzle, today: Date) -> Self {
        let (solution, on_the_day) = (puzzle.solution.clone(), puzzle.date == today);
        Self { idea: puzzle.idea, solution, on_the_day, solved: false, revealed: false }
    }

    fn earned(&self) -> Option<Solved> {
        self.solved.then_some(if self.on_the_day { Solved::OnTheDay } else { Solved::Late })
    }
}

/// A puzzle, and how its player stands with it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleProgress {
    #[cfg_attr(test, ts(as = "String"))]
    date: Date,
    name: &'static str,
    tip: &'static str,
    /// Set once any attempt has solved it.
    earned: Option<Solved>,
    /// Each step in words. Null until the player has asked for it.
    solution: Option<Vec<String>>,
    /// How many of those steps are on the board. Null also if other orders have been given.
    steps_played: Option<usize>,
}

impl GameSession {
    /// Plays the solution's next step. The first time, and whenever the board is not on the way to the solution, it
    /// goes back to the start instead.
    pub(super) fn show_solution(&mut self) -> Result<(), Refusal> {
        let puzzle = self.saved.puzzle.clone().ok_or(Refusal::NoSolution)?;
        let steps = describe(self.game.scenario(), &puzzle.solution);
        match self.solution_steps_played().filter(|_| !self.is_over()).and_then(|played| steps.get(played)) {
            Some(step) => {
                let mut game = self.game.clone();
                for &order in step.orders {
                    game.play(Side::South, order)?;
                }
                self.game = game;
                self.mark_changed();
                Ok(())
            }
            None => {
                self.saved.puzzle = Some(SavedPuzzle { revealed: true, ..puzzle });
                self.retry()
            }
        }
    }

    /// Call it after each of the player's orders.
    pub(super) fn note_if_solved(&mut self) {
        let is_won = self.game.outcome().is_some_and(|outcome| outcome.winner == Some(Side::South));
        if let Some(puzzle) = &mut self.saved.puzzle {
            puzzle.solved |= is_won && !puzzle.revealed && !self.saved.assisted;
        }
    }

    pub(super) fn puzzle_reward(&self) -> Option<(String, u32)> {
        Some(self.saved.puzzle.as_ref()?.earned()?.as_best(self.saved.options.puzzle?))
    }

    fn solution_steps_played(&self) -> Option<usize> {
        let solution = &self.saved.puzzle.as_ref().filter(|puzzle| puzzle.revealed)?.solution;
        let given = self.game.orders();
        let mut orders_left = solution.starts_with(&given).then_some(given.len())?;
        let mut played = 0;
        for step in describe(self.game.scenario(), solution) {
            if orders_left > 0 {
                orders_left = orders_left.checked_sub(step.orders.len())?;
                played += 1;
            }
        }
        Some(played)
    }

    pub(super) fn puzzle_progress(&self) -> Option<PuzzleProgress> {
        let puzzle = self.saved.puzzle.as_ref()?;
        let in_words = || describe(self.game.scenario(), &puzzle.solution).into_iter().map(|step| step.text).collect();
        Some(PuzzleProgress {
            date: self.saved.options.puzzle?,
            name: puzzle.idea.name(),
            tip: puzzle.idea.tip(),
            earned: puzzle.earned(),
            solution: puzzle.revealed.then(in_words),
            steps_played: self.solution_steps_played(),
        })
    }
}
