//! One run, from its start to its observation.

use super::crash;
use super::recipe::Start;
use super::responder::Responder;
use super::stage::Stage;
use super::watch::{End, Watch};
use crate::model::{Case, Ending, Limit, Limits, Observation};
use std::io;

pub struct Performance {
    pub observation: Observation,
    /// The program ended by itself, with status 0.
    pub succeeded: bool,
}

pub fn perform(
    stage: &mut Stage<'_>,
    case: &Case,
    responder: &mut dyn Responder,
    limits: Limits,
) -> io::Result<Performance> {
    if let Err(refusal) = stage.begin(case)? {
        return refused(refusal);
    }
    let program = stage.program;
    let mut watch = Watch::new(stage, responder, limits);
    let end = watch.follow()?;
    let Watch {
        mut recorder,
        reports,
        ..
    } = watch;
    match end {
        End::HostLost => {
            // The stage is cold now, so this happens once.
            responder.restart();
            return perform(stage, case, responder, limits);
        }
        End::Stopped(Limit::Output) => recorder.shorten_turn(),
        End::Stopped(_) => recorder.discard_turn(),
        End::Exited(_) | End::Waiting => {}
    }
    let mut turns = recorder.finish();
    if let (Start::Python { .. }, false, End::Exited(_)) = (&program.start, reports.began, &end) {
        let said = turns[0].lines.join(" ");
        return Err(io::Error::other(format!("Python did not start: {said}")));
    }
    let ending = match end {
        End::Exited(exit) => {
            let printed = || crash::recognise(exit.status, turns.last_mut()?, &program.files);
            reports
                .crash
                .or_else(printed)
                .map_or(Ending::Exited, Ending::Crashed)
        }
        End::Stopped(limit) => Ending::Stopped(limit),
        End::Waiting | End::HostLost => Ending::Waiting,
    };
    Ok(Performance {
        succeeded: matches!(end, End::Exited(exit) if exit.status == 0),
        observation: Observation {
            turns,
            ending,
            warnings: reports.warnings,
        },
    })
}

/// A file that is no program is the student's to fix. Any other refusal is the machine's.
fn refused(why: io::Error) -> io::Result<Performance> {
    if why.raw_os_error() != Some(libc::ENOEXEC) {
        return Err(io::Error::other(format!(
            "the program could not be started: {why}"
        )));
    }
    let message = "This file is neither source code nor a program for this kind of computer.";
    Ok(Performance {
        observation: Observation::silent(Ending::BuildFailed(message.to_owned())),
        succeeded: false,
    })
}
