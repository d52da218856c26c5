//! The sentences that the terminal shares with the page. `tests/data/wording-vectors.json` holds the two identical.

use crate::shooter::protocol::command::CalloutKind;
use crate::shooter::protocol::view::Round;
use crate::shooter::rules::Team;
use crate::shooter::rules::round::{Phase, Side, headline};

pub const DEAD_PROMPT: &str = "You are dead until the next round";

pub fn ready_prompt(unready: u8) -> String {
    match unready {
        0 => "Ready".to_owned(),
        1 => "Ready · waiting for 1 player".to_owned(),
        _ => format!("Ready · waiting for {unready} players"),
    }
}

pub fn callout(call: CalloutKind, place: &str, count: u8) -> String {
    match call {
        CalloutKind::Enemy if count > 1 => format!("{count} enemies at {place}"),
        CalloutKind::Enemy => format!("Enemy at {place}"),
        CalloutKind::Spike => format!("Spike at {place}"),
        CalloutKind::Attack => format!("Let’s take {place}"),
        CalloutKind::Fake => format!("Faking {place}"),
        CalloutKind::Rotate => format!("Rotating to {place}"),
        CalloutKind::Retake => format!("Retake {place} together"),
        CalloutKind::Planting => format!("Planting at {place}"),
        CalloutKind::Defusing => "Defusing, cover me".to_owned(),
        CalloutKind::Flashing => format!("Flashing {place}, look away"),
        CalloutKind::Save => "Let’s save".to_owned(),
        CalloutKind::Ping => format!("Look at {place}"),
    }
}

/// The title and detail of the banner for a round or match that has ended. `score` has the home team's first.
pub fn outcome(round: &Round, own_team: Option<Team>, score: [u8; 2]) -> Option<(String, String)> {
    let (winner, reason) = round.winner.zip(round.reason)?;
    let detail = match round.phase {
        Phase::Result => format!("{} – {}", score[0], score[1]),
        _ => reason.wording().to_owned(),
    };
    Some((headline(round.phase, winner, own_team), detail))
}

/// The title and detail of the banner for a phase that has just begun.
pub fn phase_start(round: &Round, side: Side) -> Option<(String, String)> {
    let (title, detail) = match (round.phase, side) {
        (Phase::Buy, Side::Attack) => (format!("Round {}", round.number), "Attack: plant the spike"),
        (Phase::Buy, Side::Defence) => (format!("Round {}", round.number), "Defend: hold both sites"),
        (Phase::Planted, Side::Attack) => ("Spike planted".to_owned(), "Guard it"),
        (Phase::Planted, Side::Defence) => ("Spike planted".to_owned(), "Defuse it"),
        _ => return None,
    };
    Some((title, detail.to_owned()))
}
