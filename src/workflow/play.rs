//! Plays an assignment's reference by hand.

use crate::{assignment, model::Result, run};
use std::{path::Path, process::ExitCode};

pub fn run(name_or_folder: &Path) -> Result<ExitCode> {
    run::play(&assignment::load(name_or_folder)?)
}
