//! Every parser that the project wrote, on damaged input: no panic, and bounded memory.

mod mutator;
mod wars;

use crate::server::harness::{Server, TIMEOUT};
use mutator::fuzz;
use serde_json::json;
use std::fmt::Debug;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use val::config::{Config, TrustedProxies};
use val::engine::codec::{self, Section};
use val::shooter::arena::{Arena, ConnectionId, Host, Outgoing, PrivateRoom, Settings, Visitor};
use val::shooter::bots::Level;
use val::shooter::clients::socket::Address;
use val::shooter::map::{Draft, Inspection, Map, Problem};
use val::shooter::protocol::command::Command;
use val::shooter::protocol::{ClientMessage, Format, Input, InputHeader, ServerMessage, Snapshot, SpectatorFrame};
use val::shooter::rules::TICK;
use val::shooter::rules::agents::Key;
use val::shooter::rules::round::Side;
use val::shooter::rules::seconds;

const VISITOR: Visitor = Visitor { session: Some(1), address: None, unlisted_proxy: None, format: Format::Binary };

/// A private room with its host in it, so that every request is carried out.
struct TestRoom {
    arena: Arena,
    link: ConnectionId,
    now: Duration,
}

impl TestRoom {
    fn new() -> Self {
        let settings = Settings {
            mode: Default::default(),
            seats_per_address: 1,
            bots: Level::Normal,
            build: "test",
            maps: Default::default(),
            address_salt: b"",
        };
        let room = PrivateRoom::new(Default::default(), Host::FirstVisitor);
        let mut arena = Arena::private(settings, room, Box::new(|| 7));
        Self { link: arena.join(VISITOR, Duration::ZERO), arena, now: Duration::ZERO }
    }

    fn tick(&mut self, read: impl FnMut(Outgoing)) {
        self.now += TICK;
        self.arena.tick(self.now);
        self.arena.transmit(self.link, read);
    }

    /// Plays a few ticks, and says whether the link outlived them. One that did not is opened again.
    fn survives(&mut self) -> bool {
        let mut closed = false;
        (0..4).for_each(|_| self.tick(|message| closed |= matches!(message, Outgoing::Close { .. })));
        if closed {
            self.arena.leave(self.link, self.now);
            self.link = self.arena.join(VISITOR, self.now);
        }
        !closed
    }
}

fn encoded<S: Section>(message: &S, memory: &mut S::DeltaState) -> Vec<u8> {
    let mut bytes = Vec::new();
    codec::encode(message, memory, &mut bytes);
    bytes
}

fn inputs() -> Vec<Input> {
    let shot =
        Command { fire: true, drawn_tick: Some(900), click_yaw: Some(5), click_part: Some(9), ..Command::default() };
    let casts = Key::ALL.iter().map(|&key| Command { aim: Some(key), cast: Some(key), reach: Some(9000), ..shot });
    let run = Command { forward: 64, right: -3, yaw: 4000, interact: true, ..Command::default() };
    casts
        .chain([shot, run, run])
        .map(|command| Input { stamp: InputHeader { sequence: 1, seen: 0 }, command })
        .collect()
}

/// Damages one frame of a run, and reads it after the one before. What is accepted must survive being sent on.
fn fuzz_frames<S: Section + PartialEq + Debug>(frames: &[S]) {
    let after = |frame: &S| {
        let mut memory = S::DeltaState::default();
        encoded(frame, &mut memory);
        memory
    };
    let deltas: Vec<_> = frames.windows(2).map(|pair| encoded(&pair[1], &mut after(&pair[0]))).collect();
    fuzz(5000, &deltas, |index, bytes| {
        let Ok(frame) = codec::decode::<S>(bytes, &mut after(&frames[index])) else { return false };
        assert_eq!(
            codec::decode(&encoded(&frame, &mut S::DeltaState::default()), &mut S::DeltaState::default()),
            Ok(frame)
        );
        true
    });
}

/// Two a second, from the first minute of a match.
fn snapshots() -> Vec<Snapshot> {
    let (mut room, mut memory, mut snapshots) = (TestRoom::new(), Default::default(), Vec::new());
    for _ in 0..seconds(60) {
        room.tick(|message| {
            if let Outgoing::Binary(bytes) = message {
                snapshots.push(codec::decode(bytes, &mut memory).unwrap());
            }
        });
    }
    snapshots.into_iter().step_by(32).collect()
}

#[test]
fn binary_commands() {
    fuzz_frames(&inputs());
    let mut room = TestRoom::new();
    let samples: Vec<_> = inputs().iter().map(|input| encoded(input, &mut Default::default())).collect();
    fuzz(2000, &samples, |_, bytes| {
        // The samples are deltas against nothing, as on a new link.
        room.arena.leave(room.link, room.now);
        room.link = room.arena.join(VISITOR, room.now);
        room.arena.receive_binary(room.link, bytes);
        room.survives()
    });
}

#[test]
fn json_requests() {
    let requests = [
        json!({ "type": "seen", "frame": 0 }),
        json!({ "type": "buy", "item": "vandal" }),
        json!({ "type": "sell", "item": "vandal" }),
        json!({ "type": "agent", "agent": "rook" }),
        json!({ "type": "ready", "ready": true }),
        json!({ "type": "watch", "seat": 3 }),
        json!({ "type": "take_over" }),
        json!({ "type": "name", "name": "Zoë 1" }),
        json!({ "type": "chat", "text": "two on A, 1 low", "to": "all" }),
        json!({ "type": "ping", "x": 90000, "y": 90000 }),
        json!({ "type": "team", "team": 1 }),
        json!({ "type": "remove", "seat": 5 }),
        json!({ "type": "restart", "options": { "map": "harbour", "bots": "easy", "length": "short" } }),
    ];
    let commands = inputs().into_iter().map(|input| json!(ClientMessage::Command(input)));
    let samples: Vec<_> = requests.into_iter().chain(commands).map(|request| request.to_string()).collect();
    let mut room = TestRoom::new();
    fuzz(2000, &samples, |_, bytes| {
        room.arena.receive_text(room.link, &String::from_utf8_lossy(bytes));
        room.survives()
    });
}

#[test]
fn snapshots_and_spectator_frames() {
    let snapshots = snapshots();
    fuzz_frames(&snapshots);
    let spectator_frame =
        |snapshot: Snapshot| SpectatorFrame { board: snapshot.view.board, ..SpectatorFrame::default() };
    fuzz_frames(&snapshots.into_iter().map(spectator_frame).collect::<Vec<_>>());
}

#[test]
fn a_servers_hello() {
    fuzz(500, &[include_str!("../../data/hello.json")], |_, bytes| {
        let Ok(Some(ServerMessage::Hello(hello))) = ServerMessage::from_untrusted_json(&String::from_utf8_lossy(bytes))
        else {
            return false;
        };
        hello.map.map(|map| map.grid()).is_some()
    });
}

#[test]
fn maps() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/shooter/map/builtin")).unwrap();
    let mut samples: Vec<_> = folder.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    samples.sort();
    samples.push(include_bytes!("../../data/released/maps/version-1.txt").into());
    fuzz(1500, &samples, |_, bytes| {
        let Inspection { problems, draft, preview, map } = Map::inspect_bytes(bytes);
        assert_eq!(map.is_none(), problems.iter().any(Problem::is_error));
        let line_count = bytes.split(|byte| b"\r\n".contains(byte)).count();
        for Problem { line, column, message, .. } in &problems {
            assert!((1..=line_count).contains(line) && (1..=bytes.len() + 1).contains(column), "{line}:{column}");
            assert!(!message.contains(char::is_control), "{message:?}");
        }
        if let Some(Draft { rows, heights, floor, .. }) = &draft {
            assert!(rows.iter().chain(heights).chain(floor).all(|row| row.is_ascii() && row.len() == rows[0].len()));
        }
        if let Some(preview) = preview {
            let (terrain, open) = (preview.terrain(), preview.grid().open().clone());
            assert!(terrain.tiles().all(|tile| terrain.is_floor(tile) == open.contains(tile)));
        }
        let Some(map) = map else { return false };
        for side in [Side::Attack, Side::Defence] {
            assert!(map.spawns(side).iter().all(|&spawn| map.role_at(spawn).is_some()));
        }
        true
    });
}

#[test]
fn addresses_and_variables() {
    let samples = ["https://val.example:8443/r/abc/ws?x#y", "http://[::1]:80", "loopback, 10.0.0.0/8 ::1", "8080"];
    fuzz(5000, &samples, |_, bytes| {
        let text = String::from_utf8_lossy(bytes);
        if let Some(proxies) = TrustedProxies::parse(&text) {
            assert_eq!(TrustedProxies::parse(&proxies.to_string()).unwrap().to_string(), proxies.to_string());
        }
        let is_taken_as = |wanted| Config::read(|name| (name == wanted).then(|| text.as_ref().into())).is_ok();
        text.parse::<Address>().is_ok()
            | ["HOST", "PORT", "FORGE_APP_URL", "VAL_TRUSTED_PROXIES"].map(is_taken_as).contains(&true)
    });
}

#[test]
fn paths_and_headers() {
    let server = Server::start(&[("VAL_ROOMS", "5")]);
    let code = server.post("/api/rooms", &[], "{}").json()["code"].as_str().unwrap().to_owned();
    let script = server.get("/").between("src=\"", "\"").to_owned();
    let headers = format!(
        "host: val.example:80\r\norigin: https://val.example:8443\r\nx-forwarded-host: val.example:8443\r\n\
         x-forwarded-proto: https\r\nx-forwarded-for: [2001:db8::1]:80, 127.0.0.1\r\n\
         accept-encoding: br;q=0, *;q=0.5\r\ncookie: a=b; {}\r\nconnection: upgrade\r\nupgrade: websocket\r\n\
         sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==",
        server.cookie()
    );
    let paths = ["/", "/ws?format=json", &script, &format!("/r/{code}/qr.svg"), "/api/matches?limit=5", "/matches/1"];
    let lines = paths.map(|path| format!("GET {path}")).into_iter().chain(["POST /r".to_owned()]);
    let samples: Vec<_> = lines.map(|line| format!("{line} HTTP/1.1\r\n{headers}")).collect();
    let mut visitors = 0_u32..;
    fuzz(1000, &samples, |_, bytes| {
        let mut stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        // Each has an address of its own, or the limit on requests would keep most from the parsers.
        let own = format!("2001:db8:{:x}:", visitors.next().unwrap() & 0xffff);
        let at = bytes.windows(9).position(|window| window == b"2001:db8:");
        let head = at.map_or(bytes.to_vec(), |at| [&bytes[..at], own.as_bytes(), &bytes[at + 9..]].concat());
        stream.write_all(&[&head[..], b"\r\n\r\n"].concat()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap_or_else(|error| panic!("{error}: {}", server.log()));
        assert!(status.starts_with(b"HTTP/1.") && &status[9..] != b"500");
        status[9] < b'4'
    });
    assert!(!server.log().contains("panic"), "{}", server.log());
}
