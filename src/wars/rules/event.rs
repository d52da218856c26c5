//! Orders, which players give, and events, which result. An event records an outcome, so applying it needs no dice.

use super::{Hex, Kind, Path, Side, UnitId, Weapon};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    Move { unit: UnitId, to: Hex },
    Attack { unit: UnitId, target: UnitId },
    Repair { unit: UnitId, target: UnitId },
    Load { unit: UnitId, target: UnitId },
    Unload { unit: UnitId, to: Hex },
    Ignite { unit: UnitId, to: Hex },
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameEvent"))]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The side's units regain their movement and action, and count their cooldowns down, as its buildings do
    /// their production.
    TurnStarted {
        side: Side,
        turn: u32,
    },
    UnitMoved {
        unit: UnitId,
        #[cfg_attr(test, ts(as = "Vec<Hex>"))]
        path: Path,
        cost_halves: u8,
    },
    /// `damage` is not capped by the target's hp. A barrage's first hit is followed by one `splash` for each
    /// neighbour hurt, then the deaths, then its six rockets.
    UnitAttacked {
        unit: UnitId,
        target: UnitId,
        weapon: Weapon,
        damage: u8,
        splash: bool,
    },
    UnitDied {
        unit: UnitId,
        cause: Death,
    },
    /// `by` is none when a building heals.
    UnitRepaired {
        unit: UnitId,
        by: Option<UnitId>,
        amount: u8,
    },
    UnitLoaded {
        unit: UnitId,
        carrier: UnitId,
    },
    UnitUnloaded {
        unit: UnitId,
        carrier: UnitId,
        to: Hex,
    },
    /// One rocket, and the height that it left. A `flooded` hex has just become water, and lost its road and
    /// building piece.
    TerrainModified {
        at: Hex,
        height: u16,
        flooded: bool,
    },
    /// `opened` on the first capture of a building that hid a prize.
    BuildingCaptured {
        building: u8,
        unit: UnitId,
        side: Side,
        opened: bool,
    },
    PrizeReleased {
        building: u8,
        unit: UnitId,
        kind: Kind,
        side: Side,
        at: Hex,
    },
    /// Return fire, which follows the whole of the attack that drew it.
    UnitShotBack {
        unit: UnitId,
        target: UnitId,
        weapon: Weapon,
        damage: u8,
    },
    /// `by` is none when fire spreads, or a wreck starts it.
    HexLit {
        at: Hex,
        by: Option<UnitId>,
    },
    HexBurntOut {
        at: Hex,
    },
    UnitBurned {
        unit: UnitId,
        damage: u8,
    },
    /// A capture starts the count again.
    ProductionStarted {
        building: u8,
        kind: Kind,
    },
    /// `unit` may be the number of a unit that has died.
    UnitBuilt {
        building: u8,
        unit: UnitId,
        kind: Kind,
        side: Side,
        at: Hex,
    },
    GameEnded(Outcome),
}

impl Event {
    /// The order whose first event this is. `None` for an event that only follows from an earlier one.
    #[inline]
    pub fn order(self) -> Option<Order> {
        Some(match self {
            Self::UnitMoved { unit, path, .. } => Order::Move { unit, to: path.end() },
            Self::UnitAttacked { unit, target, splash: false, .. } => Order::Attack { unit, target },
            Self::UnitRepaired { unit: target, by: Some(unit), .. } => Order::Repair { unit, target },
            Self::UnitLoaded { unit: target, carrier: unit } => Order::Load { unit, target },
            Self::UnitUnloaded { carrier: unit, to, .. } => Order::Unload { unit, to },
            Self::HexLit { at: to, by: Some(unit) } => Order::Ignite { unit, to },
            Self::TurnStarted { .. } => Order::EndTurn,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Death {
    Shot,
    Drowned,
    WithCarrier,
    Burned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    /// None is a draw.
    pub winner: Option<Side>,
    pub ending: Ending,
}

/// The last three stop only a game between two computers, which the higher total hp then wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Elimination,
    Headquarters,
    ObjectiveMet,
    /// A unit that the objective depends on.
    VitalUnitLost,
    /// The objective's last turn has ended.
    OutOfTurns,
    /// A puzzle's goal was met, but the same orders would fail on other rolls.
    NeededLuck,
    Resignation,
    /// Two friends agreed a draw.
    Agreement,
    /// One friend left, and the other claimed the win or a draw.
    Abandonment,
    EmptyTurns,
    NoAttacks,
    TurnLimit,
}

impl Ending {
    /// Whether the game was stopped, and given to the side with more hp.
    pub const fn is_stoppage(self) -> bool {
        matches!(self, Self::EmptyTurns | Self::NoAttacks | Self::TurnLimit)
    }
}
