//! The chat line being typed, and the lines that the server has not confirmed yet.

use crate::shooter::protocol::{Audience, CHAT_LIMIT, ChatRequest, ClientMessage};
use crate::shooter::rules::Team;
use unicode_segmentation::UnicodeSegmentation;

/// The server's burst limit.
const MAX_UNCONFIRMED: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The audience on the label, which is the one that is sent.
    pub to: Audience,
    /// The team that the player was on when they began the line.
    pub team: Option<Team>,
    pub text: String,
}

impl Draft {
    pub fn insert(&mut self, typed: impl Iterator<Item = char>) {
        self.text.extend(typed.map(|character| if character.is_control() { ' ' } else { character }));
        self.text.truncate(CHAT_LIMIT.truncate(&self.text).len());
    }

    pub fn backspace(&mut self) {
        self.text.truncate(self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
    }
}

/// Keeps each line until it is echoed or refused, so that it can be sent again after a reconnection.
#[derive(Default)]
pub struct Outbox {
    unconfirmed: Vec<ChatRequest>,
    last_id: u32,
    /// A line that was not sent. It starts the next draft.
    pub returned: Option<String>,
}

impl Outbox {
    /// Returns the message to send, or None if too many lines are waiting.
    pub fn push(&mut self, Draft { to, team, text }: Draft) -> Option<ClientMessage> {
        if self.unconfirmed.len() == MAX_UNCONFIRMED {
            self.returned = Some(text);
            return None;
        }
        self.last_id += 1;
        let line = ChatRequest { text, to, team: team.filter(|_| to == Audience::Team), id: Some(self.last_id) };
        self.unconfirmed.push(line.clone());
        Some(ClientMessage::Chat(line))
    }

    pub fn unconfirmed(&self) -> impl ExactSizeIterator<Item = ClientMessage> {
        self.unconfirmed.iter().cloned().map(ClientMessage::Chat)
    }

    /// Forgets the line that the server has answered, and returns its text.
    pub fn take(&mut self, id: Option<u32>) -> Option<String> {
        let index = self.unconfirmed.iter().position(|line| line.id == id)?;
        Some(self.unconfirmed.remove(index).text)
    }
}
