//! What `marshal` values, in points. A tank is worth about two thousand.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doctrine {
    /// For being alive at all, in the order of `Kind`. The wounded hit as hard as the whole, so this is most of it.
    pub life: [i32; 12],
    pub hp: i32,
    pub building_piece: i32,
    /// For standing wounded on a piece that will heal it, a hp.
    pub healing: i32,
    /// Against each half of movement between a unit and the enemy.
    pub advance: i32,
    /// Added to that for each quiet turn beyond its patience, so that a stand-off ends.
    pub impatience: i32,
    pub patience_turns: i32,
    /// How much of that patience it gives up for each unit that it has more than the enemy.
    pub turns_a_unit_ahead: i32,
    /// Against a turn with no orders, four of which would stop a game between computers.
    pub idleness: i32,
    /// Against each half of movement between infantry and a sealed door.
    pub errand: i32,
    /// Against each hex between a unit and the middle of its army.
    pub straggling: i32,
    /// Nearer to the enemy than this, the army stops marching and closes up.
    pub contact_hexes: i32,
    /// How much of the loss that the enemy threatens is taken as certain.
    pub fear_percent: i32,
    /// How far from that fear some of the climbs stray.
    pub temper_percent: i32,
    /// How much a finalist's own score counts beside the reply to it.
    pub first_sight_percent: i32,
}

impl Doctrine {
    pub const TUNED: Self = Self {
        life: [1000, 900, 1100, 1200, 1000, 900, 1250, 1300, 1300, 2100, 2000, 900],
        hp: 80,
        building_piece: 60,
        healing: 60,
        advance: 6,
        impatience: 4,
        patience_turns: 6,
        turns_a_unit_ahead: 4,
        idleness: 40,
        errand: 30,
        straggling: 40,
        contact_hexes: 8,
        fear_percent: 85,
        temper_percent: 25,
        first_sight_percent: 15,
    };

    /// It sees no danger, and so can be lured.
    pub const RASH: Self = Self { fear_percent: 0, errand: 10, ..Self::TUNED };
}
