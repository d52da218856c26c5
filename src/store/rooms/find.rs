//! Looking for stored rooms, which neither opens them nor counts as using them.

use super::write::player_key;
use super::{CHECKPOINT_KEPT_SECONDS, ROOM_KEPT_SECONDS, RoomStore, SEATS_KEPT_SECONDS, StoredRoomKind};
use crate::shooter::arena::ObserverToken;
use crate::store::process_lock::ProcessNumber;
use sqlx::{Result, query_as, query_scalar};

const PUBLIC_MATCHES: &str = "
    SELECT code, kind = 'main', process,
        coalesce(instr(players, ?1) > 0 AND saved_at >= unixepoch() - ?2, FALSE) AS has_seat
    FROM rooms INDEXED BY public_rooms JOIN checkpoints ON room = code
    WHERE kind != 'private' AND process IS NOT ?3 AND saved_at >= unixepoch() - ?4 AND (kind = 'main' OR has_seat)
    ORDER BY saved_at DESC";

/// A public match that this process does not have open.
pub struct SavedPublicMatch {
    pub code: String,
    pub kind: StoredRoomKind,
    /// For the player who was asked about.
    pub has_seat: bool,
    /// The process that has it is still alive.
    pub is_held: bool,
}

impl RoomStore {
    pub async fn kind_of(&self, code: &str) -> Result<Option<StoredRoomKind>> {
        let kind = query_scalar("SELECT kind FROM rooms WHERE code = ? AND used_at >= unixepoch() - ?");
        let kind: Option<String> =
            kind.bind(code).bind(ROOM_KEPT_SECONDS).fetch_optional(&self.shared.store.readers).await?;
        Ok(kind.and_then(|kind| kind.parse().ok()))
    }

    /// The code of the room that has this observer link.
    pub async fn find_observed(&self, token: ObserverToken) -> Result<Option<String>> {
        let code = query_scalar("SELECT code FROM rooms WHERE observer_token = ? AND used_at >= unixepoch() - ?");
        code.bind(token.to_string()).bind(ROOM_KEPT_SECONDS).fetch_optional(&self.shared.store.readers).await
    }

    /// Every saved main match, and any other public one in which `player` has a seat. The latest is first.
    pub async fn public_matches(&self, player: Option<u128>) -> Result<Vec<SavedPublicMatch>> {
        let process = &self.shared.process;
        let rows: Vec<(String, bool, Option<ProcessNumber>, bool)> = query_as(PUBLIC_MATCHES)
            .bind(player.map(player_key))
            .bind(SEATS_KEPT_SECONDS)
            .bind(process.number)
            .bind(CHECKPOINT_KEPT_SECONDS)
            .fetch_all(&self.shared.store.readers)
            .await?;
        let matches = rows.into_iter().map(|(code, is_main, holder, has_seat)| {
            let is_held = holder.is_some_and(|holder| process.is_live_peer(holder));
            let kind = if is_main { StoredRoomKind::Main } else { StoredRoomKind::Public };
            SavedPublicMatch { code, kind, has_seat, is_held }
        });
        Ok(matches.collect())
    }
}
