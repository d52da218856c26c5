//! Kills a server at seeded random moments: during play, as a round is being saved, and as a result is being stored.
//! The server is this test run again as a child, on a virtual clock. `VAL_KILLS=500` makes it a long run.

use super::{
    MAIN_MATCH, Player, Progress, SHORT_MATCH, assert_whole, number, on_virtual_clock, play_round, start, text,
    wait_for_checkpoint,
};
use crate::server::database_failures::{child_folder, this_test_as_child};
use crate::server::harness::{TIMEOUT, wait_until};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use tempfile::tempdir;

const DEFAULT_KILLS: u32 = 5;
const ORDERS_VARIABLE: &str = "VAL_TEST_ORDERS";
const REPORT_PREFIX: &str = "report ";
/// Well below the number of crashes in one round at which a match is abandoned.
const MAX_KILLS_IN_A_ROUND: u32 = 4;

#[derive(Serialize, Deserialize)]
struct Orders {
    seed: u64,
    is_public: bool,
    /// None for a new match.
    player: Option<Player>,
}

#[derive(Serialize, Deserialize)]
enum Report {
    Starting,
    Joined { player: Player, score: [u8; 2] },
    Decided([u8; 2]),
    Saved([u8; 2]),
    Finished(String),
}

#[derive(Clone, Copy, Debug)]
enum Moment {
    Restoring,
    Playing,
    /// Just as a round or the match is decided.
    Saving,
    /// Once one more round, or the result, has been saved.
    Later,
}

fn report(report: &Report) {
    println!("{REPORT_PREFIX}{}", serde_json::to_string(report).unwrap());
}

fn play_until_killed(data: &Path, Orders { seed, is_public, player }: Orders) {
    report(&Report::Starting);
    on_virtual_clock(data, seed, move |http, clock, data| {
        let player = match player {
            Some(player) => player,
            None if is_public => Player::at(http, MAIN_MATCH),
            None => Player::host(http, SHORT_MATCH),
        };
        let mut client = player.join_on(clock, http);
        report(&Report::Joined { player: player.clone(), score: player.score(http) });
        loop {
            match play_round(&player, &mut client, http, clock) {
                Progress::Round(score) => {
                    report(&Report::Decided(score));
                    // On a real clock, the disk has twenty seconds before the next round can be decided.
                    wait_for_checkpoint(data, rounds_in(score) + 1);
                    report(&Report::Saved(score));
                }
                Progress::Finished(id) => {
                    report(&Report::Finished(id));
                    return std::thread::sleep(TIMEOUT);
                }
            }
        }
    });
}

/// Returns all that the child reported.
fn run_and_kill(data: &Path, orders: &Orders, moment: Moment, random: &mut Pcg32) -> Vec<Report> {
    let mut command = this_test_as_child(data);
    let mut child =
        command.env(ORDERS_VARIABLE, serde_json::to_string(orders).unwrap()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut reports = lines.filter_map(|line| serde_json::from_str(line.unwrap().split_once(REPORT_PREFIX)?.1).ok());
    let mut seen = Vec::new();
    let max_delay_microseconds = loop {
        seen.push(reports.next().expect("the server runs until it is killed"));
        match (moment, seen.last().unwrap()) {
            (Moment::Later, Report::Finished(_)) => {
                wait_until("the result is stored", || stored_matches(data) > 0);
                break 20_000;
            }
            (_, Report::Finished(_)) => break 20_000,
            (Moment::Saving, Report::Decided(_)) => break 2_000,
            (Moment::Restoring, Report::Starting) | (Moment::Playing, Report::Joined { .. }) => break 200_000,
            (Moment::Later, Report::Saved(_)) => break 200_000,
            _ => {}
        }
    };
    std::thread::sleep(Duration::from_micros(random.random_range(0..max_delay_microseconds)));
    child.kill().unwrap();
    child.wait().unwrap();
    seen.extend(reports);
    seen
}

fn stored_matches(data: &Path) -> i64 {
    number(data, "SELECT count(*) FROM matches")
}

fn rounds_in(score: [u8; 2]) -> u8 {
    score.iter().sum()
}

/// Plays one match to its end, and returns how many kills that took. Counts what each kill cost in `outcomes`.
fn play_match(data: &Path, is_public: bool, random: &mut Pcg32, outcomes: &mut BTreeMap<&str, u32>) -> u32 {
    let stored = || stored_matches(data);
    let (mut player, mut kills, mut kills_in_round) = (None, 0, 0);
    // Each score that must be part of the match, because it was saved or a restore began from it.
    let mut certain = vec![[0, 0]];
    while stored() == 0 {
        let moments = [Moment::Restoring, Moment::Playing, Moment::Saving, Moment::Saving, Moment::Later];
        let moment = moments[random.random_range(0..moments.len())];
        let moment = if kills_in_round < MAX_KILLS_IN_A_ROUND { moment } else { Moment::Later };
        let orders = Orders { seed: random.random(), is_public, player: player.clone() };
        let reports = run_and_kill(data, &orders, moment, random);
        (kills, kills_in_round) = (kills + 1, kills_in_round + 1);
        for report in &reports {
            match report {
                Report::Joined { player: joined, score } => {
                    player = Some(joined.clone());
                    let last = *certain.last().unwrap();
                    let rounds_gained = i32::from(rounds_in(*score)) - i32::from(rounds_in(last));
                    assert!((0..=1).contains(&rounds_gained), "{last:?} was restored as {score:?}");
                    certain.push(*score);
                }
                Report::Saved(score) => {
                    certain.push(*score);
                    kills_in_round = 0;
                }
                _ => {}
            }
        }
        let saved_round = number(data, "SELECT coalesce(max(round), 0) FROM checkpoints");
        let outcome = match reports.last().unwrap() {
            Report::Starting => "while starting or restoring",
            Report::Joined { .. } | Report::Saved(_) => "during play",
            Report::Decided(score) if saved_round > rounds_in(*score).into() => "just after a checkpoint was written",
            Report::Decided(_) => "before a checkpoint was written",
            Report::Finished(_) if stored() > 0 => "just after a result was stored",
            Report::Finished(_) => "before a result was stored",
        };
        *outcomes.entry(outcome).or_default() += 1;
    }

    assert_eq!(stored(), 1);
    assert_eq!(number(data, "SELECT count(*) FROM checkpoints WHERE round > 1"), 0, "a finished match would resume");
    let server = start(data);
    let id = text(data, "SELECT id FROM matches");
    let result = assert_whole(&server, &id);
    for score in certain {
        let rounds = &result.rounds[..rounds_in(score).into()];
        assert_eq!([0, 1].map(|team| rounds.iter().filter(|round| round.winner == team).count() as u8), score);
    }
    if !is_public {
        let listings = format!("SELECT count(*) FROM rooms, json_tree(saved) WHERE atom = '{id}'");
        assert_eq!(number(data, &listings), 1, "the room lists it once");
    }
    kills
}

#[test]
fn a_kill_at_any_moment_loses_at_most_the_round_it_interrupts() {
    if let Some(data) = child_folder() {
        return play_until_killed(&data, serde_json::from_str(&std::env::var(ORDERS_VARIABLE).unwrap()).unwrap());
    }
    let wanted = std::env::var("VAL_KILLS").map_or(DEFAULT_KILLS, |kills| kills.parse().unwrap());
    let (mut random, mut outcomes) = (Pcg32::seed_from_u64(wanted.into()), BTreeMap::new());
    let (mut kills, mut matches) = (0, 0);
    while kills < wanted {
        let data = tempdir().unwrap();
        drop(start(data.path()));
        kills += play_match(data.path(), matches % 4 == 3, &mut random, &mut outcomes);
        matches += 1;
        assert_eq!(text(data.path(), "PRAGMA integrity_check"), "ok");
    }
    println!("{kills} kills in {matches} matches: {outcomes:#?}");
}
