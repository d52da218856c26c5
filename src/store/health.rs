//! Whether the database can be written, for `/healthz`, the log, the exit status and the hex game's page.

use super::Store;
use parking_lot::Mutex;
use std::time::{Duration, Instant};
use tracing::{error, info};

/// The outcome of a write is trusted for this long, which also limits how often `/healthz` can cause one.
const FRESH_FOR: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct WriteHealth {
    last_write: Mutex<Option<LastWrite>>,
    /// Held during a test write, so that many callers cause only one.
    checking: tokio::sync::Mutex<()>,
}

#[derive(Clone, Copy, Debug)]
struct LastWrite {
    succeeded: bool,
    at: Instant,
}

impl Store {
    /// Runs a write and notes its outcome. The log gets one line when writes start failing, and one when they recover.
    pub(super) async fn monitored<T>(&self, write: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
        let outcome = write.await;
        let previous =
            self.health.last_write.lock().replace(LastWrite { succeeded: outcome.is_ok(), at: Instant::now() });
        let was_failing = previous.is_some_and(|write| !write.succeeded);
        match &outcome {
            Err(error) if !was_failing => error!(%error, "the database cannot be written"),
            Ok(_) if was_failing => info!("the database can be written again"),
            _ => {}
        }
        outcome
    }

    /// Whether the latest write succeeded. If there has been none lately, it makes a small one to find out.
    pub async fn is_writable(&self) -> bool {
        let _checking = self.health.checking.lock().await;
        if let Some(write) = *self.health.last_write.lock()
            && write.at.elapsed() < FRESH_FOR
        {
            return write.succeeded;
        }
        let check = sqlx::query("UPDATE installation SET write_checks = write_checks + 1");
        self.monitored(check.execute(&self.writer)).await.is_ok()
    }

    pub async fn wait_until_writable(self) {
        while !self.is_writable().await {
            tokio::time::sleep(FRESH_FOR).await;
        }
    }
}
