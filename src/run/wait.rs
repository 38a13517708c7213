//! Decides when a program is waiting for input.

use super::platform::{self, Usage};
use crate::model::{Error, Result};
use std::time::{Duration, Instant};

/// With nothing better to go by, a program that has slept this long is taken to be waiting.
const QUIET_PERIOD: Duration = Duration::from_millis(300);
/// Longer for a program that announces its reads, since only an unusual read goes unannounced.
const QUIET_PERIOD_WITH_ANNOUNCEMENTS: Duration = Duration::from_secs(2);
/// A program that listens while a timer is pending may only be pausing. It is taken to be
/// waiting after this much silence, which is shorter when it shows a question.
const TIMER_PATIENCE: Duration = Duration::from_secs(10);
const TIMER_PATIENCE_AT_PROMPT: Duration = Duration::from_millis(1500);
/// While one thread waits, the others get this much processor time to finish printing.
const STRAGGLER_CPU: Duration = Duration::from_millis(250);
/// A program that never blocks is waiting once it has looked for input this many times running.
const FRUITLESS_LOOKS: u32 = 5;

/// The ways of telling, best first. Each falls back on those after it for what it cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// The kernel reports each read.
    Seccomp,
    /// `/proc` shows what each thread is blocked in.
    Proc,
    /// Python says when it reads.
    Python,
    /// A quiet period.
    Quiet,
}

impl Method {
    /// The best method that `REHEARSE_WAIT` allows.
    pub fn from_environment() -> Result<Self> {
        match std::env::var("REHEARSE_WAIT").unwrap_or_default().as_str() {
            "" | "seccomp" => Ok(Self::Seccomp),
            "proc" => Ok(Self::Proc),
            "python" => Ok(Self::Python),
            "quiet" => Ok(Self::Quiet),
            other => Err(Error::usage(
                format!("REHEARSE_WAIT is `{other}`, which is no way of waiting"),
                "Unset it, or set it to seccomp, proc, python or quiet.",
            )),
        }
    }
}

#[derive(PartialEq, Eq)]
pub enum State {
    Working,
    /// Listening to the terminal, but perhaps not done printing.
    Listening,
    Waiting,
}

/// The evidence gathered since the program last printed or was typed to.
pub struct Detector {
    method: Method,
    terminal: u64,
    quiet_since: Instant,
    looks: u32,
    cpu_when_blocked: Option<Duration>,
}

impl Detector {
    /// `method` is the best that works for this program, leaving the kernel's reports aside.
    pub fn new(method: Method, terminal: u64) -> Self {
        Self {
            method,
            terminal,
            quiet_since: Instant::now(),
            looks: 0,
            cpu_when_blocked: None,
        }
    }

    pub fn note_activity(&mut self) {
        *self = Self::new(self.method, self.terminal);
    }

    /// Notes an attempt to read that found nothing, and says whether the program is polling.
    pub fn note_look(&mut self) -> bool {
        self.looks += 1;
        self.looks >= FRUITLESS_LOOKS
    }

    pub fn state(
        &mut self,
        members: impl Fn() -> Vec<i32>,
        usage: Usage,
        at_prompt: bool,
    ) -> State {
        let state = |is_waiting, otherwise| {
            if is_waiting {
                State::Waiting
            } else {
                otherwise
            }
        };
        if self.method > Method::Proc {
            if usage.busy {
                self.quiet_since = Instant::now();
            }
            let period = if self.method == Method::Python {
                QUIET_PERIOD_WITH_ANNOUNCEMENTS
            } else {
                QUIET_PERIOD
            };
            return state(self.quiet_since.elapsed() >= period, State::Working);
        }
        let blocking = platform::blocking(&members(), self.terminal);
        if !blocking.on_terminal {
            return State::Working;
        }
        let patience = if at_prompt {
            TIMER_PATIENCE_AT_PROMPT
        } else {
            TIMER_PATIENCE
        };
        if blocking.busy {
            let since = *self.cpu_when_blocked.get_or_insert(usage.cpu);
            state(usage.cpu >= since + STRAGGLER_CPU, State::Listening)
        } else if blocking.on_timer && self.quiet_since.elapsed() < patience {
            State::Listening
        } else {
            // Threads are read one after another. If a second reading is the same, none of them
            // ran in between, so all were blocked at once.
            state(
                blocking == platform::blocking(&members(), self.terminal),
                State::Listening,
            )
        }
    }
}
