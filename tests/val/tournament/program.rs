//! A user's bot, for `--exec`. The test binary runs itself as one, with `BOT` naming how it behaves.

use serde_json::{Value, json};
use std::net::TcpStream;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};
use val::engine::codec::{self, Section};
use val::shooter::protocol::command::Command;
use val::shooter::protocol::{Control, Input, InputHeader, Snapshot};
use val::shooter::rules::round::Phase;

/// The seat that misbehaves, and the view at which it does.
const FAULTY_SEAT: usize = 2;
const FAULTY_FRAME: u32 = 30;

/// What to give `--exec`. The link that is added to it is a filter which matches no other test.
pub fn command_line(behaviour: &str) -> String {
    let binary = std::env::current_exe().unwrap();
    format!("BOT={behaviour} \"{}\" --exact tournament::program::main --ignored --nocapture", binary.display())
}

struct Bot {
    behaviour: String,
    link: String,
    cookie: String,
    socket: WebSocket<TcpStream>,
    snapshots: <Snapshot as Section>::DeltaState,
    inputs: <Input as Section>::DeltaState,
}

#[test]
#[ignore = "it is a program for other tests to start"]
fn main() {
    let Ok(behaviour) = std::env::var("BOT") else { return };
    let link = std::env::args().next_back().unwrap();
    let page = ureq::get(&link).config().proxy(None).build().call().unwrap();
    let cookie = page.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned();
    let socket = connect(&link, &cookie);
    let mut bot = Bot { behaviour, link, cookie, socket, snapshots: Default::default(), inputs: Default::default() };
    while let Ok(message) = bot.socket.read() {
        match message {
            Message::Text(text) => bot.on_text(&serde_json::from_str(&text).unwrap()),
            Message::Binary(bytes) => {
                let snapshot = codec::decode(&bytes, &mut bot.snapshots).unwrap();
                bot.on_view(&snapshot);
            }
            _ => {}
        }
    }
}

/// It leaves Nagle's algorithm on, as a program that does not think of it would.
fn connect(link: &str, cookie: &str) -> WebSocket<TcpStream> {
    let request = ClientRequestBuilder::new(format!("{}/ws", link.replace("http", "ws")).parse().unwrap());
    let stream = TcpStream::connect(link.split('/').nth(2).unwrap()).unwrap();
    tungstenite::client(request.with_header("cookie", cookie), stream).unwrap().0
}

impl Bot {
    fn send(&mut self, request: &Value) {
        // The socket is closed as soon as the last view has been sent.
        let _ = self.socket.send(Message::text(request.to_string()));
    }

    fn on_text(&mut self, message: &Value) {
        match message["type"].as_str().unwrap() {
            "hello" => println!("hello to seat {}", message["seat"]),
            "refused" => println!("refused: {}", message["refusal"]),
            "result" => println!("result"),
            _ => {}
        }
    }

    fn on_view(&mut self, snapshot: &Snapshot) {
        let (link, round, me) = (snapshot.link, snapshot.view.board.round, snapshot.view.me);
        assert_ne!(link.control, Control::Bot, "a built-in bot is playing for the program");
        if me.seat == FAULTY_SEAT && round.tick == FAULTY_FRAME {
            return self.misbehave();
        }
        match self.behaviour.as_str() {
            "asynchronous" => self.pong_ahead(),
            "idle" if round.tick % 1024 == 1 => {
                let options = json!({ "type": "restart", "options": { "bots": "none" } });
                for request in [options, json!({ "type": "bench" }), json!({ "type": "team", "team": 1 - me.seat / 5 })]
                {
                    self.send(&request);
                }
            }
            _ => {}
        }
        if link.control == Control::Dead || round.phase == Phase::Over {
            if self.behaviour == "asynchronous" {
                self.send(&json!({ "type": "seen", "frame": link.frame }));
            }
            return;
        }
        let command =
            match snapshot.view.bodies.iter().find(|body| snapshot.view.is_enemy(body.seat) && body.is_alive()) {
                _ if self.behaviour == "idle" => Command::default(),
                Some(enemy) => {
                    let radians = f64::from(enemy.y - me.y).atan2((enemy.x - me.x).into());
                    let yaw = (radians / std::f64::consts::TAU * 65536.0) as i32 as u16;
                    Command { yaw, fire: round.tick % 16 == 0, ..Command::default() }
                }
                None => Command { yaw: me.yaw.wrapping_add(100), forward: 1, ..Command::default() },
            };
        let mut bytes = Vec::new();
        let stamp = InputHeader { sequence: link.frame, seen: link.frame };
        codec::encode(&Input { stamp, command }, &mut self.inputs, &mut bytes);
        let _ = self.socket.send(Message::binary(bytes));
        // After the command, so that a match which went on at the command would get it a tick late.
        if round.phase == Phase::Buy && !link.ready {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.send(&json!({ "type": "ready" }));
        }
    }

    /// Answers the pings that have come, before the view, as a library with its own reading task does.
    fn pong_ahead(&mut self) {
        self.socket.get_ref().set_nonblocking(true).unwrap();
        while self.socket.read().is_ok() {}
        self.socket.get_ref().set_nonblocking(false).unwrap();
    }

    fn misbehave(&mut self) {
        println!("\x1b]0;title\x07last words");
        match self.behaviour.as_str() {
            "crash" => std::process::exit(3),
            "quit" => std::process::exit(0),
            "hang" => loop {
                std::thread::park();
            },
            "mute" => while self.socket.read().is_ok() {},
            "nonsense" => self.send(&json!({ "type": "\x1b[2Jdance" })),
            "flood" => (0..5000).for_each(|_| self.send(&json!({ "type": "seen", "frame": 1 }))),
            "reconnect" => {
                self.socket = connect(&self.link, &self.cookie);
                (self.snapshots, self.inputs) = Default::default();
            }
            _ => self.send(&json!({ "type": "seen", "frame": FAULTY_FRAME })),
        }
    }
}
