//! Making an arena from what was saved.

use super::{Checkpoint, CheckpointUpdate, Interruption, SavedRoom, Welcome};
use crate::shooter::arena::lobby::NextMatch;
use crate::shooter::arena::observers::ObserverLink;
use crate::shooter::arena::seating::SavedMember;
use crate::shooter::arena::{Arena, Seeds, Settings, new_bots};
use crate::shooter::map::Map;
use crate::shooter::modes::Match;
use crate::shooter::replay::{MatchStats, Recording};
use std::sync::Arc;
use std::time::Duration;

/// What an arena is restored from.
#[derive(Clone, Debug)]
pub struct Saved {
    /// None for a public match.
    pub room: Option<SavedRoom>,
    /// Without one, a new match starts, or the lobby opens.
    pub checkpoint: Option<Checkpoint>,
    pub why: Interruption,
}

impl Arena {
    /// The match keeps its id but takes a new seed, so a round that is played again gives nothing away, and a panic is
    /// unlikely to be repeated. It may have to analyse a map for the bots, so do not call it from a tick.
    pub fn restore(settings: Settings, Saved { room, checkpoint, why }: Saved, seeds: Seeds, now: Duration) -> Self {
        let private_room = room.as_ref().map(|room| room.to_private_room(settings.maps));
        let mut arena = Self::open(settings, private_room, seeds);
        let mode = room.as_ref().map_or(settings.mode, |room| room.options().mode);
        // The room and the checkpoint are stored apart, so the host may have left the match behind.
        arena.saves.update = checkpoint.as_ref().filter(|_| !mode.is_spike()).map(|_| CheckpointUpdate::Ended);
        let checkpoint = checkpoint.filter(|_| mode.is_spike());

        let mut members = Vec::new();
        if let Some(room) = room {
            arena.matches_finished = room.matches_finished as usize;
            arena.seating.regulars = room.regulars;
            let link = room.observer_link.map(|link| ObserverLink::new(link.token, link.delay_seconds, &arena.game));
            arena.observer_link = link.map(Box::new);
            members = room.members;
        }
        if why == Interruption::Unused {
            arena.remember_teams(std::mem::take(&mut members));
        }
        if let Some(checkpoint) = &checkpoint {
            members = with_seats_of(checkpoint, members);
        }
        let bans = arena.room.iter().flat_map(|room| &room.bans);
        members.retain(|member| bans.clone().all(|ban| ban.session != Some(member.player.0)));
        arena.keep_places(&members, now);

        let round = checkpoint.as_ref().map(Checkpoint::round);
        match checkpoint {
            Some(checkpoint) => arena.resume(checkpoint),
            None => arena.start_next_match(NextMatch::by_default(arena.room.as_ref())),
        }
        if !members.is_empty() || why == Interruption::Failure {
            arena.start_welcome(Welcome::new(why, round, &members), now);
        }
        arena
    }

    fn remember_teams(&mut self, members: Vec<SavedMember>) {
        for member in members {
            if let Some(seat) = member.seat() {
                self.seating.remember_team(member.player.0, seat);
            }
        }
    }

    fn keep_places(&mut self, members: &[SavedMember], now: Duration) {
        for member in members {
            self.seating.keep_place(member, now);
            self.speakers.remember(member.speaker, member.player.0);
        }
        // A lower id means an earlier arrival, and no id may be given out twice.
        let banned = self.room.iter().flat_map(|room| &room.bans).map(|ban| ban.member);
        let ids = members.iter().flat_map(|member| [member.id, member.speaker]).chain(banned);
        self.last_connection_id += ids.max().unwrap_or(0);
    }

    fn resume(&mut self, mut checkpoint: Checkpoint) {
        // A map that is already loaded has been analysed for the bots.
        let is_same = |map: &&Arc<Map>| map.text == checkpoint.map.text;
        if let Some(loaded) = self.settings.maps.all().find(is_same).or(Some(self.game.map()).filter(is_same)) {
            checkpoint.map = Arc::clone(loaded);
        }
        let start = &checkpoint.start;
        self.match_id.clone_from(&start.match_id);
        self.matches_finished = start.matches_finished as usize;
        self.game = Match::restore(self.seed, &checkpoint.map, &start.game);
        if checkpoint.paused {
            self.game.set_pause(true).expect("an undecided spike match can be paused");
        }
        self.bots = new_bots(self.seed, &self.game, &self.settings, self.room.as_ref());
        self.stats = MatchStats::restore(&start.stats, &self.game);
        self.recording = Recording::resume(start.replay_bytes);
        self.saves.checkpoint = Some(checkpoint);
        self.start_observed_match();
        self.apply_seat_events();
    }
}

/// The checkpoint's players, and the rest of the room on the bench. Where the two disagree, the checkpoint decides.
fn with_seats_of(checkpoint: &Checkpoint, members: Vec<SavedMember>) -> Vec<SavedMember> {
    let is_seated = |member: &SavedMember| checkpoint.players().any(|player| player == member.player.0);
    let bench = members.into_iter().filter(|member| !is_seated(member)).map(SavedMember::unseated);
    checkpoint.seats.iter().cloned().chain(bench).collect()
}
