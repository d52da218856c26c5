//! The weights of `marshal`'s evaluation, in points. A tank is worth about two thousand.

use crate::wars::rules::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarshalWeights {
    /// The value of a living unit, in the order of `Kind`. It outweighs hp, since under the classic rules wounds
    /// do not reduce damage.
    pub unit_value: [i32; Kind::COUNT],
    pub hp: i32,
    /// The share of `unit_value` that a unit loses along with its hp, and not only with its life.
    pub wound_percent: i32,
    /// Added to a unit's value for each half of damage by which it has the better of an enemy, in a usual army.
    pub matchup: i32,
    /// How much less the stronger side's units count, and how much more the weaker's, so that the leader trades.
    pub trade_percent: i32,
    pub headquarters_hp: i32,
    /// What a building will build from now on, as a share of one such unit.
    pub production_percent: i32,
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
    /// The share of a game's turns, after its opening, that count as turns beyond its patience whatever has happened.
    pub long_game_percent: i32,
    /// The penalty for a turn with no orders, four of which would stop a game between computers.
    pub idle_penalty: i32,
    /// The penalty for each half point of movement between infantry and a door that it wants. At 0 it wants none.
    pub door_distance: i32,
    /// The penalty for each hex between a unit and its army's rally point.
    pub cohesion: i32,
    /// Nearer to the enemy than this, the army stops marching and closes up.
    pub contact_hexes: i32,
    /// How much of the loss that the enemy threatens counts against a turn.
    pub threat_percent: i32,
    /// The same for the enemy's reply, and the loss that is threatened in turn.
    pub reply_threat_percent: i32,
    /// Scales a threat by the attacker's class, in the order of `Class`.
    pub threat_by_class: [i32; 6],
    /// Whether a unit is safe from a melee attacker when friends hold every hex that it could attack from.
    pub sees_screens: bool,
    /// How much of the return fire that an attacker would draw is taken from its threat.
    pub deterrence_percent: i32,
    /// How much of a building counts as threatened while enemy infantry can reach its door.
    pub door_threat_percent: i32,
    /// What it costs when a low roll spares a unit that the average would kill, as a share of that unit's life.
    pub failed_kill_percent: i32,
    /// What it gains when a high roll kills a unit that the average would spare.
    pub lucky_kill_percent: i32,
    /// The step by which some restarts vary `threat_percent`.
    pub threat_step_percent: i32,
    /// The share of a finalist's value that comes from its static score. The rest comes from the best reply.
    pub static_score_percent: i32,
}

impl MarshalWeights {
    pub const TUNED: Self = Self {
        unit_value: [1000, 900, 1100, 1200, 1000, 900, 1250, 1300, 1300, 2100, 2000, 900, 10_000],
        hp: 80,
        wound_percent: 0,
        matchup: 0,
        trade_percent: 0,
        headquarters_hp: 150,
        production_percent: 100,
        building_piece: 60,
        healing: 60,
        enemy_distance: 6,
        stalemate_ramp: 4,
        patience_turns: 6,
        patience_per_unit_ahead: 4,
        long_game_percent: 0,
        idle_penalty: 40,
        door_distance: 30,
        cohesion: 40,
        contact_hexes: 8,
        threat_percent: 85,
        reply_threat_percent: 85,
        threat_by_class: [100; 6],
        sees_screens: false,
        deterrence_percent: 100,
        door_threat_percent: 0,
        failed_kill_percent: 100,
        lucky_kill_percent: 100,
        threat_step_percent: 25,
        static_score_percent: 15,
    };

    pub const ADVANCED: Self = Self {
        wound_percent: 50,
        hp: 70,
        healing: 100,
        door_threat_percent: 50,
        patience_turns: 2,
        long_game_percent: 60,
        ..Self::TUNED
    };

    /// Adds what `marshal` misjudges: aircraft and their reach count for more and tanks for less, a unit's worth depends
    /// on its matchups, and a friend can stand in an attacker's way.
    pub const fn expert(self) -> Self {
        Self {
            unit_value: [1000, 900, 800, 950, 1000, 900, 1100, 1300, 1300, 2900, 2000, 900, 10_000],
            hp: 45,
            matchup: 60,
            trade_percent: 20,
            cohesion: 55,
            threat_by_class: [100, 125, 85, 135, 85, 100],
            sees_screens: true,
            failed_kill_percent: 120,
            ..self
        }
    }

    /// Ignores threats, so it is easy to lure.
    pub const RECKLESS: Self = Self { threat_percent: 0, door_distance: 10, ..Self::TUNED };
}
