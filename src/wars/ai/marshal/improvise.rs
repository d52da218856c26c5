//! Making up one unit's sortie: mostly sensible, and different each time.

use super::judge::blow;
use super::turn::{Draft, Sortie};
use crate::wars::ai::Draw;
use crate::wars::rules::{Hex, MAX_UNITS, Order, REPAIR_HEAL, Skill, Stop, UnitId};
use arrayvec::ArrayVec;
use rand_pcg::Pcg32;

/// Every hex within ten steps.
const MAX_STOPS: usize = 331;
/// Roughly what these are worth, to choose among sorties. The judge has the last word.
const CAPTURE_HINT: i32 = 1500;
const LOAD_HINT: i32 = 200;

/// The mood of one sortie.
struct Whim {
    fear_percent: i32,
    /// The most that chance adds to a hex's worth.
    noise: usize,
}

impl Draft<'_> {
    /// `quarry` is attacked if it can be.
    pub fn improvise(&mut self, id: UnitId, quarry: Option<UnitId>, dice: &mut Pcg32) {
        let fear_percent = self.judge.fear_percent * [0, 10, 100, 100][dice.below(4)] / 100;
        let whim = Whim { fear_percent, noise: [4, 30, 100, 400][dice.below(4)] };
        let mut stops = ArrayVec::<Stop, MAX_STOPS>::new();
        stops.push(Stop::staying(self.position.unit(id).at));
        self.position.reach(id, |stop| stops.push(stop));

        let mut approach = stops[0];
        let mut act = None;
        if let Some((order, stand)) = self.choose_act(id, &stops, quarry, &whim, dice) {
            approach = stand;
            self.travel(id, approach);
            // A prize let out on the way may have changed what is legal.
            act = self.obey(order).then_some(order);
            stops.clear();
            stops.push(Stop::staying(approach.at()));
            self.position.reach(id, |stop| stops.push(stop));
        }
        let retreat = best(stops.iter().copied(), |stop| self.appeal(id, stop.at(), &whim, dice)).unwrap_or(stops[0]);
        self.travel(id, retreat);
        let landing = self.choose_landing(id, &whim, dice).filter(|&to| self.obey(Order::Unload { unit: id, to }));
        self.turn.sorties.push(Sortie { unit: id, approach, act, retreat, landing });
    }

    /// Plays a sortie again as far as it still can be. False if it could not even start.
    pub fn repeat(&mut self, sortie: &Sortie) -> bool {
        let Sortie { unit: id, approach, act, mut retreat, landing } = *sortie;
        let target_stands = match act {
            Some(Order::Attack { target, .. }) => self.position.is_alive(target),
            _ => true,
        };
        let first_move = if act.is_some() || approach.cost_halves() > 0 { approach } else { retreat };
        if !target_stands || !self.position.is_still_open(id, first_move) {
            return false;
        }
        self.travel(id, approach);
        let act = act.filter(|&order| self.obey(order));
        if first_move != retreat && !self.position.is_still_open(id, retreat) {
            retreat = Stop::staying(approach.at());
        }
        self.travel(id, retreat);
        let landing = landing.filter(|&to| self.obey(Order::Unload { unit: id, to }));
        self.turn.sorties.push(Sortie { unit: id, approach, act, retreat, landing });
        true
    }

    /// An attack or a skill, and where to use it from.
    fn choose_act(
        &self,
        id: UnitId,
        stops: &[Stop],
        quarry: Option<UnitId>,
        whim: &Whim,
        dice: &mut Pcg32,
    ) -> Option<(Order, Stop)> {
        let (position, unit) = (&self.position, self.position.unit(id));
        let mut choices = ArrayVec::<_, { 2 * MAX_UNITS }>::new();
        let stands = |skill: Skill, target: UnitId| {
            let ([near, far], at) = (skill.rule(unit.kind).range, position.unit(target).at);
            let within = unit.at.distance(at) <= unit.move_halves + far;
            let stops = if within { stops } else { &[] };
            stops.iter().copied().filter(move |stop| (near..=far).contains(&stop.at().distance(at)))
        };
        for &skill in unit.kind.stats().skills.iter().filter(|&&skill| position.check_ready(id, skill).is_ok()) {
            let side = if skill == Skill::Attack { unit.side.other() } else { unit.side };
            for target in position.fielded(side).filter(|&target| position.check_target(id, skill, target).is_ok()) {
                let other = position.unit(target);
                let (order, gain) = match skill {
                    Skill::Attack => (Order::Attack { unit: id, target }, self.judge.loss(other, blow(unit, other))),
                    Skill::Repair => {
                        let healed = i32::from(other.missing_hp().min(REPAIR_HEAL));
                        (Order::Repair { unit: id, target }, healed * self.judge.survey.doctrine.hp)
                    }
                    Skill::Load | Skill::Unload => (Order::Load { unit: id, target }, LOAD_HINT),
                };
                if stands(skill, target).next().is_some() {
                    choices.push((order, skill, target, gain));
                }
            }
        }
        let hunted = choices.iter().find(|&&(_, _, target, _)| Some(target) == quarry);
        if hunted.is_none() && (choices.is_empty() || dice.one_in(4)) {
            return None;
        }
        let &(order, skill, target, _) =
            hunted.or_else(|| best(choices.iter(), |choice| choice.3 * dice.below(64) as i32))?;
        // The cheapest hex leaves most for the retreat, but the way back may lie elsewhere.
        let thrift = [0, 200, 1000][dice.below(3)];
        let merit = |stop: Stop| self.appeal(id, stop.at(), whim, dice) - thrift * i32::from(stop.cost_halves());
        Some((order, best(stands(skill, target), merit)?))
    }

    fn choose_landing(&self, id: UnitId, whim: &Whim, dice: &mut Pcg32) -> Option<Hex> {
        let passenger = self.position.passenger(id).filter(|_| !dice.one_in(3))?;
        let hexes = self.position.unit(id).at.neighbours().into_iter();
        best(hexes.filter(|&to| self.position.check_unload(id, to).is_ok()), |to| {
            self.appeal(passenger, to, whim, dice)
        })
    }

    #[inline]
    fn appeal(&self, id: UnitId, hex: Hex, whim: &Whim, dice: &mut Pcg32) -> i32 {
        let (position, unit) = (&self.position, self.position.unit(id));
        let mut appeal = self.judge.comfort(position, unit, hex) + dice.below(whim.noise) as i32;
        if whim.fear_percent > 0 {
            appeal -= self.judge.danger(position, unit, hex) * whim.fear_percent / 100;
        }
        if let Some(passenger) = position.passenger(id) {
            appeal += self.judge.comfort(position, position.unit(passenger), hex);
        }
        if let Some(building) = position.board().building_at(hex)
            && unit.kind.captures()
            && position.doors_to_take(unit.side).any(|door| door == (building, hex))
        {
            appeal += if position.claims()[building].sealed { CAPTURE_HINT } else { CAPTURE_HINT / 10 };
        }
        appeal
    }
}

#[inline]
fn best<T: Copy>(choices: impl Iterator<Item = T>, mut merit: impl FnMut(T) -> i32) -> Option<T> {
    choices.max_by_key(|&choice| merit(choice))
}
