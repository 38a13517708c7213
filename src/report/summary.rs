//! What `grade` prints when it is done.

use super::palette::{HEADING, WARNING, paint};
use super::table::table;
use super::text::{paragraph, printable};
use crate::gradebook::{mean_score, most_failed};
use crate::model::{Points, Results, Status, SubmissionResult, text::count};
use std::io::{self, Write};

/// Longer lists belong in the reports.
const LONGEST_LIST: usize = 30;
const HARDEST_CASES: usize = 5;

pub fn summary(out: &mut dyn Write, results: &Results, folder: &str) -> io::Result<()> {
    let class = &results.submissions;
    let heading = format!("{}: {}", results.title, count(class.len(), "submission"));
    writeln!(out, "{}", paint(HEADING, printable(&heading)))?;
    attention(out, class)?;
    scores(out, class)?;
    hardest_cases(out, class)?;
    writeln!(out, "\nReports are in {}", printable(folder))?;
    let files = [
        ["grades.csv", "scores, for a spreadsheet"],
        ["feedback/", "a text for each student"],
        ["results.json", "everything, for scripts"],
    ];
    table(out, files.into_iter().map(|row| row.map(String::from)))
}

fn attention(out: &mut dyn Write, class: &[SubmissionResult]) -> io::Result<()> {
    for (status, heading) in [
        (
            Status::GraderError,
            "Not graded, by a fault of rehearse or this machine",
        ),
        (Status::NeedsReview, "Waiting for your review"),
        (Status::Missing, "No program handed in"),
    ] {
        let found: Vec<_> = class.iter().filter(|one| one.status == status).collect();
        if found.is_empty() {
            continue;
        }
        writeln!(out, "\n{} ({})", paint(WARNING, heading), found.len())?;
        let mut previous = None;
        let rows = found.iter().take(LONGEST_LIST).map(|one| {
            let reason = one.reason.as_deref().unwrap_or_default();
            let repeated = previous.replace(reason) == Some(reason);
            [
                who(one),
                if repeated { "The same." } else { reason }.to_owned(),
            ]
        });
        table(out, rows)?;
        if found.len() > LONGEST_LIST {
            writeln!(
                out,
                "  and {} more in grades.csv",
                found.len() - LONGEST_LIST
            )?;
        }
    }
    Ok(())
}

fn scores(out: &mut dyn Write, class: &[SubmissionResult]) -> io::Result<()> {
    let Some(mean) = mean_score(class) else {
        return Ok(());
    };
    let graded: Vec<(&SubmissionResult, Points)> = (class.iter())
        .filter_map(|one| Some((one, one.score?)))
        .collect();
    let max = class[0].max_score;
    writeln!(out, "\n{}", paint(HEADING, "Scores"))?;
    if graded.len() <= LONGEST_LIST {
        let rows = (graded.iter()).map(|(one, score)| [who(one), format!("{score}/{max}")]);
        table(out, rows)?;
        writeln!(out)?;
    }
    let full = graded.iter().filter(|(_, score)| *score >= max).count();
    let figures = format!(
        "Mean {mean}/{max} of {} graded; {full} with full marks.",
        graded.len()
    );
    paragraph(out, "  ", 2, &figures)
}

fn hardest_cases(out: &mut dyn Write, class: &[SubmissionResult]) -> io::Result<()> {
    let failed = most_failed(class);
    if failed.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", paint(HEADING, "Most-failed cases"))?;
    let rows = failed.iter().take(HARDEST_CASES).map(|(case, students)| {
        [
            format!("{students} failed"),
            case.id.clone(),
            case.name.clone(),
        ]
    });
    table(out, rows)
}

fn who(submission: &SubmissionResult) -> String {
    if submission.name == submission.id {
        submission.id.clone()
    } else {
        format!("{} ({})", submission.name, submission.id)
    }
}
