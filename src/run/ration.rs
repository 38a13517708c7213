//! Rations time, so that a program that hangs in every case costs about two timeouts, not one
//! per case.
//!
//! Each turn first gets a share of the limit. The first case, in order, that outruns its share
//! is run again under the full limit, and the share grows to fit the turns that it finishes.
//! Once such a rerun has timed out there is no other, and the cases that still outrun their
//! share divide one more limit's worth. Processor time and pauses are rationed apart.
//!
//! Every decision rests on the order of the cases and never on the order in which they finish.

use super::meter::{Clock, Pace};
use crate::model::{Limit, Limits};
use std::time::Duration;

/// Well above the cost of an honest turn, however many cases there are.
const LEAST_SHARE: Duration = Duration::from_millis(150);
/// A share is this many times the longest turn seen, so that noise does not decide.
const MARGIN: u32 = 3;

pub struct Ration {
    full: Pace,
    pub share: Pace,
    /// The limits at which a case has really timed out.
    spent: Vec<Limit>,
}

impl Ration {
    pub fn new(limits: &Limits, cases: usize) -> Self {
        let full = Pace::full(limits);
        let mut share = full;
        for clock in Clock::ALL {
            share[clock] = (full[clock] / cases.max(1) as u32).max(LEAST_SHARE);
        }
        Self {
            full,
            share,
            spent: Vec::new(),
        }
    }

    /// Whether a case that outran this clock can still be given the full limit.
    pub fn can_rerun(&self, clock: Clock) -> bool {
        !self.spent.contains(&clock.limit())
    }

    pub fn for_rerun(&self) -> Pace {
        let mut pace = self.share;
        for clock in Clock::ALL
            .into_iter()
            .filter(|clock| self.can_rerun(*clock))
        {
            pace[clock] = Duration::MAX;
        }
        pace
    }

    pub fn learn(&mut self, longest: Pace, timed_out: Option<Limit>) {
        self.spent.extend(timed_out);
        for clock in Clock::ALL {
            // Doubling keeps shares to a few values, which a small change in timing rarely moves.
            while self.share[clock] < (longest[clock] * MARGIN).min(self.full[clock]) {
                self.share[clock] *= 2;
            }
        }
    }

    /// `outran` holds the clock of each case that is still cut short.
    pub fn divide_the_rest(&mut self, outran: &[Clock]) {
        for clock in outran {
            let rivals = outran
                .iter()
                .filter(|other| other.limit() == clock.limit())
                .count();
            while self.share[*clock] * 2 <= self.full[*clock] / rivals as u32 {
                self.share[*clock] *= 2;
            }
        }
    }
}
