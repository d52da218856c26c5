//! The message that teaches a client everything it needs: the field tables, the rules' figures and the map.

use super::{Input, RoomInfo, RosterEntry, Snapshot, SpectateReason, SpectatorFrame};
use crate::engine::codec::{self, SectionTable};
use crate::engine::geometry::{QUARTER_SINE, UNIT};
use crate::engine::movement::{PHYSICS, Physics};
use crate::shooter::map::Map;
use crate::shooter::rules::agents::{ABILITIES, Ability, AbilitySpec, Agent, Key, NEARSIGHT_RANGE, SIGHT_IN_SMOKE};
use crate::shooter::rules::economy::{Goods, Item};
use crate::shooter::rules::round::{MatchLength, RoundEndReason};
use crate::shooter::rules::senses::BAND_METRES;
use crate::shooter::rules::weapons::{FIRE_RATE_TOLERANCE, HitZone, WEAPONS, WeaponSpec};
use crate::shooter::rules::{FULL_HEALTH, METRE, Seat, TICKS_PER_SECOND, round};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Serialize)]
pub struct Hello<'a> {
    pub seat: Option<Seat>,
    pub watching: Option<SpectateReason>,
    /// Names the client that this server serves. A page of another build reloads itself.
    pub build: &'a str,
    pub roster: &'a [RosterEntry],
    /// For seats only.
    pub map: Option<&'a Map>,
    /// Null in the public match.
    pub room: Option<RoomInfo>,
    pub rules: Rules,
    /// The sections of each binary message to this socket.
    pub snapshot: Vec<SectionTable>,
    /// The sections of each binary message from it.
    pub input: Vec<SectionTable>,
}

impl<'a> Hello<'a> {
    pub fn new(
        place: Result<Seat, SpectateReason>,
        build: &'a str,
        roster: &'a [RosterEntry],
        map: &'a Map,
        length: MatchLength,
    ) -> Self {
        Self {
            seat: place.ok(),
            watching: place.err(),
            build,
            roster,
            map: place.is_ok().then_some(map),
            room: None,
            rules: Rules::new(length),
            snapshot: if place.is_ok() { codec::table::<Snapshot>() } else { codec::table::<SpectatorFrame>() },
            input: codec::table::<Input>(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Rules {
    ticks_per_second: u32,
    unit: i32,
    metre: i32,
    full_health: i32,
    /// The points that each shield gives.
    shields: BTreeMap<Item, i32>,
    rounds_to_win: u8,
    rounds_in_half: u8,
    defuse_checkpoint_ticks: u32,
    blast_radius: i32,
    nearsight_range: i32,
    sight_in_smoke: i32,
    /// The outer limits of the near and middle bands of sound.
    band_metres: [i32; 2],
    /// How early a click may be and still fire, in 256ths of a tick.
    fire_rate_tolerance: u32,
    reasons: BTreeMap<RoundEndReason, &'static str>,
    /// Head, body and limb.
    zone_radii: Vec<i32>,
    physics: Physics,
    quarter_sine: &'static [i32],
    weapons: &'static [WeaponSpec],
    agents: Vec<AgentCard>,
    abilities: &'static [AbilitySpec],
}

#[derive(Debug, Serialize)]
struct AgentCard {
    agent: Agent,
    name: String,
    role: &'static str,
    /// C, Q, E and X.
    abilities: Vec<Ability>,
}

impl Rules {
    pub fn new(length: MatchLength) -> Self {
        let card = |&agent: &Agent| AgentCard {
            agent,
            name: format!("{agent:?}"),
            role: agent.role(),
            abilities: Key::ALL.iter().map(|&key| agent.ability(key)).collect(),
        };
        let shield = |&item: &Item| match item.goods() {
            Goods::Shield { points, .. } => Some((item, points)),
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
            defuse_checkpoint_ticks: round::DEFUSE_CHECKPOINT_TICKS,
            blast_radius: round::BLAST_RADIUS,
            nearsight_range: NEARSIGHT_RANGE,
            sight_in_smoke: SIGHT_IN_SMOKE,
            band_metres: BAND_METRES,
            fire_rate_tolerance: FIRE_RATE_TOLERANCE,
            reasons: RoundEndReason::ALL.iter().map(|&reason| (reason, reason.wording())).collect(),
            zone_radii: HitZone::ALL.iter().map(|zone| zone.radius()).collect(),
            physics: PHYSICS,
            quarter_sine: &QUARTER_SINE,
            weapons: &WEAPONS,
            agents: Agent::ALL.iter().map(card).collect(),
            abilities: &ABILITIES,
        }
    }
}
