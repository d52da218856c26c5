//! The private rooms that are open, by code. A room closes itself an hour after it empties.

use super::random_code;
use super::room::{RoomContext, RoomHandle};
use crate::config::Config;
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena;
use crate::store::Owner;
use parking_lot::Mutex;
use std::collections::HashMap;

#[derive(Debug, PartialEq, Eq)]
pub enum CreateRoomError {
    ServerFull,
    AddressFull { limit: usize },
    Stopping,
}

struct Entry {
    room: RoomHandle,
    creator_address: Option<ClientAddress>,
}

struct State {
    open: HashMap<String, Entry>,
    /// Taken away when the server stops, so that the recorder can finish.
    context: Option<RoomContext>,
}

pub struct RoomRegistry {
    max_rooms: usize,
    max_per_address: usize,
    state: Mutex<State>,
}

impl RoomRegistry {
    pub fn new(config: &Config, context: RoomContext) -> Self {
        let state = Mutex::new(State { open: HashMap::new(), context: Some(context) });
        Self { max_rooms: config.rooms, max_per_address: config.rooms_per_address, state }
    }

    /// Returns the new room's code.
    pub fn create(
        &self,
        room: arena::PrivateRoom,
        creator_address: Option<ClientAddress>,
    ) -> Result<String, CreateRoomError> {
        let State { open, context } = &mut *self.state.lock();
        let mut context = context.clone().ok_or(CreateRoomError::Stopping)?;
        let cookie = if let arena::Host::Session(cookie) = room.host { Some(cookie) } else { None };
        context.recorder = context.recorder.for_owner(Owner::new(creator_address, cookie));
        open.retain(|_, entry| entry.room.is_open());
        let from_address =
            open.values().filter(|entry| creator_address.is_some() && entry.creator_address == creator_address);
        if from_address.count() >= self.max_per_address {
            return Err(CreateRoomError::AddressFull { limit: self.max_per_address });
        }
        if open.len() >= self.max_rooms {
            return Err(CreateRoomError::ServerFull);
        }
        let code = random_code();
        open.insert(code.clone(), Entry { room: RoomHandle::open(context, Some(room)), creator_address });
        Ok(code)
    }

    pub fn count(&self) -> usize {
        self.state.lock().open.values().filter(|entry| entry.room.is_open()).count()
    }

    /// A code may be typed in any letter case.
    pub fn find(&self, code: &str) -> Option<RoomHandle> {
        self.state
            .lock()
            .open
            .get(&code.to_ascii_lowercase())
            .map(|entry| entry.room.clone())
            .filter(RoomHandle::is_open)
    }

    /// Returns when every room has closed. No more can be made.
    pub async fn close(&self) {
        let open = std::mem::replace(&mut *self.state.lock(), State { open: HashMap::new(), context: None }).open;
        let closing = open.into_values().map(|entry| async move { entry.room.close().await });
        closing.collect::<tokio::task::JoinSet<_>>().join_all().await;
    }
}
