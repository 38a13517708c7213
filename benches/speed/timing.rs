//! Wall times, in seconds, and their medians.

use crate::support::Outcome;
use std::process::Command;
use std::time::Instant;

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let value = work();
    (start.elapsed().as_secs_f64(), value)
}

/// Times a command that must succeed.
pub fn run(command: &mut Command) -> (f64, Outcome) {
    let (seconds, outcome) = timed(|| Outcome::of(command));
    assert_eq!(outcome.code, 0, "{command:?}: {outcome:#?}");
    (seconds, outcome)
}

/// The contestants take turns, so that a passing load on the machine falls on all of them.
pub fn medians<const N: usize>(repeats: usize, contestants: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..repeats)
        .map(|_| contestants.map(|measure| measure()))
        .collect();
    std::array::from_fn(|index| median(rounds.iter().map(|round| round[index])))
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
