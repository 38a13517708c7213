//! What the grader and a warden say to each other.

use crate::model::File;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

/// The first message. The terminal is attached.
#[derive(Serialize, Deserialize)]
pub struct Orders {
    /// What the working folder holds at the start of every run.
    pub files: Vec<File>,
    /// Where the scratch folder is made.
    pub temp_dir: OsString,
    /// Have the kernel report each attempt to read the terminal.
    pub report_reads: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Makes the scratch folder as new. Answered with `Done`.
    Lay,
    /// Starts a program; attached descriptors become its 3, 4 and so on. Answered with
    /// `Started` or `NotStarted`, and when it ends, with `Exited`.
    Start(Launch),
    /// Ends every process, or all but the started one. Answered with `Done`.
    Sweep { spare_started: bool },
    /// Answered with `Files`: all that the working folder holds.
    Collect,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub argv: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready {
        scratch: String,
    },
    Done,
    /// The listener for the kernel's reports is attached, if they were asked for.
    Started,
    /// `exec` failed with this error number.
    NotStarted(i32),
    Exited(Exit),
    Files(Vec<File>),
    /// The warden could not do its job, which is never the program's fault.
    Failed(String),
}

/// How a process ended, and what it had used.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Exit {
    /// As `wait` gives it.
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
}
