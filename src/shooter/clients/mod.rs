//! Programs that connect to a server. They are the only part of the shooter that uses sockets and clocks.

pub mod load;
pub mod socket;
pub mod terminal;
