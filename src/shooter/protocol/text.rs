//! Sanitising text that crosses a socket, and its length limits.

pub use crate::engine::text::sanitize;
use unicode_segmentation::UnicodeSegmentation;

pub const NAME_LIMIT: LengthLimit = LengthLimit { graphemes: 16, bytes: 256 };
pub const TEAM_NAME_LIMIT: LengthLimit = LengthLimit { graphemes: 20, bytes: 320 };
pub const CHAT_LIMIT: LengthLimit = LengthLimit { graphemes: 200, bytes: 2400 };
/// For any one string that a client receives.
const SERVER_TEXT_LIMIT: LengthLimit = LengthLimit { graphemes: 300, bytes: 3000 };

/// A limit on what a reader counts as characters (grapheme clusters, UAX #29), and on bytes, since one cluster can be
/// of any size.
#[derive(Clone, Copy, Debug)]
pub struct LengthLimit {
    pub graphemes: usize,
    pub bytes: usize,
}

impl LengthLimit {
    pub fn allows(self, text: &str) -> bool {
        self.truncate(text).len() == text.len()
    }

    /// The longest prefix of whole grapheme clusters that is within the limit.
    pub fn truncate(self, text: &str) -> &str {
        let ends = text.grapheme_indices(true).take(self.graphemes).map(|(start, grapheme)| start + grapheme.len());
        &text[..ends.take_while(|&end| end <= self.bytes).last().unwrap_or(0)]
    }
}

/// Sanitises and shortens text from a server, which a client does not trust either.
pub fn sanitize_server_text(text: &str) -> String {
    sanitize(SERVER_TEXT_LIMIT.truncate(text))
}
