//! A program on a real pseudo-terminal, with an emulator for its screen.

use crate::server::harness::{Pairs, TIMEOUT, wait_until};
use pty_process::Size;
use pty_process::blocking::{self, Pts};
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub struct Pty {
    master: Arc<blocking::Pty>,
    slave: Pts,
    process: Child,
    /// The emulator, and every byte that it was given.
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    modes_before: Vec<u8>,
}

fn modes(slave: &Pts) -> Vec<u8> {
    let output = Command::new("stty").arg("-g").stdin(slave.as_fd().try_clone_to_owned().unwrap()).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

pub fn tty_command(variables: Pairs) -> blocking::Command {
    blocking::Command::new(env!("CARGO_BIN_EXE_val")).arg("tty").env_clear().envs(variables.iter().copied())
}

impl Pty {
    pub fn tty(variables: Pairs) -> Self {
        Self::run(tty_command(variables))
    }

    pub fn run(mut command: blocking::Command) -> Self {
        let (master, slave) = blocking::open().unwrap();
        master.resize(Size::new(24, 80)).unwrap();
        let modes_before = modes(&slave);
        let process = command.spawn_borrowed(&slave).unwrap();
        let emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let (master, output) = (Arc::new(master), Arc::new(Mutex::new((emulator, Vec::new()))));
        let (reader, sink) = (master.clone(), output.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                let (emulator, all) = &mut *sink.lock().unwrap();
                emulator.process(&bytes[..count]);
                all.extend(&bytes[..count]);
            }
        });
        Self { master, slave, process, output, modes_before }
    }

    pub fn press(&self, keys: &str) {
        (&*self.master).write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.output.lock().unwrap().0.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(Size::new(rows, columns)).unwrap();
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().0.screen().clone()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// Everything written so far, escape sequences included.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap().1).into_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, words: &str) {
        // Unlike `text`, this joins a line that has wrapped.
        self.wait(TIMEOUT, |_| self.screen().contents().contains(words));
    }

    #[track_caller]
    pub fn wait(&self, patience: Duration, mut holds: impl FnMut(&str) -> bool) {
        let started = Instant::now();
        while !holds(&self.text()) {
            assert!(started.elapsed() < patience, "gave up waiting, at this screen:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait_until("the program exits", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }

    /// Fails unless it exits with the terminal as it found it.
    pub fn restored_exit(&mut self) -> ExitStatus {
        let status = self.exit_status();
        self.wait(TIMEOUT, |_| !self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(!self.screen().bracketed_paste());
        assert_eq!(self.raw().matches("\x1b[>3u").count(), self.raw().matches("\x1b[<1u").count(), "key reports");
        assert_eq!(modes(&self.slave), self.modes_before);
        status
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
