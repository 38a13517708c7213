//! `-j N` against `-j 1`.

use crate::class::Class;
use crate::timing::medians;
use crate::{Bench, table};

pub fn count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn compare(bench: &Bench) {
    let cores = count();
    let students = bench.sizes.students_per_core * cores;
    let class = Class::uniform(bench, students);
    let one_job = || class.time(&["-j", "1"]);
    let [all, free, pinned] = medians(
        bench.sizes.repeats,
        [
            &|| class.time(&["-j", &cores.to_string()]),
            &one_job,
            &|| on_one_core(one_job),
        ],
    );
    let what = format!("{students} submissions, `-j {cores}`");
    table::row(&what, &table::time(all), "", None);
    let least = 0.8 * cores as f64;
    for (how, seconds) in [("", free), (" pinned to one core", pinned)] {
        let ratio = seconds / all;
        table::row(
            &format!("{students} submissions, `-j 1`{how}"),
            &table::time(seconds),
            &format!("{ratio:.2} times the time of `-j {cores}`"),
            Some((&format!("at least {least:.1} times"), ratio >= least)),
        );
    }
}

/// Processes inherit the cores of the thread that starts them.
#[cfg(target_os = "linux")]
fn on_one_core(measure: impl Fn() -> f64) -> f64 {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let all = sched_getaffinity(None).unwrap();
    let mut one = CpuSet::new();
    one.set(sched_getcpu());
    sched_setaffinity(None, &one).unwrap();
    let seconds = measure();
    sched_setaffinity(None, &all).unwrap();
    seconds
}

#[cfg(not(target_os = "linux"))]
fn on_one_core(_: impl Fn() -> f64) -> f64 {
    panic!("the `cores` section needs Linux")
}
