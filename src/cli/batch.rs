//! Runs many headless matches on all cores, with a progress bar.

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// The results of `play(0)` to `play(count - 1)`, in that order.
pub fn play_all<Outcome: Send>(count: u32, play: impl Fn(u32) -> Outcome + Sync) -> Vec<Outcome> {
    play_all_with(&progress_bar(count), count, play)
}

/// It shows only when standard error is a terminal.
pub fn progress_bar(count: u32) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left{msg}").expect("the template is valid");
    ProgressBar::new(count.into()).with_style(style)
}

pub fn play_all_with<Outcome: Send>(
    bar: &ProgressBar,
    count: u32,
    play: impl Fn(u32) -> Outcome + Sync,
) -> Vec<Outcome> {
    let outcomes = (0..count).into_par_iter().map(&play).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    outcomes
}
