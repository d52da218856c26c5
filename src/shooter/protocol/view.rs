//! Views: everything that a player, a bot or a spectator may learn of a match. They never get the match itself.
//!
//! Lengths are in 1/256 unit, angles in 1/65,536 turn and times in ticks.

pub use super::player_state::{Action, Me};

use super::command::{CalloutKind, Refusal};
use crate::engine::geometry::{Angle, Vec2};
use crate::engine::vec3::{Pitch, Vec3};
use crate::shooter::map::PlaceId;
use crate::shooter::rules::agents::{Ability, Agent, Key};
use crate::shooter::rules::economy::Item;
use crate::shooter::rules::hearing::{DistanceBand, Elevation, SoundKind};
use crate::shooter::rules::hitboxes::Hitboxes;
use crate::shooter::rules::round::{MatchLength, Phase, RoundEndReason};
use crate::shooter::rules::weapons::{HitZone, Weapon};
use crate::shooter::rules::{Seat, Team};
use crate::{frame, names, record};

/// Other players' positions are sent to the nearest 1/16 unit, their yaw to a third of a degree, and
/// their pitch to a degree and a half.
pub const POSITION_SHIFT: u8 = 4;
pub const YAW_SHIFT: u8 = 6;
pub const PITCH_SHIFT: u8 = 8;

frame! {
    /// What everyone may know, and all that a spectator does. No record in it has a field for a side or a position.
    pub struct PublicView {
        round: Round,
        teams: Vec<TeamScore>,
        players: Vec<PlayerScore>,
        feed: Vec<Kill>,
        history: Vec<PastRound>,
    }
}

frame! {
    /// What one player knows. A dead player is sent the view of the teammate whom they follow, if there is one.
    pub struct View {
        #[serde(flatten)]
        board: PublicView,
        me: Me,
        spike: Spike,
        bodies: Vec<Body>,
        things: Vec<Entity>,
        kit: Vec<AbilitySlot>,
        shop: Vec<ShopOffer>,
        recap: Vec<DamageRecap>,
        pings: Vec<Ping>,
        sounds: Vec<Sound>,
        tracers: Vec<Tracer>,
        hits: Vec<Hit>,
        callouts: Vec<Callout>,
    }
}

record! {
    pub struct Round {
        /// Counts from 0 in each match.
        tick: u32 => drifts(),
        /// Ticks left of this phase; of the fuse, once the spike is planted.
        clock: u32 => drifts(),
        phase: Phase,
        /// The full length of this phase, even if it is ended early.
        phase_ticks: u32,
        /// Counts from 1.
        number: u8,
        /// The team that won this round, once it is over; in the result phase, the match as well.
        winner: Option<Team>,
        reason: Option<RoundEndReason>,
        length: MatchLength,
    }
}

record! {
    pub struct TeamScore {
        /// Rounds won, or in a deathmatch kills.
        score: u8,
        losses_in_a_row: u8,
        team: Team => key(),
    }
}

record! {
    /// A row of the scoreboard.
    pub struct PlayerScore {
        /// Null for an enemy, and for spectators.
        credits: Option<u32>,
        alive: bool,
        kills: u32,
        deaths: u32,
        assists: u32,
        /// Health and shields taken from enemies, up to the last finished round.
        damage: u32,
        /// Deathmatch: kills since their last death.
        streak: u8,
        /// Deathmatch: their place, from 1. Of two with the same kills, whoever got there first is ahead.
        rank: u8,
        /// Nobody plays this seat, not even a bot.
        empty: bool,
        agent: Agent,
        /// Players on different teams are enemies.
        team: Team,
        seat: Seat => key(),
    }
}

record! {
    /// A line of the kill feed. With no `weapon`, `ability` or `fall`, it was the spike.
    pub struct Kill {
        age: u32 => drifts(),
        killer: Option<Seat>,
        victim: Seat,
        weapon: Option<Weapon>,
        ability: Option<Ability>,
        head_shot: bool,
        fall: bool,
        id: u32 => key(),
    }
}

record! {
    pub struct PastRound {
        winner: Team,
        reason: RoundEndReason,
        number: u8 => key(),
    }
}

names! {
    pub enum SpikeState { Unknown, Carried, Dropped, Planted, Defused, Exploded }
}

record! {
    /// The position is 0, 0 while the spike is unknown or carried.
    pub struct Spike {
        state: SpikeState,
        x: i32,
        y: i32,
        z: i32,
        carrier: Option<Seat>,
        /// Defenders only: the defuse has passed its checkpoint.
        half_defused: bool,
    }
}

record! {
    /// A teammate, or an enemy who is seen or revealed, living or dead. Never `me`.
    pub struct Body {
        x: i32 => drifts().shift(POSITION_SHIFT),
        y: i32 => drifts().shift(POSITION_SHIFT),
        yaw: Angle => shift(YAW_SHIFT),
        /// The height of the feet.
        z: i32 => drifts().shift(POSITION_SHIFT),
        pitch: Pitch => shift(PITCH_SHIFT),
        /// From 0, standing, to `physics.full_crouch`.
        crouch: u8,
        /// At least half way down.
        crouched: bool,
        airborne: bool,
        action: Action,
        weapon: Weapon,
        /// Null for an enemy.
        health: Option<i32>,
        /// Blinded by a flash, which others can see.
        blind: bool,
        /// An enemy whom an ability shows through walls.
        revealed: bool,
        /// Known only through `revealed`: there is no line of sight to them.
        hidden: bool,
        /// Has spawn protection, and takes no damage.
        protected: bool,
        agent: Agent,
        seat: Seat => key(),
    }
}

names! {
    pub enum EntityKind {
        Gun, Orb, Projectile,
        Smoke, Fire, Frost, Barrier, Wire, Sentry, Dart, Lockdown, Anchor, Beam,
        Burst,
    }
}

record! {
    /// Anything in the world except a player or the spike. A `burst` is the moment that an ability goes off: a flash, a
    /// shock, a dart's pulse, a blink, a heal.
    pub struct Entity {
        x: i32 => drifts().shift(POSITION_SHIFT),
        y: i32 => drifts().shift(POSITION_SHIFT),
        /// The height of a projectile, a flash or the start of a beam. For anything else, of the ground under it.
        z: i32 => drifts().shift(POSITION_SHIFT),
        age: u32 => drifts(),
        /// Where a sentry faces, the way a projectile flies, or the direction in which a wire or beam runs from x, y.
        yaw: Angle => shift(YAW_SHIFT),
        /// Of a beam.
        pitch: Pitch => shift(YAW_SHIFT),
        /// The radius of its effect, or the length of a wire or beam.
        size: i32,
        /// In percent. Null if it cannot be shot.
        health: Option<u8>,
        /// The age at which it ends: a projectile lands, a beam strikes and a lockdown goes off. 0 is never.
        life: u32,
        kind: EntityKind,
        ability: Option<Ability>,
        weapon: Option<Weapon>,
        friendly: bool,
        /// It only shows where the ability being aimed would land.
        preview: bool,
        id: u32 => key(),
    }
}

record! {
    /// One ability slot.
    pub struct AbilitySlot {
        /// Ticks until the next charge comes back.
        cooldown: u32 => drifts(),
        /// Charges held; for X, ult points.
        held: u8,
        /// There are enough charges or points to cast it.
        ready: bool,
        ability: Ability,
        key: Key => key(),
    }
}

record! {
    /// A row of the buy menu, in the buy phase only. In a deathmatch it is always there, and `owned` marks the next
    /// life's gun.
    pub struct ShopOffer {
        /// Why a buy would be refused now.
        refusal: Option<Refusal>,
        owned: bool,
        sellable: bool,
        price: u32,
        item: Item => key(),
    }
}

record! {
    /// This round's damage between `me` and one enemy, without overkill. Given once dead, or after the round.
    pub struct DamageRecap {
        dealt: i32,
        hits_dealt: u32,
        taken: i32,
        hits_taken: u32,
        seat: Seat => key(),
    }
}

record! {
    /// A point that `me` or a teammate has marked.
    pub struct Ping {
        age: u32 => drifts(),
        x: i32,
        y: i32,
        seat: Seat => key(),
    }
}

record! {
    pub struct Sound {
        noise: SoundKind,
        /// One of 16 compass points: 0 is east and 4 south.
        bearing: u8,
        band: DistanceBand,
        elevation: Elevation,
        /// Who made it, if that is `me`, a teammate or an enemy in sight.
        seat: Option<Seat>,
        weapon: Option<Weapon>,
        ability: Option<Ability>,
    }
}

record! {
    /// A bullet. When the shooter is unseen it starts where it ends, and only the impact is known.
    pub struct Tracer {
        from_x: i32 => shift(8),
        from_y: i32 => shift(8),
        /// The shooter's eye, or the viewer's when the shooter is unseen.
        from_z: i32 => shift(8),
        x: i32 => shift(6),
        y: i32 => shift(6),
        /// How far above `from_z` it ended.
        rise: i32 => shift(6),
        /// It hit a player whom the viewer can see.
        flesh: bool,
        /// Null for an unseen shooter, or a sentry.
        seat: Option<Seat>,
    }
}

record! {
    /// Damage that `me` dealt or took.
    pub struct Hit {
        /// The full damage, including overkill.
        damage: i32,
        /// Null for an ability, the spike, or a hit on an entity.
        zone: Option<HitZone>,
        fatal: bool,
        /// For damage taken, the compass point that it came from. Null for damage dealt.
        bearing: Option<u8>,
    }
}

record! {
    pub struct Callout {
        call: CalloutKind,
        /// An index into the map's `places`.
        place: PlaceId,
        /// How many enemies, where that applies.
        count: u8,
        seat: Seat,
    }
}

macro_rules! impl_position {
    ($($record:ty),*) => {$(
        impl $record {
            pub const fn position(&self) -> Vec2 {
                Vec2::new(self.x, self.y)
            }
        }
    )*};
}
impl_position!(Me, Spike, Body, Entity, Ping, Tracer);

macro_rules! impl_point {
    ($($record:ty),*) => {$(
        impl $record {
            /// Its position, with its height.
            pub const fn point(&self) -> Vec3 {
                Vec3::new(self.x, self.y, self.z)
            }
        }
    )*};
}
impl_point!(Me, Spike, Body, Entity);

impl PublicView {
    /// None for a seat that is not on the scoreboard.
    pub fn team_of(&self, seat: Seat) -> Option<Team> {
        self.players.get(seat).map(|player| player.team)
    }
}

impl View {
    pub fn is_enemy(&self, seat: Seat) -> bool {
        self.board.team_of(seat) != self.board.team_of(self.me.seat)
    }
}

impl Body {
    pub const fn hitboxes(&self) -> Hitboxes {
        Hitboxes::new(self.point(), self.crouch)
    }

    pub fn is_alive(&self) -> bool {
        self.action != Action::Dead
    }
}
