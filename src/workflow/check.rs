//! Checks one program against its assignment.

use super::{Running, answer_key::AnswerKey, pool, replay};
use crate::judge::{self, View};
use crate::model::text::closest;
use crate::model::{Assignment, Case, Error, Fault, Program, Result, Results, SubmissionResult};
use crate::{assignment, gradebook, intake, run::Runner};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

pub struct Request {
    pub program: Option<PathBuf>,
    /// Run in place of `program`, unless empty.
    pub command: Vec<String>,
    pub assignment: Option<PathBuf>,
    pub case: Option<String>,
    pub running: Running,
}

pub struct Checked {
    /// Holds exactly one submission.
    pub results: Results,
    /// The command that repeats this check, without `--case` or `-- COMMAND`.
    pub replay: String,
    /// The machine has no sandbox, and the user did not ask to go without.
    pub unconfined: bool,
}

pub fn run(request: &Request) -> Result<Checked> {
    let (assignment, program, path) = resolve(request)?;
    let (cases, view) = match &request.case {
        Some(id) => (vec![find_case(&assignment, id, request)?], View::Whole),
        None => (assignment.cases.iter().collect(), View::Excerpt),
    };
    let runner = request
        .running
        .own_code(request.assignment.iter().cloned().collect());
    let unconfined = matches!(runner, Ok((_, Some(_))));
    let mut result = match runner
        .and_then(|(runner, _)| compare(&runner, &assignment, &cases, &program, view))
    {
        Err(error) if error.fault == Fault::Grader => gradebook::grader_error(&cases, &error),
        other => other?,
    };
    result.cases.iter_mut().for_each(judge::conceal);
    let file = program.main_file().map(|file| file.path.clone());
    let label = (file.as_ref().or(request.command.first())).map_or("", String::as_str);
    let id = Path::new(label).file_stem().unwrap_or_default();
    let submission = SubmissionResult {
        id: id.to_string_lossy().into_owned(),
        name: id.to_string_lossy().into_owned(),
        file,
        ..result
    };
    let named = request.assignment.as_deref();
    Ok(Checked {
        results: super::results(&assignment, vec![submission]),
        replay: replay::check(path.as_deref(), named),
        unconfined,
    })
}

fn compare(
    runner: &Runner,
    assignment: &Assignment,
    cases: &[&Case],
    program: &Program,
    view: View,
) -> Result<SubmissionResult> {
    let lanes = pool::cores();
    let (key, actual) = thread::scope(|scope| {
        let key = scope.spawn(|| AnswerKey::record(runner, assignment, cases, lanes));
        let actual = runner.observe(program, assignment, cases, lanes);
        let key = key.join().unwrap_or_else(|panic| resume_unwind(panic));
        (key, actual)
    });
    Ok(key?.mark(program, &actual?, view))
}

/// Works out whatever the request leaves unsaid. A command has no path.
pub(super) fn resolve(request: &Request) -> Result<(Assignment, Program, Option<PathBuf>)> {
    let named = request.assignment.as_deref();
    let named = named.map(assignment::load).transpose()?;
    if !request.command.is_empty() {
        let assignment = named.ok_or_else(|| {
            Error::usage(
                "A command does not tell which assignment it solves",
                "Name it before the `--`: rehearse check -a ASSIGNMENT -- COMMAND",
            )
        })?;
        return Ok((assignment, intake::command(request.command.clone())?, None));
    }
    let Some(path) = &request.program else {
        let candidates = named.map_or_else(assignment::builtins, |one| Ok(vec![one]))?;
        let (assignment, path) = find_here(candidates)?;
        return Ok((assignment, intake::program(&path)?, Some(path)));
    };
    let program = intake::program(path)?;
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let assignment = named.map_or_else(|| assignment::for_program(&file_name), Ok)?;
    Ok((assignment, program, Some(path.clone())))
}

/// The one candidate whose file is in the current folder.
fn find_here(candidates: Vec<Assignment>) -> Result<(Assignment, PathBuf)> {
    let wanted: Vec<_> = candidates.iter().map(|one| one.file.clone()).collect();
    let mut found: Vec<_> = (candidates.into_iter())
        .filter_map(|assignment| {
            let path = intake::look_in(Path::new("."), &assignment.file)?;
            let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
            Some((assignment, path))
        })
        .collect();
    match &found[..] {
        [_] => Ok(found.remove(0)),
        [] => Err(Error::usage(
            format!("There is no {} in this folder", wanted.join(" or ")),
            "Go to your program's folder, or name it: rehearse check path/to/program",
        )),
        [(_, first), (_, second), ..] => Err(Error::usage(
            format!(
                "This folder has both {} and {}",
                first.display(),
                second.display()
            ),
            format!("Say which one: {}", replay::check(Some(first), None)),
        )),
    }
}

fn find_case<'a>(assignment: &'a Assignment, id: &str, request: &Request) -> Result<&'a Case> {
    let cases = &assignment.cases;
    cases.iter().find(|case| case.id == id).ok_or_else(|| {
        let named = request.assignment.as_deref();
        let list = replay::list(named.unwrap_or(Path::new(&assignment.name)));
        let guess = closest(id, cases.iter().map(|case| case.id.as_str()))
            .map(|near| format!("Did you mean `{near}`? "))
            .unwrap_or_default();
        Error::usage(
            format!("{} has no case `{id}`", assignment.name),
            format!("{guess}See them all with: {list}"),
        )
    })
}
