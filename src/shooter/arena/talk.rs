//! Names, chat and pings.

use super::words::Looks;
use super::{Arena, BOT_NAMES, LinkId, words};
use crate::engine::geometry::Vec2;
use crate::engine::rate_limiter::{Rate, RateLimiter};
use crate::shooter::protocol::command::{Order, Refusal};
use crate::shooter::protocol::{Audience, Notice};
use crate::shooter::rules::{SEATS, Seat, team_of};
use std::sync::{Arc, LazyLock};

/// What reaches other people: chat lines, pings, new names and changes of team.
const UTTERANCES: Rate = Rate::per_second(1, 5);
/// For all spectators together, since each line goes to every one of them.
const SPECTATORS_CHAT: Rate = Rate::per_second(4, 20);

static RESERVED_NAMES: LazyLock<Vec<Looks>> = LazyLock::new(|| {
    let defaults = (0..SEATS).map(Some).chain([None]).map(|seat| Voice::new(0).shown_name(seat));
    BOT_NAMES.map(String::from).into_iter().chain(defaults).map(|name| Looks::of(&name)).collect()
});

/// Who a visitor is to the others. It stays with their session when they reconnect.
#[derive(Clone, Debug)]
pub struct Voice {
    /// What others mute them by.
    pub speaker: u64,
    pub name: Option<String>,
    looks: Option<Box<Looks>>,
    utterances: RateLimiter,
}

impl Voice {
    pub const fn new(speaker: u64) -> Self {
        Self { speaker, name: None, looks: None, utterances: RateLimiter::FULL }
    }

    pub fn shown_name(&self, seat: Option<Seat>) -> String {
        self.name.clone().unwrap_or_else(|| seat.map_or("Spectator".to_owned(), |seat| format!("Player {}", seat + 1)))
    }
}

impl Arena {
    pub(super) fn speak(&mut self, id: LinkId) -> Result<&mut Voice, Refusal> {
        let time = self.time_played();
        let voice = self.seating.voice_mut(id).ok_or(Refusal::NoSeat)?;
        voice.utterances.spend(1, UTTERANCES, time).then_some(voice).ok_or(Refusal::TooFast)
    }

    pub(super) fn rename(&mut self, id: LinkId, wanted: &str) -> Result<(), Refusal> {
        let name = words::name(wanted)?;
        // A page repeats its name each time that it connects.
        if self.seating.voice_mut(id).is_some_and(|voice| voice.name == name) {
            return Ok(());
        }
        let speaker = self.speak(id)?.speaker;
        let looks = name.as_deref().map(Looks::of).map(Box::new);
        if let Some(looks) = &looks {
            let others = self.seating.voices().filter(|other| other.speaker != speaker);
            let mut taken = RESERVED_NAMES.iter().chain(others.filter_map(|other| other.looks.as_deref()));
            if taken.any(|other| looks.pass_for(other)) {
                return Err(Refusal::NameTaken);
            }
        }
        let voice = self.seating.voice_mut(id).ok_or(Refusal::NoSeat)?;
        (voice.name, voice.looks) = (name, looks);
        self.follow_seating();
        Ok(())
    }

    /// Spectators reach only spectators, and during a round the dead reach only their team.
    pub(super) fn chat(&mut self, id: LinkId, seat: Option<Seat>, text: &str, asked: Audience) -> Result<(), Refusal> {
        let Some(text) = words::chat(text)? else { return Ok(()) };
        let dead = seat.is_some_and(|seat| !self.game.is_alive(seat)) && self.game.round().phase.is_fought();
        let to = match seat {
            None => Audience::Spectators,
            Some(_) if dead || asked != Audience::All => Audience::Team,
            Some(_) => Audience::All,
        };
        let voice = self.speak(id)?;
        let line: Arc<str> =
            Notice::Chat { speaker: voice.speaker, name: &voice.shown_name(seat), seat, to, dead, text: &text }
                .json()
                .into();
        if seat.is_none() && !self.spectators_chat.spend(1, SPECTATORS_CHAT, self.time_played()) {
            return Err(Refusal::TooFast);
        }
        let hears = |listener: Option<Seat>| to == Audience::All || listener.map(team_of) == seat.map(team_of);
        self.links.values_mut().filter(|link| hears(link.place.ok())).for_each(|link| link.post(line.clone()));
        Ok(())
    }

    pub(super) fn ping(&mut self, id: LinkId, seat: Seat, spot: Vec2) -> Result<(), Refusal> {
        self.speak(id)?;
        self.game.order(seat, Order::Ping(spot))
    }
}
