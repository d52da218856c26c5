//! Tells the processes that share a data folder which of them are alive, and which is the newer.
//!
//! Each holds a lock on a file of its own, which the system releases however the process ends. So there is no heartbeat
//! to send, and no timeout to wait for after a crash.

use super::migrations;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use tokio::sync::oneshot;

const FOLDER: &str = "processes";

/// Higher than that of every process that was alive when this one started. It comes from the clock, so it is not reused.
pub type ProcessNumber = i64;

#[derive(Debug)]
pub struct ProcessLock {
    pub number: ProcessNumber,
    folder: PathBuf,
    _file: File,
}

impl ProcessLock {
    pub fn acquire(data: &Path) -> io::Result<Self> {
        // Otherwise a process that is starting could be taken for dead, between making its file and locking it.
        let _turn = migrations::lock(data)?;
        let folder = data.join(FOLDER);
        fs::create_dir_all(&folder)?;
        let mut number = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as ProcessNumber;
        for other in numbers_in(&folder) {
            number = number.max(other + 1);
            if !is_locked(&file_of(&folder, other)) {
                let _ = fs::remove_file(file_of(&folder, other));
            }
        }
        let file = File::create(file_of(&folder, number))?;
        file.lock()?;
        Ok(Self { number, folder, _file: file })
    }

    /// Whether that is another process, and it is alive.
    pub fn is_live_peer(&self, process: ProcessNumber) -> bool {
        process != self.number && is_locked(&file_of(&self.folder, process))
    }

    pub fn live_peers(&self) -> impl Iterator<Item = ProcessNumber> {
        numbers_in(&self.folder).filter(|&process| self.is_live_peer(process))
    }

    /// Ends when every process that is alive now, besides this one, has stopped.
    pub fn peers_stopped(&self) -> impl Future<Output = ()> + use<> {
        let files: Vec<_> = self.live_peers().map(|process| file_of(&self.folder, process)).collect();
        let (stopped, waiting) = oneshot::channel::<()>();
        if !files.is_empty() {
            // Not one of the runtime's threads, which it would wait for when it shuts down.
            let _ = std::thread::Builder::new().name("peers".into()).spawn(move || {
                files.iter().flat_map(File::open).for_each(|file| drop(file.lock_shared()));
                drop(stopped);
            });
        }
        async move { drop(waiting.await) }
    }
}

impl Drop for ProcessLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(file_of(&self.folder, self.number));
    }
}

fn file_of(folder: &Path, process: ProcessNumber) -> PathBuf {
    folder.join(format!("{process}.lock"))
}

fn numbers_in(folder: &Path) -> impl Iterator<Item = ProcessNumber> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.strip_suffix(".lock")?.parse().ok())
}

/// It tries a shared lock, so that two who ask at once do not take each other for the owner. In doubt, it says yes.
fn is_locked(path: &Path) -> bool {
    match File::open(path) {
        Ok(file) => matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)),
        Err(error) => error.kind() != io::ErrorKind::NotFound,
    }
}
