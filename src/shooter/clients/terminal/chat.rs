//! Writing a line of chat, and the few lines that are commands.

use super::App;
use crate::shooter::protocol::{Audience, CHAT_LIMIT, ChatRequest, Request};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub to: Audience,
    pub text: String,
}

impl Draft {
    pub fn type_in(&mut self, typed: impl Iterator<Item = char>) {
        self.text.extend(typed.map(|letter| if letter.is_control() { ' ' } else { letter }));
        self.text.truncate(CHAT_LIMIT.truncate(&self.text).len());
    }
}

impl App {
    pub(super) fn send(&mut self, Draft { to, text }: Draft) {
        let Some(line) = text.strip_prefix('/') else {
            return self.requests.push(Request::Chat(ChatRequest { text, to, ..Default::default() }));
        };
        let (verb, rest) = line.split_once(' ').map_or((line, ""), |(verb, rest)| (verb, rest.trim()));
        match verb {
            "name" => {
                self.name = Some(rest.to_owned());
                self.requests.push(Request::Name { name: rest.to_owned(), id: None });
            }
            "team" => self.requests.push(Request::Team { team: 1 - self.game.home() }),
            "mute" => {
                let remark = if self.game.mute(rest) { "Muted." } else { "Nobody of that name has spoken." };
                self.game.remark(remark);
            }
            "unmute" => {
                self.game.unmute_all();
                self.game.remark("Nobody is muted.");
            }
            "quit" => self.has_quit = true,
            _ => self.game.remark("The commands are /name NAME, /team, /mute NAME, /unmute and /quit."),
        }
    }
}
