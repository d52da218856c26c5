//! The soak's server process.

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

pub const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Server {
    pub port: u16,
    process: Child,
    binary: PathBuf,
    data: TempDir,
}

impl Server {
    pub fn start(binary: PathBuf) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let (process, port) = spawn(&binary, data.path(), 0)?;
        Ok(Self { port, process, binary, data })
    }

    /// Stops it with `signal`, and starts it again on the same port and data.
    pub fn restart(&mut self, signal: Signal) -> Result<()> {
        kill_process(Pid::from_child(&self.process), signal)?;
        let status = self.process.wait()?;
        ensure!(signal == Signal::KILL || status.success(), "a clean stop ended with {status}");
        (self.process, _) = spawn(&self.binary, self.data.path(), self.port)?;
        Ok(())
    }

    /// Without the binary's own pages, which the kernel evicts and reloads at will.
    pub fn resident_kib(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("the server has ended")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    pub fn descriptors(&self) -> Result<usize> {
        Ok(std::fs::read_dir(format!("/proc/{}/fd", self.process.id()))?.count())
    }

    /// The sum of a metric's series, since the last restart.
    pub fn metric(&self, name: &str) -> Result<u64> {
        let metrics =
            http().get(format!("http://127.0.0.1:{}/metrics", self.port)).call()?.body_mut().read_to_string()?;
        let series = metrics.lines().filter(|line| line.split([' ', '{']).next() == Some(name));
        Ok(series.filter_map(|line| line.rsplit(' ').next()?.parse::<u64>().ok()).sum())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn http() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).timeout_global(Some(TIMEOUT * 4)).build().new_agent()
}

/// Returns once it listens, with its port.
fn spawn(binary: &Path, data: &Path, port: u16) -> Result<(Child, u16)> {
    let mut command = Command::new(binary);
    command.env_clear().env("HOST", "127.0.0.1").env("PORT", port.to_string()).env("FORGE_APP_DATA", data);
    let mut process = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot run {binary:?}"))?;
    let mut line = String::new();
    BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
    Ok((process, line.trim().rsplit(':').next().unwrap_or_default().parse()?))
}
