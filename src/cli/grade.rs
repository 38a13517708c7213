//! `rehearse grade`

use super::{exit::Exit, output};
use crate::model::{Result, Status};
use crate::report;
use crate::workflow::grade::{self, Graded, Progress, Request};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  rehearse grade submissions/ -a labs/greeter
  rehearse grade monday/ tuesday/ -a labs/greeter --out marks/ -j 4";

const MOST_JOBS: i64 = 1024;

/// Grade a class, and write its scores and feedback
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder with one folder per student, or a folder of loose files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A name from `rehearse list`, or a folder
    #[arg(short, long)]
    assignment: PathBuf,
    /// Where to write the reports [default: reports/ASSIGNMENT]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many programs to run at once [default: one per core]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    #[command(flatten)]
    running: super::running::Flags,
}

pub fn run(args: Args) -> Result<Exit> {
    let request = Request {
        paths: args.paths,
        assignment: args.assignment,
        out: args.out,
        jobs: args.jobs.map(usize::from),
        running: args.running.into(),
    };
    // The bar is drawn on stderr, and only when that is a terminal.
    let style = ProgressStyle::with_template("Grading [{bar:40}] {pos}/{len}, {eta} left")
        .expect("the template is valid")
        .progress_chars("=> ");
    let bar = ProgressBar::no_length().with_style(style);
    let graded = grade::run(&request, &bar);
    bar.finish_and_clear();

    let Graded { results, out } = graded?;
    output::styled(|to| report::summary(to, &results, &out.to_string_lossy()))?;
    let mut statuses = results.submissions.iter().map(|one| one.status);
    Ok(if statuses.any(|status| status == Status::GraderError) {
        Exit::GraderFault
    } else {
        Exit::Success
    })
}

impl Progress for ProgressBar {
    fn start(&self, submissions: usize) {
        self.set_length(submissions as u64);
    }

    fn finished_one(&self) {
        self.inc(1);
    }
}
