//! Submitting a chat line, which may be a slash command.

use super::app::App;
use super::chat::Draft;
use crate::shooter::protocol::{ClientMessage, sanitize};

const USAGE: &str = "Commands: /name NAME, /team, /mute NAME, /unmute, /kick NAME, /yes, /no, /quit";
const ROOM_USAGE: &str = "/name /team /bench /mute /quit · host: /start /pause /resume /lobby /kick /host";

impl App {
    pub(super) fn submit(&mut self, draft: Draft) {
        if let Some(command) = draft.text.strip_prefix('/') {
            return self.run_command(command);
        }
        // The server would not answer a blank line.
        if sanitize(&draft.text).is_empty() {
            return;
        }
        match self.outbox.push(draft) {
            Some(message) => self.requests.push(message),
            None => self.game.show_status("Earlier lines are still waiting to be sent."),
        }
    }

    fn run_command(&mut self, command: &str) {
        let (verb, argument) = command.split_once(' ').map_or((command, ""), |(verb, rest)| (verb, rest.trim()));
        match verb {
            "name" => {
                self.name = Some(argument.to_owned());
                self.requests.push(ClientMessage::Name { name: argument.to_owned(), id: None });
            }
            "team" => {
                let team = self.game.seat.map_or_else(|| self.game.smaller_team(), |_| 1 - self.game.home_team());
                self.requests.push(ClientMessage::Team { team });
            }
            "bench" => self.requests.push(ClientMessage::Bench),
            "start" => self.requests.push(ClientMessage::Start),
            "pause" => self.requests.push(ClientMessage::Pause),
            "resume" => self.requests.push(ClientMessage::Resume),
            "lobby" => self.requests.push(ClientMessage::Lobby),
            "kick" | "host" if self.game.room.is_some() => match self.game.member_named(argument).map(|it| it.id) {
                Some(member) if verb == "host" => self.requests.push(ClientMessage::HandOver { member }),
                Some(member) => self.requests.push(ClientMessage::Kick { member, ban: false }),
                None => self.game.show_status("Nobody here has that name."),
            },
            "mute" => {
                let status = if self.game.mute(argument) { "Muted." } else { "Nobody here has that name." };
                self.game.show_status(status);
            }
            "unmute" => {
                self.game.unmute_all();
                self.game.show_status("Nobody is muted.");
            }
            "kick" => match self.game.seat_named(argument) {
                Some(seat) => self.requests.push(ClientMessage::VoteKick { seat }),
                None => self.game.show_status("Nobody here has that name."),
            },
            "yes" | "no" => self.requests.push(ClientMessage::Vote { yes: verb == "yes" }),
            "quit" => self.has_quit = true,
            _ => self.game.show_status(if self.game.room.is_some() { ROOM_USAGE } else { USAGE }),
        }
    }
}
