//! A room's options: checking them, what they mean for its seats and bots, and the host's changes to them.

use super::custom_map::MapRequest;
use super::lobby::NextMatch;
use super::seating::SeatLayout;
use super::{Arena, ConnectionId, CustomMap, PrivateRoom, new_bots};
use crate::shooter::bots::Level;
use crate::shooter::map::MapLibrary;
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{Difficulty, OptionChanges, RoomOptions};
use crate::shooter::rules::TEAM_SIZE;
use crate::shooter::rules::mode::Mode;

impl RoomOptions {
    /// Checks the team size and that the mode has such a map, and gives the map's name or id its own spelling.
    pub fn checked(mut self, library: MapLibrary, custom: Option<&CustomMap>) -> Result<Self, Refusal> {
        if !(1..=TEAM_SIZE).contains(&self.team_size) {
            return Err(Refusal::BadTeamSize);
        }
        if let Some(wanted) = self.published_map_id(library).or(self.map.take()) {
            self.map = Some(match custom.filter(|custom| custom.id == wanted) {
                Some(custom) if custom.map.supports(self.mode) => wanted,
                Some(_) => return Err(Refusal::MapNotForMode),
                None => library.find(&wanted, self.mode).ok_or(Refusal::UnknownMap)?.name.clone(),
            });
        }
        Ok(self.fitted_to_mode())
    }

    /// A range is for one player, whatever else was asked for.
    pub(super) fn fitted_to_mode(self) -> Self {
        match self.mode {
            Mode::Range => Self { bots: Difficulty::None, lobby: false, team_size: 1, listed: false, ..self },
            Mode::Spike | Mode::Deathmatch => self,
        }
    }

    /// None for no bots.
    pub(super) const fn level(&self) -> Option<Level> {
        match self.bots {
            Difficulty::Easy => Some(Level::Easy),
            Difficulty::Normal => Some(Level::Normal),
            Difficulty::Hard => Some(Level::Hard),
            Difficulty::None => None,
        }
    }

    pub(super) fn has_teams(&self) -> bool {
        self.mode.is_spike()
    }

    /// These options with `changes` made, each named as in the JSON.
    fn with(&self, changes: OptionChanges) -> serde_json::Result<Self> {
        let mut fields: OptionChanges = serde_json::from_value(serde_json::to_value(self)?)?;
        fields.extend(changes);
        serde_json::from_value(fields.into())
    }
}

impl PrivateRoom {
    /// A free-for-all has as many seats as two teams would.
    pub(super) fn seat_layout(&self) -> SeatLayout {
        SeatLayout {
            teams: self.options.mode.teams(),
            is_open: std::array::from_fn(|seat| match self.options.mode {
                Mode::Range => seat == 0,
                Mode::Spike | Mode::Deathmatch => seat % TEAM_SIZE < self.options.team_size,
            }),
            is_locked: self.is_locked,
        }
    }
}

impl Arena {
    /// Whether bots fill empty seats, and cover for people who are away.
    pub(super) fn has_bots(&self) -> bool {
        self.bot_level().is_some()
    }

    pub(super) fn bot_level(&self) -> Option<Level> {
        self.room.as_ref().map_or(Some(self.settings.bots), |room| room.options.level())
    }

    /// Applies the team size and the lock.
    pub(super) fn update_seat_layout(&mut self) {
        // A match that is about to start brings its own layout, which may not suit this one.
        if let Some(room) = self.room.as_ref().filter(|_| self.next_match.is_none()) {
            self.seating.set_layout(room.seat_layout());
            self.apply_seat_events();
        }
    }

    /// A room cannot become a range, nor a range another kind of room, because each has limits of its own.
    pub(super) fn check_options(&self, options: RoomOptions) -> Result<RoomOptions, Refusal> {
        if (options.mode == Mode::Range) != (self.game.mode() == Mode::Range) {
            return Err(Refusal::NotInThisMode);
        }
        if options.listed && (!self.may_be_listed || self.is_playtest()) {
            return Err(Refusal::TooManyListed);
        }
        options.checked(self.settings.maps, self.room.as_ref().and_then(|room| room.custom_map.as_ref()))
    }

    /// The changes apply at once, so those that shape a match can be made only in the lobby.
    pub(super) fn change_options(&mut self, id: ConnectionId, changes: OptionChanges) -> Result<(), Refusal> {
        let old = self.room_as_host(id)?.options.clone();
        let new = old.with(changes.clone()).or(Err(Refusal::BadOptions))?;
        if let Some(map) = self.missing_map(&new) {
            return self.require_lobby().map(|()| self.wait_for_map(map, id, MapRequest::ChangeOptions(changes)));
        }
        let new = self.check_options(new)?;
        if changes.contains_key("map") {
            self.pending_map = None;
        }
        if new != (RoomOptions { listed: new.listed, lobby: new.lobby, ..old.clone() }) {
            self.require_lobby()?;
        }
        let needs_new_warm_up = (new.mode, &new.map) != (old.mode, &old.map);
        if let Some(room) = &mut self.room {
            room.options = new;
        }
        if needs_new_warm_up {
            self.next_match.get_or_insert(NextMatch::WarmUp);
        } else if self.game.is_warm_up() {
            self.bots = new_bots(self.seed, &self.game, &self.settings, self.room.as_ref());
            self.update_seat_layout();
        }
        Ok(())
    }
}
