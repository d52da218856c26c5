//! Builds what each connection is sent after a tick: a hello, text messages, and a snapshot or a spectator's frame.
//!
//! A reader that is behind is skipped before anything is encoded, so no delta is ever dropped. Whatever must arrive is
//! state, which the next snapshot still carries.

use super::connection::{Connection, Encoder};
use super::{Arena, ConnectionId, Outgoing};
use crate::engine::codec::{self, Section};
use crate::shooter::protocol::{
    Format, Hello, JsonFrame, QueueStatus, SeatStatus, ServerMessage, Snapshot, SpectatorFrame,
};
use crate::shooter::rules::Seat;

/// Spectators get a frame this often.
const SPECTATOR_FRAME_PERIOD_TICKS: u64 = 16;
/// A hello costs as much as hundreds of snapshots, so a new match spreads its spectators' hellos over many ticks.
const MAX_SPECTATOR_HELLOS_PER_TICK: usize = 4;

/// Reused from one connection to the next, so that a tick allocates nothing.
#[derive(Default)]
pub struct FrameBuffers {
    pub snapshot: Snapshot,
    spectator_frame: SpectatorFrame,
    bytes: Vec<u8>,
}

fn send_json(message: &ServerMessage, send: &mut impl FnMut(Outgoing)) {
    send(Outgoing::Text(&message.to_json()));
}

fn send_delta<S: Section>(frame: &S, memory: &mut S::DeltaState, bytes: &mut Vec<u8>, send: &mut impl FnMut(Outgoing)) {
    codec::encode(frame, memory, bytes);
    send(Outgoing::Binary(bytes));
}

impl Arena {
    /// Call it once after each tick, for each connection whose socket can take more.
    pub fn transmit(&mut self, id: ConnectionId, mut send: impl FnMut(Outgoing)) {
        let Some(connection) = self.connections.get(&id) else { return };
        if let Some((code, reason)) = &connection.closing {
            return send(Outgoing::Close { code: *code, reason });
        }
        let is_spectator = connection.assignment.is_err();
        let needs_hello = matches!(connection.encoder, Encoder::HelloDue);
        let hello_must_wait = is_spectator && self.spectator_hellos_sent >= MAX_SPECTATOR_HELLOS_PER_TICK;
        if connection.is_behind() || (needs_hello && hello_must_wait) {
            return;
        }
        if needs_hello {
            self.spectator_hellos_sent += usize::from(is_spectator);
            self.send_hello(id, &mut send);
        }
        // Spectators' frames are staggered by id, so that a crowd costs every tick the same.
        let frame_due =
            needs_hello || !is_spectator || (self.ticks + id.0).is_multiple_of(SPECTATOR_FRAME_PERIOD_TICKS);
        self.send_text_messages(id, frame_due, &mut send);
        if frame_due {
            self.send_frame(id, send);
        }
    }

    fn send_hello(&mut self, id: ConnectionId, send: &mut impl FnMut(Outgoing)) {
        let (room, round) = (self.room_info(id), self.game.round());
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let mut hello =
            Hello::new(connection.assignment, self.settings.build, &self.roster, self.game.map(), round.length);
        (hello.room, hello.mode) = (room, self.game.mode());
        send_json(&ServerMessage::Hello(Box::new(hello)), send);
        connection.encoder = match connection.assignment {
            Ok(_) => Encoder::Snapshots(Box::default()),
            Err(_) => Encoder::SpectatorFrames(Box::default()),
        };
        (connection.last_sent_tick, connection.roster_due) = (round.tick, false);
        connection.observers_due |= self.observer_link.is_some();
    }

    /// A changed roster goes only with a frame, which limits how often a spectator is sent one.
    fn send_text_messages(&mut self, id: ConnectionId, with_roster: bool, send: &mut impl FnMut(Outgoing)) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        if with_roster && std::mem::take(&mut connection.roster_due) {
            send(Outgoing::Text(&self.roster_json));
        }
        if std::mem::take(&mut connection.room_state_due) && !self.room_broadcast.json.is_empty() {
            send(Outgoing::Text(&self.room_broadcast.json));
        }
        connection.outbox.drain(..).for_each(|message| send(Outgoing::Text(&message)));
        // It has positions, so a spectator is not sent it.
        if let Some(status) = self.game.practice_status()
            && connection.assignment.is_ok()
            && connection.practice_sent.as_deref() != Some(&status)
        {
            connection.practice_sent = Some(Box::new(status.clone()));
            send_json(&ServerMessage::Practice(status), send);
        }
        if self.game.winner().is_some() && !std::mem::replace(&mut connection.result_sent, true) {
            send_json(&ServerMessage::Result { id: self.match_id.clone() }, send);
        }
        if std::mem::take(&mut connection.observers_due) {
            send_json(&self.observers_message(id), send);
        }
    }

    fn send_frame(&mut self, id: ConnectionId, mut send: impl FnMut(Outgoing)) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        connection.frame += 1;
        let since = std::mem::replace(&mut connection.last_sent_tick, self.game.round().tick);
        let Connection { assignment, frame, queue_position, .. } = **connection;
        let sequence = connection.inputs.sequence;
        match assignment {
            Ok(seat) => self.fill_snapshot(seat, frame, sequence, since),
            Err(_) => self.fill_spectator_frame(frame, queue_position),
        }
        let (Some(connection), FrameBuffers { snapshot, spectator_frame, bytes }) =
            (self.connections.get_mut(&id), &mut self.buffers)
        else {
            return;
        };
        match (&mut connection.encoder, connection.visitor.format) {
            (Encoder::Snapshots(memory), Format::Binary) => send_delta(snapshot, memory, bytes, &mut send),
            (Encoder::SpectatorFrames(memory), Format::Binary) => send_delta(spectator_frame, memory, bytes, &mut send),
            (Encoder::Snapshots(_), Format::Json) => send(Outgoing::Text(&JsonFrame::View(snapshot).to_json())),
            (Encoder::SpectatorFrames(_), Format::Json) => {
                send(Outgoing::Text(&JsonFrame::Board(spectator_frame).to_json()))
            }
            (Encoder::HelloDue, _) => {}
        }
    }

    fn fill_snapshot(&mut self, seat: Seat, frame: u32, sequence: u32, since: u32) {
        let Some(holder) = self.seating.holder(seat) else { return };
        let controller = &holder.controller;
        self.buffers.snapshot.link = SeatStatus {
            frame,
            sequence,
            control: controller.control(seat, &self.game, self.has_bots()),
            can_take_over: self.may_take_over(seat).is_ok(),
            ready: controller.ready,
            unready: self.unready().unwrap_or(0),
            spectators: self.seating.queue_length() as u32,
        };
        let view = &mut self.buffers.snapshot.view;
        self.game.view(controller.camera(seat), since, view);
        self.stats.write_scoreboard(&mut view.board);
        if controller.followed().is_some() {
            self.game.fill_recap(seat, &mut view.recap);
        }
    }

    fn fill_spectator_frame(&mut self, frame: u32, queue_position: u32) {
        let spectators = self.seating.queue_length() as u32;
        self.buffers.spectator_frame.queue = QueueStatus { frame, turn: queue_position, spectators };
        self.game.fill_public_view(None, &mut self.buffers.spectator_frame.board);
        self.stats.write_scoreboard(&mut self.buffers.spectator_frame.board);
    }
}
