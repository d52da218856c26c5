//! Loads the published map that a room's host has asked for, while the room goes on ticking.

use super::MapLoader;
use crate::shooter::arena::{Arena, CustomMap};
use crate::shooter::protocol::command::Refusal;
use std::sync::Arc;
use tokio::task::JoinSet;

/// One room's load. It has at most one, which stops when this is dropped.
#[derive(Default)]
pub struct MapFetcher(Option<(String, JoinSet<Result<CustomMap, Refusal>>)>);

impl MapFetcher {
    /// Call it every tick. It never waits.
    pub fn serve(&mut self, arena: &mut Arena, loader: &Arc<MapLoader>) {
        if let Some((id, address)) = arena.take_wanted_map() {
            let (mut task, own_loader, wanted) = (JoinSet::new(), loader.clone(), id.clone());
            task.spawn_on(async move { own_loader.published(wanted, address).await }, &loader.runtime);
            self.0 = Some((id, task));
        }
        if let Some((id, task)) = &mut self.0
            && let Some(outcome) = task.try_join_next()
        {
            arena.deliver_map(id, outcome.unwrap_or(Err(Refusal::MapUnavailable)).map(|custom| custom.map));
            self.0 = None;
        }
    }
}
