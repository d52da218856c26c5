//! Integer value noise: a function of the seed and the hex alone, whatever the size of the map.

use crate::wars::rules::Hex;

const ONE: i64 = 1 << 12;

/// From 0 to 8.
pub fn roughness(seed: u64, hex: Hex) -> u16 {
    (lattice(seed, hex.column().into(), hex.row().into()) % 9) as u16
}

/// Three octaves of noise. The largest features are about `size` hexes across.
pub fn fractal(seed: u64, hex: Hex, size: i64) -> i64 {
    // Columns stand 0.87 of a row apart, and odd ones half a row lower.
    let x = i64::from(hex.column()) * ONE * 87 / 100;
    let y = i64::from(hex.row()) * ONE + i64::from(hex.column() & 1) * ONE / 2;
    let octave = |octave: u32| smooth(seed.wrapping_add(octave.into()), (x << octave) / size, (y << octave) / size);
    4 * octave(0) + 2 * octave(1) + octave(2)
}

fn smooth(seed: u64, x: i64, y: i64) -> i64 {
    let blend = |from: i64, to: i64, at: i64| {
        let part = at % ONE;
        from + (to - from) * (part * part * (3 * ONE - 2 * part) / (ONE * ONE)) / ONE
    };
    let along = |row| blend(lattice(seed, x / ONE, row), lattice(seed, x / ONE + 1, row), x);
    blend(along(y / ONE), along(y / ONE + 1), y)
}

/// Sixteen well-mixed bits.
fn lattice(seed: u64, x: i64, y: i64) -> i64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(mix(seed ^ 0x5bd1_e995) ^ (x << 32 | y) as u64)) >> 48) as i64
}
