//! Who sits where, in the form that is stored, and giving people their places back.
//!
//! No address is stored, so someone with no cookie cannot be known again, and the public match's limits by address are
//! applied as each player returns.

use super::holder::Presence;
use super::queue::{Claim, QueueEntry};
use super::{Member, SeatHolder, SeatPolicy, Seating, Visitor};
use crate::engine::hex_id::HexId;
use crate::engine::saved::{FormatError, all_differ, require};
use crate::shooter::arena::admission::MAX_MEMBERS;
use crate::shooter::arena::chat::ChatProfile;
use crate::shooter::modes::Match;
use crate::shooter::protocol::{Format, MemberId, NAME_LIMIT};
use crate::shooter::rules::{SEATS, Seat};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Ids go on growing from the stored ones, and a page can read a number of up to 53 bits.
pub const MAX_MEMBER_ID: MemberId = 1 << 52;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMember {
    pub player: HexId,
    pub id: MemberId,
    pub speaker: u64,
    name: Option<String>,
    guest_number: Option<usize>,
    place: SavedPlace,
    /// Orders the players by when they sat down.
    seated_order: u64,
    /// False if their place was only being kept.
    pub connected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedPlace {
    Seat(Seat),
    Waiting,
    Benched,
    SittingOut,
}

impl SavedMember {
    pub const fn seat(&self) -> Option<Seat> {
        if let SavedPlace::Seat(seat) = self.place { Some(seat) } else { None }
    }

    /// The same person, waiting for a seat if they had one.
    pub fn unseated(self) -> Self {
        if self.seat().is_some() { Self { place: SavedPlace::Waiting, ..self } } else { self }
    }

    pub fn check_all(members: &[Self]) -> Result<(), FormatError> {
        // A host gets into a full room, and a restore may add a checkpoint's players to one.
        require(members.len() <= 2 * MAX_MEMBERS, "it has too many members")?;
        let are_distinct = all_differ(members.iter().map(|it| it.player)) && all_differ(members.iter().map(|it| it.id));
        require(are_distinct, "a member is listed twice")?;
        require(all_differ(members.iter().filter_map(Self::seat)), "two members have the same seat")?;
        require(members.iter().filter_map(Self::seat).all(|seat| seat < SEATS), "a member has no such seat")?;
        let mut numbers = members.iter().flat_map(|member| [member.id, member.speaker, member.seated_order]);
        require(numbers.all(|number| number <= MAX_MEMBER_ID), "a member's number is too large")?;
        let mut names = members.iter().filter_map(|member| member.name.as_deref());
        require(names.all(|name| NAME_LIMIT.allows(name)), "a name is too long")
    }
}

impl Seating {
    /// The players who have a cookie, in order of seat.
    pub fn save_players(&self) -> Vec<SavedMember> {
        self.members()
            .map_while(|member| Some(self.save_member(member, SavedPlace::Seat(member.seat?))))
            .flatten()
            .collect()
    }

    /// The players, and then the bench in order.
    pub fn save_members(&self) -> Vec<SavedMember> {
        let place = |entry: &QueueEntry| match entry.claim {
            Claim::AnySeat | Claim::EmptySeat => SavedPlace::Waiting,
            Claim::Benched => SavedPlace::Benched,
            Claim::SittingOut => SavedPlace::SittingOut,
        };
        let bench = self.members().filter(|member| member.seat.is_none()).zip(&self.queue.entries);
        let mut members = self.save_players();
        members.extend(bench.filter_map(|(member, entry)| self.save_member(member, place(entry))));
        members
    }

    fn save_member(&self, member: Member, place: SavedPlace) -> Option<SavedMember> {
        Some(SavedMember {
            player: HexId(member.visitor.session?),
            id: member.id(),
            speaker: member.profile.speaker,
            name: member.profile.name.clone(),
            guest_number: member.profile.guest_number,
            place,
            seated_order: member.seat.and_then(|seat| self.holder(seat)).map_or(0, |holder| holder.seated_order),
            connected: member.connection.is_some(),
        })
    }

    /// Keeps a place for someone, as if they had disconnected at `since`.
    pub fn keep_place(&mut self, member: &SavedMember, since: Duration) {
        let presence = Presence::Away { since };
        let visitor =
            Visitor { session: Some(member.player.0), address: None, unlisted_proxy: None, format: Format::Binary };
        let mut profile = ChatProfile::new(member.id).with_name(member.name.clone());
        (profile.speaker, profile.guest_number) = (member.speaker, member.guest_number);
        let claim = match member.place {
            SavedPlace::Seat(seat) if self.layout.is_open[seat] => {
                let seated_order = member.seated_order;
                self.last_seated_order = self.last_seated_order.max(seated_order);
                self.seats[seat] = Some(SeatHolder { seated_order, ..SeatHolder::new(presence, visitor, profile) });
                return;
            }
            SavedPlace::Seat(_) | SavedPlace::Waiting => Claim::AnySeat,
            SavedPlace::Benched => Claim::Benched,
            SavedPlace::SittingOut => Claim::SittingOut,
        };
        let mut entry = QueueEntry::new(presence, visitor, profile);
        entry.claim = claim;
        self.queue.entries.push(entry);
    }

    /// Counts the time that each seat is kept from `since`.
    pub fn keep_seats_from(&mut self, since: Duration) {
        for (_, holder) in self.holders_mut().filter(|(_, holder)| holder.connection().is_none()) {
            holder.presence = Presence::Away { since };
        }
    }

    /// Whether a returning player may have the seat that was kept for them. If not, the seat is freed.
    ///
    /// Only a restored seat can be refused: its address was not known, so others from there may have been seated. While
    /// the teams are still buying, whoever sat down later gives way.
    pub(super) fn reclaim(&mut self, seat: Seat, visitor: &Visitor, game: &Match) -> bool {
        let is_restored = |holder: &&SeatHolder| holder.connection().is_none() && holder.visitor.address.is_none();
        let Some(seated_order) = self.holder(seat).filter(is_restored).map(|holder| holder.seated_order) else {
            return true;
        };
        let rivals = self.rivals_for(seat, visitor);
        let came_later = |&rival: &Seat| self.holder(rival).is_some_and(|holder| holder.seated_order > seated_order);
        if !rivals.iter().all(|rival| game.round().phase.is_buying() && came_later(rival)) {
            self.take_holder(seat);
            return false;
        }
        for rival in rivals {
            if let Some(holder) = self.vacate(rival).filter(|holder| holder.connection().is_some()) {
                self.send_to_queue(holder, Claim::AnySeat, 0);
            }
        }
        true
    }

    /// The seats that `visitor` could not have had along with `seat`: those beyond their address's limit, and those
    /// from their source on the other team.
    fn rivals_for(&self, seat: Seat, visitor: &Visitor) -> Vec<Seat> {
        let SeatPolicy::Public { seats_per_address } = self.policy else { return Vec::new() };
        let is_enemy = |other: Seat| self.layout.teams.are_enemies(seat, other);
        let mut beside: Vec<_> = self.holders_at_address(visitor).filter(|&(other, _)| !is_enemy(other)).collect();
        beside.sort_by_key(|(_, holder)| holder.seated_order);
        let opposite = self
            .holders()
            .filter(|&(other, holder)| is_enemy(other) && self.policy.share_source(&holder.visitor, visitor));
        beside.into_iter().skip(seats_per_address.saturating_sub(1)).chain(opposite).map(|(other, _)| other).collect()
    }
}
