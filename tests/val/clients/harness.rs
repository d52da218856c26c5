//! Ten terminal clients in one arena, with no socket or clock between them.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode};
use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;
use val::engine::codec::{self, Section};
use val::engine::geometry::Vec2;
use val::engine::grid::Tile;
use val::shooter::arena::{Arena, ConnectionId, Host, Outgoing, PrivateRoom, Settings, Visitor};
use val::shooter::clients::socket::{Address, Incoming};
use val::shooter::clients::terminal::{App, Colours};
use val::shooter::map::MAPS;
use val::shooter::protocol::command::Command;
use val::shooter::protocol::view::Me;
use val::shooter::protocol::{ClientMessage, Format, Input, RoomOptions, ServerMessage, Snapshot};
use val::shooter::rules::mode::Mode;
use val::shooter::rules::round::Phase;
use val::shooter::rules::{SEATS, Seat, seconds};

pub struct Player {
    pub app: App,
    /// The latest that it was sent.
    pub snapshot: Snapshot,
    visitor: Visitor,
    link: ConnectionId,
    memory: <Snapshot as Section>::DeltaState,
}

pub fn render(app: &mut App, columns: u16, rows: u16) -> Buffer {
    Terminal::new(TestBackend::new(columns, rows)).unwrap().draw(|frame| app.draw(frame)).unwrap().buffer.clone()
}

pub fn parse(json: &str) -> Incoming {
    Incoming::Message(ServerMessage::from_untrusted_json(json).unwrap().unwrap())
}

impl Player {
    pub fn me(&self) -> Me {
        self.snapshot.view.me
    }

    pub fn press(&mut self, keys: &str) {
        let code = |key| if key == '\r' { KeyCode::Enter } else { KeyCode::Char(key) };
        keys.chars().for_each(|key| self.app.handle(Event::Key(code(key).into())));
    }

    pub fn text(&mut self) -> String {
        render(&mut self.app, 80, 24).content.iter().map(|cell| cell.symbol()).collect()
    }
}

pub struct TestMatch {
    arena: Arena,
    now: Duration,
    /// By seat.
    pub players: Vec<Player>,
}

fn settings(mode: Mode) -> Settings {
    Settings {
        mode,
        seats_per_address: 1,
        bots: Default::default(),
        build: "",
        maps: Default::default(),
        address_salt: b"",
    }
}

impl TestMatch {
    /// Everyone has readied, and the first round has begun. Nobody has colour.
    pub fn live() -> Self {
        Self::of_mode(Mode::Spike)
    }

    pub fn of_mode(mode: Mode) -> Self {
        let mut game = Self::seated_in(Arena::new(settings(mode), Box::new(|| 1)));
        game.players.iter_mut().for_each(|player| player.press("\r"));
        game.run_until(|game| game.players[0].snapshot.view.board.round.phase == Phase::Live);
        game
    }

    /// A room's lobby. Seat 0 is its host.
    pub fn lobby() -> Self {
        let room = PrivateRoom::new(RoomOptions { lobby: true, ..RoomOptions::default() }, Host::FirstVisitor);
        Self::seated_in(Arena::private(settings(Mode::Spike), room, Box::new(|| 1)))
    }

    fn seated_in(mut arena: Arena) -> Self {
        let visitor =
            |number| Visitor { session: Some(number), address: None, unlisted_proxy: None, format: Format::Binary };
        let join = |number| Player {
            visitor: visitor(number as u128),
            link: arena.join(visitor(number as u128), Duration::ZERO),
            app: App::new(Address::local(1), None, Colours::None),
            snapshot: Snapshot::default(),
            memory: Default::default(),
        };
        let mut game = Self { players: (0..SEATS).map(join).collect(), arena, now: Duration::ZERO };
        game.run(1);
        game.players.sort_by_key(|player| player.me().seat);
        game
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for Player { app, link, .. } in &mut self.players {
                // Holding walk while standing still keeps a bot from covering a player who waits.
                let active = |command: Command| Command { walk: command.walk || !command.is_pressed(), ..command };
                let command =
                    app.tick().map(active).map(|command| ClientMessage::Command(Input { command, ..Input::default() }));
                for request in app.take_requests().into_iter().chain(command) {
                    self.arena.receive_text(*link, &serde_json::to_string(&request).unwrap());
                }
            }
            self.arena.tick(self.now);
            for Player { app, link, snapshot, memory, .. } in &mut self.players {
                self.arena.transmit(*link, |message| match message {
                    Outgoing::Text(text) => {
                        let message = parse(text);
                        if matches!(message, Incoming::Message(ServerMessage::Hello(_))) {
                            *memory = Default::default();
                        }
                        app.receive(message);
                    }
                    Outgoing::Binary(bytes) => {
                        *snapshot = codec::decode(bytes, memory).unwrap();
                        app.receive(Incoming::Snapshot(snapshot.clone()));
                    }
                    Outgoing::Close { reason, .. } => panic!("{reason}"),
                });
            }
        }
    }

    /// Closes the player's socket and opens another, with the same cookie.
    pub fn reconnect(&mut self, seat: Seat) {
        self.arena.leave(self.players[seat].link, self.now);
        let player = &mut self.players[seat];
        (player.link, player.memory) = (self.arena.join(player.visitor, self.now), Default::default());
    }

    /// The seat times out at once, and a bot takes it.
    pub fn leave(&mut self, seat: Seat) {
        self.arena.leave(self.players[seat].link, Duration::ZERO);
        self.now += Duration::from_secs(3600);
        self.run(16);
    }

    /// Returns the ticks that it took.
    #[track_caller]
    pub fn run_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) -> u32 {
        let mut has_happened = |_: &u32| {
            self.run(1);
            holds(self)
        };
        (1..seconds(60)).find(&mut has_happened).expect("it never happened")
    }

    /// Steers by the keys, four times a second as a person might, until `has_arrived`.
    #[track_caller]
    pub fn walk(&mut self, seat: Seat, goal: Vec2, has_arrived: impl Fn(&Player) -> bool) {
        let mut ticks = 0;
        self.run_until(|game| {
            let player = &mut game.players[seat];
            ticks += 1;
            if ticks % 16 == 0 {
                player.press(key_towards(Tile::at(player.me().position()), Tile::at(goal)));
            }
            has_arrived(player)
        });
        self.players[seat].press("k");
    }
}

fn key_towards(from: Tile, goal: Tile) -> &'static str {
    let (mut reached, mut frontier) = (BTreeSet::from([goal]), VecDeque::from([goal]));
    while let Some(tile) = frontier.pop_front().filter(|_| from != goal) {
        for (neighbour, key_back) in tile.neighbours().into_iter().zip(["a", "w", "d", "s"]) {
            if neighbour == from && MAPS[0].terrain.can_walk(from, tile) {
                return key_back;
            }
            if MAPS[0].terrain.can_walk(neighbour, tile) && reached.insert(neighbour) {
                frontier.push_back(neighbour);
            }
        }
    }
    "k"
}
