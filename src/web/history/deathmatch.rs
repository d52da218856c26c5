//! A deathmatch's page: the standings, the race to the kill limit, and every kill.

use super::minimap::Minimap;
use super::report::{self, EventKind, RoundEvent, Timeline, percent};
use crate::shooter::replay::{KillResult, MatchResult, PersonResult, PlayerResult, RoundResult};
use crate::store::StoredMatch;
use askama::Template;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

const KILLS_PER_GRIDLINE: usize = 5;

#[derive(Template)]
#[template(path = "history/deathmatch.html", config = "src/web/askama.toml")]
pub struct DeathmatchPage<'a> {
    nonce: String,
    stored: &'a StoredMatch,
    result: &'a MatchResult,
    /// First place first, and then those who left.
    standings: Vec<Standing<'a>>,
    /// The kills, in a list for each minute that had any. A deathmatch has one round, which each list comes with.
    minutes: Vec<Minute<'a>>,
    /// The kills that the race chart's height stands for.
    chart_kills: u32,
    minimap: Minimap,
}

struct Minute<'a> {
    round: &'a RoundResult,
    first_tick: u32,
    events: Vec<RoundEvent<'a>>,
}

struct Standing<'a> {
    player: &'a PlayerResult,
    /// None for someone who left.
    rank: Option<u8>,
    best_streak: u32,
    /// What they made most kills with.
    best_gun: Option<&'a str>,
    /// Their kills over time, as an SVG path. Its x is in ticks, and its y counts kills.
    race: String,
}

impl<'a> DeathmatchPage<'a> {
    pub fn of(stored: &'a StoredMatch, nonce: String) -> Self {
        let result = &stored.result;
        let took_part = |person: &&PersonResult| person.finished || person.player.kills + person.player.deaths > 0;
        let mut standings: Vec<_> =
            result.people.iter().filter(took_part).map(|person| Standing::of(person, result)).collect();
        standings.sort_by_key(|row| (row.rank.is_none(), row.rank, Reverse(row.player.kills)));
        Self {
            nonce,
            stored,
            result,
            chart_kills: standings.iter().map(|row| row.player.kills).max().unwrap_or(0).max(1),
            standings,
            minutes: result.rounds.iter().flat_map(|round| by_minute(result, round)).collect(),
            minimap: Minimap::of(&result.layout),
        }
    }

    /// For each of the race chart's gridlines, its kills and how far down the chart it is, in percent.
    fn gridlines(&self) -> Vec<(u32, f32)> {
        let counts = (0..=self.chart_kills).step_by(KILLS_PER_GRIDLINE);
        counts.map(|kills| (kills, percent(self.chart_kills - kills, self.chart_kills))).collect()
    }
}

fn by_minute<'a>(result: &'a MatchResult, round: &'a RoundResult) -> Vec<Minute<'a>> {
    let minute_ticks = 60 * result.ticks_per_second;
    let mut minutes = BTreeMap::<u32, Vec<RoundEvent>>::new();
    for event in report::round_events(result, round, |tick| percent(tick % minute_ticks, minute_ticks)) {
        minutes.entry(event.tick / minute_ticks).or_default().push(event);
    }
    minutes.into_iter().map(|(minute, events)| Minute { round, first_tick: minute * minute_ticks, events }).collect()
}

impl<'a> Standing<'a> {
    fn of(person: &'a PersonResult, result: &'a MatchResult) -> Self {
        let was_theirs = |seat: u8, kill: &KillResult| {
            let is_then = |from, to| (from..=to).contains(&kill.tick);
            person.stints.iter().any(|stint| stint.seat == usize::from(seat) && is_then(stint.from_tick, stint.to_tick))
        };
        let (mut streak, mut best_streak, mut guns) = (0, 0, BTreeMap::<&str, u32>::new());
        let mut race = format!("M{} 0", person.stints.first().map_or(0, |stint| stint.from_tick));
        for kill in result.rounds.iter().flat_map(|round| &round.kills) {
            if was_theirs(kill.victim, kill) {
                streak = 0;
            } else if kill.killer.is_some_and(|killer| was_theirs(killer, kill)) {
                streak += 1;
                best_streak = best_streak.max(streak);
                *guns.entry(&kill.cause).or_default() += 1;
                write!(race, "H{}v1", kill.tick).expect("a string takes any text");
            }
        }
        write!(race, "H{}", person.stints.last().map_or(0, |stint| stint.to_tick)).expect("a string takes any text");
        Self {
            player: &person.player,
            rank: result.players.get(person.player.seat).and_then(|seat| seat.rank).filter(|_| person.finished),
            best_streak,
            best_gun: guns.into_iter().max_by_key(|&(_, kills)| kills).map(|(gun, _)| gun),
            race,
        }
    }

    /// The class that colours their name and their line: the winner, another person, or a bot.
    fn tone(&self) -> &'static str {
        match (self.rank, self.player.human) {
            (Some(1), _) => "first",
            (_, true) => "person",
            (_, false) => "bot",
        }
    }
}
