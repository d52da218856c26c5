//! The first message, with everything that a client needs: the frames' layouts, the rules' numbers and the map.

use super::MapLayout;
use super::frames::{Input, Snapshot, SpectatorFrame};
use super::room::RoomInfo;
use crate::engine::codec::{self, Section};
use crate::engine::geometry::{QUARTER_SINE, UNIT};
use crate::engine::movement::{PHYSICS, Physics};
use crate::names;
use crate::shooter::map::Map;
use crate::shooter::rules::agents::{ABILITIES, Ability, AbilitySpec, Agent, Key, NEARSIGHT_RANGE, SIGHT_IN_SMOKE};
use crate::shooter::rules::deathmatch::RESPAWN_TICKS;
use crate::shooter::rules::economy::{Item, ItemKind};
use crate::shooter::rules::hearing::{BAND_METRES, LEVEL_SOUND_HEIGHT};
use crate::shooter::rules::hitboxes::{HITBOXES, HitboxSizes};
use crate::shooter::rules::mode::Mode;
use crate::shooter::rules::round::{MatchLength, RoundEndReason};
use crate::shooter::rules::weapons::{FIRE_RATE_TOLERANCE, HitZone, WEAPONS, WeaponSpec};
use crate::shooter::rules::{FULL_HEALTH, MAX_PITCH, METRE, Seat, TICKS_PER_SECOND, agents, recoil, round};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

static SNAPSHOT_LAYOUT: LazyLock<Value> = LazyLock::new(layout_of::<Snapshot>);
static SPECTATOR_LAYOUT: LazyLock<Value> = LazyLock::new(layout_of::<SpectatorFrame>);
static INPUT_LAYOUT: LazyLock<Value> = LazyLock::new(layout_of::<Input>);

fn layout_of<Frame: Section>() -> Value {
    serde_json::to_value(codec::table::<Frame>()).expect("field tables have only text for keys")
}

names! {
    /// Why a visitor has no seat: every seat is taken or reserved (`full`); their `address` has all the seats that it
    /// may; the team that their address plays on is full (`team_full`); they may have seen a team that they cannot
    /// join, and wait for the `next_round`; they lost their seat by being `idle`; or they are `benched`
    /// in a room, by their own choice, by its host, or because its teams are locked.
    pub enum SpectateReason { Full, Address, TeamFull, NextRound, Idle, Benched }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct RosterEntry {
    pub name: String,
    pub human: bool,
    /// Matches a chat line's `speaker`. Null for a bot.
    pub speaker: Option<u64>,
    /// Disconnected, with the seat kept for them. Left out when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub away: bool,
    /// Has been warned that an idle player's seat goes to someone waiting. Left out when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub idle: bool,
    /// The seat of the person who has taken this bot over, if anyone has.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub played_by: Option<Seat>,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hello {
    pub seat: Option<Seat>,
    pub watching: Option<SpectateReason>,
    /// Names the client that this server serves. A page of another build reloads itself.
    pub build: String,
    /// The rules being played. In a room's warm-up it is `deathmatch`, whatever the room's own mode.
    #[serde(default)]
    pub mode: Mode,
    pub roster: Vec<RosterEntry>,
    /// For seats only.
    pub map: Option<MapLayout>,
    /// Null in the public match.
    pub room: Option<RoomInfo>,
    rules: Rules,
    /// The sections of each binary message to this socket.
    #[cfg_attr(test, ts(as = "Vec<codec::SectionTable>"))]
    snapshot: Cow<'static, Value>,
    /// The sections of each binary message from it.
    #[cfg_attr(test, ts(as = "Vec<codec::SectionTable>"))]
    input: Cow<'static, Value>,
}

impl Hello {
    pub fn new(
        place: Result<Seat, SpectateReason>,
        build: &str,
        roster: &[RosterEntry],
        map: &Map,
        length: MatchLength,
    ) -> Self {
        Self {
            seat: place.ok(),
            watching: place.err(),
            build: build.to_owned(),
            mode: Mode::default(),
            roster: roster.to_vec(),
            map: place.is_ok().then(|| MapLayout::of(map)),
            room: None,
            rules: Rules::new(length),
            snapshot: Cow::Borrowed(Self::snapshot_layout(place.is_ok())),
            input: Cow::Borrowed(&INPUT_LAYOUT),
        }
    }

    /// Whether the sender's binary frames are laid out as this build's are.
    pub fn matches_this_build(&self) -> bool {
        *self.snapshot == *Self::snapshot_layout(self.seat.is_some()) && *self.input == *INPUT_LAYOUT
    }

    fn snapshot_layout(is_seated: bool) -> &'static Value {
        if is_seated { &SNAPSHOT_LAYOUT } else { &SPECTATOR_LAYOUT }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    ticks_per_second: u32,
    unit: i32,
    metre: i32,
    full_health: i32,
    /// The points that each shield gives.
    #[cfg_attr(test, ts(type = "Record<Extract<Item, `${string}_shield`>, number>"))]
    shields: BTreeMap<Item, i32>,
    rounds_to_win: u8,
    rounds_in_half: u8,
    /// In a deathmatch.
    kills_to_win: u8,
    respawn_ticks: u32,
    defuse_checkpoint_ticks: u32,
    blast_radius: i32,
    nearsight_range: i32,
    sight_in_smoke: i32,
    /// Above the ground.
    smoke_centre_height: i32,
    wire_height: i32,
    /// How far above and below itself a fire or frost covers the ground.
    area_half_height: i32,
    /// How many levels a barrier stands above its tile.
    barrier_levels: u8,
    /// A sound from up to this far above or below is `level`.
    level_sound_height: i32,
    max_pitch: i16,
    /// A burst's recoil is gone this long after its last shot.
    recoil_recovery_ticks: u32,
    crouched_recoil_percent: i32,
    /// The outer limits of the near and middle bands of sound.
    band_metres: [i32; 2],
    /// How early a click may be and still fire, in 256ths of a tick.
    fire_rate_tolerance: u32,
    /// The banner's second line.
    #[cfg_attr(test, ts(type = "Record<RoundEndReason, string>"))]
    reasons: BTreeMap<RoundEndReason, &'static str>,
    /// Head, body and limb, for a shot with no pitch.
    #[cfg_attr(test, ts(as = "[i32; 3]"))]
    zone_radii: Vec<i32>,
    hitboxes: HitboxSizes,
    physics: Physics,
    quarter_sine: &'static [i32],
    weapons: &'static [WeaponSpec],
    agents: Vec<AgentInfo>,
    abilities: &'static [AbilitySpec],
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AgentInfo {
    agent: Agent,
    name: String,
    role: &'static str,
    /// C, Q, E and X.
    abilities: Vec<Ability>,
}

/// A Rust client plays by the tables that it was compiled with, so it skips the server's.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self::new(MatchLength::default()))
    }
}

impl Rules {
    pub fn new(length: MatchLength) -> Self {
        let info = |&agent: &Agent| AgentInfo {
            agent,
            name: format!("{agent:?}"),
            role: agent.role(),
            abilities: Key::ALL.iter().map(|&key| agent.ability(key)).collect(),
        };
        let shield = |&item: &Item| match item.kind() {
            ItemKind::Shield { points, .. } => Some((item, points)),
            _ => None,
        };
        Self {
            ticks_per_second: TICKS_PER_SECOND,
            unit: UNIT,
            metre: METRE,
            full_health: FULL_HEALTH,
            shields: Item::ALL.iter().filter_map(shield).collect(),
            rounds_to_win: length.rounds_to_win(),
            rounds_in_half: length.rounds_in_half(),
            kills_to_win: length.kills_to_win(),
            respawn_ticks: RESPAWN_TICKS,
            defuse_checkpoint_ticks: round::DEFUSE_CHECKPOINT_TICKS,
            blast_radius: round::BLAST_RADIUS,
            nearsight_range: NEARSIGHT_RANGE,
            sight_in_smoke: SIGHT_IN_SMOKE,
            smoke_centre_height: agents::SMOKE_CENTRE_HEIGHT,
            wire_height: agents::WIRE_HEIGHT,
            area_half_height: agents::AREA_HALF_HEIGHT,
            barrier_levels: agents::BARRIER_LEVELS,
            level_sound_height: LEVEL_SOUND_HEIGHT,
            max_pitch: MAX_PITCH,
            recoil_recovery_ticks: recoil::RECOVERY_TICKS,
            crouched_recoil_percent: recoil::CROUCHED_PERCENT,
            band_metres: BAND_METRES,
            fire_rate_tolerance: FIRE_RATE_TOLERANCE,
            reasons: RoundEndReason::ALL.iter().map(|&reason| (reason, reason.wording())).collect(),
            zone_radii: HitZone::ALL.iter().map(|zone| zone.radius()).collect(),
            hitboxes: HITBOXES,
            physics: PHYSICS,
            quarter_sine: &QUARTER_SINE,
            weapons: &WEAPONS,
            agents: Agent::ALL.iter().map(info).collect(),
            abilities: &ABILITIES,
        }
    }
}
