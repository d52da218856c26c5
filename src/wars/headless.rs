//! Plays a whole game between two engines, without a server or a page.

use super::ai::Engine;
use super::maps::Map;
use super::rules::{Outcome, RuleSet, Side};
use super::{Game, Setup};
use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use std::sync::atomic::AtomicBool;

pub struct HeadlessGame {
    pub game: Game,
    /// Indexed by side, as is `candidates`.
    pub engines: [Engine; 2],
    pub candidates: [u64; 2],
    seed: u64,
}

impl HeadlessGame {
    /// The dice and the engines each get their own random stream from `seed`.
    pub fn new(map: Map, map_seed: Option<u64>, rules: RuleSet, seed: u64, engines: [Engine; 2]) -> Self {
        let game = Game::new(Setup { map, map_seed, rules, dice_seed: seed, computers_only: true });
        Self { game, engines, candidates: [0; 2], seed }
    }

    /// Plays to the end, telling `after_turn` whose turn has just been played.
    pub fn finish(&mut self, mut after_turn: impl FnMut(Side)) -> Outcome {
        loop {
            if let Some(outcome) = self.game.outcome() {
                return outcome;
            }
            let side = self.game.position().to_move();
            let played = self.engines[side as usize].play_turn(&mut self.game, self.seed, &AtomicBool::new(false));
            self.candidates[side as usize] += played.expect("nothing cancels it").candidates;
            after_turn(side);
        }
    }
}

/// A hash of all the game's events.
pub fn fingerprint(game: &Game) -> [u8; 32] {
    Sha256::digest(serde_json::to_vec(game.events()).expect("events are plain data")).into()
}

/// A short hash of several games' fingerprints.
pub fn digest(fingerprints: impl IntoIterator<Item = [u8; 32]>) -> String {
    HEXLOWER.encode(&fingerprints.into_iter().fold(Sha256::new(), Digest::chain_update).finalize()[..8])
}
