//! Grades a class and writes its reports.

use super::out_folder::{GRADES, OutFolder, RESULTS, feedback_paths};
use super::{Running, answer_key::AnswerKey, class, pool, replay};
use crate::intake::{Submission, Work};
use crate::judge::View;
use crate::model::{Assignment, Case, Result, Results, Status, SubmissionResult};
use crate::report::{self, CheckStyle};
use crate::{assignment, gradebook, run::Runner};
use anstream::StripStream;
use std::path::{Path, PathBuf};

pub struct Request {
    pub paths: Vec<PathBuf>,
    pub assignment: PathBuf,
    pub out: Option<PathBuf>,
    pub jobs: Option<usize>,
    pub running: Running,
}

pub struct Graded {
    pub results: Results,
    /// Where the reports are.
    pub out: PathBuf,
}

/// Told how far grading has come, from any thread.
pub trait Progress: Sync {
    fn start(&self, submissions: usize);
    fn finished_one(&self);
}

pub fn run(request: &Request, progress: &dyn Progress) -> Result<Graded> {
    let assignment = assignment::load(&request.assignment)?;
    let out = (request.out.clone()).unwrap_or_else(|| Path::new("reports").join(&assignment.name));
    let named = request.assignment.as_path();
    let own_folder = named.join("assignment.yaml").exists().then_some(named);
    let class = class::find(&request.paths, &assignment.file, own_folder, &out)?;
    let mut private = request.paths.clone();
    private.extend([out.clone(), request.assignment.clone()]);
    let runner = request.running.strangers_code(private)?;
    let folder = OutFolder::prepare(&out)?;

    let jobs = request.jobs.unwrap_or_else(pool::cores);
    let submissions = grade_class(&runner, &assignment, &class, jobs, progress)?;
    let results = super::results(&assignment, submissions);

    // A student cannot be expected to have the instructor's folder.
    let builtin = own_folder.is_none().then_some(named);
    write_reports(&folder, &assignment, &results, builtin)?;
    Ok(Graded { results, out })
}

fn grade_class(
    runner: &Runner,
    assignment: &Assignment,
    class: &[Submission],
    jobs: usize,
    progress: &dyn Progress,
) -> Result<Vec<SubmissionResult>> {
    progress.start(class.len());
    let cases: Vec<&Case> = assignment.cases.iter().collect();

    let key = AnswerKey::record(runner, assignment, &cases, jobs)?;
    let workers = jobs.min(class.len()).max(1);
    let lanes = jobs / workers;

    let grade_one =
        |submission: &Submission| match submission.load(submission.attempts.len() - 1, None) {
            Work::Found { program, file, .. } => {
                let mut result = match runner.observe(&program, assignment, &cases, lanes) {
                    Ok(actual) => key.mark(&program, &actual, View::Excerpt),
                    Err(error) => gradebook::grader_error(&cases, &error),
                };
                gradebook::drop_repeated_evidence(&mut result.cases);
                result.file = Some(file);
                result
            }
            Work::Missing(reason) => gradebook::unscored(&cases, Status::Missing, reason),
            Work::NeedsReview { reason, .. } => {
                gradebook::unscored(&cases, Status::NeedsReview, reason)
            }
        };
    let outcomes = pool::map(class, workers, grade_one, || progress.finished_one());
    let named = class
        .iter()
        .zip(outcomes)
        .map(|(who, outcome)| SubmissionResult {
            id: who.sender.id.clone(),
            name: who.sender.name.clone(),
            ..outcome.unwrap_or_else(|error| gradebook::grader_error(&cases, &error))
        });
    Ok(named.collect())
}

fn write_reports(
    folder: &OutFolder,
    assignment: &Assignment,
    results: &Results,
    builtin: Option<&Path>,
) -> Result<()> {
    folder.write(RESULTS, |out| report::json(out, results))?;
    folder.write(GRADES, |out| report::csv(out, &assignment.cases, results))?;
    let ids: Vec<&str> = results.submissions.iter().map(|one| &*one.id).collect();
    for (submission, path) in results.submissions.iter().zip(feedback_paths(&ids)) {
        let file = submission.file.as_deref().map(Path::new);
        let own_copy = file.and_then(Path::file_name).map(Path::new);
        let replay = builtin.map(|name| replay::check(own_copy, Some(name)));
        let style = CheckStyle {
            title: &results.title,
            replay: replay.as_deref(),
            command: &[],
            whole: false,
            ascii: false,
        };
        folder.write(&path, |out| {
            report::check(&mut StripStream::new(out), submission, &style)
        })?;
    }
    Ok(())
}
