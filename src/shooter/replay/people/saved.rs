//! The figures by person, in the form that a checkpoint stores.

use super::{MAX_PEOPLE, OpenStint, People, Person, PersonId};
use crate::engine::hex_id::HexId;
use crate::engine::saved::{FormatError, MAX_COUNT, all_differ, require};
use crate::shooter::modes::Match;
use crate::shooter::replay::{PersonResult, WeaponFigures};
use crate::shooter::rules::{SEATS, Seat};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedPeople {
    everybody: Vec<SavedPerson>,
    /// By seat.
    holders: [Option<SavedStint>; SEATS],
    takeovers: [Option<SavedStint>; SEATS],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedPerson {
    id: SavedId,
    /// In the form that a match's result stores.
    figures: PersonResult,
    /// A result's JSON leaves these out.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    weapons: BTreeMap<String, WeaponFigures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedId {
    Bot(Seat),
    Player(HexId),
    Socket(u64),
}

/// A stint that had not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedStint {
    /// An index into `everybody`.
    person: usize,
    from_tick: u32,
}

impl SavedPeople {
    pub fn check(&self) -> Result<(), FormatError> {
        let count = self.everybody.len();
        require(count <= MAX_PEOPLE, "it has too many people")?;
        require(all_differ(self.everybody.iter().map(|person| person.id)), "a person is listed twice")?;
        let mut open_stints = self.holders.iter().chain(&self.takeovers).flatten();
        require(open_stints.all(|stint| stint.person < count), "a seat belongs to nobody who is listed")?;
        self.everybody.iter().try_for_each(check_figures)
    }
}

fn check_figures(person: &SavedPerson) -> Result<(), FormatError> {
    let PersonResult { player, rounds, stints, .. } = &person.figures;
    let by_weapon = person.weapons.values().flat_map(|figures| [figures.kills, figures.hits, figures.head_hits]);
    let in_fights = [player.kills, player.deaths, player.assists, player.damage, player.hits, player.head_hits];
    let mut counts = by_weapon.chain(in_fights).chain([player.first_kills, player.plants, player.defuses, *rounds]);
    require(counts.all(|count| count <= MAX_COUNT), "a person's figures are too large")?;
    require(player.seat < SEATS && player.team < 2, "a person has no such seat or team")?;
    require(stints.iter().all(|it| it.seat < SEATS && it.from_tick <= it.to_tick), "a stint is impossible")
}

impl People {
    /// Call it between rounds, when all damage has been published.
    pub fn save(&self) -> SavedPeople {
        let save_person = |person: &Person| SavedPerson {
            id: match person.id {
                PersonId::Bot(seat) => SavedId::Bot(seat),
                PersonId::Session(player_id) => SavedId::Player(HexId(player_id)),
                PersonId::Socket(socket) => SavedId::Socket(socket),
            },
            figures: person.result.clone(),
            weapons: person.result.weapons.clone(),
        };
        let save_stint = |OpenStint { person, from_tick }| SavedStint { person, from_tick };
        SavedPeople {
            everybody: self.people.iter().map(save_person).collect(),
            holders: self.holders.map(|stint| stint.map(save_stint)),
            takeovers: self.takeovers.map(|stint| stint.map(save_stint)),
        }
    }

    /// `game` has just been restored from the same checkpoint.
    pub fn restore(saved: &SavedPeople, game: &Match) -> Self {
        let restore_person = |saved: &SavedPerson| Person {
            id: match saved.id {
                SavedId::Bot(seat) => PersonId::Bot(seat),
                SavedId::Player(HexId(player_id)) => PersonId::Session(player_id),
                SavedId::Socket(socket) => PersonId::Socket(socket),
            },
            result: PersonResult { weapons: saved.weapons.clone(), ..saved.figures.clone() },
            unpublished_damage: 0,
            last_round: 0,
        };
        let restore_stint = |SavedStint { person, from_tick }| OpenStint { person, from_tick };
        let mut people = Self::default();
        // With nobody to credit yet, this only notes each seat's totals so far.
        people.credit(game);
        people.people = saved.everybody.iter().map(restore_person).collect();
        people.holders = saved.holders.map(|stint| stint.map(restore_stint));
        people.takeovers = saved.takeovers.map(|stint| stint.map(restore_stint));
        people.update_scoreboard();
        people
    }
}
