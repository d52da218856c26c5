//! A result's facts, in the words and the order that its pages show them. Nothing here asks today's rules.

use crate::shooter::replay::{Deed, KillResult, MatchResult, PlayerResult, RoundResult};
use std::cmp::Reverse;

/// A link to a moment starts this long before it.
pub const RUN_UP_SECONDS: u32 = 3;

/// A kill, a plant or a defuse.
pub struct Moment<'a> {
    pub tick: u32,
    /// In percent of its round's track.
    pub along: f32,
    /// Nobody, when the spike kills.
    pub doer: Option<&'a PlayerResult>,
    pub what: What<'a>,
}

pub enum What<'a> {
    Kill { kill: &'a KillResult, victim: &'a PlayerResult, place: &'a str },
    Spike(&'static str),
}

impl Moment<'_> {
    /// The seat to watch it from.
    pub fn witness(&self) -> usize {
        match (self.doer, &self.what) {
            (Some(player), _) | (None, &What::Kill { victim: player, .. }) => player.seat,
            (None, What::Spike(_)) => 0,
        }
    }
}

pub fn moments<'a>(result: &'a MatchResult, round: &'a RoundResult, along: impl Fn(u32) -> f32) -> Vec<Moment<'a>> {
    let moment = |tick, seat: Option<usize>, what| {
        let doer = seat.and_then(|seat| result.players.get(seat));
        Moment { tick, along: along(tick), doer, what }
    };
    let kills = round.kills.iter().filter_map(|kill| {
        let victim = result.players.get(usize::from(kill.victim))?;
        let place = result.layout.place_at(kill.x, kill.y).map_or("", |place| &place.name);
        Some(moment(kill.tick, kill.killer.map(usize::from), What::Kill { kill, victim, place }))
    });
    let deeds = [(round.plant, "planted"), (round.defuse, "defused")].into_iter();
    let deeds =
        deeds.filter_map(|(deed, verb)| deed.map(|Deed { tick, seat }| moment(tick, Some(seat), What::Spike(verb))));
    let mut moments: Vec<_> = kills.chain(deeds).collect();
    moments.sort_by_key(|moment| moment.tick);
    moments
}

/// Best first, as the game's own result screen has them.
pub fn ranked(players: &[PlayerResult]) -> Vec<&PlayerResult> {
    let mut ranked: Vec<_> = players.iter().collect();
    ranked.sort_by_key(|player| (Reverse(150 * player.kills + 50 * player.assists + player.damage), player.deaths));
    ranked
}

/// Who played, as a sentence.
pub fn people(players: &[PlayerResult]) -> String {
    let names: Vec<&str> = players.iter().filter(|player| player.human).map(|player| player.name.as_str()).collect();
    match names.len() {
        0 => "Bots only".to_owned(),
        _ => names.join(", "),
    }
}

/// To a tenth; 0 of nothing.
pub fn percent(part: u32, whole: u32) -> f32 {
    (1000.0 * part as f32 / whole.max(1) as f32).round() / 10.0
}

pub fn head_shot_share(player: &PlayerResult) -> String {
    match player.hits {
        0 => "–".to_owned(),
        hits => format!("{:.0}%", percent(player.head_hits, hits)),
    }
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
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
