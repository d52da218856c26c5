//! Moving a record to another browser, by a link that works once. Only a hash of the link's token is stored.

use super::{Player, RecordNumber, bests, delete_record, find_or_create_record, games, matches, player_key, totals};
use crate::store::{Store, maps, parse_json, to_json};
use serde::Serialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sqlx::{Result, SqliteConnection, query, query_as, query_scalar};

pub const TRANSFER_MINUTES: u32 = 15;
/// Together these bound what links take on disk. It is apart from the records' budget, so that a link deletes no record.
const MAX_LINKS: u32 = 4096;
const MAX_SETTINGS_BYTES: usize = 8 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum OfferRefusal {
    #[error("The settings may be at most {MAX_SETTINGS_BYTES} bytes.")]
    SettingsTooLarge,
    #[error("Too many records are being moved. Try again in a few minutes.")]
    TooManyLinks,
}

/// A link that can still be used, and what it would bring.
#[derive(Debug, Serialize)]
pub struct Transfer {
    pub matches: u32,
    pub games: u32,
    /// The old browser's local storage, by key. The server does not read it.
    pub settings: Map<String, Value>,
    #[serde(skip)]
    record: RecordNumber,
    #[serde(skip)]
    sender_id: u128,
}

#[derive(Debug)]
pub enum TransferRefusal {
    /// There is no such link, or it has been used, been replaced or expired.
    Gone,
    /// The link is this browser's own, and is left as it is.
    SameBrowser,
}

pub type TransferOutcome = std::result::Result<Transfer, TransferRefusal>;

impl Store {
    /// Makes a link, in place of any that the player had.
    pub async fn offer_transfer(
        &self,
        player: Player,
        token: &str,
        settings: &Map<String, Value>,
    ) -> Result<std::result::Result<(), OfferRefusal>> {
        // Measured as it is stored, since a number such as 1e15 grows when it is written again.
        let settings = to_json(settings);
        if settings.len() > MAX_SETTINGS_BYTES {
            return Ok(Err(OfferRefusal::SettingsTooLarge));
        }
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            query("DELETE FROM record_transfers WHERE expires_at <= unixepoch()").execute(&mut *transaction).await?;
            let record = find_or_create_record(&mut transaction, player.id, self.owner_key(player.owner)).await?;
            let others = query_scalar::<_, u32>("SELECT count(*) FROM record_transfers WHERE record != ?").bind(record);
            if others.fetch_one(&mut *transaction).await? >= MAX_LINKS {
                return Ok(Err(OfferRefusal::TooManyLinks));
            }
            let replace = query(
                "REPLACE INTO record_transfers (record, token_hash, expires_at, settings)
                 VALUES (?, ?, unixepoch() + 60 * ?, ?)",
            );
            let replace = replace.bind(record).bind(hash(token)).bind(TRANSFER_MINUTES).bind(&settings);
            replace.execute(&mut *transaction).await?;
            self.settle_record(&mut transaction, record).await?;
            transaction.commit().await.map(Ok)
        })
        .await
    }

    pub async fn cancel_transfer(&self, player_id: u128) -> Result<()> {
        let delete = query("DELETE FROM record_transfers WHERE record = (SELECT number FROM records WHERE player = ?)");
        self.monitored(delete.bind(player_key(player_id)).execute(&self.writer)).await.map(drop)
    }

    /// False for a browser that has never had a record, and once its record has been moved or forgotten.
    pub async fn has_record(&self, player_id: u128) -> Result<bool> {
        let exists = query_scalar("SELECT EXISTS (SELECT 1 FROM records WHERE player = ?)");
        exists.bind(player_key(player_id)).fetch_one(&self.readers).await
    }

    /// Says what a link would bring to this player, and leaves it unused.
    pub async fn preview_transfer(&self, player_id: u128, token: &str) -> Result<TransferOutcome> {
        find_transfer(&mut *self.readers.acquire().await?, player_id, token).await
    }

    /// Uses a link: adds its record to this player's, and deletes it.
    pub async fn accept_transfer(&self, player: Player, token: &str) -> Result<TransferOutcome> {
        // A wrong token does not take the write lock.
        if let Err(refusal) = self.preview_transfer(player.id, token).await? {
            return Ok(Err(refusal));
        }
        self.monitored(async {
            let mut transaction = self.begin_write().await?;
            let outcome = find_transfer(&mut transaction, player.id, token).await?;
            let Ok(Transfer { record: from, sender_id, .. }) = outcome else { return Ok(outcome) };
            let to = find_or_create_record(&mut transaction, player.id, self.owner_key(player.owner)).await?;
            matches::merge(&mut transaction, from, to).await?;
            totals::merge(&mut transaction, from, to).await?;
            bests::merge(&mut transaction, from, to).await?;
            games::merge(&mut transaction, from, to, player.cookie).await?;
            maps::change_author(&mut transaction, sender_id, Some(player.id)).await?;
            delete_record(&mut transaction, from).await?;
            self.settle_record(&mut transaction, to).await?;
            transaction.commit().await?;
            Ok(outcome)
        })
        .await
    }
}

async fn find_transfer(connection: &mut SqliteConnection, player_id: u128, token: &str) -> Result<TransferOutcome> {
    let select = query_as::<_, (RecordNumber, Vec<u8>, String, u32, u32)>(
        "SELECT number, player, settings,
            (SELECT count(*) FROM record_matches WHERE record = number),
            (SELECT count(*) FROM record_games WHERE record = number)
         FROM record_transfers JOIN records ON number = record WHERE token_hash = ? AND expires_at > unixepoch()",
    );
    let Some((record, key, settings, matches, games)) = select.bind(hash(token)).fetch_optional(connection).await?
    else {
        return Ok(Err(TransferRefusal::Gone));
    };
    let sender_id = u128::from_le_bytes(key.try_into().unwrap_or_default());
    let transfer = Transfer { matches, games, settings: parse_json(&settings)?, record, sender_id };
    Ok(if transfer.sender_id == player_id { Err(TransferRefusal::SameBrowser) } else { Ok(transfer) })
}

fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}
