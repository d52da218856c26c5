//! One running copy of a user's program, and the end of its output.

use super::process_group::ProcessGroup;
use crate::shooter::protocol::sanitize_server_text;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const KEPT_LINES: usize = 20;
/// A longer line is split.
const MAX_LINE_BYTES: u64 = 4096;
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(2);

pub struct Program {
    child: Child,
    last_lines: Arc<Mutex<VecDeque<Vec<u8>>>>,
    /// It ends when the program and everything that it started have closed their output.
    reader: JoinHandle<()>,
}

impl Program {
    /// `on_line` is given each line of its standard output and standard error.
    pub fn start(
        mut command: Command,
        group: &ProcessGroup,
        on_line: Option<impl Fn(&str) + Send + 'static>,
    ) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let child = group.spawn(command)?;
        let last_lines = Arc::new(Mutex::new(VecDeque::new()));
        let kept = last_lines.clone();
        let reader = thread::Builder::new().spawn(move || {
            for line in lines(output) {
                on_line.iter().for_each(|on_line| on_line(&inert(&line)));
                let mut kept = kept.lock();
                if kept.len() == KEPT_LINES {
                    kept.pop_front();
                }
                kept.push_back(line);
            }
        })?;
        Ok(Self { child, last_lines, reader })
    }

    /// A launcher that has succeeded does not count as ended while something that it started still runs.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?.filter(|status| !status.success() || self.reader.is_finished())
    }

    /// Waits until it has no more output, or until the deadline.
    pub fn await_end(&self, deadline: Instant) {
        while !self.reader.is_finished() && Instant::now() < deadline {
            thread::sleep(EXIT_POLL_INTERVAL);
        }
    }

    /// For a program that has left its group.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
    }

    pub fn last_lines(&self) -> Vec<String> {
        self.last_lines.lock().iter().map(|line| inert(line)).filter(|line| !line.is_empty()).collect()
    }
}

fn lines(output: PipeReader) -> impl Iterator<Item = Vec<u8>> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
}

/// With no control codes, so that it cannot drive the terminal.
fn inert(line: &[u8]) -> String {
    sanitize_server_text(&String::from_utf8_lossy(line))
}
