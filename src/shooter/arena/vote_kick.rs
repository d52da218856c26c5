//! The public match's vote to kick.
//!
//! One rude player must not be able to use it. So only a teammate of the target may call it, and not often; it takes
//! a majority and at least two votes; an address votes once; and nobody who arrives after the call has a vote.

use super::{Arena, ConnectionId, Visitor};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{ServerMessage, VoteState, VoteStatus};
use crate::shooter::rules::{SEATS, Seat, Teams};
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

const VOTE_TIME: Duration = Duration::from_secs(30);
/// From one call to the same player's next.
const CALL_COOLDOWN: Duration = Duration::from_secs(180);
const MIN_YES_VOTES: usize = 2;

/// What a vote is counted by: the address, or the speaker number when the address is unknown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Voter {
    Address(IpAddr),
    Speaker(u64),
}

struct Vote {
    /// Remembered here, so that leaving does not escape the vote.
    target: Visitor,
    target_speaker: u64,
    target_seat: Seat,
    /// Who else had the target's speaker number when the vote was called, as people at one address can.
    neighbour_seats: Vec<Seat>,
    target_name: String,
    caller_name: String,
    ballots: BTreeMap<Voter, Option<bool>>,
    ends_at: Duration,
}

impl Vote {
    fn count(&self, choice: bool) -> usize {
        self.ballots.values().filter(|&&ballot| ballot == Some(choice)).count()
    }

    fn needed(&self) -> usize {
        MIN_YES_VOTES.max(self.ballots.len() / 2 + 1)
    }

    fn state(&self, time: Duration) -> VoteState {
        if self.count(true) >= self.needed() {
            VoteState::Passed
        } else if time >= self.ends_at || self.ballots.len() - self.count(false) < self.needed() {
            VoteState::Failed
        } else {
            VoteState::Open
        }
    }
}

#[derive(Default)]
pub struct VoteKick {
    current: Option<Vote>,
    /// When each recent caller may call again.
    cooldowns: BTreeMap<Voter, Duration>,
    /// The vote or its audience has changed since the status was last sent.
    pub status_due: bool,
}

impl Arena {
    pub(super) fn call_vote(&mut self, caller_seat: Seat, target_seat: Seat) -> Result<(), Refusal> {
        if self.room.is_some() {
            return Err(Refusal::NotPublic);
        }
        let time = self.time_played();
        // In a free-for-all, everybody has a teammate's say.
        let teams = self.game.teams();
        let is_teammate = |seat| {
            seat < SEATS
                && seat != caller_seat
                && (teams == Teams::FREE_FOR_ALL || !teams.are_enemies(seat, caller_seat))
        };
        let target = Some(target_seat).filter(|&seat| is_teammate(seat)).and_then(|seat| self.seating.holder(seat));
        let target = target.ok_or(Refusal::NotATeammate)?;
        let caller = self.voter(caller_seat, &target.visitor).ok_or(Refusal::NoSeat)?;
        if self.vote_kick.current.is_some() {
            return Err(Refusal::VoteInProgress);
        }
        self.vote_kick.cooldowns.retain(|_, until| *until > time);
        if self.vote_kick.cooldowns.contains_key(&caller) {
            return Err(Refusal::VoteCooldown);
        }

        // The other team has a say only when the target's own is too small to decide.
        let ballots_of = |has_vote: &dyn Fn(Seat) -> bool| {
            let active =
                self.seating.holders().filter(|(_, holder)| holder.connection().is_some() && !holder.is_idle());
            let seats = active.map(|(seat, _)| seat).filter(|&seat| seat != target_seat && has_vote(seat));
            let others = seats.filter_map(|seat| Some((self.voter(seat, &target.visitor)?, None)));
            others.chain([(caller, Some(true))]).collect::<BTreeMap<_, _>>()
        };
        let ballots = [ballots_of(&is_teammate), ballots_of(&|_| true)];
        let ballots =
            ballots.into_iter().find(|ballots| ballots.len() >= MIN_YES_VOTES).ok_or(Refusal::TooFewVoters)?;
        let neighbours = self
            .seating
            .holders()
            .filter(|(seat, holder)| *seat != target_seat && holder.profile.speaker == target.profile.speaker);
        self.vote_kick.current = Some(Vote {
            target: target.visitor,
            target_speaker: target.profile.speaker,
            target_seat,
            neighbour_seats: neighbours.map(|(seat, _)| seat).collect(),
            target_name: self.roster[target_seat].name.clone(),
            caller_name: self.roster[caller_seat].name.clone(),
            ballots,
            ends_at: time + VOTE_TIME,
        });
        self.vote_kick.cooldowns.insert(caller, time + CALL_COOLDOWN);
        self.vote_kick.status_due = true;
        Ok(())
    }

    pub(super) fn cast_vote(&mut self, seat: Seat, yes: bool) -> Result<(), Refusal> {
        let target = self.vote_kick.current.as_ref().ok_or(Refusal::NoBallot)?.target;
        let voter = self.voter(seat, &target).filter(|_| !self.is_vote_target(seat));
        let ballot = self.vote_kick.current.as_mut().zip(voter).and_then(|(vote, voter)| vote.ballots.get_mut(&voter));
        *ballot.filter(|ballot| ballot.is_none()).ok_or(Refusal::NoBallot)? = Some(yes);
        self.vote_kick.status_due = true;
        Ok(())
    }

    /// Called every tick: announces changes, and carries out the result.
    pub(super) fn update_vote(&mut self, now: Duration) {
        let Some(vote) = &self.vote_kick.current else { return };
        let (state, target) = (vote.state(self.time_played()), vote.target);
        if std::mem::take(&mut self.vote_kick.status_due) || state != VoteState::Open {
            (0..SEATS).for_each(|seat| _ = self.send_vote_status(seat, state));
        }
        if state == VoteState::Passed {
            for seat in 0..SEATS {
                if let Some(holder) = self.seating.holder(seat).filter(|_| self.is_vote_target(seat)) {
                    self.seating.kick(holder.profile.member);
                }
            }
            self.ban(target, now);
            self.apply_seat_events();
        }
        if state != VoteState::Open {
            self.vote_kick.current = None;
        }
    }

    /// Returns None for a seat that has no part in the vote.
    fn send_vote_status(&mut self, seat: Seat, state: VoteState) -> Option<ConnectionId> {
        let (vote, id) = (self.vote_kick.current.as_ref()?, self.seating.holder(seat)?.connection()?);
        let is_target = self.is_vote_target(seat);
        let can_vote = !is_target && vote.ballots.get(&self.voter(seat, &vote.target)?)?.is_none();
        let status = VoteStatus {
            state,
            seat: if is_target { seat } else { vote.target_seat },
            name: vote.target_name.clone(),
            caller: vote.caller_name.clone(),
            yes: vote.count(true),
            no: vote.count(false),
            needed: vote.needed(),
            seconds_left: vote.ends_at.saturating_sub(self.time_played()).as_millis().div_ceil(1000) as u32,
            can_vote: can_vote && state == VoteState::Open,
        };
        self.connections.get_mut(&id)?.queue_text(ServerMessage::Vote(status).to_json().into());
        Some(id)
    }

    /// Addresses that an unlisted proxy forwards may be forged, so they count separately only against each other.
    fn voter(&self, seat: Seat, target: &Visitor) -> Option<Voter> {
        let holder = self.seating.holder(seat)?;
        let proxy = holder.visitor.unlisted_proxy.filter(|&proxy| Some(proxy) != target.unlisted_proxy);
        Some(proxy.or(holder.visitor.address).map_or(Voter::Speaker(holder.profile.speaker), Voter::Address))
    }

    /// The speaker number finds a target who has come back without the cookie.
    fn is_vote_target(&self, seat: Seat) -> bool {
        self.vote_kick.current.as_ref().zip(self.seating.holder(seat)).is_some_and(|(vote, holder)| {
            let has_their_number =
                holder.profile.speaker == vote.target_speaker && !vote.neighbour_seats.contains(&seat);
            holder.visitor.has_session_of(&vote.target) || has_their_number
        })
    }
}
