//! Grades interactive console programs by replaying dialogues on a real terminal.

mod assignment;
mod cli;
mod explore;
mod files;
mod gradebook;
mod intake;
mod judge;
mod lms;
mod model;
mod policy;
mod report;
#[allow(unsafe_code)]
mod run;
mod verify;
mod workflow;
mod yaml;

/// Runs the `rehearse` command with this process's arguments.
///
/// Call it first thing in `main`: `rehearse` starts its own executable again to supervise
/// programs and to play the built-in references.
pub fn main() -> std::process::ExitCode {
    run::internal_command().unwrap_or_else(cli::main)
}
