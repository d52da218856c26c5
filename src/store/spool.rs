//! Where a replay waits while its match is played: a file with no name, which the system frees when it is closed,
//! however the process ends. Nothing can open it, and an unfinished match leaves nothing behind.

use crate::shooter::replay::{self, Chunk, MatchResult, Setting};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, spawn_blocking};
use tracing::warn;

/// About twenty seconds of play. A disk that is further behind costs the replay, and never the tick.
const MAX_WAITING_CHUNKS: usize = 4;

/// One room's recordings, one after another.
#[derive(Debug)]
pub struct Spool {
    folder: Arc<Path>,
    current: Option<(mpsc::Sender<Vec<u8>>, Footage)>,
}

/// A whole match's frames.
#[derive(Debug)]
pub struct Footage {
    setting: Setting,
    file: JoinHandle<io::Result<File>>,
}

impl Spool {
    pub(super) const fn new(folder: Arc<Path>) -> Self {
        Self { folder, current: None }
    }

    /// Never waits.
    pub fn append(&mut self, chunk: Chunk) {
        if let Some(setting) = chunk.opens {
            let (sender, chunks) = mpsc::channel(MAX_WAITING_CHUNKS);
            let file = tokio::spawn(write(self.folder.clone(), chunks));
            self.current = Some((sender, Footage { setting, file }));
        }
        // If the writer has failed, its error is told when the footage is read.
        if let Some((sender, _)) = &self.current
            && let Err(mpsc::error::TrySendError::Full(_)) = sender.try_send(chunk.bytes)
        {
            warn!("the disk is not keeping up, so this match will have no replay");
            self.current = None;
        }
    }

    /// Call it after a match's last chunk.
    pub fn finish(&mut self) -> Option<Footage> {
        self.current.take().map(|(_, footage)| footage)
    }
}

async fn write(folder: Arc<Path>, mut chunks: mpsc::Receiver<Vec<u8>>) -> io::Result<File> {
    let mut file = spawn_blocking(|| tempfile::tempfile_in(folder)).await??;
    while let Some(bytes) = chunks.recv().await {
        file = spawn_blocking(move || file.write_all(&bytes).map(|()| file)).await??;
    }
    Ok(file)
}

impl Footage {
    pub(super) async fn into_replay(self, result: &MatchResult) -> io::Result<Vec<u8>> {
        let mut file = self.file.await??;
        let mut replay = replay::header(&self.setting, result);
        spawn_blocking(move || file.rewind().and_then(|()| file.read_to_end(&mut replay)).map(|_| replay)).await?
    }
}
