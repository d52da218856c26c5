//! What the load generator measures, and its report.

use crate::shooter::clients::socket::ClientError;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Connecting,
    Seated,
    Spectating,
}

#[derive(Default)]
pub struct Traffic {
    /// Summed over the clients.
    pub time: Duration,
    pub commands_sent: u64,
    pub frames: u64,
    pub bytes: u64,
}

impl Traffic {
    fn per_second(&self, count: u64) -> f64 {
        ratio(count as f64, self.time.as_secs_f64())
    }
}

/// To two places, and 0 when nothing was counted.
fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (part / whole * 100.0).round() / 100.0 } else { 0.0 }
}

/// How often each time came up, in tenths of a millisecond.
#[derive(Default)]
pub struct Histogram(BTreeMap<u128, u64>);

impl Histogram {
    pub fn add(&mut self, time: Duration) {
        *self.0.entry(time.as_micros() / 100).or_default() += 1;
    }

    fn p99_milliseconds(&self) -> f64 {
        let mut left = self.0.values().sum::<u64>() / 100;
        let from_the_top =
            self.0.iter().rev().find(|&(_, &count)| left.checked_sub(count).map(|rest| left = rest).is_none());
        from_the_top.map_or(0.0, |(&tenths, _)| tenths as f64 / 10.0)
    }
}

#[derive(Default)]
pub struct Metrics {
    seats: Traffic,
    spectators: Traffic,
    views: u64,
    bodies: u64,
    pub gaps: Histogram,
    pub lateness: Histogram,
}

impl Metrics {
    /// Where a client's traffic counts now. A seat's counts only during a live round.
    pub const fn traffic(&mut self, role: Role, is_live: bool) -> Option<&mut Traffic> {
        match role {
            Role::Seated if is_live => Some(&mut self.seats),
            Role::Spectating => Some(&mut self.spectators),
            _ => None,
        }
    }

    pub const fn count_bodies(&mut self, in_view: usize) {
        self.views += 1;
        self.bodies += in_view as u64;
    }

    pub fn report(&self, clients: &[(Role, Option<&ClientError>)], measured: Duration) -> Report {
        let count = |role| clients.iter().filter(|(own, _)| *own == role).count();
        let errors = || clients.iter().filter_map(|&(_, error)| error);
        let Self { seats, spectators, .. } = self;
        Report {
            seats: count(Role::Seated),
            lost: errors().count(),
            first_loss: errors().next().map(ToString::to_string),
            frames: seats.per_second(seats.frames),
            bytes: seats.per_second(seats.bytes),
            commands: seats.per_second(seats.commands_sent),
            bodies: ratio(self.bodies as f64, self.views as f64),
            live_share: ratio(seats.time.as_secs_f64(), measured.as_secs_f64() * count(Role::Seated) as f64),
            gap_p99_ms: self.gaps.p99_milliseconds(),
            own_lateness_p99_ms: self.lateness.p99_milliseconds(),
            spectators: count(Role::Spectating),
            spectator_frames: spectators.per_second(spectators.frames),
            spectator_bytes: spectators.per_second(spectators.bytes),
        }
    }
}

/// Rates are for one seat in one second of a live round, or for one spectator in one second.
#[derive(Debug, Serialize)]
pub struct Report {
    seats: usize,
    lost: usize,
    first_loss: Option<String>,
    frames: f64,
    bytes: f64,
    commands: f64,
    bodies: f64,
    live_share: f64,
    gap_p99_ms: f64,
    own_lateness_p99_ms: f64,
    spectators: usize,
    spectator_frames: f64,
    spectator_bytes: f64,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { seats, frames, bytes, commands, spectators, spectator_frames, spectator_bytes, .. } = self;
        writeln!(out, "Seats               {seats}, in a live round {:.0}% of the time", self.live_share * 100.0)?;
        writeln!(out, "Each seat-second    {frames:.1} frames and {bytes:.0} bytes down, {commands:.1} commands up")?;
        writeln!(out, "Bodies in view      {:.1}", self.bodies)?;
        writeln!(out, "Snapshot gap, p99   {:.1} ms", self.gap_p99_ms)?;
        writeln!(out, "Own lateness, p99   {:.1} ms", self.own_lateness_p99_ms)?;
        if *spectators > 0 {
            let each = format!("each {spectator_frames:.1} frames and {spectator_bytes:.0} bytes a second");
            writeln!(out, "Spectators          {spectators}, {each}")?;
        }
        write!(out, "Lost                {}", self.lost)?;
        self.first_loss.as_ref().map_or(Ok(()), |why| write!(out, "; the first: {why}"))
    }
}
