//! Draws layouts until one is a real puzzle.

use super::layout::Layout;
use super::search::{OutOfBudget, Play, Search, direct_plays, goal_units, is_won, wins_within};
use super::{Idea, solution, wins_whatever_the_dice};
use crate::engine::random;
use crate::wars::maps::Scenario;
use crate::wars::rules::{Order, Position, Side, Weapon};
use crate::wars::worst_dice::WorstDice;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::RangeInclusive;

/// The search's budgets, in positions. Drawing a layout is charged too, so that the layouts are bounded.
const POSITIONS_PER_SEED: u32 = 6_000_000;
const POSITIONS_PER_LAYOUT: u32 = 4_000;
const POSITIONS_PER_DRAW: u32 = 20;
/// Used if a date's own seed finds nothing. No date has it, and a test shows that it finds each idea.
const RESERVE_SEED: u64 = 0;

const STEPS: RangeInclusive<usize> = 4..=6;
/// The least hp that the enemies to destroy have between them.
const MIN_GOAL_HP: u8 = 5;
const RANDOM_TURNS: u32 = 100;
const MAX_RANDOM_WINS: usize = 2;

/// What it took to find a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub layouts: u32,
    pub positions: u32,
    pub used_reserve_seed: bool,
}

pub(super) fn generate(idea: Idea, seed: u64) -> (Scenario, Vec<Order>, Effort) {
    let mut effort = Effort::default();
    let found = find(idea, seed, &mut effort).or_else(|| {
        effort.used_reserve_seed = true;
        find(idea, RESERVE_SEED, &mut effort)
    });
    let (scenario, solution) = found.expect("the reserve seed finds a puzzle for each idea");
    (scenario, solution, effort)
}

fn find(idea: Idea, seed: u64, effort: &mut Effort) -> Option<(Scenario, Vec<Order>)> {
    let mut rng = random::stream(seed, "wars puzzle", 0);
    let limit = effort.positions + POSITIONS_PER_SEED;
    while effort.positions < limit {
        let mut positions_left = POSITIONS_PER_LAYOUT;
        let layout = Layout::draw(idea, &mut rng);
        let found = layout.and_then(|layout| make_puzzle(idea, layout, &mut rng, &mut positions_left).ok()?);
        effort.layouts += 1;
        effort.positions += POSITIONS_PER_DRAW + POSITIONS_PER_LAYOUT - positions_left;
        if found.is_some() {
            return found;
        }
    }
    None
}

fn make_puzzle(
    idea: Idea,
    mut layout: Layout,
    rng: &mut Pcg32,
    positions_left: &mut u32,
) -> Result<Option<(Scenario, Vec<Order>)>, OutOfBudget> {
    let Some(solution) = toughen_goal(&mut layout, positions_left)? else { return Ok(None) };
    let scenario = layout.scenario();
    let solution = without_needless_orders(&scenario, solution);
    let steps: Vec<_> = solution::steps(&solution).collect();
    let is_puzzle = STEPS.contains(&steps.len())
        && !greedy_orders(&scenario).iter().any(|orders| wins(&scenario, orders))
        && needs_idea(idea, &scenario, positions_left)?
        && order_matters(&scenario, &steps)
        && (0..RANDOM_TURNS).filter(|_| wins_at_random(&scenario, rng)).nth(MAX_RANDOM_WINS).is_none()
        && !wins_within(&scenario.opening, &scenario.prizes, STEPS.start() - 1)
        && wins_whatever_the_dice(&scenario, &solution);
    Ok(is_puzzle.then_some((scenario, solution)))
}

/// Gives the enemies to destroy as much hp as they can have and still be destroyed, so that little damage is to spare.
/// Returns the win that remains, if there ever was one.
fn toughen_goal(layout: &mut Layout, positions_left: &mut u32) -> Result<Option<Vec<Order>>, OutOfBudget> {
    let mut find_win = |scenario: &Scenario| {
        let plays = Search::find_win(scenario, &|_, _| true, positions_left)?;
        Ok(plays.map(|plays| plays.into_iter().flat_map(Play::orders).collect::<Vec<_>>()))
    };
    let mut goals: Vec<_> = goal_units(&layout.scenario().opening).map(usize::from).collect();
    goals.iter().for_each(|&id| layout.units[id].hp = MIN_GOAL_HP.div_ceil(goals.len() as u8));
    let Some(mut solution) = find_win(&layout.scenario())? else { return Ok(None) };
    while let Some(id) = goals.pop() {
        if layout.units[id].missing_hp() == 0 {
            continue;
        }
        layout.units[id].hp += 1;
        let scenario = layout.scenario();
        if !wins(&scenario, &solution) {
            let Some(other) = find_win(&scenario)? else {
                layout.units[id].hp -= 1;
                continue;
            };
            solution = other;
        }
        goals.insert(0, id);
    }
    Ok(Some(solution))
}

/// `None` if one of them is refused.
fn after_orders(mut position: Position, scenario: &Scenario, orders: &[Order]) -> Option<Position> {
    for &order in orders {
        position.execute(order, &mut WorstDice::new(&scenario.prizes, drop)).ok()?;
    }
    Some(position)
}

/// Under the worst dice.
fn wins(scenario: &Scenario, orders: &[Order]) -> bool {
    after_orders(scenario.opening.clone(), scenario, orders).is_some_and(|position| is_won(&position))
}

fn without_needless_orders(scenario: &Scenario, mut orders: Vec<Order>) -> Vec<Order> {
    loop {
        let mut shorter = (0..orders.len()).rev().map(|index| [&orders[..index], &orders[index + 1..]].concat());
        match shorter.find(|orders| wins(scenario, orders)) {
            Some(shorter) => orders = shorter,
            None => return orders,
        }
    }
}

/// The two obvious turns. Each takes the best shot on offer until there is none: one prefers damage to the enemies that
/// must be destroyed, and the other prefers kills. Both avoid losing a unit if they can.
pub fn greedy_orders(scenario: &Scenario) -> [Vec<Order>; 2] {
    [true, false].map(|prefers_goal| {
        let (mut position, mut orders) = (scenario.opening.clone(), Vec::new());
        while position.outcome().is_none() {
            let goal_hp = |after: &Position| goal_units(after).map(|id| after.unit(id).hp).sum::<u8>();
            let harm_left = |(_, after): &(Play, Position)| {
                let (goal, enemies) = (usize::from(goal_hp(after)), after.army(Side::North).len());
                let losses = position.army(Side::South).difference(after.army(Side::South)).len();
                let aims = if prefers_goal { [goal, enemies] } else { [enemies, goal] };
                (!is_won(after), losses, aims, after.total_hp(Side::North))
            };
            let shots =
                direct_plays(&position).into_iter().filter(|play| matches!(play.action, Some(Order::Attack { .. })));
            let best = shots.map(|play| (play, play.after(&position, &scenario.prizes))).min_by_key(harm_left);
            let Some((play, after)) = best else { break };
            orders.extend(play.orders());
            position = after;
        }
        orders
    })
}

/// Whether the search finds no win once the idea is forbidden.
fn needs_idea(idea: Idea, scenario: &Scenario, positions_left: &mut u32) -> Result<bool, OutOfBudget> {
    let avoids_idea = |position: &Position, play: Play| {
        let goals = goal_units(position);
        !match (idea, play.action) {
            (Idea::Breakthrough, Some(Order::Attack { target, .. })) => !goals.contains(target),
            (Idea::Splash, Some(Order::Attack { unit, target })) => {
                position.unit(unit).kind.stats().weapon == Weapon::Barrage
                    && position.splashed(target).any(|id| goals.contains(id))
            }
            (Idea::MakeWay, _) => play.making_way.is_some(),
            (Idea::Repair, Some(Order::Repair { .. }))
            | (Idea::Transport, Some(Order::Load { .. }))
            | (Idea::Reinforcements, None) => true,
            _ => false,
        }
    };
    match idea {
        // The objective is the idea.
        Idea::CleanSweep => Ok(true),
        Idea::NoLosses => Ok(greed_loses_a_unit(scenario)),
        _ => Ok(Search::find_win(scenario, &avoids_idea, positions_left)?.is_none()),
    }
}

fn greed_loses_a_unit(scenario: &Scenario) -> bool {
    let ends = greedy_orders(scenario).map(|orders| after_orders(scenario.opening.clone(), scenario, &orders));
    ends.iter().flatten().any(|end| end.army(Side::South) != scenario.opening.army(Side::South))
}

/// Whether at most a quarter of the ways to order the steps win.
fn order_matters(scenario: &Scenario, steps: &[&[Order]]) -> bool {
    4 * winning_orderings(scenario, &scenario.opening, steps) <= (1..=steps.len()).product()
}

fn winning_orderings(scenario: &Scenario, position: &Position, steps: &[&[Order]]) -> usize {
    if position.outcome().is_some() {
        return if is_won(position) { (1..=steps.len()).product() } else { 0 };
    }
    let starting_with = |first: usize| {
        let after = after_orders(position.clone(), scenario, steps[first])?;
        Some(winning_orderings(scenario, &after, &[&steps[..first], &steps[first + 1..]].concat()))
    };
    (0..steps.len()).filter_map(starting_with).sum()
}

fn wins_at_random(scenario: &Scenario, rng: &mut Pcg32) -> bool {
    let mut position = scenario.opening.clone();
    while position.outcome().is_none() {
        let plays = direct_plays(&position);
        if plays.is_empty() {
            return false;
        }
        position = plays[rng.random_range(0..plays.len() as u32) as usize].after(&position, &scenario.prizes);
    }
    is_won(&position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reserve_seed_finds_each_idea() {
        for &idea in Idea::ALL {
            assert!(find(idea, RESERVE_SEED, &mut Effort::default()).is_some(), "{idea:?}");
        }
    }
}
