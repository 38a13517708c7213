//! The steps from a raw score to a final one.

use super::Timing;
use crate::model::{
    Adjustment, Penalty, Period, Points, Policy, Status, SubmissionResult, Terms, text::count,
};

/// Changes a score, never to below zero, and records the step. No score stays no score.
pub fn adjust<'a>(
    result: &'a mut SubmissionResult,
    code: &str,
    points: Points,
    text: String,
) -> Option<&'a mut Adjustment> {
    let before = result.score?;
    let after = (before + points).max(Points::ZERO);
    result.score = Some(after);
    result.adjustments.push(Adjustment {
        code: code.to_owned(),
        points: after - before,
        text,
        private: None,
    });
    result.adjustments.last_mut()
}

/// Takes the score away until a person answers.
pub fn review(result: &mut SubmissionResult, reason: String, settle: String) {
    result.status = Status::NeedsReview;
    (result.raw_score, result.score) = (None, None);
    result.adjustments.clear();
    (result.reason, result.settle) = (Some(reason), Some(settle));
}

/// What lateness costs, or `None` if that depends on a time that nobody knows.
pub fn late_cost(policy: &Policy, timing: &Timing) -> Option<(Points, String)> {
    let free = Some((Points::ZERO, String::new()));
    let Some(Penalty { each, per, at_most }) = policy.penalty else {
        return free;
    };
    match timing.late {
        Some(true) => {}
        None if timing.marked_late => return None,
        _ => return free,
    }
    let (periods, how) = match per {
        Period::Once => (1, String::new()),
        Period::Day => timing
            .late_by
            .map(|by| (by.days, format!(" by up to {}", count(by.days, "day"))))?,
        Period::Hour => timing
            .late_by
            .map(|by| (by.hours, format!(" by up to {}", count(by.hours, "hour"))))?,
    };
    let cost = each.times(periods as f64);
    Some((
        at_most.map_or(cost, |most| cost.min(most)),
        format!("Handed in late{how}."),
    ))
}

pub fn late(policy: &Policy, timing: &Timing, result: &mut SubmissionResult) {
    result.submitted_at = timing.submitted_at.clone();
    result.late = timing.late;
    if let Some((cost, text)) = late_cost(policy, timing).filter(|(cost, _)| *cost > Points::ZERO) {
        adjust(result, "late", Points::ZERO - cost, text);
    }
}

pub fn zero_for_missing(policy: &Policy, result: &mut SubmissionResult) {
    if policy.zero_for_missing && result.status == Status::Missing && !result.excused {
        (result.status, result.reason, result.settle) = (Status::Graded, None, None);
        (result.raw_score, result.score) = (Some(Points::ZERO), Some(Points::ZERO));
        adjust(
            result,
            "missing",
            Points::ZERO,
            "Nothing was handed in.".to_owned(),
        );
    }
}

/// The staff's own score, comment and note.
pub fn by_hand(terms: &Terms, result: &mut SubmissionResult) {
    result.choices.extend(
        terms
            .note
            .iter()
            .map(|note| format!("Private note: {note}")),
    );
    let Some(score) = terms.score else {
        if let Some(comment) = &terms.comment {
            adjust(result, "comment", Points::ZERO, comment.clone());
        }
        return;
    };
    if score > result.max_score {
        result.alerts.push(format!(
            "The policy gives {score}, more than the full {}.",
            result.max_score
        ));
    }
    if let Some(reason) = result.reason.take() {
        result
            .choices
            .push(format!("Scored by hand. Otherwise: {reason}"));
    }
    (result.status, result.settle) = (Status::Graded, None);
    let before = *result.score.get_or_insert_default();
    result.raw_score.get_or_insert_default();
    let text = terms
        .comment
        .as_deref()
        .unwrap_or("Your instructor set this score.");
    adjust(result, "override", score - before, text.to_owned());
}
