//! `rehearse check`

use super::{exit::Exit, output};
use crate::model::{CaseResult, Result, Status};
use crate::report::{self, CheckStyle};
use crate::workflow::check::{self, Checked, Request};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  rehearse check                       find the program in this folder
  rehearse check greet.py -a labs/greeter
  rehearse check greet.py -a labs/greeter --case empty-name
  rehearse check -a labs/greeter -- ruby greet.rb";

/// Check one program, and show where it goes wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source file or an executable [default: look in this folder]
    program: Option<PathBuf>,
    /// A name from `rehearse list`, or a folder [default: by the program's name]
    #[arg(short, long)]
    assignment: Option<PathBuf>,
    /// Run only this case, and show its whole dialogue
    #[arg(long, value_name = "ID")]
    case: Option<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    running: super::running::Flags,
    /// A command to run in place of PROGRAM
    #[arg(last = true, conflicts_with = "program")]
    command: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Result<Exit> {
    let request = Request {
        program: args.program,
        command: args.command,
        assignment: args.assignment,
        case: args.case,
        running: args.running.into(),
    };
    let Checked {
        results,
        replay,
        unconfined,
    } = check::run(&request)?;
    if unconfined {
        output::warning("this machine has no sandbox for your program; see `rehearse doctor`");
    }
    let submission = &results.submissions[0];
    let style = CheckStyle {
        title: &results.title,
        replay: Some(&replay),
        command: &request.command,
        whole: request.case.is_some(),
        ascii: output::lacks_utf8(),
    };
    match args.format {
        Format::Text => output::styled(|out| report::check(out, submission, &style))?,
        Format::Json => output::exact(|out| report::json(out, &results))?,
    }
    Ok(match submission.status {
        Status::GraderError => Exit::GraderFault,
        Status::Graded if submission.cases.iter().all(CaseResult::passed) => Exit::Success,
        _ => Exit::CaseFailed,
    })
}
