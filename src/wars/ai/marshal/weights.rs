//! The weights of `marshal`'s evaluation, in points. A tank is worth about two thousand.

use crate::wars::rules::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarshalWeights {
    /// The value of a living unit, in the order of `Kind`. It outweighs hp, since under the classic rules wounds
    /// do not reduce damage.
    pub unit_value: [i32; Kind::COUNT],
    pub hp: i32,
    pub building_piece: i32,
    /// The bonus for each hp that a building will heal.
    pub healing: i32,
    /// The penalty for each half point of movement between a unit and the enemy.
    pub enemy_distance: i32,
    /// Added to `enemy_distance` for each turn without an attack beyond `patience_turns`, to break stalemates.
    pub stalemate_ramp: i32,
    pub patience_turns: i32,
    /// Taken from `patience_turns` for each unit that it has more than the enemy.
    pub patience_per_unit_ahead: i32,
    /// The penalty for a turn with no orders, four of which would stop a game between computers.
    pub idle_penalty: i32,
    /// The penalty for each half point of movement between infantry and a sealed door.
    pub door_distance: i32,
    /// The penalty for each hex between a unit and its army's rally point.
    pub cohesion: i32,
    /// Nearer to the enemy than this, the army stops marching and closes up.
    pub contact_hexes: i32,
    /// How much of the loss that the enemy threatens counts against a turn.
    pub threat_percent: i32,
    /// The step by which some restarts vary `threat_percent`.
    pub threat_step_percent: i32,
    /// The share of a finalist's value that comes from its static score. The rest comes from the best reply.
    pub static_score_percent: i32,
}

impl MarshalWeights {
    pub const TUNED: Self = Self {
        unit_value: [1000, 900, 1100, 1200, 1000, 900, 1250, 1300, 1300, 2100, 2000, 900, 10_000],
        hp: 80,
        building_piece: 60,
        healing: 60,
        enemy_distance: 6,
        stalemate_ramp: 4,
        patience_turns: 6,
        patience_per_unit_ahead: 4,
        idle_penalty: 40,
        door_distance: 30,
        cohesion: 40,
        contact_hexes: 8,
        threat_percent: 85,
        threat_step_percent: 25,
        static_score_percent: 15,
    };

    /// Ignores threats, so it is easy to lure.
    pub const RECKLESS: Self = Self { threat_percent: 0, door_distance: 10, ..Self::TUNED };
}
