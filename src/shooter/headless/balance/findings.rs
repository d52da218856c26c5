//! A balance report's figures, put into words for a map's author.

use super::BalanceReport;
use crate::engine::statistics::WinRate;
use std::ops::RangeInclusive;

/// The attackers' share of the rounds on a map that players would call even, and on one that they would accept.
const EVEN: RangeInclusive<f64> = 0.45..=0.55;
const ACCEPTABLE: RangeInclusive<f64> = 0.38..=0.62;
/// With fewer rounds or plants than this, nothing is said of the sites.
const MIN_SAMPLE: u64 = 60;
const MIN_PLANTS_PER_ROUND: f64 = 0.25;
/// Bots try both sites equally often, so one with less of the plants than this is much harder to take.
const MIN_SITE_SHARE: f64 = 0.33;
/// The usual time to first contact, in a round and after a deathmatch spawn.
const ROUND_CONTACT_SECONDS: RangeInclusive<f64> = 1.5..=25.0;
const DEATHMATCH_CONTACT_SECONDS: RangeInclusive<f64> = 0.5..=6.0;

pub fn of(report: &BalanceReport) -> Vec<String> {
    if report.matches == 0 {
        return Vec::new();
    }
    let sides = report.attack.map(|attack| sides(attack).to_owned());
    [sides, sites(report), contact(report)].into_iter().flatten().collect()
}

/// A side is said to be favoured only when the interval leaves out a half.
fn sides(WinRate { share, low, high, .. }: WinRate) -> &'static str {
    if low > 0.5 && !EVEN.contains(&share) {
        "The map favours the attackers. Move the sites nearer the defenders, narrow the ways in, or put more cover on the sites."
    } else if high < 0.5 && !EVEN.contains(&share) {
        "The map favours the defenders. Give the attackers more ways into the sites and cover on the way, or lengthen the defenders' run between the sites."
    } else if ACCEPTABLE.contains(&low) && ACCEPTABLE.contains(&high) {
        "The sides are about even."
    } else {
        "There are too few matches to tell which side the map favours."
    }
}

fn sites(report: &BalanceReport) -> Option<String> {
    let plants: u64 = report.sites.iter().map(|site| site.plants).sum();
    let hardest = report.sites.iter().min_by_key(|site| site.plants)?;
    if report.rounds >= MIN_SAMPLE && (plants as f64) < MIN_PLANTS_PER_ROUND * report.rounds as f64 {
        return Some("Few rounds get as far as a plant. Give the attackers covered ways to the sites.".to_owned());
    }
    (plants >= MIN_SAMPLE && hardest.share < MIN_SITE_SHARE).then(|| {
        format!(
            "{} is much harder to take than the other site. Add a way in, or cover near its entrances.",
            hardest.name
        )
    })
}

fn contact(report: &BalanceReport) -> Option<String> {
    let usual = if report.mode.is_spike() { ROUND_CONTACT_SECONDS } else { DEATHMATCH_CONTACT_SECONDS };
    let finding = match report.first_contact.map_or(f64::INFINITY, |contact| contact.median) {
        seconds if seconds < *usual.start() => {
            "Enemies see each other almost at once. Break up the long views with buildings."
        }
        seconds if seconds > *usual.end() => {
            "Enemies take a long time to meet. Make the map smaller, or its ways more direct."
        }
        _ if report.mode.is_spike() => return None,
        _ => "Players find a fight soon after they spawn, and have a moment to get ready.",
    };
    Some(finding.to_owned())
}
