//! Matches between bots with no server or clock, and their statistics.

pub mod balance;
mod encounters;

pub use encounters::Encounters;

use super::bot_runner::BotRunner;
use super::bots::BotKind;
use super::map::Map;
use super::modes::{Cause, Commands, Event, Match, MatchOptions};
use super::rules::agents::Ability;
use super::rules::economy::{Item, ItemKind};
use super::rules::mode::Mode;
use super::rules::round::RoundEndReason;
use super::rules::weapons::{HitZone, Weapon};
use super::rules::{METRE, SEATS, Team, seconds};
use crate::engine::codec::Scalar;
use crate::engine::geometry::Vec2;
use encounters::EncounterTracker;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A bot that is trying to move, and is still within a metre of where it was this long ago, has stalled.
pub const STALL_TICKS: u32 = seconds(3);

/// Statistics summed over any number of matches.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub matches: u64,
    /// Spike matches won, by team.
    pub wins: [u64; 2],
    pub rounds: u64,
    pub attack_wins: u64,
    /// For each match, the rounds that attackers won, and all its rounds.
    pub attack_wins_by_match: Vec<(u64, u64)>,
    /// For each spike round in which the sides met, how long after the buy phase they first saw each other.
    pub first_contact_ticks: Vec<u32>,
    pub endings: BTreeMap<RoundEndReason, u64>,
    pub plants: Vec<Vec2>,
    /// Those of the plants after which the attackers won the round.
    pub winning_plants: Vec<Vec2>,
    /// The plant of the round that is being played.
    pub plant_this_round: Option<Vec2>,
    /// In a deathmatch everyone counts as an attacker.
    pub attacker_deaths: Vec<Vec2>,
    pub defender_deaths: Vec<Vec2>,
    /// Kills of one player by another, and those in which the two were at different heights or in different stances.
    pub kills: u64,
    pub vertical_kills: u64,
    /// Summed over the seats, while a round is being fought.
    pub ticks_alive: u64,
    pub ticks_blind: u64,
    /// Times that a flash blinded its thrower or a teammate.
    pub team_flashes: u64,
    pub stalls: u64,
    pub hits: BTreeMap<HitZone, u64>,
    pub casts: BTreeMap<Ability, u64>,
    pub guns_bought: BTreeMap<Weapon, u64>,
    /// Only a deathmatch has these.
    pub encounters: Encounters,
    /// A hash of every event and its tick. Any change in play changes it.
    pub digest: [u8; 32],
}

/// Plays one spike match to its end.
pub fn play(seed: u64, map: &Arc<Map>, teams: [BotKind; 2]) -> Totals {
    play_mode(Mode::Spike, seed, map, teams)
}

pub fn play_mode(mode: Mode, seed: u64, map: &Arc<Map>, teams: [BotKind; 2]) -> Totals {
    let mut game = HeadlessMatch::new(mode, seed, map, teams);
    while !game.is_over() {
        game.tick();
    }
    game.into_totals()
}

/// A match between bots, a tick at a time.
pub struct HeadlessMatch {
    game: Match,
    bots: BotRunner,
    commands: [Commands; SEATS],
    totals: Totals,
    hash: Sha256,
    encounters: EncounterTracker,
    stall_detectors: [StallDetector; SEATS],
}

impl HeadlessMatch {
    pub fn new(mode: Mode, seed: u64, map: &Arc<Map>, teams: [BotKind; 2]) -> Self {
        Self {
            game: Match::with_options(seed, map, MatchOptions { mode, ..MatchOptions::default() }),
            bots: BotRunner::new(seed, map, teams),
            commands: Default::default(),
            totals: Totals { matches: 1, ..Totals::default() },
            hash: Sha256::new(),
            encounters: EncounterTracker::default(),
            stall_detectors: Default::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    pub fn tick(&mut self) {
        let Self { game, bots, commands, totals, hash, .. } = self;
        // The bots' purchases are events, and must be counted before the tick clears them.
        let counted = game.events().len();
        bots.play(game, [true; SEATS], commands);
        totals.count(game, &game.events()[counted..], hash);
        game.tick(commands);
        totals.count(game, game.events(), hash);

        if game.mode().is_spike() {
            totals.first_contact_ticks.extend(self.encounters.first_contact(game));
        } else {
            self.encounters.record_tick(game, &mut totals.encounters);
        }
        let round = game.round();
        for (seat, stall_detector) in self.stall_detectors.iter_mut().enumerate() {
            let me = game.me(seat);
            let is_fighting = me.is_alive() && round.phase.is_in_play();
            totals.ticks_alive += u64::from(is_fighting);
            totals.ticks_blind += u64::from(is_fighting && me.blind > 0);
            totals.stalls +=
                u64::from(stall_detector.stalls(round.tick, me.position(), me.is_alive() && bots.is_travelling(seat)));
        }
    }

    pub fn into_totals(self) -> Totals {
        let Self { game, totals, hash, .. } = self;
        Totals {
            wins: [0, 1].map(|team| u64::from(game.mode().is_spike() && game.winner() == Some(team))),
            attack_wins_by_match: vec![(totals.attack_wins, totals.rounds)],
            digest: hash.finalize().into(),
            ..totals
        }
    }
}

/// An event as a tag followed by its fields, so that no rename can change the digest.
fn event_numbers(event: Event) -> Vec<i32> {
    let cause_numbers = |cause| match cause {
        Cause::Weapon(weapon, zone) => [0, weapon.to_int(), zone.to_int()],
        Cause::Ability(ability) => [1, ability.to_int(), 0],
        Cause::Blast => [2, 0, 0],
        Cause::Fall => [3, 0, 0],
    };
    match event {
        Event::Hit { attacker, victim, cause, damage } => {
            [&[0, attacker.to_int(), victim.to_int(), damage][..], &cause_numbers(cause)].concat()
        }
        Event::Kill { killer, victim, cause, position, .. } => {
            [&[1, killer.to_int(), victim.to_int(), position.x, position.y][..], &cause_numbers(cause)].concat()
        }
        Event::Plant { seat, position } => vec![2, seat.to_int(), position.x, position.y],
        Event::Defuse { seat } => vec![3, seat.to_int()],
        Event::Cast { seat, ability } => vec![4, seat.to_int(), ability.to_int()],
        Event::Blind { caster, victim, ticks } => vec![5, caster.to_int(), victim.to_int(), ticks.to_int()],
        Event::Buy { seat, item } => vec![6, seat.to_int(), item.to_int()],
        Event::RoundEnd { winner, reason } => vec![7, winner.to_int(), reason.to_int()],
    }
}

/// Detects a bot that is stuck.
#[derive(Clone, Copy, Default)]
pub struct StallDetector {
    /// Where and when it last made progress.
    position: Vec2,
    since: u32,
}

impl StallDetector {
    /// Call it every tick. It is true once for each stall.
    pub fn stalls(&mut self, tick: u32, position: Vec2, travelling: bool) -> bool {
        if !travelling || !position.within(METRE, self.position) {
            *self = Self { position, since: tick };
        }
        tick - self.since == STALL_TICKS
    }
}

impl Totals {
    fn count(&mut self, game: &Match, events: &[Event], hash: &mut Sha256) {
        for event in events {
            hash.update(game.round().tick.to_le_bytes());
            event_numbers(*event).iter().for_each(|number| hash.update(number.to_le_bytes()));
            let teams = game.teams();
            let attacks = |team: Team| team == game.attackers() || !game.mode().is_spike();
            if let Event::Kill { killer: Some(killer), victim, is_vertical, .. } = *event
                && killer != victim
            {
                self.kills += 1;
                self.vertical_kills += u64::from(is_vertical);
            }
            match *event {
                Event::Hit { cause: Cause::Weapon(_, zone), .. } => *self.hits.entry(zone).or_default() += 1,
                Event::Kill { victim, position, .. } if attacks(teams.of(victim)) => {
                    self.attacker_deaths.push(position)
                }
                Event::Kill { position, .. } => self.defender_deaths.push(position),
                Event::Plant { position, .. } => self.plants.push(*self.plant_this_round.insert(position)),
                Event::Cast { ability, .. } => *self.casts.entry(ability).or_default() += 1,
                Event::Blind { caster, victim, .. } => {
                    self.team_flashes += u64::from(!teams.are_enemies(caster, victim))
                }
                Event::Buy { item, .. } => self.count_purchase(item),
                Event::RoundEnd { winner, reason } => {
                    self.rounds += 1;
                    self.attack_wins += u64::from(attacks(winner));
                    self.winning_plants.extend(self.plant_this_round.take().filter(|_| attacks(winner)));
                    *self.endings.entry(reason).or_default() += 1;
                }
                Event::Hit { .. } | Event::Defuse { .. } => {}
            }
        }
    }

    fn count_purchase(&mut self, item: Item) {
        if let ItemKind::Gun(gun) = item.kind() {
            *self.guns_bought.entry(gun).or_default() += 1;
        }
    }

    pub fn defuses(&self) -> u64 {
        self.endings.get(&RoundEndReason::Defuse).copied().unwrap_or(0)
    }

    /// Adds later matches. The digest depends on their order.
    pub fn merge(mut self, later: Self) -> Self {
        fn add<Key: Ord>(counts: &mut BTreeMap<Key, u64>, more: BTreeMap<Key, u64>) {
            more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
        }
        self.matches += later.matches;
        self.wins = [0, 1].map(|team| self.wins[team] + later.wins[team]);
        self.rounds += later.rounds;
        self.attack_wins += later.attack_wins;
        self.attack_wins_by_match.extend(later.attack_wins_by_match);
        self.first_contact_ticks.extend(later.first_contact_ticks);
        self.plants.extend(later.plants);
        self.winning_plants.extend(later.winning_plants);
        self.attacker_deaths.extend(later.attacker_deaths);
        self.defender_deaths.extend(later.defender_deaths);
        self.kills += later.kills;
        self.vertical_kills += later.vertical_kills;
        self.ticks_alive += later.ticks_alive;
        self.ticks_blind += later.ticks_blind;
        self.team_flashes += later.team_flashes;
        self.stalls += later.stalls;
        self.encounters.merge(later.encounters);
        add(&mut self.endings, later.endings);
        add(&mut self.hits, later.hits);
        add(&mut self.casts, later.casts);
        add(&mut self.guns_bought, later.guns_bought);
        self.digest = Sha256::new().chain_update(self.digest).chain_update(later.digest).finalize().into();
        self
    }
}
