//! The first minute of a restored arena: it waits briefly for those who were playing, and tells each person why.

use crate::shooter::arena::seating::SavedMember;
use crate::shooter::arena::{Arena, ConnectionId, Visitor};
use crate::shooter::protocol::Alert;
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::{Seat, TICK, seconds};
use std::time::Duration;

/// How long the buy phase's clock is held for those who are not back, from when the first person arrives.
const WAIT_TICKS: u32 = seconds(15);
/// Someone who comes back later than this is not told why they were cut off.
const WELCOME_TICKS: u32 = seconds(60);

/// Why an arena had to be restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    Restart,
    Upgrade,
    /// A panic.
    Failure,
    /// Nobody was cut off: it had been empty, or stored, for a long time.
    Unused,
}

pub struct Welcome {
    why: Interruption,
    /// The round that is played again. None if there was no checkpoint.
    round: Option<u8>,
    /// The player ids of everybody who had a place.
    known: Vec<u128>,
    /// Those who were connected, and have not been since.
    expected: Vec<u128>,
    /// The seats that the match is waiting for.
    awaited: Vec<Seat>,
    ticks: u32,
}

impl Welcome {
    pub(super) fn new(why: Interruption, round: Option<u8>, members: &[SavedMember]) -> Self {
        let cut_off = members.iter().filter(|member| member.connected && why != Interruption::Unused);
        Self {
            why,
            round,
            known: members.iter().map(|member| member.player.0).collect(),
            expected: cut_off.clone().map(|member| member.player.0).collect(),
            awaited: cut_off.filter_map(SavedMember::seat).filter(|_| round.is_some()).collect(),
            ticks: 0,
        }
    }

    fn knows(&self, visitor: &Visitor) -> bool {
        visitor.session.is_some_and(|player| self.known.contains(&player))
    }
}

impl Arena {
    pub(super) fn start_welcome(&mut self, welcome: Welcome, now: Duration) {
        if !welcome.awaited.is_empty() {
            // Nobody loses a seat while the match is still waiting for them.
            self.seating.keep_seats_from(now + TICK * WAIT_TICKS);
        }
        self.welcome = Some(Box::new(welcome));
    }

    /// Call it before a visitor is seated. If one of the players is the first to arrive, however late, every seat is
    /// still there.
    pub(in crate::shooter::arena) fn expect_others(&mut self, visitor: &Visitor, now: Duration) {
        if let Some(welcome) = self.welcome.take_if(|welcome| welcome.ticks == 0 && welcome.knows(visitor)) {
            self.seating.keep_seats_from(now);
            self.start_welcome(*welcome, now);
        }
    }

    /// Call it once a visitor has their place. A page of an older build reloads, so each of their sockets is told.
    pub(in crate::shooter::arena) fn welcome(&mut self, id: ConnectionId, visitor: &Visitor) {
        let Some(welcome) = &mut self.welcome else { return };
        welcome.expected.retain(|&player| Some(player) != visitor.session);
        // With no checkpoint, a public match cannot tell who was in the one that failed.
        let was_cut_off = welcome.knows(visitor) || (welcome.why == Interruption::Failure && welcome.known.is_empty());
        let has_told_everybody = self.update_wait();
        if !has_told_everybody && (was_cut_off || self.is_waiting_for_players()) {
            self.explain_restore(Some(id));
        }
    }

    /// Call it before each tick of the match.
    pub(in crate::shooter::arena) fn update_welcome(&mut self) {
        let Some(welcome) = &mut self.welcome else { return };
        welcome.ticks += 1;
        if welcome.ticks > WELCOME_TICKS || welcome.round.is_some_and(|round| round != self.game.round().number) {
            self.welcome = None;
        }
        self.update_wait();
        if self.is_waiting_for_players() {
            self.game.rewind_buy_phase();
        }
    }

    pub(in crate::shooter::arena) fn is_waiting_for_players(&self) -> bool {
        self.welcome.as_ref().is_some_and(|welcome| !welcome.awaited.is_empty())
    }

    /// Everybody is reconnecting, or reloading for a new build, so one person's coming or going is no news.
    pub(in crate::shooter::arena) fn is_regrouping(&self) -> bool {
        self.welcome.as_ref().is_some_and(|welcome| welcome.why != Interruption::Unused && welcome.ticks <= WAIT_TICKS)
    }

    /// Counts those who are still expected as connected, so that after a second restart they are waited for again.
    pub(super) fn with_expected(&self, mut members: Vec<SavedMember>) -> Vec<SavedMember> {
        if let Some(welcome) = &self.welcome {
            members.iter_mut().for_each(|member| member.connected |= welcome.expected.contains(&member.player.0));
        }
        members
    }

    /// Stops waiting for whoever is back or has lost their seat. If that is news, it tells everybody and returns true.
    fn update_wait(&mut self) -> bool {
        let Some(Welcome { awaited, expected, ticks, .. }) = self.welcome.as_deref_mut() else { return false };
        let count_before = awaited.len();
        awaited.retain(|&seat| {
            let player = self.seating.holder(seat).and_then(|holder| holder.visitor.session);
            *ticks <= WAIT_TICKS && player.is_some_and(|player| expected.contains(&player))
        });
        let has_changed = awaited.len() != count_before;
        if has_changed {
            self.explain_restore(None);
        }
        has_changed
    }

    /// Tells one connection, or with None all of them.
    fn explain_restore(&mut self, reader: Option<ConnectionId>) {
        let Some(message) = self.restore_message() else { return };
        for (_, connection) in self.connections.iter_mut().filter(|(id, _)| reader.is_none_or(|reader| reader == **id))
        {
            connection.alert(Alert::Restored, &message);
        }
    }

    fn restore_message(&self) -> Option<String> {
        let Welcome { why, round, awaited, .. } = self.welcome.as_deref()?;
        let cause = match why {
            Interruption::Restart => "The server restarted",
            Interruption::Upgrade => "The server was updated",
            Interruption::Failure => "The server hit an error",
            Interruption::Unused => "This match was left unfinished",
        };
        let effect = match round {
            Some(round) => format!(", so round {round} starts again."),
            None if self.game.mode() == Mode::Range => ".".to_owned(),
            None if self.game.is_warm_up() => ". The room is in its lobby.".to_owned(),
            None => ", so a new match has started.".to_owned(),
        };
        let name = |seat: Seat| &self.roster[seat].name;
        let wait = match awaited[..] {
            [] => String::new(),
            [only] => format!(" Waiting for {} to reconnect.", name(only)),
            [one, other] => format!(" Waiting for {} and {} to reconnect.", name(one), name(other)),
            _ => format!(" Waiting for {} players to reconnect.", awaited.len()),
        };
        Some(format!("{cause}{effect}{wait}"))
    }
}
