//! A mutation fuzzer: it damages valid inputs at random.
//! `VAL_FUZZ=1000` tries a thousand times as many, and `VAL_FUZZ_SEED` other ones.

use crate::heap;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::panic::{AssertUnwindSafe, catch_unwind};

const MAX_HEAP_BYTES: isize = 4 << 20;
const BOUNDARY_NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "9",
    "10",
    "255",
    "32767",
    "-32768",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e999",
    "null",
];
const SPECIAL_TOKENS: [&str; 16] =
    ["\0", "\n", "\n\n", "\"", ",", ";", ":", "=", "%", "[", "@", "*", "é", "\u{202e}", "\u{fdfa}", "\\ud800"];

fn env_number(name: &str) -> u64 {
    std::env::var(name).map_or(1, |value| value.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

fn mutate(input: &mut Vec<u8>, other: &[u8], random: &mut Pcg32) {
    let at = random.random_range(0..=input.len());
    let end = input.len().min(at + random.random_range(1..9));
    match random.random_range(0..9) {
        // Flip a bit.
        0 => input[at..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << random.random_range(0..8)),
        // Overwrite a few bytes, at random or with a pattern.
        1 => input[at..end].fill_with(|| random.random()),
        2 => input[at..end].fill([0, 0x55, 0xaa, 0xff][random.random_range(0..4)]),
        // Delete them.
        3 => drop(input.drain(at..end)),
        // Splice on the end of another sample.
        4 => drop(input.splice(at.., other[random.random_range(0..=other.len())..].iter().copied())),
        // Repeat them many times.
        5 => drop(input.splice(at..at, input[at..end].repeat(random.random_range(1..400)))),
        // Insert a token that parsers treat specially.
        6 => drop(input.splice(at..at, SPECIAL_TOKENS[random.random_range(0..SPECIAL_TOKENS.len())].bytes())),
        // Copy a byte to another place.
        7 => {
            let last = input.len().saturating_sub(1);
            input.get(at).copied().into_iter().for_each(|byte| input[random.random_range(0..=last)] = byte);
        }
        // Replace the next number with a boundary value.
        _ => {
            let start = at + input[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let digits = input[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            input.splice(
                start..start + digits,
                BOUNDARY_NUMBERS[random.random_range(0..BOUNDARY_NUMBERS.len())].bytes(),
            );
        }
    }
}

/// Gives `parse` a sample's index and a damaged copy of it. `parse` says whether it accepted that.
///
/// Fails on a panic or on too much memory, and also if everything or nothing is accepted: that run would show little.
pub fn fuzz(cases: u64, samples: &[impl AsRef<[u8]>], mut parse: impl FnMut(usize, &[u8]) -> bool) {
    let (cases, seed) = (cases * env_number("VAL_FUZZ"), env_number("VAL_FUZZ_SEED"));
    let mut random = Pcg32::seed_from_u64(seed);
    let (mut accepted, mut peak_bytes, held_before) = (0, 0, heap::held());
    for case in 0..cases {
        let [index, other] = [(); 2].map(|()| random.random_range(0..samples.len()));
        let mut input = samples[index].as_ref().to_vec();
        (0..random.random_range(1..4)).for_each(|_| mutate(&mut input, samples[other].as_ref(), &mut random));
        let peak = catch_unwind(AssertUnwindSafe(|| heap::peak_of(|| accepted += u64::from(parse(index, &input)))));
        peak_bytes = peak_bytes.max(peak.unwrap_or(isize::MAX));
        assert!(peak_bytes < MAX_HEAP_BYTES, "case {case} of seed {seed}: {}", input.escape_ascii());
    }
    assert!(heap::held() - held_before < MAX_HEAP_BYTES, "memory is kept from case to case");
    assert!(0 < accepted && accepted < cases, "{accepted} of {cases} were accepted");
    println!("{cases} cases, {accepted} accepted, at most {peak_bytes} bytes held");
}
