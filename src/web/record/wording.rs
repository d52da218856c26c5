//! The words and number formats of a record, for its page, the result screen and the VibeWars menu.

use super::reads::Announcement;
use crate::shooter::rules::mode::Mode;
use crate::store::record::{Category, Feat, Figures, GameEntry, MatchEntry, MatchOutcome, NewBest, Opponents};
use crate::wars::ai::Engine;
use crate::wars::rules::{Outcome, Side};
use crate::wars::session::Mode as GameMode;

/// Shown where there is no figure yet.
pub const NO_FIGURE: &str = "–";

/// A ratio that a record follows over time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Wins,
    KillsPerDeath,
    Damage(Mode),
    Headshots,
}

impl Measure {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::KillsPerDeath => "K/D",
            Self::Damage(Mode::Spike) => "Damage a round",
            Self::Damage(_) => "Damage a life",
            Self::Headshots => "Headshots",
        }
    }

    pub fn of(self, figures: &Figures) -> Option<f64> {
        match self {
            Self::Wins => figures.win_share(),
            Self::KillsPerDeath => figures.kills_per_death(),
            Self::Damage(mode) => figures.damage_rate(mode),
            Self::Headshots => figures.headshot_share(),
        }
    }

    pub fn format(self, value: f64) -> String {
        match self {
            Self::Wins | Self::Headshots => format!("{:.0}%", (100.0 * value).round()),
            Self::KillsPerDeath => format!("{value:.2}"),
            Self::Damage(_) => format!("{:.0}", value.round()),
        }
    }

    pub fn text(self, figures: &Figures) -> String {
        self.of(figures).map_or(NO_FIGURE.to_owned(), |value| self.format(value))
    }
}

pub const fn feat_title(feat: Feat, mode: Mode) -> &'static str {
    match feat {
        Feat::BotLevel => "Bots beaten",
        Feat::Kills => "Kills",
        Feat::KillsPerDeath => Measure::KillsPerDeath.title(),
        Feat::Damage => Measure::Damage(mode).title(),
        Feat::Headshots => Measure::Headshots.title(),
    }
}

pub fn feat_value(feat: Feat, value: u32) -> String {
    match feat {
        Feat::BotLevel => capitalise(Feat::BOT_LEVELS.iter().take(value as usize).next_back().unwrap_or(&NO_FIGURE)),
        Feat::Kills | Feat::Damage => value.to_string(),
        Feat::KillsPerDeath => Measure::KillsPerDeath.format(f64::from(value) / 100.0),
        Feat::Headshots => format!("{value}%"),
    }
}

pub fn announcements(entry: &MatchEntry) -> Vec<Announcement> {
    let announce = |&NewBest { feat, value, previous }: &NewBest| Announcement {
        title: feat_title(feat, entry.category.mode),
        value: feat_value(feat, value),
        previous: previous.map(|previous| feat_value(feat, previous)),
    };
    entry.bests.iter().map(announce).collect()
}

/// As in "Kills 24, K/D 2.40".
pub fn bests_set_in(entry: &MatchEntry) -> String {
    announcements(entry).iter().map(|best| format!("{} {}", best.title, best.value)).collect::<Vec<_>>().join(", ")
}

pub fn match_outcome(entry: &MatchEntry) -> String {
    match (entry.outcome, entry.place) {
        (MatchOutcome::Lost, Some(2)) => "2nd".to_owned(),
        (MatchOutcome::Lost, Some(3)) => "3rd".to_owned(),
        (MatchOutcome::Lost, Some(place)) => format!("{place}th"),
        (outcome, _) => capitalise(&outcome.to_string()),
    }
}

/// As in "Spike against hard bots".
pub fn match_kind(entry: &MatchEntry) -> String {
    let Category { mode, against } = entry.category;
    let level = entry.bots.as_ref().filter(|_| against == Opponents::Bots).map(|level| format!("{level} "));
    format!("{} against {}{against}", capitalise(&mode.to_string()), level.unwrap_or_default())
}

pub fn game_opponent(game: &GameEntry) -> String {
    if let Some(mission) = game.options.mission {
        return format!("Mission {}", mission.number());
    }
    if let Some(date) = game.options.puzzle {
        return date.to_string();
    }
    match game.options.mode {
        GameMode::HumanVsAi => engine_name(game.options.ai),
        GameMode::AiVsAi => "Two computers".to_owned(),
        GameMode::HotSeat => "One screen".to_owned(),
        GameMode::Friend if game.sides.is_empty() => "Two people".to_owned(),
        GameMode::Friend => "A friend".to_owned(),
    }
}

/// `level-3` as "Level 3", and `marshal-easy` as "Marshal (easy)".
fn engine_name(engine: Engine) -> String {
    if let Some(level) = engine.level() {
        return format!("Level {level}");
    }
    let name = capitalise(&engine.to_string());
    name.split_once('-').map_or(name.clone(), |(family, level)| format!("{family} ({level})"))
}

pub fn game_standing(game: &GameEntry) -> String {
    if game.options.puzzle.is_some() {
        return if game.is_won() == Some(true) { "Finished" } else { "Unfinished" }.to_owned();
    }
    let colour = |side| if side == Side::South { "Blue" } else { "Orange" };
    let standing = match (game.outcome, &game.sides[..]) {
        (Some(Outcome { winner: None, .. }), _) => "Draw".to_owned(),
        (Some(Outcome { winner: Some(winner), .. }), &[own]) if own == winner => "Victory".to_owned(),
        (Some(_), [_]) => "Defeat".to_owned(),
        (Some(Outcome { winner: Some(winner), .. }), _) => format!("{} won", colour(winner)),
        (None, _) if !game.saved => "Unfinished".to_owned(),
        (None, &[own]) if own == game.to_move => "Your turn".to_owned(),
        (None, [_]) if game.awaiting_friend => "Waiting for a friend".to_owned(),
        (None, [_]) => "Their turn".to_owned(),
        (None, _) => format!("{}’s turn", colour(game.to_move)),
    };
    // An objective counts only the player's own turns.
    format!("{standing} · turn {}", if game.options.is_challenge() { game.turn.div_ceil(2) } else { game.turn })
}

pub fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With a comma between thousands.
pub fn number(value: &u64) -> String {
    crate::web::history::report::thousands(&u32::try_from(*value).unwrap_or(u32::MAX))
}

pub fn matches(count: &u64) -> String {
    format!("{} {}", number(count), if *count == 1 { "match" } else { "matches" })
}
