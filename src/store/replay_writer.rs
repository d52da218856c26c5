//! Writes a running match's replay frames to an unnamed temporary file. Nothing else can open the file, and the system
//! frees it however the process ends, so an unfinished match leaves nothing behind.

use crate::shooter::replay::{self, Chunk, MatchResult, MatchSetup};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use tokio::sync::mpsc;
use tokio::task::{JoinHandle, spawn_blocking};
use tracing::warn;

/// About twenty seconds of play. If the disk falls further behind, the replay is dropped so that the tick never waits.
const MAX_QUEUED_CHUNKS: usize = 4;

/// Serves one room, for one match after another.
#[derive(Debug)]
pub struct ReplayWriter {
    folder: Arc<Path>,
    current: Option<(mpsc::Sender<Vec<u8>>, RecordedFrames)>,
}

/// A whole match's frames.
#[derive(Debug)]
pub struct RecordedFrames {
    setup: MatchSetup,
    file: JoinHandle<io::Result<File>>,
}

impl ReplayWriter {
    pub(super) const fn new(folder: Arc<Path>) -> Self {
        Self { folder, current: None }
    }

    /// Never waits.
    pub fn append(&mut self, chunk: Chunk) {
        if let Some(setup) = chunk.setup {
            let (sender, chunks) = mpsc::channel(MAX_QUEUED_CHUNKS);
            let file = tokio::spawn(write(self.folder.clone(), chunks));
            self.current = Some((sender, RecordedFrames { setup, file }));
        }
        // If the writer has failed, its error is reported when the frames are read.
        if let Some((sender, _)) = &self.current
            && let Err(mpsc::error::TrySendError::Full(_)) = sender.try_send(chunk.bytes)
        {
            warn!("the disk is not keeping up, so this match will have no replay");
            self.current = None;
        }
    }

    /// Call it after a match's last chunk.
    pub fn finish(&mut self) -> Option<RecordedFrames> {
        self.current.take().map(|(_, frames)| frames)
    }
}

async fn write(folder: Arc<Path>, mut chunks: mpsc::Receiver<Vec<u8>>) -> io::Result<File> {
    let mut file = spawn_blocking(|| tempfile::tempfile_in(folder)).await??;
    while let Some(bytes) = chunks.recv().await {
        file = spawn_blocking(move || file.write_all(&bytes).map(|()| file)).await??;
    }
    Ok(file)
}

impl RecordedFrames {
    pub(super) async fn into_replay(self, result: &MatchResult) -> io::Result<Vec<u8>> {
        let mut file = self.file.await??;
        let mut replay = replay::header(&self.setup, result, &[]);
        spawn_blocking(move || file.rewind().and_then(|()| file.read_to_end(&mut replay)).map(|_| replay)).await?
    }
}
