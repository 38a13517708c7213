//! Measures a run against its limits.

use super::platform::Usage;
use super::warden::Exit;
use crate::model::{Limit, Limits};
use std::ops::{Index, IndexMut};
use std::time::{Duration, Instant};

/// A longer gap between samples means that the grader was held up, or the laptop was shut.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// The kinds of time that one turn can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Processor time before the first input, which includes starting up.
    FirstTurn,
    LaterTurn,
    /// Time asleep. Waiting for a processor is not counted, so a busy machine cannot use it up.
    Pause,
}

impl Clock {
    pub const ALL: [Self; 3] = [Self::FirstTurn, Self::LaterTurn, Self::Pause];

    pub fn limit(self) -> Limit {
        if self == Self::Pause {
            Limit::Wall
        } else {
            Limit::Cpu
        }
    }
}

/// An amount of time per turn on each clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace([Duration; 3]);

impl Pace {
    pub fn full(limits: &Limits) -> Self {
        Self([limits.cpu, limits.cpu, limits.wall])
    }
}

impl Index<Clock> for Pace {
    type Output = Duration;

    fn index(&self, clock: Clock) -> &Duration {
        &self.0[clock as usize]
    }
}

impl IndexMut<Clock> for Pace {
    fn index_mut(&mut self, clock: Clock) -> &mut Duration {
        &mut self.0[clock as usize]
    }
}

pub struct Meter {
    limits: Limits,
    allowance: Pace,
    sampled_at: Instant,
    /// What the program had used before its case began, and before the current turn.
    cpu_before: Duration,
    cpu_before_turn: Duration,
    turn: Pace,
    cpu_clock: Clock,
    /// The most that any finished turn took.
    pub longest: Pace,
    /// The clock on which a turn outran its allowance, short of the limit itself.
    pub outran: Option<Clock>,
}

impl Meter {
    pub fn new(limits: Limits, allowance: Pace, cpu_before: Duration) -> Self {
        Self {
            limits,
            allowance,
            sampled_at: Instant::now(),
            cpu_before,
            cpu_before_turn: cpu_before,
            turn: Pace::default(),
            cpu_clock: Clock::FirstTurn,
            longest: Pace::default(),
            outran: None,
        }
    }

    pub fn end_turn(&mut self) {
        for clock in Clock::ALL {
            self.longest[clock] = self.longest[clock].max(self.turn[clock]);
        }
        self.cpu_before_turn += self.turn[self.cpu_clock];
        (self.turn, self.cpu_clock) = (Pace::default(), Clock::LaterTurn);
    }

    /// `listening` programs are kept waiting by us, which is no pause of theirs.
    pub fn sample(&mut self, usage: Usage, listening: bool) -> Option<Limit> {
        let gap = std::mem::replace(&mut self.sampled_at, Instant::now()).elapsed();
        if !usage.busy && !listening {
            self.turn[Clock::Pause] += gap.min(LONGEST_GAP);
        }
        self.turn[self.cpu_clock] = usage.cpu.saturating_sub(self.cpu_before_turn);
        if usage.tasks > self.limits.processes {
            return Some(Limit::Processes);
        }
        if self.turn[Clock::Pause] > self.limits.wall {
            return Some(Limit::Wall);
        }
        self.totals(usage.cpu, usage.memory).or_else(|| {
            self.outran = Clock::ALL
                .into_iter()
                .find(|clock| self.turn[*clock] > self.allowance[*clock]);
            self.outran.map(Clock::limit)
        })
    }

    /// What the kernel's final account shows, which no sample can have missed.
    pub fn settle(&self, exit: &Exit) -> Option<Limit> {
        self.totals(exit.cpu, exit.peak_memory)
    }

    fn totals(&self, cpu: Duration, memory: u64) -> Option<Limit> {
        if memory > self.limits.memory_bytes {
            return Some(Limit::Memory);
        }
        (cpu > self.cpu_before + self.limits.cpu).then_some(Limit::Cpu)
    }
}
