//! A room's own map, which is not in the server's library: a published one, or a draft that is being playtested.
//!
//! The arena cannot load a map, so a request that names a published one waits. The arena's owner takes the id, loads
//! the map away from the tick and delivers it, and the request is then carried out.

use super::names::Skeleton;
use super::{Arena, ConnectionId, PrivateRoom};
use crate::engine::client_address::ClientAddress;
use crate::shooter::map::{Map, MapLibrary};
use crate::shooter::protocol::command::Refusal;
use crate::shooter::protocol::{MapChoice, OptionChanges, RoomOptions};
use std::sync::Arc;

/// The letters and digits in a published map's id.
const ID_LENGTH: usize = 16;
/// What a list of rooms calls a custom map, so that nobody's text is shown to strangers.
const LISTED_NAME: &str = "Custom map";

#[derive(Clone, Debug)]
pub struct CustomMap {
    /// What the room's `map` option is while this map is chosen.
    pub id: String,
    pub map: Arc<Map>,
}

/// A host's request that names a map which has yet to be loaded.
pub(super) enum MapRequest {
    ChangeOptions(OptionChanges),
    Restart(RoomOptions),
}

pub(super) struct PendingMap {
    id: String,
    asker: ConnectionId,
    request: MapRequest,
    is_being_loaded: bool,
    /// The host has since pressed Start.
    pub then_start: bool,
}

/// The id in a published map's link, or the id alone, as a person might paste either.
pub fn published_map_id(pasted: &str) -> Option<String> {
    let text = pasted.trim().to_ascii_lowercase();
    let start = ["/maps/", "?map="].iter().find_map(|prefix| Some(text.find(prefix)? + prefix.len()));
    let id = match start {
        Some(start) => text[start..].split(|it: char| !it.is_ascii_alphanumeric()).next()?,
        None => &text,
    };
    (id.len() == ID_LENGTH && id.bytes().all(|byte| byte.is_ascii_alphanumeric())).then(|| id.to_owned())
}

/// What a custom map is called in menus and records. A name that could be taken for one of the library's is marked.
pub fn custom_map_title(name: &str, library: MapLibrary) -> String {
    let skeleton = Skeleton::of(name);
    let is_lookalike = library.all().any(|map| skeleton.is_confusable_with(&Skeleton::of(&map.name)));
    if is_lookalike { format!("{name} (custom)") } else { name.to_owned() }
}

impl RoomOptions {
    /// The published map that these options ask for. A name in the library is never taken for an id.
    pub fn published_map_id(&self, library: MapLibrary) -> Option<String> {
        self.map.as_deref().filter(|name| library.named(name).is_none()).and_then(published_map_id)
    }
}

impl PrivateRoom {
    /// None while the options choose one of the library's maps.
    pub fn chosen_custom_map(&self) -> Option<&CustomMap> {
        self.custom_map.as_ref().filter(|custom| self.options.map.as_ref() == Some(&custom.id))
    }

    /// None if each of the mode's maps is played in turn.
    pub(super) fn chosen_map(&self, library: MapLibrary) -> Option<&Arc<Map>> {
        let custom = self.chosen_custom_map().map(|custom| &custom.map);
        custom.or_else(|| library.find(self.options.map.as_ref()?, self.options.mode))
    }
}

impl Arena {
    /// The id of a published map that the host has asked for, and their address. Answer it with [`Arena::deliver_map`].
    pub fn take_wanted_map(&mut self) -> Option<(String, Option<ClientAddress>)> {
        let pending = self.pending_map.as_mut().filter(|pending| !pending.is_being_loaded)?;
        pending.is_being_loaded = true;
        let asker = self.connections.get(&pending.asker);
        Some((pending.id.clone(), asker.and_then(|asker| asker.visitor.client_address())))
    }

    /// Carries out the request that was waiting for this map, or tells the host why not.
    pub fn deliver_map(&mut self, id: &str, map: Result<Arc<Map>, Refusal>) {
        let Some(pending) = self.pending_map.take_if(|pending| pending.id == id) else { return };
        let asker = pending.asker;
        let outcome = map.and_then(|map| self.finish_request(*pending, map));
        if let Some((refusal, connection)) = outcome.err().zip(self.connections.get_mut(&asker)) {
            connection.refuse(refusal, None);
        }
    }

    fn finish_request(&mut self, pending: PendingMap, map: Arc<Map>) -> Result<(), Refusal> {
        let PendingMap { id, asker, request, then_start, .. } = pending;
        let earlier = self.room.as_mut().ok_or(Refusal::NotARoom)?.custom_map.replace(CustomMap { id, map });
        let outcome = match request {
            MapRequest::ChangeOptions(changes) => self.change_options(asker, changes),
            MapRequest::Restart(options) => self.restart(asker, Some(options)),
        };
        if let Some(room) = self.room.as_mut().filter(|_| outcome.is_err()) {
            room.custom_map = earlier;
        }
        outcome.and_then(|()| if then_start { self.start(asker) } else { Ok(()) })
    }

    /// The published map that `options` need, unless the room has it already.
    pub(super) fn missing_map(&self, options: &RoomOptions) -> Option<String> {
        let held = self.room.as_ref()?.custom_map.as_ref().map(|custom| &custom.id);
        options.published_map_id(self.settings.maps).filter(|id| Some(id) != held)
    }

    /// It takes the place of any request that was waiting.
    pub(super) fn wait_for_map(&mut self, id: String, asker: ConnectionId, request: MapRequest) {
        self.pending_map = Some(Box::new(PendingMap { id, asker, request, is_being_loaded: false, then_start: false }));
    }

    fn plays_custom_map(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.chosen_custom_map().is_some())
    }

    /// What the map being played is called in the room, and in the match's record.
    pub(super) fn map_title(&self) -> String {
        let name = &self.game.map().name;
        if self.plays_custom_map() { custom_map_title(name, self.settings.maps) } else { name.clone() }
    }

    pub(super) fn listed_map_name(&self) -> String {
        if self.plays_custom_map() { LISTED_NAME.to_owned() } else { self.game.map().name.clone() }
    }

    /// The room's custom map as an entry for its menu, if it suits the room's mode.
    pub(super) fn custom_map_choice(&self) -> Option<MapChoice> {
        let room = self.room.as_ref()?;
        let CustomMap { id, map } = room.custom_map.as_ref().filter(|custom| custom.map.supports(room.options.mode))?;
        Some(MapChoice { id: id.clone(), name: custom_map_title(&map.name, self.settings.maps), mode: map.mode })
    }

    /// A playtest is never stored, and nor are its matches.
    pub fn is_playtest(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.is_playtest)
    }
}
