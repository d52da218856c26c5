//! What each socket is sent after a tick. A reader that is behind is skipped before anything is encoded, so a delta is
//! never dropped, and whatever must arrive is state that the next one still carries.

use super::link::{Link, Sent};
use super::{Arena, LinkId, Outgoing};
use crate::engine::codec::{self, Section};
use crate::shooter::protocol::{
    Format, Hello, JsonFrame, QueueStatus, SeatStatus, ServerMessage, Snapshot, SpectatorFrame,
};
use crate::shooter::replay::match_id;
use crate::shooter::rules::Seat;

/// Spectators get a bulletin this often.
const BULLETIN_PERIOD: u64 = 16;
/// A new match greets a crowd over many ticks, since a hello costs as much as hundreds of snapshots.
const SPECTATORS_GREETED_A_TICK: usize = 4;

/// Reused from one socket to the next, so that a tick allocates nothing.
#[derive(Default)]
pub struct Scratch {
    pub snapshot: Snapshot,
    bulletin: SpectatorFrame,
    bytes: Vec<u8>,
}

fn notify(notice: &ServerMessage, send: &mut impl FnMut(Outgoing)) {
    send(Outgoing::Text(&notice.to_json()));
}

fn send_delta<S: Section>(frame: &S, memory: &mut S::Memory, bytes: &mut Vec<u8>, send: &mut impl FnMut(Outgoing)) {
    codec::encode(frame, memory, bytes);
    send(Outgoing::Binary(bytes));
}

impl Arena {
    /// Call it once after each tick, for each link whose socket can take more.
    pub fn transmit(&mut self, id: LinkId, mut send: impl FnMut(Outgoing)) {
        let is_new = self.links.get(&id).is_some_and(|link| matches!(link.sent, Sent::Nothing));
        let may_greet_spectator = self.spectators_greeted < SPECTATORS_GREETED_A_TICK;
        let room = if is_new { self.room_card(id) } else { None };
        let Some(link) = self.links.get_mut(&id) else { return };
        if let Some((code, reason)) = &link.closing {
            return send(Outgoing::Close { code: *code, reason });
        }
        let is_watching = link.place.is_err();
        if link.is_behind() || (is_new && is_watching && !may_greet_spectator) {
            return;
        }
        self.spectators_greeted += usize::from(is_new && is_watching);
        // Spectators take turns, so that a crowd of them costs every tick alike.
        let is_due = is_new || !is_watching || (self.ticks + id.0).is_multiple_of(BULLETIN_PERIOD);
        let roster_due = is_due && std::mem::take(&mut link.roster_due);
        if is_new {
            let mut hello =
                Hello::new(link.place, self.settings.build, &self.roster, self.game.map(), self.game.round().length);
            hello.room = room;
            notify(&ServerMessage::Hello(Box::new(hello)), &mut send);
            link.sent =
                if link.place.is_ok() { Sent::Snapshots(Box::default()) } else { Sent::Bulletins(Box::default()) };
            link.told_tick = self.game.round().tick;
        } else if roster_due {
            send(Outgoing::Text(&self.roster_notice));
        }
        link.posted.drain(..).for_each(|notice| send(Outgoing::Text(&notice)));
        if self.game.winner().is_some() && !std::mem::replace(&mut link.told_result, true) {
            notify(&ServerMessage::Result { id: match_id(self.seed) }, &mut send);
        }
        if !is_due {
            return;
        }

        link.frame += 1;
        let since = std::mem::replace(&mut link.told_tick, self.game.round().tick);
        let Link { place, frame, turn, .. } = **link;
        let sequence = link.inbox.sequence;
        match place {
            Ok(seat) => self.fill_snapshot(seat, frame, sequence, since),
            Err(_) => self.fill_bulletin(frame, turn),
        }
        let (Some(link), Scratch { snapshot, bulletin, bytes }) = (self.links.get_mut(&id), &mut self.scratch) else {
            return;
        };
        match (&mut link.sent, link.visitor.format) {
            (Sent::Snapshots(memory), Format::Binary) => send_delta(snapshot, memory, bytes, &mut send),
            (Sent::Bulletins(memory), Format::Binary) => send_delta(bulletin, memory, bytes, &mut send),
            (Sent::Snapshots(_), Format::Json) => send(Outgoing::Text(&JsonFrame::View(snapshot).to_json())),
            (Sent::Bulletins(_), Format::Json) => send(Outgoing::Text(&JsonFrame::Board(bulletin).to_json())),
            (Sent::Nothing, _) => {}
        }
    }

    fn fill_snapshot(&mut self, seat: Seat, frame: u32, sequence: u32, since: u32) {
        let Some(holder) = self.seating.holder(seat) else { return };
        let pilot = &holder.pilot;
        self.scratch.snapshot.link = SeatStatus {
            frame,
            sequence,
            control: pilot.control(seat, &self.game),
            can_take_over: self.may_take_over(seat).is_ok(),
            ready: pilot.ready,
            unready: self.unready().unwrap_or(0),
            spectators: self.seating.queue_length() as u32,
        };
        let view = &mut self.scratch.snapshot.view;
        self.game.view(pilot.camera(seat), since, view);
        self.stats.write_scoreboard(&mut view.board);
        if pilot.followed().is_some() {
            self.game.recap(seat, &mut view.recap);
        }
    }

    fn fill_bulletin(&mut self, frame: u32, turn: u32) {
        let spectators = self.seating.queue_length() as u32;
        self.scratch.bulletin.queue = QueueStatus { frame, turn, spectators };
        self.game.board(None, &mut self.scratch.bulletin.board);
        self.stats.write_scoreboard(&mut self.scratch.bulletin.board);
    }
}
