//! Disk budgets. Nothing is deleted while a budget has room. When it is full, whoever holds more than their share
//! loses their oldest items first, so a heavy user pushes out only their own.

use super::Store;
use crate::engine::client_address::{ClientAddress, short_hash};
use sqlx::{AssertSqlSafe, Result, SqliteConnection, query, query_as, query_scalar};
use std::collections::BTreeMap;

/// The main public match's share of a budget is a half, and any one visitor's is a sixteenth.
const PUBLIC_SHARE_DIVISOR: i64 = 2;
pub(super) const VISITOR_SHARE_DIVISOR: i64 = 16;
/// Bounds how long one write holds the lock after a budget has been lowered.
const MAX_EVICTIONS_PER_WRITE: usize = 4096;

/// In bytes.
#[derive(Clone, Copy, Debug)]
pub struct Budgets {
    /// For every result but the main public match's, which are never deleted.
    pub results: u64,
    pub replays: u64,
    pub wars_games: u64,
    pub maps: u64,
    pub records: u64,
    pub rooms: u64,
    /// For unfinished matches, with their replays so far.
    pub checkpoints: u64,
}

impl Budgets {
    pub const DEFAULT: Self = Self {
        results: 256 << 20,
        replays: 512 << 20,
        wars_games: 512 << 20,
        maps: 256 << 20,
        records: 256 << 20,
        rooms: 64 << 20,
        checkpoints: 512 << 20,
    };
}

/// The visitor whose share an item counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Nobody opened it: it is one of the server's standing public matches.
    Server,
    Address(ClientAddress),
    /// For when a proxy hides the address.
    Cookie(u128),
    /// Everyone with neither has one share between them.
    Anonymous,
    /// Whoever made a room that has been read back from the database.
    Stored(OwnerKey),
}

impl Owner {
    pub fn new(address: Option<ClientAddress>, cookie: Option<u128>) -> Self {
        address.map(Self::Address).or(cookie.map(Self::Cookie)).unwrap_or(Self::Anonymous)
    }
}

/// An `owner` column. `None` marks an item from before owners were recorded, which counts against nobody's share.
pub(super) type OwnerKey = Option<i64>;
pub(super) const PUBLIC: OwnerKey = Some(-1);

#[derive(Clone, Copy)]
pub(super) enum StoredKind {
    Result,
    Replay,
    WarsGame,
    Map,
    Room,
    Checkpoint,
    Record,
}

impl StoredKind {
    /// Its view has the columns `id`, `owner`, `size` and `recency`.
    const fn usage_view(self) -> &'static str {
        match self {
            Self::Result => "result_usage",
            Self::Replay => "replay_usage",
            Self::WarsGame => "game_usage",
            Self::Map => "map_usage",
            Self::Room => "room_usage",
            Self::Checkpoint => "checkpoint_usage",
            Self::Record => "record_usage",
        }
    }

    const fn delete_by_id(self) -> &'static str {
        match self {
            Self::Result => "DELETE FROM matches WHERE id = ?",
            Self::Replay => "DELETE FROM replays WHERE match_number = (SELECT number FROM matches WHERE id = ?)",
            Self::WarsGame => "DELETE FROM wars_games WHERE id = ?",
            Self::Map => "DELETE FROM maps WHERE id = ?",
            Self::Room => "DELETE FROM rooms WHERE code = ?",
            Self::Checkpoint => "DELETE FROM checkpoints WHERE room = ?",
            Self::Record => "DELETE FROM records WHERE number = ?",
        }
    }
}

/// An item that is about to be stored, or to grow.
pub(super) struct Growth<'a> {
    pub kind: StoredKind,
    pub id: &'a str,
    pub owner: OwnerKey,
    pub bytes: i64,
}

impl Store {
    pub fn owner_salt(&self) -> &[u8] {
        &self.owner_salt
    }

    pub(super) fn owner_key(&self, owner: Owner) -> OwnerKey {
        let hash = match owner {
            Owner::Address(address) => address.short_hash(&self.owner_salt),
            Owner::Cookie(cookie) => short_hash(&self.owner_salt, &cookie.to_string()),
            Owner::Server | Owner::Anonymous => short_hash(&self.owner_salt, ""),
            Owner::Stored(key) => return key,
        };
        Some(hash.into())
    }

    /// Deletes other items until `growth` fits its budget. It runs in the caller's transaction, so processes that
    /// share the folder share the budget too.
    pub(super) async fn make_room(&self, transaction: &mut SqliteConnection, growth: Growth<'_>) -> Result<()> {
        let budget = match growth.kind {
            StoredKind::Result => self.budgets.results,
            StoredKind::Replay => self.budgets.replays,
            StoredKind::WarsGame => self.budgets.wars_games,
            StoredKind::Map => self.budgets.maps,
            StoredKind::Room => self.budgets.rooms,
            StoredKind::Checkpoint => self.budgets.checkpoints,
            StoredKind::Record => self.budgets.records,
        };
        let budget = i64::try_from(budget).unwrap_or(i64::MAX);
        let view = growth.kind.usage_view();
        let total = query_scalar::<_, i64>(AssertSqlSafe(format!("SELECT coalesce(sum(size), 0) FROM {view}")));
        let mut total = total.fetch_one(&mut *transaction).await? + growth.bytes;
        if total <= budget {
            return Ok(());
        }

        let by_owner = query_as(AssertSqlSafe(format!("SELECT owner, sum(size) FROM {view} GROUP BY owner")));
        let mut usage: BTreeMap<OwnerKey, i64> = by_owner.fetch_all(&mut *transaction).await?.into_iter().collect();
        *usage.entry(growth.owner).or_default() += growth.bytes;
        for _ in 0..MAX_EVICTIONS_PER_WRITE {
            let heavy_owners = match growth.kind {
                // A publisher is refused at their share, so maps go by age alone and one in use is never reached.
                StoredKind::Map => Vec::new(),
                _ => owners_over_share(&usage, budget, growth.owner),
            };
            let Some((id, owner, size)) = next_to_evict(transaction, &growth, &heavy_owners).await? else { break };
            query(growth.kind.delete_by_id()).bind(id).execute(&mut *transaction).await?;
            *usage.entry(owner).or_default() -= size;
            total -= size;
            if total <= budget {
                break;
            }
        }
        Ok(())
    }
}

/// In the order in which they lose items: a visitor who is adding more, and then whoever is furthest over.
fn owners_over_share(usage: &BTreeMap<OwnerKey, i64>, budget: i64, adding: OwnerKey) -> Vec<OwnerKey> {
    let weighted = |owner| usage[&owner] * if owner == PUBLIC { PUBLIC_SHARE_DIVISOR } else { VISITOR_SHARE_DIVISOR };
    let mut owners: Vec<_> =
        usage.keys().copied().filter(|&owner| owner.is_some() && weighted(owner) > budget).collect();
    owners.sort_by_key(|&owner| std::cmp::Reverse((owner == adding && owner != PUBLIC, weighted(owner))));
    owners
}

/// The id, owner and size of the oldest item of the first heavy owner who has one, or else of any visitor.
async fn next_to_evict(
    transaction: &mut SqliteConnection,
    growth: &Growth<'_>,
    heavy_owners: &[OwnerKey],
) -> Result<Option<(String, OwnerKey, i64)>> {
    let view = growth.kind.usage_view();
    let oldest = |condition: &str, owner: OwnerKey| {
        let sql = format!("SELECT id, owner, size FROM {view} WHERE id != ? AND {condition} ORDER BY recency LIMIT 1");
        query_as(AssertSqlSafe(sql)).bind(growth.id).bind(owner)
    };
    for &owner in heavy_owners {
        if let Some(item) = oldest("owner = ?", owner).fetch_optional(&mut *transaction).await? {
            return Ok(Some(item));
        }
    }
    oldest("owner IS NOT ?", PUBLIC).fetch_optional(transaction).await
}
