//! Published maps. People share their links, so a full budget refuses a new map rather than delete one that is in use.

use super::budget::{Growth, OwnerKey, StoredKind, VISITOR_SHARE_DIVISOR};
use super::{Owner, Store, parse_json};
use crate::shooter::map::Map;
use crate::shooter::rules::mode::Mode;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};

const MAX_MAPS_PER_AUTHOR: i64 = 100;
/// A map that has been opened or played within this time is never deleted to make room.
const PROTECTED_DAYS: i64 = 90;
/// For a row's other columns and its entries in the indexes.
const ROW_BYTES: usize = 512;

/// The fields of a [`MapSummary`], as JSON.
macro_rules! summary {
    () => {
        "json_object('id', id, 'name', name, 'mode', mode,
            'published_at', strftime('%Y-%m-%dT%H:%M:%SZ', published_at, 'unixepoch'))"
    };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapSummary {
    pub id: String,
    pub name: String,
    pub mode: Mode,
    /// RFC 3339, in UTC.
    pub published_at: String,
}

pub struct PublishedMap {
    pub summary: MapSummary,
    /// A player id.
    pub author: Option<u128>,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    #[error("You have published {MAX_MAPS_PER_AUTHOR} maps, which is the limit. Delete one from your record at /me.")]
    AuthorFull,
    #[error("Maps published from your address fill its share of this server's disk. Delete one at /me.")]
    ShareFull,
    #[error("This server has no room for more maps. You can still export yours, and playtest it.")]
    BudgetFull,
    #[error("The server cannot save a map just now. Try again in a moment.")]
    Database(#[from] sqlx::Error),
}

impl Store {
    /// Stores the map under `new_id`, and returns that. If the author has published the same text, it returns that id.
    pub async fn publish_map(
        &self,
        new_id: &str,
        map: &Map,
        author: Option<u128>,
        owner: Owner,
    ) -> Result<String, PublishError> {
        let (digest, owner) = (Sha256::digest(map.text.as_bytes()).to_vec(), self.owner_key(owner));
        let (author, size) = (author.map(author_column), (map.text.len() + ROW_BYTES) as i64);
        let write = async {
            let mut transaction = self.begin_write().await?;
            let same =
                query_scalar("UPDATE maps SET used_at = unixepoch() WHERE author IS ? AND digest = ? RETURNING id");
            if let Some(id) = same.bind(&author).bind(&digest).fetch_all(&mut *transaction).await?.pop() {
                return transaction.commit().await.map(|()| Ok(id));
            }
            if let Some(refusal) = self.exceeded_limit(&mut transaction, author.as_deref(), owner, size).await? {
                return Ok(Err(refusal));
            }
            self.make_room(&mut transaction, Growth { kind: StoredKind::Map, id: new_id, owner, bytes: size }).await?;
            let insert = query(
                "INSERT INTO maps (id, author, name, mode, digest, published_at, used_at, owner, size, text)
                 VALUES (?, ?, ?, ?, ?, unixepoch(), unixepoch(), ?, ?, ?)",
            );
            let insert = insert.bind(new_id).bind(&author).bind(&map.name).bind(map.mode.to_string()).bind(&digest);
            insert.bind(owner).bind(size).bind(&*map.text).execute(&mut *transaction).await?;
            transaction.commit().await?;
            Ok(Ok(new_id.to_owned()))
        };
        self.monitored(write).await?
    }

    /// With none exceeded, unused maps can make the room.
    async fn exceeded_limit(
        &self,
        transaction: &mut SqliteConnection,
        author: Option<&[u8]>,
        owner: OwnerKey,
        size: i64,
    ) -> Result<Option<PublishError>> {
        let usage = query_as(
            "SELECT (SELECT count(*) FROM maps WHERE author = ?),
                (SELECT coalesce(sum(size), 0) FROM maps WHERE owner = ?),
                (SELECT coalesce(sum(size), 0) FROM maps WHERE used_at > unixepoch() - ? * 86400)",
        );
        let (by_author, by_owner, protected): (i64, i64, i64) =
            usage.bind(author).bind(owner).bind(PROTECTED_DAYS).fetch_one(transaction).await?;
        let budget = i64::try_from(self.budgets.maps).unwrap_or(i64::MAX);
        Ok(if protected + size > budget {
            Some(PublishError::BudgetFull)
        } else if by_author >= MAX_MAPS_PER_AUTHOR {
            Some(PublishError::AuthorFull)
        } else if by_owner > 0 && by_owner + size > budget / VISITOR_SHARE_DIVISOR {
            Some(PublishError::ShareFull)
        } else {
            None
        })
    }

    /// This counts as a use of the map.
    pub async fn find_map(&self, id: &str) -> Result<Option<PublishedMap>> {
        let select = query_as::<_, (String, Option<Vec<u8>>, String, bool)>(concat!(
            "SELECT ",
            summary!(),
            ", author, text, used_at < unixepoch() - 86400 FROM maps WHERE id = ?"
        ));
        let Some((summary, author, text, is_use_due)) = select.bind(id).fetch_optional(&self.readers).await? else {
            return Ok(None);
        };
        if is_use_due {
            // If it fails, the next use tries again.
            let _ = query("UPDATE maps SET used_at = unixepoch() WHERE id = ?").bind(id).execute(&self.writer).await;
        }
        let author = author.and_then(|bytes| Some(u128::from_be_bytes(bytes.try_into().ok()?)));
        Ok(Some(PublishedMap { summary: parse_json(&summary)?, author, text }))
    }

    /// Newest first.
    pub async fn maps_by(&self, author: u128) -> Result<Vec<MapSummary>> {
        let select = query_scalar::<_, String>(concat!(
            "SELECT ",
            summary!(),
            " FROM maps WHERE author = ? ORDER BY published_at DESC, rowid DESC"
        ));
        select.bind(author_column(author)).fetch_all(&self.readers).await?.iter().map(|row| parse_json(row)).collect()
    }

    /// It does nothing unless `author` published the map.
    pub async fn delete_map(&self, id: &str, author: u128) -> Result<()> {
        let delete = query("DELETE FROM maps WHERE id = ? AND author = ?").bind(id).bind(author_column(author));
        self.monitored(delete.execute(&self.writer)).await.map(drop)
    }
}

/// Gives a player's maps to another, or to nobody.
pub(super) async fn change_author(transaction: &mut SqliteConnection, from: u128, to: Option<u128>) -> Result<()> {
    let update = query("UPDATE maps SET author = ? WHERE author = ?");
    update.bind(to.map(author_column)).bind(author_column(from)).execute(transaction).await.map(drop)
}

fn author_column(player_id: u128) -> Vec<u8> {
    player_id.to_be_bytes().into()
}
