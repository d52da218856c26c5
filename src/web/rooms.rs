//! The private rooms that are open, by code. A room closes itself an hour after it empties.

use super::random_code;
use super::room::{Room, Venue};
use crate::config::Config;
use crate::shooter::arena;
use crate::store::Owner;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;

#[derive(Debug, PartialEq, Eq)]
pub enum NoRoom {
    ServerFull,
    AddressFull { most: usize },
    Stopping,
}

struct Entry {
    room: Room,
    made_from: Option<IpAddr>,
}

struct Register {
    open: HashMap<String, Entry>,
    /// Taken away when the server stops, so that the recorder can finish.
    venue: Option<Venue>,
}

pub struct Rooms {
    most: usize,
    most_per_address: usize,
    register: Mutex<Register>,
}

impl Rooms {
    pub fn new(config: &Config, venue: Venue) -> Self {
        let register = Mutex::new(Register { open: HashMap::new(), venue: Some(venue) });
        Self { most: config.rooms, most_per_address: config.rooms_per_address, register }
    }

    /// Returns the new room's code.
    pub fn make(&self, room: arena::Room, made_from: Option<IpAddr>) -> Result<String, NoRoom> {
        let Register { open, venue } = &mut *self.register.lock();
        let mut venue = venue.clone().ok_or(NoRoom::Stopping)?;
        let cookie = if let arena::Host::Session(cookie) = room.maker { Some(cookie) } else { None };
        venue.recorder = venue.recorder.for_owner(Owner::new(made_from, cookie));
        open.retain(|_, entry| entry.room.is_open());
        let neighbours = open.values().filter(|entry| made_from.is_some() && entry.made_from == made_from);
        if neighbours.count() >= self.most_per_address {
            return Err(NoRoom::AddressFull { most: self.most_per_address });
        }
        if open.len() >= self.most {
            return Err(NoRoom::ServerFull);
        }
        let code = random_code();
        open.insert(code.clone(), Entry { room: Room::open(venue, Some(room)), made_from });
        Ok(code)
    }

    pub fn count(&self) -> usize {
        self.register.lock().open.values().filter(|entry| entry.room.is_open()).count()
    }

    /// A code may be typed in any letter case.
    pub fn find(&self, code: &str) -> Option<Room> {
        self.register.lock().open.get(&code.to_ascii_lowercase()).map(|entry| entry.room.clone()).filter(Room::is_open)
    }

    /// Returns when every room has closed. No more can be made.
    pub async fn close(&self) {
        let open = std::mem::replace(&mut *self.register.lock(), Register { open: HashMap::new(), venue: None }).open;
        let closing = open.into_values().map(|entry| async move { entry.room.close().await });
        closing.collect::<tokio::task::JoinSet<_>>().join_all().await;
    }
}
