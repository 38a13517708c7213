//! Compares two observations.

mod cause;
mod diff;
mod difference;
mod edit;
mod hints;
mod lines;
mod reference;
mod template;
#[cfg(test)]
mod tests;
mod verdict;

pub use reference::reference;

use crate::model::{Assignment, Case, CaseResult, Ending, Observation, Points, Program, Verdict};

/// How much of the dialogue a result holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The first turn that differs and the few before it; nothing for a pass.
    Excerpt,
    Whole,
}

/// Judges what a program showed in one case against what the reference showed.
pub fn case(
    assignment: &Assignment,
    case: &Case,
    program: &Program,
    expected: &Observation,
    actual: &Observation,
    view: View,
) -> CaseResult {
    let difference = difference::first(expected, actual);
    let verdict = verdict::decide(&actual.ending, difference.as_ref());
    let passed = verdict == Verdict::Pass;
    let mut result = CaseResult {
        id: case.id.clone(),
        name: case.name.clone(),
        verdict,
        score: Some(if passed { case.points } else { Points::ZERO }),
        max_score: case.points,
        hidden: case.hidden,
        hints: Vec::new(),
        cause: None,
        diff: None,
        crash: None,
        build_output: None,
    };
    if case.hidden && !passed {
        result.hints.push(hints::hidden());
    }
    if case.hidden || (passed && view == View::Excerpt) {
        return result;
    }

    result.hints = hints::explain(&assignment.limits, program, actual, difference.as_ref());
    result.cause = cause::of(expected, actual, difference.as_ref());
    match &actual.ending {
        Ending::BuildFailed(output) => {
            result.build_output = Some(output.clone());
            return result;
        }
        Ending::Crashed(crash) => result.crash = Some(Box::new(crash.clone())),
        _ => {}
    }
    let diff = match view {
        View::Whole => diff::whole(expected, actual),
        View::Excerpt => {
            let last_turn = actual.turns.len().saturating_sub(1);
            diff::excerpt(expected, actual, difference.map_or(last_turn, |at| at.turn))
        }
    };
    result.diff = (!diff.rows.is_empty()).then_some(diff);
    result
}
