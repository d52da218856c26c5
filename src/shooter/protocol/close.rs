//! WebSocket close codes that have a meaning of their own here.

/// A message could not be read; the reason says why.
pub const MALFORMED: u16 = 1007;
/// The same visitor opened the match somewhere else. The page must not reconnect by itself.
pub const REPLACED: u16 = 4000;
/// This visitor was kicked, by the host or by a vote. The page must not reconnect.
pub const REMOVED: u16 = 4001;
/// No room of this code is open, or this observer link or second socket's ticket does not work.
pub const NO_ROOM: u16 = 4002;
/// The room holds as many people or observers as it can, or the server as many matches. The page must not reconnect by itself.
pub const FULL: u16 = 4003;
