//! Wheel of Fortune as a program of its own.

use rehearse_reference::wheel_of_fortune;
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    match wheel_of_fortune::play(&mut io::stdin().lock(), &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("wheel_of_fortune: {error}");
            ExitCode::FAILURE
        }
    }
}
