//! Names, chat and pings.

use super::{Arena, BOT_NAMES, LinkId, words};
use crate::engine::geometry::Vec2;
use crate::shooter::command::{Order, Refusal};
use crate::shooter::rules::{SEATS, Seat, seconds, team_of};
use crate::shooter::wire::{Audience, Notice, Occupant};
use std::sync::Arc;

/// A chat line, a ping or a new name each takes this long to earn back.
const UTTERANCE_TICKS: u64 = seconds(1) as u64;
const UTTERANCES_AT_ONCE: u64 = 5;

/// Who a visitor is to the others. It stays with their session when they reconnect.
#[derive(Clone, Debug)]
pub struct Voice {
    /// What others mute them by.
    pub speaker: u64,
    pub name: Option<String>,
    paid_until: u64,
}

impl Voice {
    pub const fn new(speaker: u64) -> Self {
        Self { speaker, name: None, paid_until: 0 }
    }

    fn spend(&mut self, tick: u64) -> Result<(), Refusal> {
        let paid_until = self.paid_until.max(tick) + UTTERANCE_TICKS;
        if paid_until > tick + UTTERANCES_AT_ONCE * UTTERANCE_TICKS {
            return Err(Refusal::TooFast);
        }
        self.paid_until = paid_until;
        Ok(())
    }

    fn shown_name(&self, seat: Option<Seat>) -> String {
        self.name.clone().unwrap_or_else(|| seat.map_or("Spectator".to_owned(), |seat| format!("Player {}", seat + 1)))
    }
}

impl Arena {
    pub(super) fn occupant(&self, seat: Seat) -> Occupant {
        let voice = self.seating.tenant(seat).map(|tenant| &tenant.voice);
        let name = voice.map_or_else(|| BOT_NAMES[seat].to_owned(), |voice| voice.shown_name(Some(seat)));
        Occupant { name, human: voice.is_some(), speaker: voice.map(|voice| voice.speaker) }
    }

    fn speak(&mut self, id: LinkId) -> Result<&mut Voice, Refusal> {
        let voice = self.seating.voice_mut(id).ok_or(Refusal::NoSeat)?;
        voice.spend(self.ticks)?;
        Ok(voice)
    }

    pub(super) fn rename(&mut self, id: LinkId, wanted: &str) -> Result<(), Refusal> {
        let name = words::name(wanted)?;
        // A page repeats its name each time that it connects.
        if self.seating.voice_mut(id).is_some_and(|voice| voice.name == name) {
            return Ok(());
        }
        let speaker = self.speak(id)?.speaker;
        if let Some(name) = &name {
            let defaults = (0..SEATS).map(Some).chain([None]).map(|seat| Voice::new(0).shown_name(seat));
            let others =
                self.seating.voices().filter(|other| other.speaker != speaker).filter_map(|other| other.name.clone());
            if BOT_NAMES
                .map(String::from)
                .into_iter()
                .chain(defaults)
                .chain(others)
                .any(|other| words::look_alike(name, &other))
            {
                return Err(Refusal::NameTaken);
            }
        }
        self.seating.voice_mut(id).ok_or(Refusal::NoSeat)?.name = name;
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
        let hears = |listener: Option<Seat>| to == Audience::All || listener.map(team_of) == seat.map(team_of);
        self.links.values_mut().filter(|link| hears(link.place.ok())).for_each(|link| link.post(line.clone()));
        Ok(())
    }

    pub(super) fn ping(&mut self, id: LinkId, seat: Seat, spot: Vec2) -> Result<(), Refusal> {
        self.speak(id)?;
        self.game.order(seat, Order::Ping(spot))
    }
}
