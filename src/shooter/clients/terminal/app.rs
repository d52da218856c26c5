//! The whole state of the terminal client. Messages, events and ticks go in; requests and commands come out.

use super::camera::Camera;
use super::chat::{Draft, Outbox};
use super::controls::Controls;
use super::match_state::MatchState;
use super::palette::Colours;
use crate::shooter::clients::socket::{Address, ClientError, Incoming};
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::{Audience, ClientMessage, ServerMessage};
use crate::shooter::rules::seconds;

/// Even a spectator hears from the server several times in this long.
const STALL_TICKS: u32 = seconds(1);

/// What has the keyboard, when the game does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Panel {
    Help,
    Shop,
    Leave,
    Chat(Draft),
}

pub struct App {
    pub(super) address: Address,
    pub(super) name: Option<String>,
    pub(super) colours: Colours,
    pub(super) game: MatchState,
    pub(super) controls: Controls,
    pub(super) panel: Option<Panel>,
    pub(super) shows_scores: bool,
    pub(super) shows_whole_map: bool,
    /// Why the client is reconnecting.
    pub(super) error: Option<ClientError>,
    /// The last frame's, which turns a mouse position into a point on the map.
    pub(super) camera: Option<Camera>,
    pub(super) requests: Vec<ClientMessage>,
    pub(super) outbox: Outbox,
    pub(super) has_quit: bool,
    has_hello: bool,
    silent_ticks: u32,
}

impl App {
    pub fn new(address: Address, name: Option<String>, colours: Colours) -> Self {
        Self {
            address,
            name,
            colours,
            game: MatchState::default(),
            controls: Controls::default(),
            panel: None,
            shows_scores: false,
            shows_whole_map: false,
            error: None,
            camera: None,
            requests: Vec::new(),
            outbox: Outbox::default(),
            has_quit: false,
            has_hello: false,
            silent_ticks: 0,
        }
    }

    pub const fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn receive(&mut self, incoming: Incoming) {
        match &incoming {
            Incoming::Message(ServerMessage::Hello(_)) if !self.has_hello => {
                (self.error, self.has_hello) = (None, true);
                let name = self.name.clone().map(|name| ClientMessage::Name { name, id: None });
                self.requests = name.into_iter().chain(self.outbox.unconfirmed()).collect();
            }
            Incoming::Message(ServerMessage::Chat(chat)) => _ = self.outbox.take(chat.id),
            Incoming::Message(ServerMessage::Refused(refused)) => {
                self.outbox.returned = self.outbox.take(refused.id).or(self.outbox.returned.take());
            }
            _ => {}
        }
        self.silent_ticks = 0;
        self.game.receive(incoming);
    }

    pub fn lose_connection(&mut self, error: ClientError) {
        (self.error, self.has_hello) = (Some(error), false);
        self.controls.release_all();
    }

    /// None are given out before a socket's hello, which replaces them.
    pub fn take_requests(&mut self) -> Vec<ClientMessage> {
        if self.has_hello { std::mem::take(&mut self.requests) } else { Vec::new() }
    }

    /// Returns a command if there is a seat to give it.
    pub fn tick(&mut self) -> Option<Command> {
        self.silent_ticks += 1;
        self.game.tick();
        if self.panel == Some(Panel::Shop) && !self.may_shop() {
            self.panel = None;
        }
        // Dying narrows a line from everyone to the team. Nothing ever widens one.
        if let Some(Panel::Chat(draft)) = &mut self.panel
            && draft.to == Audience::All
        {
            (draft.to, draft.team) = (self.game.audience(Audience::All), self.game.own_team());
        }
        Some(self.controls.command(self.game.scene()?, self.camera))
    }

    pub(super) const fn is_stalled(&self) -> bool {
        self.silent_ticks > STALL_TICKS
    }

    pub(super) fn may_shop(&self) -> bool {
        self.game.scene().is_some_and(|scene| !scene.view.shop.is_empty())
    }
}
