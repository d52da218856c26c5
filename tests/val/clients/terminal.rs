//! `val tty` on a real pseudo-terminal.

use super::proxy::Proxy;
use super::pty::{Pty, tty_command};
use crate::server::client::Client;
use crate::server::harness::{Server, TIMEOUT, val, wait_until};
use std::io::Read;
use std::process::Command;
use std::time::Duration;
use val::shooter::clients::socket::{Address, Connector};

/// A round's clock and then the fuse, with time to spare.
const MAX_ROUND_TIME: Duration = Duration::from_secs(240);

fn seated(server: &Server) -> Pty {
    let pty = Pty::tty(&[("PORT", &server.address.port().to_string())]);
    pty.wait_for("A bot is playing for you");
    pty
}

#[test]
fn a_round_is_played_in_a_room_from_its_link() {
    let server = Server::start(&[]);
    let room = Connector::new(None).unwrap().create_room(&Address::local(server.address.port())).unwrap();
    let pty = Pty::tty(&[("VAL_URL", &room.to_string()), ("FORGE_APP_USER", "ada")]);
    pty.wait_for("@ ada");
    pty.press("b2");
    pty.wait_for("Ghost 15/45   $300");
    pty.press("\r");
    pty.wait(TIMEOUT, |text| text.contains("Round 1") && !text.contains("BUY"));
    pty.wait(TIMEOUT, |text| {
        pty.press(" ");
        !text.contains("Ghost 15/45")
    });
    pty.press("ugood luck\r");
    pty.wait_for("ada: good luck");
    pty.wait(MAX_ROUND_TIME, |text| text.contains("ROUND WON") || text.contains("ROUND LOST"));
    pty.wait_for("Round 2");
}

#[test]
fn the_screen_follows_a_resize() {
    let server = Server::start(&[]);
    let pty = seated(&server);
    pty.resize(132, 43);
    pty.wait(TIMEOUT, |text| text.lines().nth(42).is_some_and(|last| last.contains("help")));
    pty.resize(30, 8);
    pty.wait_for("Make the window larger");
    pty.resize(80, 24);
    pty.wait(TIMEOUT, |text| text.lines().nth(23).is_some_and(|last| last.contains("help")));
}

#[test]
fn the_terminal_is_restored_however_the_game_is_left() {
    let server = Server::start(&[]);
    let endings: [fn(&Pty); 5] = [
        |pty| {
            pty.press("\x1b");
            pty.wait_for("Leave the match?");
            pty.press("q");
        },
        |pty| pty.press("\x03"),
        |pty| pty.signal("HUP"),
        |pty| pty.signal("TERM"),
        |pty| pty.signal("INT"),
    ];
    for end in endings {
        let mut pty = seated(&server);
        assert!(pty.screen().alternate_screen());
        end(&pty);
        assert!(pty.restored_exit().success());
    }
}

#[test]
fn a_panic_restores_the_terminal_and_can_be_read() {
    const INSIDE: &str = "VAL_TEST_IS_ON_A_PTY";
    if std::env::var_os(INSIDE).is_some() {
        let _screen = val::shooter::clients::terminal::Screen::enter().unwrap();
        panic!("on purpose");
    }
    let itself = pty_process::blocking::Command::new(std::env::current_exe().unwrap()).env_clear().env(INSIDE, "1");
    let mut pty = Pty::run(itself.args(["--nocapture", "a_panic_restores_the_terminal"]));
    assert!(!pty.restored_exit().success());
    pty.wait_for("on purpose");
    assert!(pty.raw().contains("\x1b[?1049h"), "it never took the screen");
}

#[test]
fn it_ends_when_the_terminal_hangs_up() {
    let server = Server::start(&[]);
    let (mut master, slave) = pty_process::blocking::open().unwrap();
    let mut process = tty_command(&[("PORT", &server.address.port().to_string())]).spawn(slave).unwrap();
    master.read_exact(&mut [0; 60]).unwrap();
    drop(master);
    wait_until("it exits", || process.try_wait().unwrap().is_some());
    assert!(process.wait().unwrap().success());
}

#[test]
fn a_broken_connection_comes_back_to_the_same_seat() {
    let server = Server::start(&[]);
    let proxy = Proxy::to(server.address, false);
    let pty = Pty::tty(&[("PORT", &proxy.port.to_string())]);
    pty.wait_for("@ Player");
    pty.press("b2b");
    pty.wait_for("Ghost 15/45");
    proxy.cut(true);
    pty.wait_for("Reconnecting");
    proxy.cut(false);
    pty.wait(TIMEOUT, |text| !text.contains("Reconnecting"));
    pty.press("yback\r");
    pty.wait_for(": back");
    pty.press("\t");
    pty.wait_for("Damage");
    assert_eq!(pty.text().matches(" bot  ").count(), 9, "a second seat was taken:\n{}", pty.text());
}

#[test]
fn it_comes_back_from_a_restart_and_says_why_the_round_starts_again() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Server::run(val(data.path(), &[]));
    let pty = seated(&server);
    pty.press("b2b");
    pty.wait_for("Ghost 15/45");
    server.signal("TERM");
    server.exit_status();
    pty.wait_for("Reconnecting");
    let _restarted = Server::run(val(data.path(), &[("PORT", &server.address.port().to_string())]));
    pty.wait_for("The server restarted, so round 1 starts again.");
    pty.wait_for("Classic");
    pty.press("b2b");
    pty.wait_for("Ghost 15/45");
}

#[test]
fn https_works_with_a_trusted_certificate_and_not_without() {
    let server = Server::start(&[]);
    let proxy = Proxy::to(server.address, true);
    let (url, file) = (format!("https://localhost:{}", proxy.port), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, &proxy.certificate).unwrap();
    let trusting = Pty::tty(&[("VAL_URL", &url), ("SSL_CERT_FILE", file.path().to_str().unwrap())]);
    trusting.wait_for("@ Player");
    trusting.press("b2b");
    trusting.wait_for("Ghost 15/45");
    let mut untrusting = Pty::tty(&[("VAL_URL", &url)]);
    assert!(!untrusting.exit_status().success());
    untrusting.wait_for("UnknownIssuer");
}

#[test]
fn a_spectator_is_told_why_and_is_seated_in_turn() {
    let server = Server::start(&[]);
    let mut players: Vec<_> = (0..10).map(|_| Client::join(&server, &[])).collect();
    let pty = Pty::tty(&[("PORT", &server.address.port().to_string())]);
    pty.wait_for("The match is full");
    pty.wait_for("number 1 in a queue of 1");
    pty.wait_for("Player 10");
    players.pop();
    pty.wait_for("@ Player");
}

#[test]
fn without_a_terminal_a_server_or_a_room_one_line_says_so() {
    let server = Server::start(&[]);
    let url = server.address.to_string();
    let piped = Command::new(env!("CARGO_BIN_EXE_val")).args(["tty", &url]).output().unwrap();
    assert!(!piped.status.success() && String::from_utf8_lossy(&piped.stderr).contains("needs a terminal"));

    let error_line = |url: &str| {
        let mut pty = Pty::tty(&[("VAL_URL", url)]);
        assert!(!pty.restored_exit().success());
        pty.wait(TIMEOUT, |_| pty.raw().ends_with('\n'));
        assert_eq!(pty.raw().lines().count(), 1);
        pty.raw()
    };
    assert!(error_line(&format!("{url}/r/gone")).contains("the room has closed"));
    assert!(error_line("gopher://x").contains("VAL_URL"));
    drop(server);
    assert!(error_line(&url).contains(&format!("cannot join http://{url}: Connection refused")));
}
