//! Rations time and output, so that a program that hangs in every case costs about two timeouts,
//! not one per case.
//!
//! Each run first gets a share of the limit. The first case, in order, that outruns its share
//! is run again under the full limit, and the share grows to fit what it turns out to need.
//! Once such a rerun has met the limit there is no other, and the cases that still outrun their
//! share divide one more limit's worth. Processor time, pauses and output are rationed apart.
//!
//! Every decision rests on the order of the cases and never on the order in which they finish.

use super::meter::{Gauge, Pace};
use crate::model::{Limit, Limits};

/// Well above what an honest program needs, however many cases there are.
const LEAST_MICROSECONDS: u64 = 150_000;
const LEAST_BYTES: u64 = 64 * 1024;
/// A share is this many times the most that was seen, so that noise does not decide.
const MARGIN: u64 = 3;

pub struct Ration {
    full: Pace,
    pub share: Pace,
    /// The limits that a case has really met.
    spent: Vec<Limit>,
}

impl Ration {
    pub fn new(limits: &Limits, cases: usize) -> Self {
        let full = Pace::full(limits);
        let mut share = full;
        for gauge in Gauge::ALL {
            let least = if gauge == Gauge::Output {
                LEAST_BYTES
            } else {
                LEAST_MICROSECONDS
            };
            share[gauge] = (full[gauge] / cases.max(1) as u64).max(least);
        }
        Self {
            full,
            share,
            spent: Vec::new(),
        }
    }

    /// Whether a case that outran its share of this can still be given the full limit.
    pub fn can_rerun(&self, gauge: Gauge) -> bool {
        !self.spent.contains(&gauge.limit())
    }

    pub fn for_rerun(&self) -> Pace {
        let mut pace = self.share;
        for gauge in Gauge::ALL
            .into_iter()
            .filter(|gauge| self.can_rerun(*gauge))
        {
            pace[gauge] = u64::MAX;
        }
        pace
    }

    pub fn learn(&mut self, needed: Pace, met: Option<Limit>) {
        self.spent.extend(met);
        for gauge in Gauge::ALL {
            // Doubling keeps shares to a few values, which a small change in timing rarely moves.
            while self.share[gauge] < (needed[gauge] * MARGIN).min(self.full[gauge]) {
                self.share[gauge] *= 2;
            }
        }
    }

    /// `outran` holds the gauge of each case that is still cut short.
    pub fn divide_the_rest(&mut self, outran: &[Gauge]) {
        for gauge in outran {
            let rivals = outran
                .iter()
                .filter(|other| other.limit() == gauge.limit())
                .count();
            while self.share[*gauge] * 2 <= self.full[*gauge] / rivals as u64 {
                self.share[*gauge] *= 2;
            }
        }
    }
}
