//! Test scenarios: a match on an open test map, with helpers that place players and press their keys.

pub use super::super::spike::SpikeLocation;
pub use super::super::{Commands, Event, Match, MatchOptions};
pub use crate::engine::geometry::{HALF_TURN, QUARTER_TURN, UNIT, Vec2, degrees, turned};
pub use crate::engine::grid::Tile;
pub use crate::engine::vec3::Vec3;
pub use crate::shooter::protocol::command::{Command, Order, Refusal};
pub use crate::shooter::protocol::view::{Action, EntityKind, SpikeState, View};
pub use crate::shooter::rules::agents::{Ability, Agent, Key};
pub use crate::shooter::rules::economy::Item;
pub use crate::shooter::rules::round::{Phase, RoundEndReason};
pub use crate::shooter::rules::weapons::{HitZone, Slot, Weapon};
pub use crate::shooter::rules::{METRE, SEATS, Seat, Teams, metres, millis, seconds};
pub use crate::shooter::world::WorldEntity;

use super::super::{ActiveMode, Cause, SpikeMode};
use crate::shooter::map::Map;
use crate::shooter::world::{ActionTimer, Damage, Gun, Kit};
use std::sync::{Arc, LazyLock};

pub const TEAMS: Teams = SpikeMode::TEAMS;
/// Seats 0 and 5: the first attacker and the first defender of the first half.
pub const ATTACKER: Seat = 0;
pub const DEFENDER: Seat = 5;
/// The middle of the firing lane's west end, with 100 m of open floor to its east.
pub const LANE: Vec2 = Tile::new(4, 14).centre();
/// On A site, 10 m west of a wall one tile thick that runs from row 20 to row 30.
pub const SITE: Vec2 = Tile::new(10, 25).centre();
pub const BEHIND_WALL: Vec2 = Tile::new(17, 25).centre();
/// So close to that wall's west face that it hides everything to the east.
pub const AT_WALL: Vec2 = Tile::new(14, 25).centre();

/// The spawn areas are closed rooms, so whoever a test leaves at spawn takes no part.
pub static TEST_MAP: LazyLock<Arc<Map>> = LazyLock::new(|| {
    let tile = |column, row| match (column, row) {
        (0 | 59, _) | (_, 0 | 3 | 34 | 37) | (15, 20..=30) => '#',
        (50..=54, 1 | 36) => '@',
        (_, 1..=2) => 'd',
        (_, 35..=36) => 'p',
        (30 | 40, 32) => '*',
        (8..=12, 23..=27) => 'a',
        (50..=52, 23..=27) => 'b',
        _ => 'm',
    };
    let rows: Vec<String> = (0..38).map(|row| (0..60).map(|column| tile(column, row)).collect()).collect();
    let legend = "p attack-pen dock South\nd defence-pen dock North\na site dock A\nb site dock B\nm lane dock Range";
    Map::unchecked(&format!("Range\n\n{legend}\n\n{}", rows.join("\n")))
});

pub fn east(from: Vec2, distance: i32) -> Vec2 {
    from + Vec2::new(distance, 0)
}

pub fn south(from: Vec2, distance: i32) -> Vec2 {
    from + Vec2::new(0, distance)
}

pub fn in_buy_phase() -> Match {
    Match::new(1, &TEST_MAP)
}

pub fn live() -> Match {
    let mut game = in_buy_phase();
    game.wait_for(Phase::Live);
    game.spike_mode_mut().spike = SpikeLocation::Carried(ATTACKER);
    game
}

/// The attacker, with `weapon`, faces the defender across `distance` of open floor.
pub fn duel(weapon: Weapon, distance: i32) -> Match {
    let mut game = live();
    game.place(ATTACKER, LANE, 0).arm(ATTACKER, weapon).place(DEFENDER, east(LANE, distance), HALF_TURN);
    game.wait(16);
    game
}

pub fn planted() -> Match {
    let mut game = live();
    game.place(ATTACKER, SITE, 0).hold(ATTACKER, INTERACT, seconds(4));
    assert_eq!(game.spike_mode().round.phase, Phase::Planted);
    game
}

pub const INTERACT: fn(Command) -> Command = |command| Command { interact: true, ..command };
pub const FIRE: fn(Command) -> Command = |command| Command { fire: true, ..command };
pub const RUN: fn(Command) -> Command = |command| Command { forward: 1, ..command };

impl Match {
    pub fn place(&mut self, seat: Seat, position: Vec2, yaw: u16) -> &mut Self {
        self.world.players[seat].teleport(self.world.terrain.surface(position));
        self.world.players[seat].yaw = yaw;
        self
    }

    pub fn arm(&mut self, seat: Seat, weapon: Weapon) -> &mut Self {
        let player = &mut self.world.players[seat];
        player.inventory.put(Gun::new(weapon));
        (player.inventory.slot, player.timer) = (weapon.spec().slot, ActionTimer::default());
        self
    }

    pub fn kill(&mut self, seats: impl IntoIterator<Item = Seat>) -> &mut Self {
        for seat in seats {
            self.world.kill(seat, Damage { attacker: None, cause: Cause::Blast, from: Vec2::ZERO }, &mut self.mode);
        }
        self
    }

    /// One tick in which the given seats change what they press, and the rest stand as they are.
    pub fn press_all(&mut self, presses: &[(Seat, &dyn Fn(Command) -> Command)]) -> &mut Self {
        let commands = std::array::from_fn(|seat| {
            let standing = Command { yaw: self.world.players[seat].yaw, ..Command::default() };
            let press = presses.iter().find(|(presser, _)| *presser == seat);
            Commands::from_iter([press.map_or(standing, |(_, press)| press(standing))])
        });
        self.tick(&commands);
        self
    }

    pub fn press(&mut self, seat: Seat, press: impl Fn(Command) -> Command) -> &mut Self {
        self.hold(seat, press, 1)
    }

    pub fn hold(&mut self, seat: Seat, press: impl Fn(Command) -> Command, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.press_all(&[(seat, &press)]);
        }
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(0, |command| command, ticks)
    }

    pub fn wait_for(&mut self, phase: Phase) -> &mut Self {
        let deadline = self.world.tick + seconds(200);
        while self.round().phase != phase {
            assert!(self.wait(1).world.tick < deadline, "{phase:?} never came");
        }
        self
    }

    /// Makes `seat` the agent who has `ability`, with everything charged, and returns its key.
    pub fn grant(&mut self, seat: Seat, ability: Ability) -> Key {
        let key = Key::ALL[ability as usize % 4];
        let kit = &mut self.world.players[seat].kit;
        *kit = Kit::new(Agent::ALL[ability as usize / 4]);
        (0..7).for_each(|_| kit.add_charge(key));
        key
    }

    pub fn use_ability(&mut self, seat: Seat, ability: Ability, reach: i32) -> &mut Self {
        let cast = Some(self.grant(seat, ability));
        self.press(seat, |command| Command { cast, reach: Some(reach as u32), ..command })
    }

    /// With the last tick's events.
    pub fn view_of(&self, seat: Seat) -> View {
        let mut view = View::default();
        self.view(seat, self.world.tick - 1, &mut view);
        view
    }

    pub fn is_sent(&self, viewer: Seat, other: Seat) -> bool {
        self.view_of(viewer).bodies.iter().any(|body| body.seat == other)
    }

    pub fn count(&self, viewer: Seat, kind: EntityKind) -> usize {
        self.view_of(viewer).things.iter().filter(|entity| entity.kind == kind && !entity.preview).count()
    }

    pub fn health(&self, seat: Seat) -> i32 {
        self.world.players[seat].health
    }

    pub fn round_outcome(&self) -> Option<(usize, RoundEndReason)> {
        self.round().winner.zip(self.round().reason)
    }

    pub fn spike_mode(&self) -> &SpikeMode {
        let ActiveMode::Spike(mode) = &self.mode else { panic!("not a spike match") };
        mode
    }

    pub fn spike_mode_mut(&mut self) -> &mut SpikeMode {
        let ActiveMode::Spike(mode) = &mut self.mode else { panic!("not a spike match") };
        mode
    }

    pub fn win_round(&mut self, team: usize) -> &mut Self {
        let losers = TEAMS.members(1 - team);
        self.shorten_buy_phase();
        self.wait_for(Phase::Live).kill(losers).wait(1 + seconds(5))
    }
}
