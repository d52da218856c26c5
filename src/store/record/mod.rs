//! Each player's own record: their matches, totals, personal bests and games of VibeWars. `docs/record.md` describes it.

mod bests;
mod entry;
mod games;
mod matches;
mod totals;
mod transfer;

pub use bests::{Best, Feat, NewBest};
pub use entry::{Category, MatchEntry, MatchOutcome, Opponents};
pub(super) use games::release_moved_side;
pub use games::{GameEntry, MAX_GAMES};
pub use matches::{EntryPage, ListedMatch};
pub use totals::{Figures, Totals};
pub use transfer::{OfferRefusal, TRANSFER_MINUTES, Transfer, TransferOutcome, TransferRefusal};

use super::budget::{Growth, OwnerKey, StoredKind};
use super::{Owner, Store, maps};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};

/// Sizes are counted in these steps, so that most changes need no check of the budget.
const SIZE_STEP_BYTES: u64 = 1024;

/// A record's owner and recorded size, its number of matches, its rank, and the bytes in its rows with their indexes.
/// A link to another device is not counted, since links have a limit of their own.
///
/// When the budget is full, the lowest rank goes first. It follows what a record took to make, so that those made only
/// to fill the disk push out each other: nothing, then a best, a side in VibeWars, and each match up to the tenth.
const MEASURE: &str = "
    SELECT owner, size, matches,
        CASE WHEN matches > 0 THEN 2 + min(matches, 10) WHEN played_games > 0 THEN 2 ELSE bests > 0 END,
        128 + 640 * matches + 80 * bests + 400 * games
            + (SELECT coalesce(sum(64 + octet_length(totals)), 0) FROM record_totals WHERE record = ?1)
    FROM records,
        (SELECT count(*) AS matches FROM record_matches WHERE record = ?1),
        (SELECT count(*) AS bests FROM record_bests WHERE record = ?1),
        (SELECT count(*) AS games, count(nullif(sides, 0)) AS played_games FROM record_games WHERE record = ?1)
    WHERE number = ?1";

/// The browser that is changing its record.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub id: u128,
    /// Sides in VibeWars are keyed by the cookie. It is never stored.
    pub cookie: u128,
    pub owner: Owner,
}

/// A row of `records`.
type RecordNumber = i64;

impl Store {
    /// Deletes a player's record, and the games of VibeWars that only they play. Their maps stay, with no author.
    pub async fn forget(&self, player_id: u128) -> Result<()> {
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            if let Some(record) = find_record(&mut transaction, player_id).await? {
                games::give_up_games(&mut transaction, record).await?;
                delete_record(&mut transaction, record).await?;
            }
            maps::change_author(&mut transaction, player_id, None).await?;
            transaction.commit().await
        })
        .await
    }

    /// Call it after each change. It applies the record's limits, and makes room in the budget for any growth.
    async fn settle_record(&self, transaction: &mut SqliteConnection, record: RecordNumber) -> Result<()> {
        matches::trim(transaction, record).await?;
        games::trim(transaction, record).await?;
        let measured = query_as::<_, (OwnerKey, i64, i64, i64, u64)>(MEASURE).bind(record);
        // Making room for another record may have deleted this one.
        let Some((owner, recorded, matches, rank, bytes)) = measured.fetch_optional(&mut *transaction).await? else {
            return Ok(());
        };
        let (owner, size) = (owner.filter(|_| matches == 0), bytes.next_multiple_of(SIZE_STEP_BYTES) as i64);
        let update =
            query("UPDATE records SET owner = ?, size = ?, recency = (? << 40) + unixepoch() WHERE number = ?");
        let update = update.bind(owner).bind(size).bind(rank).bind(record);
        update.execute(&mut *transaction).await?;
        if size > recorded {
            // Its size is in the table already.
            let growth = Growth { kind: StoredKind::Record, id: &record.to_string(), owner, bytes: 0 };
            self.make_room(transaction, growth).await?;
        }
        Ok(())
    }
}

/// The `player` column.
fn player_key(player_id: u128) -> Vec<u8> {
    player_id.to_le_bytes().to_vec()
}

async fn find_record(connection: &mut SqliteConnection, player_id: u128) -> Result<Option<RecordNumber>> {
    let find = query_scalar("SELECT number FROM records WHERE player = ?");
    find.bind(player_key(player_id)).fetch_optional(connection).await
}

async fn find_or_create_record(
    transaction: &mut SqliteConnection,
    player_id: u128,
    owner: OwnerKey,
) -> Result<RecordNumber> {
    if let Some(record) = find_record(transaction, player_id).await? {
        return Ok(record);
    }
    let insert = query("INSERT INTO records (player, owner) VALUES (?, ?)").bind(player_key(player_id)).bind(owner);
    Ok(insert.execute(transaction).await?.last_insert_rowid())
}

async fn delete_record(transaction: &mut SqliteConnection, record: RecordNumber) -> Result<()> {
    query("DELETE FROM records WHERE number = ?").bind(record).execute(transaction).await.map(drop)
}
