//! Keeps a tournament's matches in the data folder, where `val` serves their reports and replays.

use crate::config::Config;
use crate::shooter::replay::{MatchResult, match_id};
use crate::store::Store;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::time::SystemTime;
use tokio::runtime::Handle;

pub struct ReplayKeeper {
    store: Store,
    runtime: Handle,
    site: String,
    pub folder: PathBuf,
}

impl ReplayKeeper {
    pub fn open(runtime: &Handle) -> Result<Self> {
        let config = Config::read(|name| std::env::var_os(name))?;
        ensure!(config.budgets.replays > 0, "--replay cannot keep anything while VAL_REPLAY_MIB is 0");
        let store = runtime.block_on(Store::open(&config.data))?.with_budgets(config.budgets);
        let site = match config.public_url {
            Some(url) => url.origin().ascii_serialization(),
            None => format!("http://localhost:{}", config.port),
        };
        Ok(Self { store, runtime: runtime.clone(), site, folder: config.data })
    }

    /// Stores a match as a private room's, and gives the link to its replay.
    pub fn keep(&self, mut result: MatchResult, replay: &[u8]) -> Result<String> {
        // An id follows from the seed, which a tournament uses twice, and again in the next run.
        result.id = match_id(getrandom::u64().expect("the system has a source of randomness"));
        // Programs have no record at `/me`.
        result.people.iter_mut().for_each(|person| person.player_id = None);
        let stored = self.runtime.block_on(self.store.insert(&result, Some(replay), SystemTime::now()));
        stored.with_context(|| format!("cannot store a replay in {}", self.folder.display()))?;
        Ok(format!("{}/matches/{}/replay", self.site, result.id))
    }
}

impl Drop for ReplayKeeper {
    fn drop(&mut self) {
        self.runtime.block_on(self.store.close());
    }
}
