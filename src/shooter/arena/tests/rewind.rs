//! How far back a link lets its shots be judged.

use crate::shooter::arena::Visitor;
use crate::shooter::arena::link::Link;
use crate::shooter::protocol::command::Command;
use crate::shooter::protocol::{Format, Input, InputHeader};

/// The ticks granted to a client with this round trip, which stamps every shot with the start of the match.
fn rewind_granted(round_trip: u32) -> u32 {
    let mut link = Link::new(Visitor { session: None, address: None, unlisted_proxy: None, format: Format::Binary });
    link.move_to(Ok(0));
    let command = Command { fire: true, drawn_tick: Some(0), ..Command::default() };
    let mut granted = 0;
    for tick in 100..300 {
        link.frame = tick;
        link.take_input(Input { stamp: InputHeader { sequence: tick, seen: tick - round_trip }, command });
        granted = tick - link.commands_due(tick)[0].drawn_tick.unwrap();
    }
    granted
}

#[test]
fn a_shot_goes_back_no_further_than_the_measured_round_trip_explains() {
    assert_eq!([0, 4].map(rewind_granted), [8, 12]);
}
