//! The limit that a connection's measured latency puts on lag compensation.

use crate::shooter::arena::Visitor;
use crate::shooter::arena::connection::Connection;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::{Format, Input, InputHeader};

/// How many ticks are rewound for a client with this round trip that stamps every shot with the start of the match.
fn rewind_granted(round_trip: u32) -> u32 {
    let mut connection =
        Connection::new(Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Binary });
    connection.move_to(Ok(0));
    let command = Command { fire: true, drawn_tick: Some(0), ..Command::default() };
    let mut granted = 0;
    for tick in 100..300 {
        connection.frame = tick;
        connection.receive_input(Input { stamp: InputHeader { sequence: tick, seen: tick - round_trip }, command });
        granted = tick - connection.commands_due(tick)[0].drawn_tick.unwrap();
    }
    granted
}

#[test]
fn a_shot_goes_back_no_further_than_the_measured_round_trip_explains() {
    assert_eq!([0, 4].map(rewind_granted), [8, 12]);
}
