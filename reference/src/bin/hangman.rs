//! Hangman as a program of its own.

use rehearse_reference::hangman;
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    match hangman::play(&mut io::stdin().lock(), &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hangman: {error}");
            ExitCode::FAILURE
        }
    }
}
