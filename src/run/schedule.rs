//! Spreads a program's cases over several stages.

use super::machine::Machine;
use super::perform::perform;
use super::responder::Script;
use super::stage::{Built, Stage};
use crate::model::{Case, Limits, Observation};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn observe(
    program: &Built,
    cases: &[&Case],
    limits: Limits,
    lanes: usize,
    machine: &Machine,
) -> io::Result<Vec<Observation>> {
    let next = AtomicUsize::new(0);
    let lane = || -> io::Result<Vec<(usize, Observation)>> {
        let mut stage = Stage::new(program, machine)?;
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(case) = cases.get(index) else {
                return Ok(done);
            };
            done.push((
                index,
                perform(&mut stage, case, &mut Script::new(case), limits)?.observation,
            ));
        }
    };
    let mut done = std::thread::scope(|scope| {
        let others: Vec<_> = (1..lanes.min(cases.len()))
            .map(|_| scope.spawn(lane))
            .collect();
        let mut done = lane()?;
        for other in others {
            done.extend(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            );
        }
        io::Result::Ok(done)
    })?;
    done.sort_by_key(|(index, _)| *index);
    Ok(done
        .into_iter()
        .map(|(_, observation)| observation)
        .collect())
}
