//! The balance report, and its intervals.

use super::map_text;
use rand::RngExt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use val::engine::random;
use val::engine::statistics::WinRate;
use val::shooter::headless::balance::{self, Balance};
use val::shooter::map::Map;

/// What a beginner draws: one open yard, with a block in the middle and a site in each of the defenders' corners.
fn plain_yard() -> Arc<Map> {
    let text = map_text(30, 24, |column, row| match (column, row) {
        (13..=17, 1 | 22) => '@',
        (12..=18, ..=2) => 'd',
        (12..=18, 21..) => 'p',
        (3..=7, 4..=8) => 'a',
        (22..=26, 4..=8) => 'b',
        (10..=20, 9..=14) => '#',
        (4 | 25, 14) => '*',
        _ => 'm',
    });
    Map::load(&text).unwrap()
}

#[test]
fn bots_play_a_plain_map_and_the_report_accounts_for_every_round() {
    let map = plain_yard();
    let figures = balance::play(&map, 1, &AtomicBool::new(false)).unwrap();
    let mut balance = Balance::new(&map);
    assert!(balance.report().findings.is_empty());
    balance.add(figures.clone());
    let report = balance.report();

    let (attack, defence) = (report.attack.unwrap(), report.defence.unwrap());
    assert_eq!((attack.games, attack.share), (figures.rounds, figures.attack_wins as f64 / figures.rounds as f64));
    assert!(attack.share > 0.0 && defence.share > 0.0 && figures.stalls == 0, "{attack}");
    assert!(report.findings[0].contains("too few matches"), "{:?}", report.findings);
    assert_eq!(report.sites.iter().map(|site| site.plants).sum::<u64>(), figures.plants.len() as u64);
    assert!(!figures.plants.is_empty() && report.sites.iter().all(|site| site.attack_wins <= site.plants));
    assert_eq!(report.deaths.iter().map(|tile| tile.defenders as usize).sum::<usize>(), figures.defender_deaths.len());
    assert_eq!(figures.first_contact_ticks.len() as u64, figures.rounds);
    assert!((1.0..15.0).contains(&report.first_contact.unwrap().median), "{:?}", report.first_contact);
}

#[test]
fn a_cancelled_match_gives_no_figures() {
    assert!(balance::play(&plain_yard(), 1, &AtomicBool::new(true)).is_none());
}

#[test]
fn the_interval_holds_the_true_rate_when_rounds_within_a_match_go_together() {
    let rng = &mut random::stream(1, "matches", 0);
    let (mut honest, mut naive) = (0, 0);
    for _ in 0..1000 {
        // One match leans one way and the next another, and on average neither side is favoured.
        let mut play = |_| {
            let lean = rng.random_range(0.15..0.85);
            ((0..20).filter(|_| rng.random_bool(lean)).count() as u64, 20)
        };
        let matches: Vec<(u64, u64)> = (0..balance::MATCHES).map(&mut play).collect();
        let rate = WinRate::clustered(&matches);
        let holds_half = |rate: WinRate| u32::from((rate.low..=rate.high).contains(&0.5));
        honest += holds_half(rate);
        naive += holds_half(WinRate::new(rate.share * rate.games as f64, rate.games));
    }
    assert!((930..=975).contains(&honest) && naive < 800, "{honest} and {naive} of 1000");
}
