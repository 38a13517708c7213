//! `rehearse autograde`, which only `run_autograder` calls.

use super::exit::Exit;
use crate::{model::Result, workflow};
use std::path::PathBuf;

/// Grade one submission for Gradescope, as root
#[derive(clap::Args)]
pub struct Args {
    bundle: PathBuf,
    submission: PathBuf,
    results: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    workflow::autograde::run(&args.bundle, &args.submission, &args.results)?;
    Ok(Exit::Success)
}
