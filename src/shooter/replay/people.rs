//! Figures by person. The match counts by seat, but people change team, leave and take over bots, so each kill, death
//! and hit is credited here to whoever had the body at that tick. A bot that covers for someone plays in their name.

mod saved;

pub use saved::SavedPeople;

use super::result::{PersonResult, PlayerResult, Stint, WeaponFigures};
use crate::shooter::modes::Match;
use crate::shooter::protocol::view::PublicView;
use crate::shooter::rules::weapons::Weapon;
use crate::shooter::rules::{SEATS, Seat};
use std::array;

/// Bots included. Beyond this, the person with the lowest score among those who have left is forgotten.
const MAX_PEOPLE: usize = 50;
/// Beyond this, the shortest finished stint is forgotten. With `MAX_PEOPLE`, it bounds a replay's header.
const MAX_STINTS: usize = 400;

/// Recognises a person through one match. It is never sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PersonId {
    Bot(Seat),
    Session(u128),
    /// Someone with no cookie, by their first socket.
    Socket(u64),
}

impl PersonId {
    const fn player_id(self) -> Option<u128> {
        match self {
            Self::Session(player_id) => Some(player_id),
            Self::Bot(_) | Self::Socket(_) => None,
        }
    }
}

/// Who has one seat.
#[derive(Clone, Copy, Debug)]
pub struct LineupEntry<'a> {
    pub holder: PersonId,
    pub name: &'a str,
    /// The seat of the person who has taken this bot over.
    pub played_by: Option<Seat>,
}

/// The figures that the scoreboard shows.
#[derive(Clone, Copy, Default)]
struct Score {
    kills: u32,
    deaths: u32,
    assists: u32,
    damage: u32,
}

struct Person {
    id: PersonId,
    result: PersonResult,
    /// Added to their damage when the round ends. Any sooner, it would tell of hits that nobody saw.
    unpublished_damage: u32,
    /// The last round that counted towards `result.rounds`.
    last_round: u8,
}

/// A stint that has not ended.
#[derive(Clone, Copy)]
struct OpenStint {
    /// An index into `People::people`.
    person: usize,
    from_tick: u32,
}

#[derive(Default)]
pub struct People {
    people: Vec<Person>,
    holders: [Option<OpenStint>; SEATS],
    takeovers: [Option<OpenStint>; SEATS],
    /// Each seat's totals when they were last credited.
    credited: [Score; SEATS],
    /// Each holder's figures, kept together because every snapshot copies them.
    scoreboard: [Option<Score>; SEATS],
}

impl People {
    /// The lineup holds from the next tick.
    pub fn set_lineup(&mut self, lineup: &[LineupEntry; SEATS], game: &Match) {
        let from_tick = game.round().tick + 1;
        let holder_ids = lineup.map(|entry| entry.holder);
        // Every old stint ends before any new one starts, so that only someone who has left can be forgotten.
        for (seat, entry) in lineup.iter().enumerate() {
            let id_of = |stint: Option<OpenStint>| stint.map(|stint| self.people[stint.person].id);
            let holder_changed = id_of(self.holders[seat]) != Some(entry.holder);
            let takeover_changed = id_of(self.takeovers[seat]) != entry.played_by.map(|player| holder_ids[player]);
            if holder_changed {
                self.end_stint(seat, false, game);
            }
            if takeover_changed {
                self.end_stint(seat, true, game);
            }
        }
        for (seat, entry) in lineup.iter().enumerate() {
            let person = match self.holders[seat] {
                Some(stint) => stint.person,
                None => self.find_or_add(entry.holder, &holder_ids),
            };
            self.holders[seat].get_or_insert(OpenStint { person, from_tick });
            entry.name.clone_into(&mut self.people[person].result.player.name);
        }
        for (seat, entry) in lineup.iter().enumerate() {
            let player = entry.played_by.and_then(|player| self.holders[player]);
            self.takeovers[seat] = self.takeovers[seat].or(player.map(|player| OpenStint { from_tick, ..player }));
        }
        self.count_round(game);
        self.update_scoreboard();
    }

    /// Counts a round under way as played by everybody who has a seat.
    pub fn count_round(&mut self, game: &Match) {
        let round = game.round();
        for stint in self.holders.iter().flatten().filter(|_| round.phase.is_in_play()) {
            let person = &mut self.people[stint.person];
            person.result.rounds += u32::from(std::mem::replace(&mut person.last_round, round.number) != round.number);
        }
    }

    /// Who holds a seat, and their kills.
    pub fn holder(&self, seat: Seat) -> Option<(PersonId, u32)> {
        let person = &self.people[self.holders[seat]?.person];
        Some((person.id, person.result.player.kills))
    }

    /// The figures of whoever has this body now.
    pub fn playing(&mut self, body: Seat) -> Option<&mut PlayerResult> {
        self.person_playing(body).map(|person| &mut person.result.player)
    }

    /// The figures with this weapon of whoever has this body now, unless that is a bot.
    pub fn weapon_figures(&mut self, body: Seat, weapon: Weapon) -> Option<&mut WeaponFigures> {
        let person = self.person_playing(body).filter(|person| person.result.player.human)?;
        Some(person.result.weapons.entry(weapon.to_string()).or_default())
    }

    /// Credits what each seat's totals have gained since the last call.
    pub fn credit(&mut self, game: &Match) {
        for body in 0..SEATS {
            let totals = game.seat_totals(body);
            let now =
                Score { kills: totals.kills, deaths: totals.deaths, assists: totals.assists, damage: totals.damage };
            let before = std::mem::replace(&mut self.credited[body], now);
            let Some(person) = self.person_playing(body) else { continue };
            person.result.player.kills += now.kills - before.kills;
            person.result.player.deaths += now.deaths - before.deaths;
            person.result.player.assists += now.assists - before.assists;
            person.unpublished_damage += now.damage - before.damage;
        }
        self.update_scoreboard();
    }

    pub fn publish_damage(&mut self) {
        for person in &mut self.people {
            person.result.player.damage += std::mem::take(&mut person.unpublished_damage);
        }
        self.update_scoreboard();
    }

    /// Replaces each seat's totals with the figures of the person who holds it.
    pub fn write_scoreboard(&self, board: &mut PublicView) {
        for row in &mut board.players {
            if let Some(Score { kills, deaths, assists, damage }) = self.scoreboard[row.seat] {
                (row.kills, row.deaths, row.assists, row.damage) = (kills, deaths, assists, damage);
            }
        }
    }

    /// Everybody who took part, up to and including this tick.
    pub fn results(&self, game: &Match) -> Vec<PersonResult> {
        let with_id = |person: &Person| PersonResult { player_id: person.id.player_id(), ..person.result.clone() };
        let mut results: Vec<_> = self.people.iter().map(with_id).collect();
        for seat in 0..SEATS {
            if let Some(stint) = self.holders[seat] {
                results[stint.person].finished = true;
                record_stint(&mut results[stint.person], seat, stint.from_tick, false, game);
            }
            if let Some(stint) = self.takeovers[seat] {
                record_stint(&mut results[stint.person], seat, stint.from_tick, true, game);
            }
        }
        results.retain(|person| person.finished || person.rounds > 0 || !person.stints.is_empty());
        // An empty seat has a bot's name in the lineup, but nobody played it.
        results.retain(|PersonResult { player, .. }| player.human || game.is_occupied(player.seat));
        results
    }

    fn person_playing(&mut self, body: Seat) -> Option<&mut Person> {
        self.takeovers[body].or(self.holders[body]).map(|stint| &mut self.people[stint.person])
    }

    fn update_scoreboard(&mut self) {
        self.scoreboard = array::from_fn(|seat| {
            let PlayerResult { kills, deaths, assists, damage, .. } =
                self.people[self.holders[seat]?.person].result.player;
            Some(Score { kills, deaths, assists, damage })
        });
    }

    /// Returns the person's index. Nobody who is `present` is forgotten to make room.
    fn find_or_add(&mut self, id: PersonId, present: &[PersonId]) -> usize {
        if let Some(index) = self.people.iter().position(|person| person.id == id) {
            return index;
        }
        let player = PlayerResult { human: !matches!(id, PersonId::Bot(_)), ..PlayerResult::default() };
        let result = PersonResult { player, ..PersonResult::default() };
        let newcomer = Person { id, result, unpublished_damage: 0, last_round: 0 };
        let absent = self.people.iter().enumerate().filter(|(_, person)| !present.contains(&person.id));
        let least = absent.min_by_key(|(_, person)| (person.result.player.combat_score(), person.result.player.deaths));
        match least {
            Some((index, _)) if self.people.len() == MAX_PEOPLE => {
                self.people[index] = newcomer;
                index
            }
            _ => {
                self.people.push(newcomer);
                self.people.len() - 1
            }
        }
    }

    fn end_stint(&mut self, seat: Seat, takeover: bool, game: &Match) {
        let open = if takeover { &mut self.takeovers[seat] } else { &mut self.holders[seat] };
        let Some(OpenStint { person, from_tick }) = open.take() else { return };
        record_stint(&mut self.people[person].result, seat, from_tick, takeover, game);
        if self.people.iter().map(|person| person.result.stints.len()).sum::<usize>() > MAX_STINTS {
            self.forget_shortest_stint();
        }
    }

    fn forget_shortest_stint(&mut self) {
        let stints = self.people.iter().enumerate().flat_map(|(person, Person { result, .. })| {
            result.stints.iter().enumerate().map(move |(index, stint)| (stint.to_tick - stint.from_tick, person, index))
        });
        if let Some((_, person, index)) = stints.min() {
            self.people[person].result.stints.remove(index);
        }
    }
}

/// Adds a stint that ends with the present tick.
fn record_stint(person: &mut PersonResult, seat: Seat, from_tick: u32, takeover: bool, game: &Match) {
    let to_tick = game.round().tick;
    if from_tick <= to_tick {
        person.stints.push(Stint { seat, from_tick, to_tick, takeover });
    }
    if !takeover {
        let player = &mut person.player;
        (player.seat, player.team, player.agent) = (seat, game.teams().of(seat), game.me(seat).agent.to_string());
    }
}
