//! Proves that orders win whatever the dice, by playing them through the rules against every roll.

use crate::wars::maps::Scenario;
use crate::wars::rules::{Dice, Event, Hex, Kind, Order, Position, ROCKET_DEPTH, ROCKETS, Side, Unit, Weapon};

/// An order that the dice have made impossible, such as a shot at a unit that is already destroyed, is skipped.
///
/// Rockets are not enumerated, so this is false wherever they could flood a hex. No puzzle has land that low.
pub fn wins_whatever_the_dice(scenario: &Scenario, orders: &[Order]) -> bool {
    if could_flood(scenario) {
        return false;
    }
    let mut undecided = vec![scenario.opening.clone()];
    for &order in orders {
        let mut outcomes = Vec::new();
        for before in &undecided {
            let mut dice = EveryRoll::new(&scenario.prizes);
            loop {
                let mut after = before.clone();
                let _ = after.execute(order, &mut dice);
                match after.outcome() {
                    None => outcomes.push(after),
                    Some(outcome) if outcome.winner == Some(Side::South) => {}
                    Some(_) => return false,
                }
                if !dice.advance() {
                    break;
                }
            }
        }
        outcomes.sort_by_cached_key(changing_state);
        outcomes.dedup_by_key(|position| changing_state(position));
        undecided = outcomes;
    }
    undecided.is_empty()
}

/// Whether any land would sink if every rocket that the south can fire in a turn fell on it.
fn could_flood(Scenario { opening, prizes }: &Scenario) -> bool {
    let kinds = opening.army(Side::South).map(|id| opening.unit(id).kind).chain(prizes.iter().copied());
    let rockets = ROCKETS * kinds.filter(|kind| kind.stats().weapon == Weapon::Barrage).count();
    let board = opening.board();
    board.hexes().any(|hex| !board.is_water(hex) && board.height(hex) <= rockets as u16 * ROCKET_DEPTH)
}

/// All that differs between positions of one turn, other than craters.
fn changing_state(position: &Position) -> impl Ord + use<> {
    let units: Vec<_> = (0..position.unit_count()).map(|id| pack(position.unit(id))).collect();
    let owners: Vec<_> = position.building_states().iter().map(|state| state.owner.map(|side| side as u8)).collect();
    (units, owners, position.fires().burning().to_vec())
}

/// A different number for each state of a unit. A passenger is known by being on its carrier's hex.
pub(super) fn pack(unit: &Unit) -> u64 {
    let Unit { kind, side: _, at, hp, move_halves, action, repair_cooldown, ignite_cooldown } = *unit;
    let (column, row) = (at.column() as u8, at.row() as u8);
    u64::from_le_bytes([kind as u8, column, row, hp, move_halves, action.into(), repair_cooldown, ignite_cooldown])
}

/// Dice that count through every sequence of rolls and tosses that one order can ask for.
struct EveryRoll<'a> {
    prizes: &'a [Kind],
    /// This sequence: each result, and how many there were to choose from.
    choices: Vec<(u8, u8)>,
    used: usize,
}

impl<'a> EveryRoll<'a> {
    fn new(prizes: &'a [Kind]) -> Self {
        Self { prizes, choices: Vec::new(), used: 0 }
    }

    fn choose(&mut self, count: u8) -> u8 {
        if self.used == self.choices.len() {
            self.choices.push((0, count));
        }
        self.used += 1;
        self.choices[self.used - 1].0
    }

    /// Goes on to the next sequence. False after the last.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while let Some((result, count)) = self.choices.pop() {
            if result + 1 < count {
                self.choices.push((result + 1, count));
                return true;
            }
        }
        false
    }
}

impl Dice for EveryRoll<'_> {
    fn roll(&mut self, attacker: Kind) -> u8 {
        attacker.rolls().start + self.choose(attacker.rolls().len() as u8)
    }

    fn rocket(&mut self, hexes: &[Hex]) -> Hex {
        hexes[0]
    }

    fn ignites(&mut self) -> bool {
        self.choose(2) == 1
    }

    fn prize(&mut self, building: usize) -> Option<Kind> {
        self.prizes.get(building).copied()
    }

    fn on_event(&mut self, _: Event) {}
}
