//! The binary wire format: bit-packed delta compression, driven by a table of fields.
//!
//! [`record!`](crate::record) declares a struct and its table at once, and [`frame!`](crate::frame) gathers records
//! into a message. Both ends keep a `DeltaState` of the last message; each new one carries only its differences from
//! the values predicted from that. `docs/protocol.md` gives the bit layout, and `static/shooter/net/wire.js` reads it from
//! the table alone.

mod bits;
mod declare;
mod delta;
mod table;

pub use bits::{BitReader, BitWriter};
pub use delta::{Baseline, Section};
pub use table::{Field, Kind, Record, Scalar, SectionTable, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the message ends early")]
    Truncated,
    #[error("the message has bytes after its end")]
    Trailing,
    #[error("a number is too large")]
    Overflow,
    #[error("a field is not in the table")]
    UnknownField,
    #[error("`{0}` is out of range")]
    OutOfRange(&'static str),
    #[error("a list is too long")]
    LongList,
}

/// Replaces the contents of `bytes` with `message`, as a delta against the last one written through `memory`.
pub fn encode<S: Section>(message: &S, memory: &mut S::DeltaState, bytes: &mut Vec<u8>) {
    bytes.clear();
    let mut writer = BitWriter::new(bytes);
    message.write(memory, &mut writer);
    writer.finish();
}

/// Reads the next message. After an error `memory` is out of step, and the connection must end.
pub fn decode<S: Section>(bytes: &[u8], memory: &mut S::DeltaState) -> Result<S, DecodeError> {
    let mut reader = BitReader::new(bytes);
    let message = S::read(memory, &mut reader)?;
    reader.finish()?;
    Ok(message)
}

/// The sections of a frame, in the order that they are written.
pub fn table<S: Section>() -> Vec<SectionTable> {
    let mut sections = Vec::new();
    S::describe("", &mut sections);
    sections
}
