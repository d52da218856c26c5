//! Samples one unit's plan at random, biased towards good moves.

use super::evaluation::average_damage;
use super::turn::{TurnBuilder, UnitPlan};
use crate::wars::ai::RandomChoice;
use crate::wars::rules::{Destination, Hex, MAX_UNITS, Order, REPAIR_HEAL, Rule, Skill, UnitId};
use arrayvec::ArrayVec;
use rand_pcg::Pcg32;

/// Every hex within ten steps.
const MAX_DESTINATIONS: usize = 331;
/// Rough values that bias the sampling. The evaluator scores the finished turn.
const CAPTURE_HINT: i32 = 1500;
const LOAD_HINT: i32 = 200;
/// How far from an enemy a fire may be lit.
const MAX_FIRE_STEPS: u8 = 4;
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

/// An action that a unit could take in this turn.
struct Choice {
    order: Order,
    skill: Skill,
    target: UnitId,
    /// The hex that must be in the skill's range.
    at: Hex,
    gain: i32,
}

impl TurnBuilder<'_> {
    /// Samples and plays a plan for one unit. It attacks `focus_target` if it can.
    pub fn sample_plan(&mut self, id: UnitId, focus_target: Option<UnitId>, rng: &mut Pcg32) {
        let influence = self.evaluator.influence;
        let settings = match influence.style.direct {
            true => SampleSettings { threat_percent: self.evaluator.threat_percent, noise: NOISE_LEVELS[0] },
            false => SampleSettings {
                threat_percent: self.evaluator.threat_percent * pick(&THREAT_PERCENTS, rng) / 100,
                noise: pick(&NOISE_LEVELS, rng),
            },
        };
        let mut destinations = ArrayVec::<Destination, MAX_DESTINATIONS>::new();
        destinations.push(Destination::stay(self.position.unit(id).at));
        let may_move = !influence.forgotten.contains(id);
        if may_move {
            self.position.reach(id, |destination| destinations.push(destination));
        }

        let mut approach = destinations[0];
        let mut action = None;
        if let Some((order, from)) = self.choose_action(id, &destinations, focus_target, &settings, rng) {
            approach = from;
            self.move_to(id, approach);
            // A prize released by the move may have made the order illegal.
            action = self.execute(order).then_some(order);
            destinations.clear();
            destinations.push(Destination::stay(approach.at()));
            if may_move && influence.style.hit_and_run && self.position.is_alive(id) {
                self.position.reach(id, |destination| destinations.push(destination));
            }
        }
        let score_of = |destination: Destination| {
            // Noise alone must not move a unit that is meant to be direct.
            let stays = influence.style.direct && destination.cost_halves() == 0;
            self.destination_score(id, destination, &settings, rng) + if stays { settings.noise as i32 } else { 0 }
        };
        let retreat = best(destinations.iter().copied(), score_of).unwrap_or(destinations[0]);
        self.move_to(id, retreat);
        let landing =
            self.choose_landing(id, &settings, rng).filter(|&to| self.execute(Order::Unload { unit: id, to }));
        self.turn.plans.push(UnitPlan { unit: id, approach, action, retreat, landing });
    }

    /// Replays as much of a plan as is still legal. Returns false if its first step is not.
    pub fn replay_plan(&mut self, plan: &UnitPlan, is_foreign: bool) -> bool {
        let UnitPlan { unit: id, approach, action, mut retreat, landing } = *plan;
        let target_alive = match action {
            // A plan from another position may have been aimed at where the target then stood.
            Some(Order::Attack { target, .. }) => {
                let distance = approach.at().distance(self.position.unit(target).at);
                self.position.is_alive(target) && (!is_foreign || self.position.unit(id).kind.in_range(distance))
            }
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
        let (values, direct) = (self.evaluator.values, self.evaluator.influence.style.direct);
        let positions_in_range = |skill: Skill, at: Hex| {
            let [near, far] = skill.rule(unit.kind).range;
            let within = unit.at.distance(at) <= unit.move_halves + far;
            let destinations = if within { destinations } else { &[] };
            destinations
                .iter()
                .copied()
                .filter(move |destination| (near..=far).contains(&destination.at().distance(at)))
        };
        for &skill in position.skills(unit.kind).iter().filter(|&&skill| position.check_ready(id, skill).is_ok()) {
            if skill == Skill::Ignite {
                if let Some((to, target, gain)) = self.choose_fire(id, rng)
                    && positions_in_range(skill, to).next().is_some()
                {
                    choices.push(Choice { order: Order::Ignite { unit: id, to }, skill, target, at: to, gain });
                }
                continue;
            }
            let side = if skill == Skill::Attack { unit.side.other() } else { unit.side };
            for target in position.units_on_board(side) {
                let other = position.unit(target);
                if position.check_target(id, skill, target).is_err()
                    || positions_in_range(skill, other.at).next().is_none()
                {
                    continue;
                }
                let (order, gain) = match skill {
                    Skill::Attack => (
                        Order::Attack { unit: id, target },
                        values.loss(target, other, average_damage(position, unit, other)),
                    ),
                    Skill::Repair => {
                        let healed = i32::from(other.missing_hp().min(REPAIR_HEAL));
                        (Order::Repair { unit: id, target }, healed * values.one_hp(target, other))
                    }
                    _ => (Order::Load { unit: id, target }, LOAD_HINT),
                };
                choices.push(Choice { order, skill, target, at: other.at, gain });
            }
        }
        let focused = choices.iter().find(|choice| Some(choice.target) == focus_target);
        if focused.is_none() && (choices.is_empty() || rng.one_in(if direct { 8 } else { 4 })) {
            return None;
        }
        let choice = focused.or_else(|| best(choices.iter(), |choice| choice.gain * rng.below(64) as i32))?;
        // A cheap approach leaves more movement for the retreat, but is not always best, so its weight varies.
        let move_cost_weight = pick(&MOVE_COST_WEIGHTS, rng);
        let target = position.unit(choice.target);
        let return_fire = match choice.skill == Skill::Attack && position.rules().has(Rule::ReturnFire) {
            true => self.evaluator.return_fire_loss(position, id, target, average_damage(position, unit, target)),
            false => 0,
        };
        let score_of = |destination: Destination| {
            let is_answered = return_fire > 0 && position.shoots_back(choice.target, unit.kind, destination.at());
            self.destination_score(id, destination, settings, rng)
                - move_cost_weight * i32::from(destination.cost_halves())
                - if is_answered { return_fire } else { 0 }
        };
        Some((choice.order, best(positions_in_range(choice.skill, choice.at), score_of)?))
    }

    /// A hex to light: under an enemy that stands in forest, or on the near edge of its wood. Also gives that enemy,
    /// and its loss if it burns.
    fn choose_fire(&self, id: UnitId, rng: &mut Pcg32) -> Option<(Hex, UnitId, i32)> {
        let (position, unit) = (&self.position, self.position.unit(id));
        let is_exposed = |&enemy: &UnitId| {
            let enemy = position.unit(enemy);
            enemy.kind.is_ground_unit()
                && position.is_flammable(enemy.at)
                && enemy.at.distance(unit.at) <= unit.move_halves + MAX_FIRE_STEPS
        };
        let target = rng.member(position.units_on_board(unit.side.other()).filter(is_exposed).collect())?;
        let enemy = position.unit(target);
        let mut to = enemy.at;
        for _ in 0..rng.below(usize::from(MAX_FIRE_STEPS) + 1) {
            let nearer =
                |hex: &Hex| position.is_flammable(*hex) && (1..to.distance(unit.at)).contains(&hex.distance(unit.at));
            to = best(to.neighbours().into_iter().filter(nearer), |_| rng.below(64) as i32).unwrap_or(to);
        }
        Some((to, target, self.evaluator.values.exact_loss(target, enemy, 1)))
    }

    /// The score of its hex, less what fire takes on the way.
    #[inline]
    fn destination_score(
        &self,
        id: UnitId,
        destination: Destination,
        settings: &SampleSettings,
        rng: &mut Pcg32,
    ) -> i32 {
        let burns = self.position.burns_on_way(id, destination);
        let burn_loss = if burns > 0 { self.evaluator.values.exact_loss(id, self.position.unit(id), burns) } else { 0 };
        self.hex_score(id, destination.at(), settings, rng) - burn_loss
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
        let mut hex_score = self.evaluator.positional_value(position, id, hex) + rng.below(settings.noise) as i32;
        if settings.threat_percent > 0 {
            hex_score -= self.evaluator.danger(position, id, hex) * settings.threat_percent / 100;
        }
        if let Some(passenger) = position.passenger(id) {
            hex_score += self.evaluator.positional_value(position, passenger, hex);
        }
        if let Some(building) = position.board().building_at(hex)
            && unit.kind.captures()
            && position.capturable_doors(unit.side).any(|door| door == (building, hex))
        {
            let state = position.building_states()[building];
            hex_score += if state.sealed || state.production.is_some() { CAPTURE_HINT } else { CAPTURE_HINT / 10 };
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
