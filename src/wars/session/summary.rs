//! What the result screen says of a finished game, beyond its outcome and its last position.

use super::GameSession;
use crate::wars::Game;
use crate::wars::ai::Engine;
use crate::wars::rules::Event;
use serde::Serialize;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// The south's and the north's. The position cannot say, since a new unit may take a dead one's number.
    units_lost: [u32; 2],
    /// Null unless a person has beaten a level of the ladder.
    ladder: Option<LadderWin>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LadderWin {
    level: u8,
    /// A win with help is not kept in the player's record.
    is_recorded: bool,
    /// Null at the top.
    next: Option<EngineInfo>,
}

/// An engine as a menu shows it.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineInfo {
    name: &'static str,
    about: &'static str,
    /// Its place on the ladder, from 1.
    level: Option<u8>,
}

impl From<Engine> for EngineInfo {
    fn from(engine: Engine) -> Self {
        Self { name: engine.name(), about: engine.about(), level: engine.level() }
    }
}

/// The name of the personal best that says that a level has been beaten.
pub fn level_best(level: u8) -> String {
    format!("wars.level.{level}")
}

impl GameSession {
    /// None until the game is over.
    pub(super) fn summary(&self) -> Option<Summary> {
        self.game.outcome()?;
        let ladder = self.level_beaten().map(|level| LadderWin {
            level,
            is_recorded: self.can_earn_rewards(),
            next: Engine::ladder().nth(level.into()).map(EngineInfo::from),
        });
        Some(Summary { units_lost: units_lost(&self.game), ladder })
    }

    /// A mission or a puzzle is not an even game, so it does not count.
    pub(super) fn level_beaten(&self) -> Option<u8> {
        let (options, winner) = (&self.saved.options, self.game.outcome()?.winner?);
        options.engine(winner.other())?.level().filter(|_| options.engine(winner).is_none() && !options.is_challenge())
    }
}

fn units_lost(game: &Game) -> [u32; 2] {
    let (mut position, mut lost) = (game.opening().clone(), [0; 2]);
    for &event in game.events() {
        if let Event::UnitDied { unit, .. } = event
            && position.mobile_units(position.unit(unit).side).contains(unit)
        {
            lost[position.unit(unit).side as usize] += 1;
        }
        position.apply(event);
    }
    lost
}
