//! Writes a running match's replay frames to an unnamed temporary file. Nothing else can open the file, and the system
//! frees it however the process ends. A checkpoint copies its frames from there, and so does the finished replay.

use crate::shooter::replay::{self, Chunk, EarlierFrames, MatchResult, MatchSetup};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tracing::warn;

/// About five minutes of play. If the disk falls further behind, the replay is dropped so that the tick never waits.
const MAX_QUEUED_REQUESTS: usize = 64;

/// Serves one room, for one match after another.
#[derive(Debug)]
pub struct ReplayWriter {
    folder: Arc<Path>,
    current: Option<RecordedFrames>,
}

/// A match's frames, from its start. The file stays open for as long as any clone of this does.
#[derive(Clone, Debug)]
pub struct RecordedFrames {
    setup: MatchSetup,
    /// Those that came from a checkpoint.
    earlier: Arc<[EarlierFrames]>,
    length: usize,
    file: mpsc::Sender<FileRequest>,
}

/// Frames that were all recorded with one field table.
pub(super) struct FrameRun {
    pub table: String,
    pub frames: Vec<u8>,
}

#[derive(Debug)]
enum FileRequest {
    Write { start: usize, bytes: Vec<u8> },
    Read(Range<usize>, oneshot::Sender<Vec<u8>>),
}

impl ReplayWriter {
    pub(super) const fn new(folder: Arc<Path>) -> Self {
        Self { folder, current: None }
    }

    /// Forgets any match before.
    pub fn start(&mut self, setup: MatchSetup) {
        self.current = Some(RecordedFrames::new(self.folder.clone(), setup));
    }

    /// Never waits.
    pub fn append(&mut self, chunk: Chunk) {
        if let Some(setup) = chunk.setup {
            self.start(setup);
        }
        self.current = self.current.take().and_then(|frames| frames.with(chunk.bytes));
    }

    /// None if they have been lost.
    pub fn frames_so_far(&self) -> Option<RecordedFrames> {
        self.current.clone()
    }

    /// The next chunk follows these frames, in place of any that came after them.
    pub fn resume(&mut self, frames: Option<RecordedFrames>) {
        self.current = frames;
    }

    /// Call it after a match's last chunk.
    pub fn finish(&mut self) -> Option<RecordedFrames> {
        self.current.take()
    }
}

impl RecordedFrames {
    fn new(folder: Arc<Path>, setup: MatchSetup) -> Self {
        let (file, requests) = mpsc::channel(MAX_QUEUED_REQUESTS);
        tokio::spawn(async move {
            if let Err(error) = serve_file(folder, requests).await {
                warn!(%error, "cannot record a match, so it will have no replay");
            }
        });
        Self { setup, earlier: Arc::default(), length: 0, file }
    }

    pub(super) fn restore(folder: Arc<Path>, setup: MatchSetup, runs: Vec<FrameRun>) -> Option<Self> {
        let (mut earlier, mut bytes) = (Vec::new(), Vec::new());
        for FrameRun { table, frames } in runs {
            earlier.push(EarlierFrames { table, bytes: frames.len() });
            bytes.extend(frames);
        }
        Self { earlier: earlier.into(), ..Self::new(folder, setup) }.with(bytes)
    }

    pub(super) const fn length(&self) -> usize {
        self.length
    }

    /// None if they cannot be written.
    fn with(mut self, bytes: Vec<u8>) -> Option<Self> {
        let start = self.length;
        self.length += bytes.len();
        let sent = self.file.try_send(FileRequest::Write { start, bytes });
        if let Err(mpsc::error::TrySendError::Full(_)) = sent {
            warn!("the disk is not keeping up, so this match will have no replay");
        }
        sent.is_ok().then_some(self)
    }

    async fn read(&self, range: Range<usize>) -> Option<Vec<u8>> {
        let (reply, response) = oneshot::channel();
        self.file.send(FileRequest::Read(range, reply)).await.ok()?;
        response.await.ok()
    }

    /// All but the first `skip` bytes.
    pub(super) async fn runs_after(&self, skip: usize) -> Option<Vec<FrameRun>> {
        let (mut runs, mut start) = (Vec::new(), 0);
        for earlier in self.earlier.iter().map(Some).chain([None]) {
            let end = earlier.map_or(self.length, |earlier| start + earlier.bytes);
            let wanted = start.max(skip)..end;
            if !wanted.is_empty() {
                let table = earlier.map_or_else(replay::frame_table, |earlier| earlier.table.clone());
                runs.push(FrameRun { table, frames: self.read(wanted).await? });
            }
            start = end;
        }
        Some(runs)
    }

    pub(super) async fn into_replay(self, result: &MatchResult) -> Option<Vec<u8>> {
        Some([replay::header(&self.setup, result, &self.earlier), self.read(0..self.length).await?].concat())
    }
}

async fn serve_file(folder: Arc<Path>, mut requests: mpsc::Receiver<FileRequest>) -> io::Result<()> {
    let mut file = spawn_blocking(|| tempfile::tempfile_in(folder)).await??;
    while let Some(request) = requests.recv().await {
        file = spawn_blocking(move || request.apply(&mut file).map(|()| file)).await??;
    }
    Ok(())
}

impl FileRequest {
    fn apply(self, file: &mut File) -> io::Result<()> {
        match self {
            Self::Write { start, bytes } => {
                file.seek(SeekFrom::Start(start as u64))?;
                file.write_all(&bytes)
            }
            Self::Read(range, reply) => {
                let mut bytes = vec![0; range.len()];
                file.seek(SeekFrom::Start(range.start as u64))?;
                file.read_exact(&mut bytes)?;
                let _ = reply.send(bytes);
                Ok(())
            }
        }
    }
}
