//! The whole state of the terminal client. Messages, events and ticks go in; requests, commands and frames come out.

use super::chat::Draft;
use super::controls::Controls;
use super::draw::{self, Camera, Colours};
use super::game::Game;
use crate::shooter::clients::socket::{Address, Fault, Incoming, Notice};
use crate::shooter::protocol::Request;
use crate::shooter::protocol::command::Command;
use crate::shooter::rules::round::Phase;
use crate::shooter::rules::seconds;
use ratatui::Frame;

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
    pub(super) game: Game,
    pub(super) controls: Controls,
    pub(super) panel: Option<Panel>,
    pub(super) shows_scores: bool,
    pub(super) shows_whole_map: bool,
    /// Why the connection is being dialled again.
    pub(super) fault: Option<Fault>,
    /// That of the last frame, which is what the mouse points into.
    pub(super) camera: Option<Camera>,
    pub(super) requests: Vec<Request>,
    pub(super) has_quit: bool,
    is_introduced: bool,
    silent_ticks: u32,
}

impl App {
    pub fn new(address: Address, name: Option<String>, colours: Colours) -> Self {
        Self {
            address,
            name,
            colours,
            game: Game::default(),
            controls: Controls::default(),
            panel: None,
            shows_scores: false,
            shows_whole_map: false,
            fault: None,
            camera: None,
            requests: Vec::new(),
            has_quit: false,
            is_introduced: false,
            silent_ticks: 0,
        }
    }

    pub const fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn receive(&mut self, incoming: Incoming) {
        if matches!(incoming, Incoming::Notice(Notice::Hello(_))) && !std::mem::replace(&mut self.is_introduced, true) {
            self.fault = None;
            self.requests = Vec::from_iter(self.name.clone().map(|name| Request::Name { name, id: None }));
        }
        self.silent_ticks = 0;
        self.game.receive(incoming);
    }

    pub fn lose_connection(&mut self, fault: Fault) {
        (self.fault, self.is_introduced) = (Some(fault), false);
        self.controls.let_go();
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Returns a command if there is a seat to give it.
    pub fn tick(&mut self) -> Option<Command> {
        self.silent_ticks += 1;
        self.game.tick();
        if self.panel == Some(Panel::Shop) && !self.may_shop() {
            self.panel = None;
        }
        Some(self.controls.command(self.game.scene()?, self.camera))
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.camera = draw::everything(self, frame);
    }

    pub(super) const fn is_stalled(&self) -> bool {
        self.silent_ticks > STALL_TICKS
    }

    pub(super) fn may_shop(&self) -> bool {
        self.game.scene().is_some_and(|scene| scene.view.board.round.phase == Phase::Buy)
    }
}
