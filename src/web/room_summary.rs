//! What a room's task publishes about itself, so that listing rooms or finding an observer link wakes none of them.

use super::quota::{Quota, QuotaError, QuotaPermit};
use crate::engine::client_address::ClientAddress;
use crate::shooter::arena::{Arena, Listing, ObserverToken};
use std::sync::Arc;

pub struct RoomSummary {
    pub listing: Listing,
    /// A private room that has a place in the list.
    pub is_listed: bool,
    /// Players, spectators and observers.
    pub sockets: usize,
    pub observer_token: Option<ObserverToken>,
}

impl RoomSummary {
    pub fn of(arena: &Arena, claim: Option<&ListingClaim>, sockets: usize) -> Self {
        let is_listed = claim.is_some_and(|claim| claim.permit.is_some());
        Self { listing: arena.listing(), is_listed, sockets, observer_token: arena.observer_token() }
    }
}

/// A private room's place among the listed rooms, which counts against the address that made the room.
pub struct ListingClaim {
    quota: Arc<Quota>,
    address: Option<ClientAddress>,
    permit: Option<QuotaPermit>,
}

impl ListingClaim {
    pub const fn new(quota: Arc<Quota>, address: Option<ClientAddress>) -> Self {
        Self { quota, address, permit: None }
    }

    pub fn acquire(&mut self) -> Result<(), QuotaError> {
        if self.permit.is_none() {
            self.permit = Some(self.quota.acquire(self.address)?);
        }
        Ok(())
    }

    /// Takes or gives up the place as the host has asked, and tells the arena whether the host may ask.
    pub fn update(&mut self, arena: &mut Arena) {
        if arena.room().is_some_and(|room| room.options.listed) {
            // If another room has just taken the last place, this one is shown once a place frees.
            let _ = self.acquire();
        } else {
            self.permit = None;
        }
        arena.allow_listing(self.permit.is_some() || self.quota.has_room_for(self.address));
    }
}
