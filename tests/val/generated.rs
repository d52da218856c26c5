//! What the JavaScript side takes from Rust: the types of the wire's records, and a hello to test against.

use crate::committed::assert_committed;
use std::fmt::Write;
use val::engine::codec::{self, Field, Kind, Section, Shape};
use val::shooter::map::MAPS;
use val::shooter::protocol::replay_frame::ReplayFrame;
use val::shooter::protocol::{Hello, Input, RosterEntry, ServerMessage, Snapshot, SpectatorFrame};

fn typescript(field: &Field) -> String {
    let base = match field.kind {
        Kind::Int => "number".to_owned(),
        Kind::Bool => "boolean".to_owned(),
        Kind::Name { names } => names.iter().map(|name| format!("'{name}'")).collect::<Vec<_>>().join(" | "),
    };
    if field.optional { base + " | null" } else { base }
}

fn declare<S: Section>(frame: &str, text: &mut String) {
    let sections = codec::table::<S>();
    for section in &sections {
        let opening = format!("\nexport interface {} {{\n", section.record);
        if text.contains(&opening) {
            continue;
        }
        text.push_str(&opening);
        for field in section.fields {
            if !field.doc.is_empty() {
                writeln!(text, "  /**{} */", field.doc).unwrap();
            }
            writeln!(text, "  {}: {};", field.name, typescript(field)).unwrap();
        }
        text.push_str("}\n");
    }
    writeln!(text, "\nexport interface {frame} {{").unwrap();
    for section in &sections {
        let brackets = if section.shape == Shape::One { "" } else { "[]" };
        writeln!(text, "  {}: {}{brackets};", section.name, section.record).unwrap();
    }
    text.push_str("}\n");
}

#[test]
fn the_committed_types_match_the_field_tables() {
    let mut text = "// Written from the Rust field tables by `VAL_RENEW=1 cargo test committed`.\n".to_owned();
    declare::<Snapshot>("Snapshot", &mut text);
    declare::<SpectatorFrame>("SpectatorFrame", &mut text);
    declare::<Input>("Input", &mut text);
    declare::<ReplayFrame>("ReplayFrame", &mut text);
    assert_committed("static/shooter/net/records.d.ts", &text);
}

#[test]
fn the_committed_hello_is_current() {
    let roster: Vec<_> = (0..10)
        .map(|seat| RosterEntry {
            name: format!("Seat {seat}"),
            human: seat == 0,
            speaker: (seat == 0).then_some(1),
            ..RosterEntry::default()
        })
        .collect();
    let hello = Hello::new(Ok(0), "test", &roster, &MAPS[0], Default::default());
    assert_committed("tests/data/hello.json", &ServerMessage::Hello(Box::new(hello)).to_json());
}
