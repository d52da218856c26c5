//! Gathers a match's statistics as it is played, and makes its result.

mod saved;

pub use saved::SavedStats;

use super::people::{LineupEntry, People};
use super::result::{KillResult, Layout, MatchResult, PlayerResult, RoundResult, SpikeAction, match_id};
use crate::engine::geometry::UNIT;
use crate::shooter::modes::{Cause, Event, Match};
use crate::shooter::protocol::RosterEntry;
use crate::shooter::protocol::view::PublicView;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::shooter::rules::{SEATS, Seat, TICKS_PER_SECOND, Team};

#[derive(Default)]
pub struct MatchStats {
    finished_rounds: Vec<RoundResult>,
    round: RoundResult,
    hits: [u32; SEATS],
    head_hits: [u32; SEATS],
    people: People,
}

impl MatchStats {
    /// Says whom to credit, from the next tick on, and tells the match which seats have changed hands.
    pub fn set_lineup(&mut self, lineup: &[LineupEntry; SEATS], game: &mut Match) {
        let before: [_; SEATS] = std::array::from_fn(|seat| self.people.holder(seat));
        self.people.set_lineup(lineup, game);
        for (seat, before) in before.into_iter().enumerate() {
            if let Some((_, kills)) = self.people.holder(seat).filter(|&holder| Some(holder) != before) {
                game.change_holder(seat, kills);
            }
        }
    }

    /// Puts on a scoreboard the figures of the people who hold the seats.
    pub fn write_scoreboard(&self, board: &mut PublicView) {
        self.people.write_scoreboard(board);
    }

    /// Call it straight after every tick of one match.
    pub fn record_tick(&mut self, game: &Match) {
        let round = game.round();
        if matches!(round.phase, Phase::Buy | Phase::Paused | Phase::Live) && round.number != self.round.number {
            let (number, attackers) = (round.number, game.attackers());
            self.round = RoundResult { number, attackers, buy_tick: round.tick, ..RoundResult::default() };
        }
        if round.phase == Phase::Live && self.round.live_tick == 0 {
            self.round.live_tick = round.tick;
            if game.mode().is_spike() {
                self.record_economy(game);
            }
            self.people.count_round(game);
        }
        if !game.events().is_empty() {
            self.people.credit(game);
        }
        // With no result to end it, the list of kills would grow without limit.
        if game.is_recorded() {
            game.events().iter().for_each(|&event| self.record_event(event, round.tick));
        }
    }

    fn record_economy(&mut self, game: &Match) {
        self.round.loadout = [0, 1].map(|team| game.teams().members(team).map(|seat| game.loadout_value(seat)).sum());
        self.round.credits = [0, 1].map(|team| game.teams().members(team).map(|seat| game.me(seat).credits).sum());
    }

    fn record_event(&mut self, event: Event, tick: u32) {
        match event {
            Event::Hit { attacker, cause: Cause::Weapon(weapon, zone), .. } if weapon != Weapon::Knife => {
                self.hits[attacker] += 1;
                self.head_hits[attacker] += u32::from(zone == HitZone::Head);
                self.credit(attacker, |player| {
                    player.hits += 1;
                    player.head_hits += u32::from(zone == HitZone::Head);
                });
                if let Some(figures) = self.people.weapon_figures(attacker, weapon) {
                    figures.hits += 1;
                    figures.head_hits += u32::from(zone == HitZone::Head);
                }
            }
            Event::Kill { killer, victim, cause, position, .. } => {
                if let (Some(killer), Cause::Weapon(weapon, _)) = (killer, cause)
                    && let Some(figures) = self.people.weapon_figures(killer, weapon)
                {
                    figures.kills += 1;
                }
                let (cause, head_shot) = match cause {
                    Cause::Weapon(weapon, zone) => (weapon.to_string().into(), zone == HitZone::Head),
                    Cause::Ability(ability) => (ability.to_string().into(), false),
                    Cause::Blast => ("spike".into(), false),
                    Cause::Fall => ("fall".into(), false),
                };
                let (killer, victim) = (killer.map(|seat| seat as u8), victim as u8);
                let kill =
                    KillResult { tick, killer, victim, cause, head_shot, x: position.x / UNIT, y: position.y / UNIT };
                let had_first_kill = first_killer(&self.round).is_some();
                self.round.kills.push(kill);
                if let Some(killer) = first_killer(&self.round).filter(|_| !had_first_kill) {
                    self.credit(killer, |player| player.first_kills += 1);
                }
            }
            Event::Plant { seat, .. } => {
                self.round.plant = Some(SpikeAction { tick, seat });
                self.credit(seat, |player| player.plants += 1);
            }
            Event::Defuse { seat } => {
                self.round.defuse = Some(SpikeAction { tick, seat });
                self.credit(seat, |player| player.defuses += 1);
            }
            Event::RoundEnd { winner, reason } => {
                self.people.publish_damage();
                let mut round = std::mem::take(&mut self.round);
                round.kills.shrink_to_fit();
                self.finished_rounds.push(RoundResult { winner, reason: reason.to_string(), end_tick: tick, ..round });
            }
            _ => {}
        }
    }

    fn credit(&mut self, body: Seat, add: impl FnOnce(&mut PlayerResult)) {
        if let Some(player) = self.people.playing(body) {
            add(player);
        }
    }

    /// Makes the result. Call it in the tick that decides the match.
    pub fn finish(
        &mut self,
        game: &Match,
        seed: u64,
        winner: Team,
        roster: &[RosterEntry],
        private: bool,
    ) -> MatchResult {
        let rounds = std::mem::take(&mut self.finished_rounds);
        let count_rounds = |seat: Seat, seat_of: fn(&RoundResult) -> Option<Seat>| {
            rounds.iter().filter(|round| seat_of(round) == Some(seat)).count() as u32
        };
        let mut board = PublicView::default();
        game.fill_public_view(None, &mut board);
        let players = board.players.iter().zip(roster).map(|(totals, entry)| PlayerResult {
            seat: totals.seat,
            team: game.teams().of(totals.seat),
            name: entry.name.clone(),
            human: entry.human,
            agent: totals.agent.to_string(),
            kills: totals.kills,
            deaths: totals.deaths,
            assists: totals.assists,
            damage: totals.damage,
            hits: self.hits[totals.seat],
            head_hits: self.head_hits[totals.seat],
            first_kills: count_rounds(totals.seat, first_killer),
            plants: count_rounds(totals.seat, |round| Some(round.plant?.seat)),
            defuses: count_rounds(totals.seat, |round| Some(round.defuse?.seat)),
            rank: Some(totals.rank).filter(|&rank| rank > 0),
            empty: totals.empty,
        });
        MatchResult {
            id: match_id(seed),
            private,
            mode: game.mode(),
            seed: seed.to_string(),
            map: game.map().name.clone(),
            ticks: board.round.tick,
            ticks_per_second: TICKS_PER_SECOND,
            score: game.score(),
            winner,
            players: players.collect(),
            people: self.people.results(game),
            rounds,
            layout: Layout::of(game.map()),
            bots: None,
            team_names: Default::default(),
        }
    }
}

fn first_killer(round: &RoundResult) -> Option<Seat> {
    round.kills.iter().find_map(|kill| kill.killer.filter(|&killer| killer != kill.victim)).map(Seat::from)
}
