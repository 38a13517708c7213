//! Grades one submission inside Gradescope's container.
//!
//! `run_autograder` has already written results that tell of a grader's fault. On any error they
//! stay, and only the staff see the message, which may quote a hidden case.

use super::{answer_key::AnswerKey, whole_file};
use crate::intake::{self, Work};
use crate::judge::{self, View};
use crate::model::{Assignment, Error, Limits, Program, Result, Status, SubmissionResult};
use crate::run::{Options, Runner};
use crate::{assignment::bundle, report};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program that hangs costs a few limits, and on half a core each takes twice as long.
const MOST_CPU: Duration = Duration::from_secs(20);

pub fn run(cases: &Path, submission: &Path, results: &Path) -> Result<()> {
    let assignment = capped(bundle::load(cases)?);
    let unscored = |status, reason| SubmissionResult {
        status,
        reason: Some(reason),
        max_score: assignment.max_score(),
        ..SubmissionResult::default()
    };
    let result = match intake::work_in(submission, &assignment.file)? {
        Work::Found { program, file, .. } => {
            let private = [cases, results].into_iter().filter_map(Path::parent);
            SubmissionResult {
                file: Some(file),
                ..mark(&assignment, &program, private.map(PathBuf::from).collect())?
            }
        }
        Work::Missing(reason) => unscored(Status::Missing, reason),
        Work::NeedsReview { reason, .. } => unscored(Status::NeedsReview, reason),
    };
    let mut text = Vec::new();
    report::gradescope(&mut text, &assignment, &result)
        .and_then(|()| whole_file::write(results, &text))
        .map_err(|error| {
            Error::grader(
                format!("Cannot write {}: {error}", results.display()),
                "Run the autograder again.",
            )
        })
}

/// With limits that fit 768 MB and ten minutes.
pub(super) fn capped(assignment: Assignment) -> Assignment {
    let (own, most) = (assignment.limits, Limits::default());
    let limits = Limits {
        cpu: own.cpu.min(MOST_CPU),
        wall: own.wall.min(most.wall),
        output_bytes: own.output_bytes.min(most.output_bytes),
        memory_bytes: own.memory_bytes.min(most.memory_bytes),
        processes: own.processes.min(most.processes),
        disk_bytes: own.disk_bytes.min(most.disk_bytes),
    };
    Assignment {
        limits,
        ..assignment
    }
}

fn mark(
    assignment: &Assignment,
    program: &Program,
    private: Vec<PathBuf>,
) -> Result<SubmissionResult> {
    let runner = Runner::new(&Options {
        as_nobody: true,
        build_memory: Some(Limits::default().memory_bytes),
        private,
        ..Options::default()
    })?;
    // Without a sandbox, a program can keep a hidden input in /tmp. So every run whose output a
    // student reads, repeated ones included, is over before the first hidden one starts.
    let (hidden, visible): (Vec<_>, Vec<_>) = assignment.cases.iter().partition(|case| case.hidden);
    let mut actual = Vec::new();
    for cases in [&visible, &hidden] {
        if !cases.is_empty() {
            actual.extend(runner.observe(program, assignment, cases, 1)?);
        }
    }
    let cases = [visible, hidden].concat();
    let key = AnswerKey::record(&runner, assignment, &cases, 1)?;
    let mut result = key.mark(program, &actual, View::Excerpt);
    result.cases.iter_mut().for_each(judge::conceal);
    Ok(result)
}
