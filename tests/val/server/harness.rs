//! Runs the binary on a free port.

use super::http_client::HttpClient;
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::{NamedTempFile, TempDir};

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub type Pairs<'a> = &'a [(&'a str, &'a str)];

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// It inherits no variable, since the tests may run beside a live server and with its settings.
pub fn val(data: &Path, variables: Pairs) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_val"));
    command.env_clear().env("HOST", "127.0.0.1").env("PORT", "0").env("FORGE_APP_DATA", data);
    command.envs(variables.iter().copied());
    command
}

/// `command`, run by a shell that has first run `setup`.
#[cfg(unix)]
pub fn after_shell(setup: &str, command: &Command) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("{setup} && exec \"$0\" \"$@\"")]).arg(command.get_program()).args(command.get_args());
    shell.env_clear().envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
}

pub struct Server {
    http: HttpClient,
    process: Child,
    log: NamedTempFile,
    _data: Option<TempDir>,
}

impl Server {
    pub fn start(variables: Pairs) -> Self {
        let data = TempDir::new().unwrap();
        let mut server = Self::run(val(data.path(), variables));
        server._data = Some(data);
        server
    }

    pub fn run(mut command: Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let mut server = Self { http: HttpClient { address: ([127, 0, 0, 1], 0).into() }, process, log, _data: None };
        let (_, port) = line.trim().rsplit_once(':').unwrap_or_else(|| panic!("no address: {}", server.log()));
        server.http.address.set_port(port.parse().unwrap());
        server
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process_id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait_until("the server exits", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }
}

impl Deref for Server {
    type Target = HttpClient;

    fn deref(&self) -> &HttpClient {
        &self.http
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
