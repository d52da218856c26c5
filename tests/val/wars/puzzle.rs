//! The daily puzzle: what is generated, what counts as a solution, and a puzzle's session.

use super::{grass_field, north, position, south, with};
use crate::committed::assert_committed;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};
use val::wars::Game;
use val::wars::maps::Scenario;
use val::wars::puzzle::{Date, Idea, InvalidDate, Progress, Puzzle, Solved, describe, greedy_orders};
use val::wars::puzzle::{RULES, wins_whatever_the_dice};
use val::wars::rules::{Ending, Event, Hex, Kind, Order, Side};
use val::wars::session::{GameSession, Opening, Refusal, Request, Response, SavedGame, Seeds, Status, Visitor};

const PLAYER: u128 = 1;

/// Two of each idea.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| date("2025-01-16").and_earlier().map(Puzzle::of).collect());

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

/// Orders that are refused are skipped.
fn played(mut game: Game, orders: &[Order]) -> Game {
    for &order in orders {
        let _ = game.play(Side::South, order);
    }
    game
}

fn with_real_dice(scenario: &Scenario, seed: u64, orders: &[Order]) -> Game {
    played(Game::from_scenario(scenario.clone(), seed, false), orders)
}

fn as_puzzle(scenario: &Scenario, orders: &[Order]) -> Game {
    played(Game::from_scenario(scenario.clone(), 0, false).with_puzzle_dice(true), orders)
}

fn is_won(game: &Game) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner == Some(Side::South))
}

/// The goal is to destroy the first unit.
fn scenario(fields: Value) -> Scenario {
    let fields = with(fields, "objective", json!({"goal": {"destroy": 0}, "turns": 1}));
    Scenario { opening: position(&fields).with_rules(RULES), prizes: Vec::new() }
}

#[test]
fn each_solution_wins_as_a_puzzle_and_with_real_dice() {
    for Puzzle { date, scenario, solution, effort, .. } in PUZZLES.iter() {
        assert!(is_won(&as_puzzle(scenario, solution)), "{date}");
        assert!((0..100).all(|seed| is_won(&with_real_dice(scenario, seed, solution))), "{date}");
        assert!(!effort.used_reserve_seed, "{date}");
        // What is stored must be readable.
        assert_eq!(position(&json!(scenario.opening)), scenario.opening, "{date}");
    }
}

#[test]
fn greedy_play_fails_and_so_do_the_steps_in_reverse() {
    for Puzzle { date, scenario, solution, .. } in PUZZLES.iter() {
        for orders in greedy_orders(scenario) {
            assert!(!orders.is_empty() && !is_won(&as_puzzle(scenario, &orders)), "{date}");
        }
        let steps = describe(scenario, solution);
        assert!((4..=6).contains(&steps.len()), "{date}");
        let reversed: Vec<_> = steps.iter().rev().flat_map(|step| step.orders).copied().collect();
        assert!(!is_won(&as_puzzle(scenario, &reversed)), "{date}");
    }
}

#[test]
fn the_days_take_the_ideas_in_turn_and_each_solution_uses_its_own() {
    assert!(Idea::ALL.iter().all(|&idea| PUZZLES[..Idea::ALL.len()].iter().any(|puzzle| puzzle.idea == idea)));
    for Puzzle { date, idea, scenario, solution, .. } in PUZZLES.iter() {
        let game = as_puzzle(scenario, solution);
        let has = |is_it: fn(&Event) -> bool| game.events().iter().any(is_it);
        let uses_idea = match idea {
            Idea::Breakthrough => has(|event| matches!(event, Event::UnitAttacked { target: 1.., splash: false, .. })),
            Idea::Repair => has(|event| matches!(event, Event::UnitRepaired { .. })),
            Idea::CleanSweep => game.position().army(Side::North).is_empty(),
            Idea::MakeWay => describe(scenario, solution).iter().any(|step| step.text.contains("moves aside")),
            Idea::Reinforcements => has(|event| matches!(event, Event::PrizeReleased { .. })),
            Idea::Splash => has(|event| matches!(event, Event::UnitAttacked { target: 0, splash: true, .. })),
            Idea::NoLosses => game.position().army(Side::South) == scenario.opening.army(Side::South),
            Idea::Transport => has(|event| matches!(event, Event::UnitUnloaded { .. })),
        };
        assert!(uses_idea, "{date}: {idea:?}");
    }
}

/// A change to the generator changes every day's puzzle, including those that players have already discussed.
#[test]
fn the_committed_digests_of_the_first_puzzles_are_current() {
    let line = |Puzzle { date, scenario, solution, .. }: &Puzzle| {
        let hash = Sha256::digest(json!([scenario.opening, solution]).to_string());
        format!("{date} {}\n", data_encoding::HEXLOWER.encode(&hash[..8]))
    };
    assert_committed("tests/data/wars-puzzle-digest.txt", &PUZZLES.iter().rev().map(line).collect::<String>());
}

#[test]
fn a_shot_that_needs_more_than_the_lowest_roll_never_solves_a_puzzle() {
    let shot = [Order::Attack { unit: 1, target: 0 }];
    let against = |hp| scenario(grass_field(&[with(north(Kind::Bulwark, 4, 4), "hp", hp), south(Kind::Bulwark, 4, 5)]));
    assert!(wins_whatever_the_dice(&against(4), &shot) && is_won(&as_puzzle(&against(4), &shot)));
    assert!((0..20).any(|seed| is_won(&with_real_dice(&against(5), seed, &shot))));
    assert!(!wins_whatever_the_dice(&against(5), &shot));
    let game = as_puzzle(&against(10), &shot);
    // It rolls 4, and takes a roll of 6 from a Bulwark at six tenths of its strength.
    assert_eq!([0, 1].map(|id| game.position().unit(id).hp), [6, 6]);
}

#[test]
fn a_puzzles_forecasts_say_exactly_what_its_dice_then_do() {
    for Puzzle { date, scenario, solution, .. } in PUZZLES.iter() {
        for given in 0..solution.len() {
            let game = as_puzzle(scenario, &solution[..given]);
            for advice in game.advice() {
                for shot in advice.targets.iter().filter(|shot| shot.in_range) {
                    let (unit, target, forecast) = (advice.unit, shot.target, &shot.forecast);
                    let after = played(game.clone(), &[Order::Attack { unit, target }]);
                    let answer = forecast.return_fire.as_ref().map_or(0, |answer| answer.damage[0]);
                    for (id, damage) in [(target, forecast.by_roll[forecast.by_roll.len() - 1]), (unit, answer)] {
                        let expected = game.position().unit(id).hp.saturating_sub(damage);
                        assert_eq!(after.position().unit(id).hp, expected, "{date}");
                    }
                    assert_eq!(forecast.kill_percent, if after.position().is_alive(target) { 0 } else { 100 });
                }
            }
        }
    }
}

#[test]
fn a_win_that_relies_on_losing_a_unit_to_high_return_fire_is_luck() {
    let with_first_hp = |hp| {
        let units = [north(Kind::Sabre, 0, 0), with(south(Kind::Bulwark, 0, 1), "hp", hp), south(Kind::Sabre, 0, 2)];
        scenario(json!({"rows": ["g", "g", "g"], "units": units}))
    };
    let orders = [
        Order::Attack { unit: 1, target: 0 },
        Order::Move { unit: 2, to: Hex::new(0, 1) },
        Order::Attack { unit: 2, target: 0 },
    ];
    let ending = |hp| as_puzzle(&with_first_hp(hp), &orders).outcome().map(|outcome| (outcome.winner, outcome.ending));
    assert_eq!(ending(3), Some((Some(Side::North), Ending::NeededLuck)));
    assert!((0..20).any(|seed| !is_won(&with_real_dice(&with_first_hp(3), seed, &orders))));
    // With 1 hp it falls to any roll, so the sacrifice is sound.
    assert_eq!(ending(1), Some((Some(Side::South), Ending::Elimination)));
}

#[test]
fn nothing_is_proved_where_rockets_could_flood() {
    let field = grass_field(&[with(north(Kind::Bulwark, 4, 4), "hp", 5), south(Kind::Mortar, 4, 6)]);
    let at_height = |height| scenario(with(field.clone(), "heights", vec![vec![height; 10]; 10]));
    let shot = [Order::Attack { unit: 1, target: 0 }];
    assert!(wins_whatever_the_dice(&at_height(61), &shot) && !wins_whatever_the_dice(&at_height(60), &shot));
}

#[test]
fn a_date_is_a_utc_day_from_the_first_puzzle_to_today() {
    let midnight = UNIX_EPOCH + Duration::from_secs(1_835_395_200);
    assert_eq!(Date::at(midnight).to_string(), "2028-02-29");
    assert_eq!(Date::at(midnight - Duration::from_secs(1)), date("2028-02-28"));
    assert_eq!(Date::at(UNIX_EPOCH), date("2025-01-01"));
    for text in ["", "today", "2027-02-29", "2027-13-01", "2027-01", "2027-01-01-01", "-1-1-1", "99999-01-01"] {
        assert_eq!(text.parse::<Date>(), Err(InvalidDate::Malformed), "{text}");
    }
    assert_eq!("2024-12-31".parse::<Date>(), Err(InvalidDate::TooEarly));
    assert_eq!("9999-12-31".parse::<Date>(), Err(InvalidDate::NotOutYet));
    assert_eq!(date("2027-01-02").require_out_by(date("2027-01-01")), Err(InvalidDate::NotOutYet));
}

#[test]
fn a_streak_counts_days_solved_on_the_day_and_ends_once_one_is_missed() {
    let on_the_day = ["2025-02-26", "2025-02-27", "2025-02-28", "2025-03-02", "2025-03-03"];
    let mut bests = on_the_day.map(|day| Solved::OnTheDay.as_best(date(day))).to_vec();
    bests.extend([Solved::Late.as_best(date("2025-03-01")), ("range.flicks".to_owned(), 2)]);
    let progress = Progress::from_bests(bests.iter().map(|(name, value)| (name.as_str(), *value)));
    assert_eq!(["2025-03-03", "2025-03-04", "2025-03-05"].map(|today| progress.streak(date(today))), [2, 2, 0]);
    assert_eq!((progress.longest_streak(), progress.solved_count()), (3, 6));
}

struct Solver {
    session: GameSession,
    visitor: Visitor,
}

impl Solver {
    /// The game is read back from its stored form.
    fn start(puzzle: &Puzzle, today: Date) -> Self {
        let saved = SavedGame::for_puzzle(puzzle, today, Seeds { dice: 1, search: 1 }, PLAYER);
        let (saved, opening) = serde_json::from_value(json!([saved, Opening::of(puzzle.scenario.clone())])).unwrap();
        let mut session = GameSession::resume(saved, opening, []).unwrap();
        Self { visitor: session.join(Some(PLAYER), false), session }
    }

    /// Gives the state afterwards.
    fn ask(&mut self, request: Request) -> Value {
        assert_eq!(self.session.handle(&self.visitor, request), Ok(Response::Done));
        let updates = std::iter::from_fn(|| self.session.next_update(&mut self.visitor, Status::default(), "test"));
        serde_json::from_str(&updates.last().unwrap()).unwrap()
    }

    fn give(&mut self, orders: &[Order]) -> Value {
        orders.iter().map(|&order| self.ask(Request::Order { order })).reduce(|_, last| last).unwrap()
    }
}

#[test]
fn a_puzzle_can_be_failed_and_retried_and_counts_for_the_streak_only_on_its_day() {
    let puzzle = &PUZZLES[1];
    for (today, solved) in [(puzzle.date, Solved::OnTheDay), (PUZZLES[0].date, Solved::Late)] {
        let mut solver = Solver::start(puzzle, today);
        let failed = solver.give(&[Order::EndTurn]);
        assert_eq!(
            (&failed["outcome"]["ending"], &failed["puzzle"]["solution"]),
            (&json!("out_of_turns"), &json!(null))
        );
        assert!(solver.session.rewards().is_empty() && solver.session.search_job().is_none());
        // A rematch would be a game with a puzzle's date, and no puzzle in it.
        assert_eq!(solver.ask(Request::Rematch)["position"], json!(puzzle.scenario.opening));
        assert_eq!(solver.give(&puzzle.solution)["puzzle"]["earned"], json!(solved));
        assert_eq!(solver.session.rewards(), [solved.as_best(puzzle.date)]);
        assert_eq!(solver.ask(Request::Solution)["puzzle"]["earned"], json!(solved));
    }
}

#[test]
fn the_solution_is_played_a_step_at_a_time_and_once_seen_earns_nothing() {
    for puzzle in PUZZLES.iter() {
        let mut solver = Solver::start(puzzle, puzzle.date);
        let spectator = solver.session.join(Some(PLAYER + 1), false);
        assert_eq!(solver.session.handle(&spectator, Request::Solution), Err(Refusal::Spectating));
        solver.give(&puzzle.solution[..1]);
        let mut state = solver.ask(Request::Solution);
        assert_eq!(state["position"], json!(puzzle.scenario.opening));
        for played in 0..state["puzzle"]["solution"].as_array().unwrap().len() {
            assert_eq!(state["puzzle"]["steps_played"], played);
            state = solver.ask(Request::Solution);
        }
        assert_eq!(state["outcome"]["winner"], "south");
        solver.ask(Request::Retry);
        assert_eq!(solver.give(&puzzle.solution)["outcome"]["winner"], "south");
        assert!(solver.session.rewards().is_empty());
    }
}

#[test]
fn a_saved_puzzle_keeps_its_own_board_and_solution_whatever_its_date_now_gives() {
    let as_it_was = Puzzle { date: PUZZLES[0].date, ..PUZZLES[1].clone() };
    let mut solver = Solver::start(&as_it_was, as_it_was.date);
    let state = solver.ask(Request::Solution);
    assert_eq!(state["position"], json!(as_it_was.scenario.opening));
    assert_eq!(state["puzzle"]["name"], as_it_was.idea.name());
    assert_eq!(state["puzzle"]["solution"][0], describe(&as_it_was.scenario, &as_it_was.solution)[0].text);
}
