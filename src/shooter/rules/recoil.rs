//! Recoil: each gun's fixed pattern, and how a burst builds up and recovers.
//!
//! The server adds the recoil to a command's aim, and the page adds the same to its view, so a shot goes through the
//! crosshair. `tests/data/rule-vectors.json` holds the page's prediction to this.

use super::millis;
use super::weapons::WeaponSpec;
use crate::engine::geometry::centidegrees;

/// A burst is forgotten this long after its last shot.
pub const RECOVERY_TICKS: u32 = millis(400);
/// What is left of recoil and spread when crouched.
pub const CROUCHED_PERCENT: i32 = 85;
/// A burst's length is counted in 256ths of a shot, because it recovers smoothly.
const ONE_SHOT: i32 = 256;
const SPREAD_PER_SHOT: i32 = centidegrees(35);
const MAX_BURST_SPREAD: i32 = centidegrees(300);

/// An offset from the aim: yaw, then pitch.
pub type Kick = [i16; 2];

/// Converts a pattern from hundredths of a degree.
const fn pattern<const SHOTS: usize>(mut kicks: [Kick; SHOTS]) -> [Kick; SHOTS] {
    const fn angle(hundredths: i16) -> i16 {
        centidegrees(hundredths.abs() as i32) as i16 * hundredths.signum()
    }
    let mut shot = 0;
    while shot < SHOTS {
        kicks[shot] = [angle(kicks[shot][0]), angle(kicks[shot][1])];
        shot += 1;
    }
    kicks
}

// Entry n is where a shot goes after n others. A burst that is longer than its pattern stays at the last entry.
pub const NONE: &[Kick] = &[[0, 0]];
pub const LIGHT_PISTOL: &[Kick] =
    &pattern([[0, 0], [0, 55], [10, 120], [-10, 185], [-35, 235], [-15, 270], [25, 290], [50, 300]]);
pub const HEAVY_PISTOL: &[Kick] = &pattern([[0, 0], [10, 260], [35, 420], [60, 520]]);
pub const SNIPER: &[Kick] = &pattern([[0, 0], [0, 180]]);
/// A low climb, then a quick weave.
#[rustfmt::skip]
pub const SPECTRE: &[Kick] = &pattern([
    [0, 0], [0, 20], [5, 50], [10, 90], [20, 140], [25, 195], [20, 245], [0, 290], [-35, 325], [-75, 350],
    [-105, 365], [-110, 375], [-80, 382], [-25, 388], [35, 392], [90, 396], [120, 400], [110, 403], [65, 406], [5, 408],
    [-55, 410], [-105, 412], [-125, 414], [-100, 416], [-45, 418], [20, 420], [80, 421], [115, 422], [110, 423], [70, 424],
]);
/// Up, then left, right and left.
#[rustfmt::skip]
pub const PHANTOM: &[Kick] = &pattern([
    [0, 0], [0, 25], [-5, 70], [-5, 130], [0, 200], [10, 275], [15, 345], [5, 405], [-25, 450], [-70, 480],
    [-120, 498], [-160, 508], [-175, 515], [-150, 520], [-95, 525], [-25, 528], [50, 531], [115, 534], [165, 537], [185, 540],
    [165, 542], [110, 544], [40, 546], [-35, 548], [-100, 550], [-150, 552], [-170, 553], [-150, 554], [-100, 555], [-35, 556],
]);
/// Up, then right, left and right.
#[rustfmt::skip]
pub const VANDAL: &[Kick] = &pattern([
    [0, 0], [0, 35], [5, 95], [10, 175], [5, 265], [-10, 355], [-20, 435], [-5, 500], [30, 550], [85, 580],
    [145, 595], [190, 605], [205, 615], [170, 620], [100, 625], [15, 630], [-75, 633], [-155, 636], [-210, 640], [-225, 645],
    [-185, 648], [-110, 650], [-20, 652], [70, 655], [140, 658],
]);

/// The shots that a player has lately fired.
#[derive(Clone, Copy, Debug, Default)]
pub struct Burst {
    /// Its length and its kick, as they were just after the last shot.
    length: i32,
    kick: Kick,
    /// Recovery starts only after this long, so that holding the trigger follows the pattern exactly.
    hold_ticks: u32,
    /// Since the last shot. It counts commands, not the server's ticks, so the page can predict it whatever the jitter.
    ticks: u32,
}

impl Burst {
    /// Call it for each command, before that command can fire.
    pub fn advance(&mut self) {
        self.recover_to(self.ticks + 1);
    }

    /// Makes at least `ticks` have passed since the last shot.
    pub fn recover_to(&mut self, ticks: u32) {
        self.ticks = ticks.clamp(self.ticks, RECOVERY_TICKS);
    }

    pub const fn is_over(&self) -> bool {
        self.length == 0 || self.ticks == RECOVERY_TICKS
    }

    /// Its length at its last shot and the ticks since, or zeros once it is over.
    pub const fn progress(&self) -> (i32, u32) {
        if self.is_over() { (0, 0) } else { (self.length, self.ticks) }
    }

    /// What is left of a value that the last shot set.
    fn remaining(&self, value: i32) -> i32 {
        let ticks_left = RECOVERY_TICKS - self.ticks.max(self.hold_ticks);
        value * ticks_left.cast_signed() / (RECOVERY_TICKS - self.hold_ticks).cast_signed()
    }

    /// The offset of a shot fired now.
    pub fn kick(&self) -> Kick {
        self.kick.map(|angle| self.remaining(angle.into()) as i16)
    }

    /// The random spread that a player with no pitch gets in place of the kick.
    pub fn spread(&self) -> i32 {
        self.remaining((self.length * SPREAD_PER_SHOT / ONE_SHOT).min(MAX_BURST_SPREAD))
    }

    pub fn add_shot(&mut self, spec: &WeaponSpec, is_crouched: bool) {
        let length = self.remaining(self.length) + ONE_SHOT;
        let entry = |index: i32| spec.recoil[(index as usize).min(spec.recoil.len() - 1)].map(i32::from);
        let (before, after) = (entry(length / ONE_SHOT), entry(length / ONE_SHOT + 1));
        let percent = if is_crouched { CROUCHED_PERCENT } else { 100 };
        let kick = [0, 1].map(|axis| {
            let angle = before[axis] + (after[axis] - before[axis]) * (length % ONE_SHOT) / ONE_SHOT;
            (angle * percent / 100) as i16
        });
        *self = Self { length, kick, hold_ticks: spec.recoil_hold_ticks, ticks: 0 };
    }
}
