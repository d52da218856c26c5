//! A map's balance report, as `val simulate` prints it.

use crate::engine::statistics::WinRate;
use crate::shooter::headless::balance::{BalanceReport, ContactSeconds};
use std::fmt;

pub fn write(out: &mut fmt::Formatter, report: &BalanceReport) -> fmt::Result {
    writeln!(out, "\nBalance of {}", report.map)?;
    for (side, rate) in [("Attackers", report.attack), ("Defenders", report.defence)] {
        let Some(WinRate { games, share, low, high }) = rate else { continue };
        let [share, low, high] = [share, low, high].map(|fraction| fraction * 100.0);
        writeln!(out, "  {side} win {share:.1}% of {games} rounds (95% interval {low:.1}–{high:.1}%)")?;
    }
    for site in &report.sites {
        let (name, share) = (&site.name, site.share * 100.0);
        writeln!(out, "  {name} has {share:.1}% of plants; attackers won {} of its {}", site.attack_wins, site.plants)?;
    }
    if let Some(ContactSeconds { quick, median, slow }) = report.first_contact {
        writeln!(out, "  First contact after {median:.1} s at the median, and mostly from {quick:.1} to {slow:.1} s")?;
    }
    report.findings.iter().try_for_each(|finding| writeln!(out, "  {finding}"))
}
