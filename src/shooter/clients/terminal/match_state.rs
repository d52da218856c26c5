//! The match as the server has described it: the roster, the scoreboard, chat and the current vote.

use super::scene::Scene;
use crate::shooter::clients::socket::Incoming;
use crate::shooter::protocol::view::{Callout, PlayerScore, PublicView};
use crate::shooter::protocol::{
    Alert, Audience, Chat, MemberId, RoomMember, RoomState, RosterEntry, ServerMessage, SpectateReason, SpectatorFrame,
    VoteState, VoteStatus,
};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::{SEATS, Seat, Team, seconds};
use std::collections::VecDeque;

const MAX_LOG_ENTRIES: usize = 50;
const STATUS_TICKS: u32 = seconds(3);

pub enum LogItem {
    Chat(Chat),
    Callout(Callout),
    /// Why the round has started again. It is too long for the status line.
    Restored(String),
}

pub struct LogEntry {
    pub item: LogItem,
    pub age_ticks: u32,
}

#[derive(Default)]
pub struct MatchState {
    pub mode: Mode,
    pub seat: Option<Seat>,
    pub watching: Option<SpectateReason>,
    roster: Vec<RosterEntry>,
    scene: Option<Scene>,
    pub spectator_frame: SpectatorFrame,
    /// Oldest first.
    pub log: VecDeque<LogEntry>,
    muted: Vec<u64>,
    /// A refusal or an answer, with the ticks that it has left.
    status: Option<(String, u32)>,
    /// The id of this match once it is decided, or else of the last one in a private room.
    pub result: Option<String>,
    /// The open vote to kick, if this player has a part in it.
    pub vote: Option<VoteStatus>,
    /// None in a public match.
    pub room: Option<RoomState>,
    /// This player, among the room's members.
    member: Option<MemberId>,
}

impl MatchState {
    pub fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Message(ServerMessage::Hello(hello)) => {
                (self.seat, self.watching) = (hello.seat.filter(|&seat| seat < SEATS), hello.watching);
                (self.roster, self.scene) = (hello.roster, hello.map.map(Scene::new));
                self.member = hello.room.as_ref().map(|room| room.member);
                (self.mode, self.vote) = (hello.mode, None);
                self.result = hello.room.and_then(|room| room.last_match);
            }
            Incoming::Message(ServerMessage::Roster { roster }) => self.roster = roster,
            Incoming::Message(ServerMessage::Room(room)) => self.room = Some(*room),
            Incoming::Message(ServerMessage::Refused(refused)) => self.show_status(refused.message),
            Incoming::Message(ServerMessage::Alert { alert: Alert::Restored, message }) => {
                self.log.retain(|entry| !matches!(entry.item, LogItem::Restored(_)));
                self.append_log(LogItem::Restored(message));
            }
            Incoming::Message(ServerMessage::Alert { message, .. }) => self.show_status(message),
            Incoming::Message(ServerMessage::Vote(vote)) => self.receive_vote(vote),
            Incoming::Message(ServerMessage::Chat(chat))
                if chat.id.is_some() || !self.muted.contains(&chat.speaker) =>
            {
                self.append_log(LogItem::Chat(chat))
            }
            Incoming::Message(ServerMessage::Result { id }) => self.result = Some(id),
            Incoming::Message(ServerMessage::Observers { link: Some(link) }) if link.count > 0 => {
                self.show_status(format_args!("Observers: {}, watching {} s behind.", link.count, link.delay));
            }
            Incoming::Message(
                ServerMessage::Chat(_)
                | ServerMessage::Observers { .. }
                | ServerMessage::SecondSocket { .. }
                | ServerMessage::Practice(_),
            )
            | Incoming::Unknown => {}
            Incoming::SpectatorFrame(spectator_frame) => self.spectator_frame = spectator_frame,
            Incoming::Snapshot(snapshot) => {
                snapshot.view.callouts.iter().for_each(|&callout| self.append_log(LogItem::Callout(callout)));
                if let Some(scene) = &mut self.scene {
                    scene.update(snapshot);
                }
            }
        }
    }

    fn receive_vote(&mut self, vote: VoteStatus) {
        match vote.state {
            VoteState::Open => {}
            VoteState::Passed => self.show_status(format_args!("{} was kicked.", vote.name)),
            VoteState::Failed => self.show_status(format_args!("The vote to kick {} failed.", vote.name)),
        }
        self.vote = Some(vote).filter(|vote| vote.state == VoteState::Open);
    }

    pub fn tick(&mut self) {
        self.log.iter_mut().for_each(|entry| entry.age_ticks = entry.age_ticks.saturating_add(1));
        self.status = self.status.take().and_then(|(text, ticks)| Some((text, ticks.checked_sub(1)?)));
        if let Some(scene) = &mut self.scene {
            scene.tick();
        }
    }

    /// None for a spectator, and between a hello and its first snapshot.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref().filter(|scene| scene.link.frame > 0)
    }

    pub fn board(&self) -> &PublicView {
        self.scene().map_or(&self.spectator_frame.board, |scene| &scene.view.board)
    }

    /// The team that is shown first, and in friends' colours.
    pub fn home_team(&self) -> Team {
        self.own_team().filter(|&team| team < 2).unwrap_or(0)
    }

    pub fn own_team(&self) -> Option<Team> {
        self.team_of(self.seat?)
    }

    pub fn team_of(&self, seat: Seat) -> Option<Team> {
        self.player(seat).map(|player| player.team)
    }

    pub fn player(&self, seat: Seat) -> Option<&PlayerScore> {
        self.board().players.iter().find(|player| player.seat == seat)
    }

    /// Who a line meant for `wanted` would reach now.
    pub fn audience(&self, wanted: Audience) -> Audience {
        let is_in_round = self.board().round.phase.is_in_play() && self.mode.is_spike();
        let is_dead = |seat| is_in_round && self.player(seat).is_some_and(|it| !it.alive);
        match self.seat {
            None if self.room.is_some() => Audience::All,
            None => Audience::Spectators,
            Some(_) if self.board().teams.len() > 2 => Audience::All,
            Some(seat) if is_dead(seat) => Audience::Team,
            Some(_) => wanted,
        }
    }

    pub fn is_in_lobby(&self) -> bool {
        self.board().round.phase == Phase::Lobby
    }

    pub fn is_host(&self) -> bool {
        self.member.is_some() && self.room.as_ref().is_some_and(|room| room.host == self.member)
    }

    /// The team with fewer people on it.
    pub fn smaller_team(&self) -> Team {
        let people = |team| self.board().players.iter().filter(|it| it.team == team && !self.is_bot(it.seat)).count();
        usize::from(self.room.as_ref().is_some_and(|room| room.options.mode.is_spike()) && people(1) < people(0))
    }

    pub fn member_named(&self, name: &str) -> Option<&RoomMember> {
        self.room.as_ref()?.members.iter().find(|member| member.name.to_lowercase() == name.to_lowercase())
    }

    pub fn seat_named(&self, name: &str) -> Option<Seat> {
        self.roster.iter().position(|entry| entry.name.to_lowercase() == name.to_lowercase())
    }

    pub fn score(&self, team: Team) -> u8 {
        self.board().teams.iter().find(|score| score.team == team).map_or(0, |team| team.score)
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.roster.get(seat).map_or("", |entry| &entry.name)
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
        self.roster.get(seat).is_some_and(|entry| !entry.human)
    }

    pub fn show_status(&mut self, text: impl std::fmt::Display) {
        self.status = Some((text.to_string(), STATUS_TICKS));
    }

    pub fn status(&self) -> Option<&str> {
        self.status.as_ref().map(|(text, _)| &**text)
    }

    /// Hides the chat of whoever last spoke under this name, or has it now. Returns whether there was one.
    pub fn mute(&mut self, name: &str) -> bool {
        let speaker = self.log.iter().rev().find_map(|entry| match &entry.item {
            LogItem::Chat(chat) if chat.name.to_lowercase() == name.to_lowercase() => Some(chat.speaker),
            _ => None,
        });
        let speaker = speaker.or_else(|| self.roster[self.seat_named(name)?].speaker);
        let speaker = speaker.or_else(|| Some(self.member_named(name)?.speaker));
        self.log.retain(|entry| !matches!(&entry.item, LogItem::Chat(chat) if Some(chat.speaker) == speaker));
        self.muted.extend(speaker);
        speaker.is_some()
    }

    pub fn unmute_all(&mut self) {
        self.muted.clear();
    }

    fn append_log(&mut self, item: LogItem) {
        if self.log.len() == MAX_LOG_ENTRIES {
            self.log.pop_front();
        }
        self.log.push_back(LogEntry { item, age_ticks: 0 });
    }
}
