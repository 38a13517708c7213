//! Finds out what this machine offers.

use crate::model::{Result, Survey};
use crate::run;

pub fn run() -> Result<Survey> {
    run::survey()
}
