//! Measures a run against its limits.

use super::platform::Usage;
use super::warden::Exit;
use crate::model::{Limit, Limits};
use std::time::{Duration, Instant};

/// A longer gap between samples means that the grader was held up, or the laptop was shut.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Meter {
    limits: Limits,
    sampled_at: Instant,
    /// How long the program has slept in this turn. Time spent waiting for a processor is not
    /// counted, so a busy machine cannot use it up.
    paused: Duration,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            sampled_at: Instant::now(),
            paused: Duration::ZERO,
        }
    }

    pub fn begin_turn(&mut self) {
        self.paused = Duration::ZERO;
    }

    /// `listening` programs are kept waiting by us, which is no pause of theirs.
    pub fn sample(&mut self, usage: Usage, listening: bool) -> Option<Limit> {
        let gap = std::mem::replace(&mut self.sampled_at, Instant::now()).elapsed();
        if !usage.busy && !listening {
            self.paused += gap.min(LONGEST_GAP);
        }
        if usage.cpu > self.limits.cpu {
            Some(Limit::Cpu)
        } else {
            (self.paused > self.limits.wall).then_some(Limit::Wall)
        }
    }

    /// What the kernel's final account shows, which no sample can have missed.
    pub fn settle(&self, exit: &Exit) -> Option<Limit> {
        (exit.cpu > self.limits.cpu).then_some(Limit::Cpu)
    }
}
