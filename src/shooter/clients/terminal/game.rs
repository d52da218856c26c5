//! Everything that the server has said, as it stands now.

use super::scene::Scene;
use crate::shooter::clients::socket::{Chat, Incoming, Notice, Plain, RosterEntry};
use crate::shooter::protocol::view::{Callout, PublicView};
use crate::shooter::protocol::{SpectateReason, SpectatorFrame};
use crate::shooter::rules::{SEATS, Seat, Team, seconds, team_of};
use std::collections::VecDeque;

const MAX_ENTRIES: usize = 50;
const REMARK_TICKS: u32 = seconds(3);

pub enum Said {
    Chat(Chat),
    Callout(Callout),
}

pub struct Entry {
    pub said: Said,
    pub age_ticks: u32,
}

#[derive(Default)]
pub struct Game {
    pub seat: Option<Seat>,
    pub watching: Option<SpectateReason>,
    roster: Vec<RosterEntry>,
    scene: Option<Scene>,
    pub bulletin: SpectatorFrame,
    /// Oldest first.
    pub log: VecDeque<Entry>,
    muted: Vec<u64>,
    /// A refusal or an answer, with the ticks that it has left.
    remark: Option<(Plain, u32)>,
    /// The id of this match once it is decided, or else of the last one in a private room.
    pub result: Option<Plain>,
}

impl Game {
    pub fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Notice(Notice::Hello(hello)) => {
                (self.seat, self.watching) = (hello.seat.filter(|&seat| seat < SEATS), hello.watching);
                (self.roster, self.scene) = (hello.roster, hello.map.map(Scene::new));
                self.result = hello.room.and_then(|room| room.last_match);
            }
            Incoming::Notice(Notice::Roster { roster }) => self.roster = roster,
            Incoming::Notice(Notice::Refused { message } | Notice::Alert { message }) => self.remark(message),
            Incoming::Notice(Notice::Chat(chat)) if !self.muted.contains(&chat.speaker) => self.note(Said::Chat(chat)),
            Incoming::Notice(Notice::Result { id }) => self.result = Some(id),
            Incoming::Notice(Notice::Chat(_) | Notice::Other) => {}
            Incoming::SpectatorFrame(bulletin) => self.bulletin = bulletin,
            Incoming::Snapshot(snapshot) => {
                snapshot.view.callouts.iter().for_each(|&callout| self.note(Said::Callout(callout)));
                if let Some(scene) = &mut self.scene {
                    scene.update(snapshot);
                }
            }
        }
    }

    pub fn tick(&mut self) {
        self.log.iter_mut().for_each(|entry| entry.age_ticks = entry.age_ticks.saturating_add(1));
        self.remark = self.remark.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        if let Some(scene) = &mut self.scene {
            scene.tick();
        }
    }

    /// None for a spectator, and between a hello and its first snapshot.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref().filter(|scene| scene.link.frame > 0)
    }

    pub fn board(&self) -> &PublicView {
        self.scene().map_or(&self.bulletin.board, |scene| &scene.view.board)
    }

    /// The team that is shown first, and in friends' colours.
    pub fn home(&self) -> Team {
        self.seat.map_or(0, team_of)
    }

    pub fn score(&self, team: Team) -> u8 {
        self.board().teams.iter().find(|score| score.team == team).map_or(0, |team| team.score)
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.roster.get(seat).map_or("", |occupant| &occupant.name)
    }

    /// The name of whoever plays this body, which for a bot is the person who has taken it over, if anyone has.
    pub fn player_name(&self, seat: Seat) -> &str {
        self.name(self.roster.get(seat).and_then(|entry| entry.played_by).unwrap_or(seat))
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.roster.get(seat).is_some_and(|entry| entry.away)
    }

    pub fn is_idle(&self, seat: Seat) -> bool {
        self.roster.get(seat).is_some_and(|entry| entry.idle)
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        self.roster.get(seat).is_some_and(|occupant| !occupant.human)
    }

    pub fn remark(&mut self, text: impl std::fmt::Display) {
        self.remark = Some((Plain::new(text), REMARK_TICKS));
    }

    pub fn latest_remark(&self) -> Option<&str> {
        self.remark.as_ref().map(|(text, _)| &**text)
    }

    /// Hides what the last speaker of this name has said and will say. Returns whether there was one.
    pub fn mute(&mut self, name: &str) -> bool {
        let speaker = self.log.iter().rev().find_map(|entry| match &entry.said {
            Said::Chat(chat) if chat.name.to_lowercase() == name.to_lowercase() => Some(chat.speaker),
            _ => None,
        });
        self.log.retain(|entry| !matches!(&entry.said, Said::Chat(chat) if Some(chat.speaker) == speaker));
        self.muted.extend(speaker);
        speaker.is_some()
    }

    pub fn unmute_all(&mut self) {
        self.muted.clear();
    }

    fn note(&mut self, said: Said) {
        if self.log.len() == MAX_ENTRIES {
            self.log.pop_front();
        }
        self.log.push_back(Entry { said, age_ticks: 0 });
    }
}
