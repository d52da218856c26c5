//! Samples one unit's plan at random, biased towards good moves.

use super::evaluation::average_damage;
use super::turn::{TurnBuilder, UnitPlan};
use crate::wars::ai::RandomChoice;
use crate::wars::rules::{Destination, Hex, MAX_UNITS, Order, REPAIR_HEAL, Skill, UnitId};
use arrayvec::ArrayVec;
use rand_pcg::Pcg32;

/// Every hex within ten steps.
const MAX_DESTINATIONS: usize = 331;
/// Rough values that bias the sampling. The evaluator scores the finished turn.
const CAPTURE_HINT: i32 = 1500;
const LOAD_HINT: i32 = 200;
/// Each sample picks one of each of these, so that plans range from reckless to careful and from greedy to random.
const THREAT_PERCENTS: [i32; 4] = [0, 10, 100, 100];
const NOISE_LEVELS: [usize; 4] = [4, 30, 100, 400];
const MOVE_COST_WEIGHTS: [i32; 3] = [0, 200, 1000];

/// The random settings with which one plan is sampled.
struct SampleSettings {
    threat_percent: i32,
    /// The most random noise that is added to a hex's score.
    noise: usize,
}

impl TurnBuilder<'_> {
    /// Samples and plays a plan for one unit. It attacks `focus_target` if it can.
    pub fn sample_plan(&mut self, id: UnitId, focus_target: Option<UnitId>, rng: &mut Pcg32) {
        let threat_percent = self.evaluator.threat_percent * pick(&THREAT_PERCENTS, rng) / 100;
        let settings = SampleSettings { threat_percent, noise: pick(&NOISE_LEVELS, rng) };
        let mut destinations = ArrayVec::<Destination, MAX_DESTINATIONS>::new();
        destinations.push(Destination::stay(self.position.unit(id).at));
        self.position.reach(id, |destination| destinations.push(destination));

        let mut approach = destinations[0];
        let mut action = None;
        if let Some((order, from)) = self.choose_action(id, &destinations, focus_target, &settings, rng) {
            approach = from;
            self.move_to(id, approach);
            // A prize released by the move may have made the order illegal.
            action = self.execute(order).then_some(order);
            destinations.clear();
            destinations.push(Destination::stay(approach.at()));
            self.position.reach(id, |destination| destinations.push(destination));
        }
        let retreat =
            best(destinations.iter().copied(), |destination| self.hex_score(id, destination.at(), &settings, rng))
                .unwrap_or(destinations[0]);
        self.move_to(id, retreat);
        let landing =
            self.choose_landing(id, &settings, rng).filter(|&to| self.execute(Order::Unload { unit: id, to }));
        self.turn.plans.push(UnitPlan { unit: id, approach, action, retreat, landing });
    }

    /// Replays as much of a plan as is still legal. Returns false if its first step is not.
    pub fn replay_plan(&mut self, plan: &UnitPlan) -> bool {
        let UnitPlan { unit: id, approach, action, mut retreat, landing } = *plan;
        let target_alive = match action {
            Some(Order::Attack { target, .. }) => self.position.is_alive(target),
            _ => true,
        };
        let first_move = if action.is_some() || approach.cost_halves() > 0 { approach } else { retreat };
        if !target_alive || !self.position.is_path_open(id, first_move) {
            return false;
        }
        self.move_to(id, approach);
        let action = action.filter(|&order| self.execute(order));
        if first_move != retreat && !self.position.is_path_open(id, retreat) {
            retreat = Destination::stay(approach.at());
        }
        self.move_to(id, retreat);
        let landing = landing.filter(|&to| self.execute(Order::Unload { unit: id, to }));
        self.turn.plans.push(UnitPlan { unit: id, approach, action, retreat, landing });
        true
    }

    /// An attack or a skill, and where to use it from.
    fn choose_action(
        &self,
        id: UnitId,
        destinations: &[Destination],
        focus_target: Option<UnitId>,
        settings: &SampleSettings,
        rng: &mut Pcg32,
    ) -> Option<(Order, Destination)> {
        let (position, unit) = (&self.position, self.position.unit(id));
        let mut choices = ArrayVec::<_, { 3 * MAX_UNITS }>::new();
        let positions_in_range = |skill: Skill, target: UnitId| {
            let ([near, far], at) = (skill.rule(unit.kind).range, position.unit(target).at);
            let within = unit.at.distance(at) <= unit.move_halves + far;
            let destinations = if within { destinations } else { &[] };
            destinations
                .iter()
                .copied()
                .filter(move |destination| (near..=far).contains(&destination.at().distance(at)))
        };
        for &skill in position.skills(unit.kind).iter().filter(|&&skill| position.check_ready(id, skill).is_ok()) {
            let side = if matches!(skill, Skill::Attack | Skill::Ignite) { unit.side.other() } else { unit.side };
            for target in
                position.units_on_board(side).filter(|&target| position.check_target(id, skill, target).is_ok())
            {
                let other = position.unit(target);
                let (order, gain) = match skill {
                    Skill::Attack => (
                        Order::Attack { unit: id, target },
                        self.evaluator.loss(other, average_damage(position, unit, other)),
                    ),
                    Skill::Repair => {
                        let healed = i32::from(other.missing_hp().min(REPAIR_HEAL));
                        (Order::Repair { unit: id, target }, healed * self.evaluator.influence.weights.hp)
                    }
                    Skill::Ignite => (Order::Ignite { unit: id, to: other.at }, self.evaluator.loss(other, 1)),
                    Skill::Load | Skill::Unload => (Order::Load { unit: id, target }, LOAD_HINT),
                };
                if positions_in_range(skill, target).next().is_some() {
                    choices.push((order, skill, target, gain));
                }
            }
        }
        let focused = choices.iter().find(|&&(_, _, target, _)| Some(target) == focus_target);
        if focused.is_none() && (choices.is_empty() || rng.one_in(4)) {
            return None;
        }
        let &(order, skill, target, _) =
            focused.or_else(|| best(choices.iter(), |&(.., gain)| gain * rng.below(64) as i32))?;
        // A cheap approach leaves more movement for the retreat, but is not always best, so its weight varies.
        let move_cost_weight = pick(&MOVE_COST_WEIGHTS, rng);
        let score_of = |destination: Destination| {
            self.hex_score(id, destination.at(), settings, rng)
                - move_cost_weight * i32::from(destination.cost_halves())
        };
        Some((order, best(positions_in_range(skill, target), score_of)?))
    }

    fn choose_landing(&self, id: UnitId, settings: &SampleSettings, rng: &mut Pcg32) -> Option<Hex> {
        let passenger = self.position.passenger(id).filter(|_| !rng.one_in(3))?;
        let hexes = self.position.unit(id).at.neighbours().into_iter();
        best(hexes.filter(|&to| self.position.check_unload(id, to).is_ok()), |to| {
            self.hex_score(passenger, to, settings, rng)
        })
    }

    #[inline]
    fn hex_score(&self, id: UnitId, hex: Hex, settings: &SampleSettings, rng: &mut Pcg32) -> i32 {
        let (position, unit) = (&self.position, self.position.unit(id));
        let mut hex_score = self.evaluator.positional_value(position, unit, hex) + rng.below(settings.noise) as i32;
        if settings.threat_percent > 0 {
            hex_score -= self.evaluator.danger(position, unit, hex) * settings.threat_percent / 100;
        }
        if let Some(passenger) = position.passenger(id) {
            hex_score += self.evaluator.positional_value(position, position.unit(passenger), hex);
        }
        if let Some(building) = position.board().building_at(hex)
            && unit.kind.captures()
            && position.capturable_doors(unit.side).any(|door| door == (building, hex))
        {
            hex_score += if position.building_states()[building].sealed { CAPTURE_HINT } else { CAPTURE_HINT / 10 };
        }
        hex_score
    }
}

#[inline]
fn pick<T: Copy>(choices: &[T], rng: &mut Pcg32) -> T {
    choices[rng.below(choices.len())]
}

#[inline]
fn best<T: Copy>(choices: impl Iterator<Item = T>, mut score_of: impl FnMut(T) -> i32) -> Option<T> {
    choices.max_by_key(|&choice| score_of(choice))
}
