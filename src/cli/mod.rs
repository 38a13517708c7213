//! The command line: parse, call a workflow, print.

pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(2)
}
