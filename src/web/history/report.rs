//! Prepares a stored result for its pages: who did what, in what order, and how numbers are written. Nothing here
//! depends on today's rules, so old matches still show.

use crate::shooter::replay::{KillResult, MatchResult, PersonResult, PlayerResult, RoundResult, SpikeAction};
use crate::shooter::rules::{Seat, Team};
use crate::store::Summary;
use std::cmp::Reverse;

/// A link to an event starts this long before it.
const LEAD_IN_SECONDS: u32 = 3;

/// A kill, a plant or a defuse.
pub struct RoundEvent<'a> {
    pub tick: u32,
    /// In percent of its round's timeline.
    pub offset: f32,
    /// Nobody, when the spike kills.
    pub actor: Option<Participant<'a>>,
    pub kind: EventKind<'a>,
}

pub enum EventKind<'a> {
    Kill { kill: &'a KillResult, victim: Participant<'a>, place: &'a str },
    Spike { verb: &'static str },
}

/// A body, and the name of whoever had it at the time.
#[derive(Clone, Copy)]
pub struct Participant<'a> {
    pub seat: Seat,
    pub team: Team,
    pub name: &'a str,
}

impl RoundEvent<'_> {
    /// The seat that the replay shows it from.
    pub fn camera_seat(&self) -> Seat {
        match (self.actor, &self.kind) {
            (Some(player), _) | (None, &EventKind::Kill { victim: player, .. }) => player.seat,
            (None, EventKind::Spike { .. }) => 0,
        }
    }
}

/// In order of time. `offset_of` places a tick on the round's timeline.
pub fn round_events<'a>(
    result: &'a MatchResult,
    round: &'a RoundResult,
    offset_of: impl Fn(u32) -> f32,
) -> Vec<RoundEvent<'a>> {
    let participant = |seat: Seat, tick| {
        Some(Participant { seat, team: result.players.get(seat)?.team, name: &result.player_at(seat, tick)?.name })
    };
    let event = |tick, actor: Option<Seat>, kind| RoundEvent {
        tick,
        offset: offset_of(tick),
        actor: actor.and_then(|seat| participant(seat, tick)),
        kind,
    };
    let kills = round.kills.iter().filter_map(|kill| {
        let victim = participant(kill.victim.into(), kill.tick)?;
        let place = result.layout.place_at(kill.x, kill.y).map_or("", |place| &place.name);
        Some(event(kill.tick, kill.killer.map(Seat::from), EventKind::Kill { kill, victim, place }))
    });
    let spike_events =
        [(round.plant, "planted"), (round.defuse, "defused")].into_iter().filter_map(|(action, verb)| {
            action.map(|SpikeAction { tick, seat }| event(tick, Some(seat), EventKind::Spike { verb }))
        });
    let mut events: Vec<_> = kills.chain(spike_events).collect();
    events.sort_by_key(|event| event.tick);
    events
}

/// A line of a match's scoreboard.
#[derive(Clone, Copy)]
pub struct ScoreRow<'a> {
    pub player: &'a PlayerResult,
    /// They had a seat when the match ended.
    pub finished: bool,
    pub rounds: u32,
}

impl ScoreRow<'_> {
    pub fn damage_per_round(&self) -> f32 {
        (self.player.damage as f32 / self.rounds.max(1) as f32).round()
    }
}

/// Those who finished, in the order of the game's own result screen, and then those who played and left. A match
/// with no `people` has a row for each seat.
pub fn score_rows<'a>(people: &'a [PersonResult], seats: &'a [PlayerResult], rounds: usize) -> Vec<ScoreRow<'a>> {
    let mut rows: Vec<_> = if people.is_empty() {
        seats
            .iter()
            .filter(|player| !player.empty)
            .map(|player| ScoreRow { player, finished: true, rounds: rounds as u32 })
            .collect()
    } else {
        let played = people.iter().filter(|person| person.finished || person.rounds > 0);
        played
            .map(|person| ScoreRow { player: &person.player, finished: person.finished, rounds: person.rounds })
            .collect()
    };
    rows.sort_by_key(|row| (!row.finished, Reverse(row.player.combat_score()), row.player.deaths, row.player.seat));
    rows
}

fn summary_rows(summary: &Summary) -> impl Iterator<Item = &PlayerResult> {
    score_rows(&summary.people, &summary.players, summary.round_winners.len()).into_iter().map(|row| row.player)
}

/// In a deathmatch it is the winner.
pub fn best_player(summary: &Summary) -> Option<&PlayerResult> {
    summary_rows(summary).find(|player| summary.mode.is_spike() || player.seat == summary.winner)
}

/// The kills of those who finished, most first.
pub fn kills_by_place(summary: &Summary) -> Vec<u32> {
    let mut kills: Vec<u32> =
        summary.people.iter().filter(|person| person.finished).map(|it| it.player.kills).collect();
    kills.sort_unstable_by_key(|&kills| Reverse(kills));
    kills
}

/// The people who played, as a phrase.
pub fn human_names(summary: &Summary) -> String {
    let names: Vec<&str> = summary_rows(summary).filter(|player| player.human).map(|player| &*player.name).collect();
    if names.is_empty() { "Bots only".to_owned() } else { names.join(", ") }
}

/// Rounded to a tenth. It is 0 when both are 0.
pub fn percent(part: u32, whole: u32) -> f32 {
    (1000.0 * part as f32 / whole.max(1) as f32).round() / 10.0
}

pub fn headshot_rate(player: &PlayerResult) -> String {
    match player.hits {
        0 => "–".to_owned(),
        hits => format!("{:.0}%", percent(player.head_hits, hits)),
    }
}

/// What a match's page asks of its result.
pub trait Timeline {
    /// As minutes and seconds.
    fn clock(&self, ticks: u32) -> String;
    /// The address of the replay, at a tick.
    fn replay_at(&self, tick: u32) -> String;
    fn replay_link(&self, event: &RoundEvent) -> String;
}

impl Timeline for MatchResult {
    fn clock(&self, ticks: u32) -> String {
        let seconds = ticks / self.ticks_per_second;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    fn replay_at(&self, tick: u32) -> String {
        format!("/matches/{}/replay#t={}", self.id, tick / self.ticks_per_second)
    }

    fn replay_link(&self, event: &RoundEvent) -> String {
        let lead_in = LEAD_IN_SECONDS * self.ticks_per_second;
        format!("{}&seat={}", self.replay_at(event.tick.saturating_sub(lead_in)), event.camera_seat())
    }
}

pub fn thousands(&number: &u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(&(number / 1000)), number % 1000),
    }
}

/// `2027-01-02T07:49:13Z` as `2027-01-02 07:49 UTC`.
pub fn date(rfc_3339: &str) -> String {
    format!("{} UTC", rfc_3339.get(..16).unwrap_or(rfc_3339).replace('T', " "))
}
