//! A whole match of bots, played with no server.

use std::time::Duration;
use val::shooter::arena::{Arena, Host, PrivateRoom, Settings};
use val::shooter::bots::Level;
use val::shooter::protocol::RoomOptions;
use val::shooter::replay::{self, MatchResult, MatchSetup};
use val::shooter::rules::mode::Mode;
use val::shooter::rules::round::MatchLength;
use val::shooter::rules::weapons::Weapon;
use val::shooter::rules::{TICKS_PER_SECOND, seconds};

/// No visitor could choose it, but what shows a name must not depend on that.
pub const HOSTILE_NAME: &str = "<img src=x onerror=\"alert('&')\">";

pub struct Played {
    pub result: MatchResult,
    pub setup: MatchSetup,
    pub chunks: Vec<Vec<u8>>,
}

impl Played {
    /// The result as it would be had the player with this id played as the bot `people[index]`, against normal bots.
    pub fn with_player(&self, id: &str, index: usize, player_id: u128) -> MatchResult {
        let mut result = MatchResult { id: id.to_owned(), bots: Some("normal".to_owned()), ..self.result.clone() };
        let person = &mut result.people[index];
        (person.player_id, person.player.human) = (Some(player_id), true);
        let kills = result.rounds.iter().flat_map(|round| &round.kills);
        let own = kills.filter(|kill| kill.killer == Some(person.player.seat as u8));
        for kill in own.filter(|kill| Weapon::ALL.iter().any(|weapon| weapon.to_string() == *kill.cause)) {
            let figures = person.weapons.entry(kill.cause.to_string()).or_default();
            figures.kills += 1;
            figures.hits += if kill.head_shot { 2 } else { 4 };
            figures.head_hits += u32::from(kill.head_shot);
        }
        result
    }

    pub fn replay(&self) -> Vec<u8> {
        [replay::header(&self.setup, &self.result, &[]), self.chunks.concat()].concat()
    }
}

/// A full match is the public one, and a short one a private room's.
pub fn play(seed: u64, length: MatchLength) -> Played {
    play_mode(Mode::Spike, seed, length)
}

pub fn play_mode(mode: Mode, seed: u64, length: MatchLength) -> Played {
    let settings = Settings {
        mode,
        seats_per_address: 1,
        bots: Level::default(),
        build: "test",
        maps: Default::default(),
        address_salt: b"",
    };
    let room = PrivateRoom::new(RoomOptions { mode, length, ..RoomOptions::default() }, Host::FirstVisitor);
    let mut arena = match length {
        MatchLength::Full => Arena::new(settings, Box::new(move || seed)),
        MatchLength::Short => Arena::private(settings, room, Box::new(move || seed)),
    };
    let (mut setup, mut chunks) = (None, Vec::new());
    let result = (0..seconds(2 * 60 * 60)).find_map(|tick| {
        let result = arena.tick(Duration::from_secs(tick.into()) / TICKS_PER_SECOND);
        if let Some(chunk) = arena.take_replay_chunk() {
            setup = setup.take().or(chunk.setup);
            chunks.push(chunk.bytes);
        }
        result
    });
    // The bots' level is not stored with a match, and tests compare this result with the stored one.
    let result = MatchResult { bots: None, ..result.expect("the match ends") };
    Played { result, setup: setup.expect("it was recorded"), chunks }
}
