//! One place to run a prepared program many times: a terminal, a warden, and for Python a
//! warm interpreter.

use super::machine::Machine;
use super::platform::{self, Attempt, Listener};
use super::pty::Pty;
use super::python::{self, Host, Said};
use super::recipe::{Start, java_command};
use super::wait::Method;
use super::warden::{self, Exit, Launch, Orders, Warden};
use crate::model::{Case, File};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::time::Duration;

/// A warm interpreter that sleeps this many times in a row, when it owes an answer, is lost.
const HOST_NAPS: u32 = 10;
const HOST_NAP: Duration = Duration::from_millis(200);

/// A program that needs no further building.
pub struct Built {
    pub files: Vec<File>,
    pub start: Start,
}

pub struct Stage<'p> {
    pub program: &'p Built,
    // Dropped in this order: the processes end before their terminal and listener close.
    pub warden: Warden,
    pub pty: Pty,
    pub listener: Option<Listener>,
    pub host: Option<Host>,
    pub sees_blocking: bool,
    /// Python is to be started once and forked per case.
    warm: bool,
    warm_pid: Option<i32>,
}

pub enum Event {
    Attempt(Attempt),
    Output,
    Report,
    Host(Said),
    Exited(Exit),
    None,
}

impl<'p> Stage<'p> {
    pub fn new(program: &'p Built, machine: &Machine) -> io::Result<Self> {
        let pty = Pty::open()?;
        let orders = Orders {
            files: program.files.clone(),
            temp_dir: std::env::temp_dir().into(),
            report_reads: machine.wait == Method::Seccomp,
        };
        let warden = Warden::hire(&orders, pty.slave())?;
        Ok(Self {
            program,
            sees_blocking: machine.wait <= Method::Proc && platform::can_see_blocking(warden.pid()),
            warden,
            pty,
            listener: None,
            host: None,
            warm: !machine.cold,
            warm_pid: None,
        })
    }

    /// Starts a run in a fresh folder. The inner error is why the system would not run the program.
    pub fn begin(&mut self, case: &Case) -> io::Result<io::Result<()>> {
        self.warden.lay_files()?;
        self.pty.reset()?;
        let files = &self.program.files;
        let (interpreter, script) = match &self.program.start {
            Start::Command(argv) => return self.launch(argv.clone(), &[]),
            Start::Java { java, stem } => return self.launch(java_command(java, stem, files), &[]),
            Start::Python {
                interpreter,
                script,
            } => (interpreter, script),
        };
        if self.warm_pid.is_none() {
            let (host, ends) = Host::connect()?;
            let argv = python::command(&interpreter.path, script, files, self.warm);
            self.launch(argv, &ends.each_ref().map(AsFd::as_fd))??;
            drop(ends);
            self.host = Some(host);
            if self.warm {
                self.warm_pid = platform::descendants(self.warden.pid()).first().copied();
                if !matches!(self.await_host()?, Said::Ready) {
                    self.go_cold()?;
                    return self.begin(case);
                }
            }
        }
        if let Some(host) = &mut self.host {
            // If the host is gone, the watch hears of it.
            let _ = host.request(case, files);
        }
        Ok(Ok(()))
    }

    fn launch(
        &mut self,
        argv: Vec<OsString>,
        fds: &[BorrowedFd<'_>],
    ) -> io::Result<io::Result<()>> {
        let environment = environment(self.warden.scratch(), &argv, fds.is_empty());
        Ok(
            match self.warden.start(Launch { argv, environment }, fds)? {
                warden::Start::Running { listener } => {
                    self.listener = listener.map(Listener::new);
                    Ok(())
                }
                warden::Start::Refused(why) => Err(why),
            },
        )
    }

    /// The program's processes, without the warm interpreter that forked them.
    pub fn members(&self) -> Vec<i32> {
        let mut members = platform::descendants(self.warden.pid());
        members.retain(|pid| Some(*pid) != self.warm_pid);
        members
    }

    /// Ends all that a run started. False if the warm interpreter was lost on the way.
    pub fn clear(&mut self, still_running: bool) -> io::Result<bool> {
        if still_running && self.warm_pid.is_some() {
            platform::kill_all(&self.members());
            if !matches!(self.await_host()?, Said::Ended(_)) {
                self.go_cold()?;
                return Ok(false);
            }
        }
        self.warden.sweep(self.warm_pid.is_some())?;
        Ok(true)
    }

    fn go_cold(&mut self) -> io::Result<()> {
        (self.warm, self.warm_pid, self.host) = (false, None, None);
        self.warden.sweep(false)
    }

    fn await_host(&mut self) -> io::Result<Said> {
        let mut naps = 0;
        while naps < HOST_NAPS {
            match self.poll(HOST_NAP, false, false)? {
                Event::Host(said) => return Ok(said),
                Event::Attempt(attempt) if Some(attempt.thread()) == self.warm_pid => {
                    self.listener
                        .iter()
                        .for_each(|listener| listener.release(&attempt));
                }
                Event::None if !platform::usage(&platform::descendants(self.warden.pid())).busy => {
                    naps += 1
                }
                _ => {}
            }
        }
        Ok(Said::Nothing)
    }

    pub fn next_event(&mut self, timeout: Duration, with_output: bool) -> io::Result<Event> {
        self.poll(timeout, with_output, true)
    }

    fn poll(
        &mut self,
        timeout: Duration,
        with_output: bool,
        with_reports: bool,
    ) -> io::Result<Event> {
        let host = self.host.as_ref();
        let sources = [
            self.listener.as_ref().map(AsFd::as_fd),
            with_output.then(|| self.pty.master()),
            host.filter(|host| with_reports && !host.reports.closed)
                .map(|host| host.reports.as_fd()),
            host.filter(|_| self.warm_pid.is_some())
                .map(|host| host.control.as_fd()),
            Some(self.warden.as_fd()),
        ];
        let mut fds: Vec<_> = sources
            .iter()
            .flatten()
            .map(|fd| PollFd::from_borrowed_fd(*fd, PollFlags::IN))
            .collect();
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut fds, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = fds.iter().map(PollFd::revents);
        let [attempt, output, report, control, warden] = sources.map(|source| {
            source
                .and_then(|_| events.next())
                .unwrap_or(PollFlags::empty())
        });
        if attempt.contains(PollFlags::HUP) {
            self.listener = None;
        }
        Ok(match (&mut self.host, &self.listener) {
            (Some(host), _) if !control.is_empty() => host.hear()?.map_or(Event::None, Event::Host),
            _ if !warden.is_empty() => match (self.warden.exit()?, self.warm_pid) {
                (_, Some(_)) => Event::Host(Said::Nothing),
                (exit, None) => Event::Exited(exit),
            },
            (_, Some(listener)) if !attempt.is_empty() => {
                listener.next().map_or(Event::None, Event::Attempt)
            }
            _ if !output.is_empty() => Event::Output,
            _ if !report.is_empty() => Event::Report,
            _ => Event::None,
        })
    }
}

/// Small and fixed, so that nothing in the grader's environment leaks or changes a verdict.
fn environment(scratch: &str, argv: &[OsString], hide_warnings: bool) -> Vec<(String, OsString)> {
    let tool_folder = argv.first().and_then(|tool| Path::new(tool).parent());
    let tool_folder =
        tool_folder.filter(|folder| folder.is_absolute() && !folder.starts_with("/proc"));
    let tool_folder = tool_folder.map_or(String::new(), |folder| format!("{}:", folder.display()));
    let mut variables = vec![
        (
            "PATH",
            format!("{scratch}/bin:{tool_folder}/usr/local/bin:/usr/bin:/bin"),
        ),
        ("HOME", format!("{scratch}/home")),
        ("TMPDIR", format!("{scratch}/tmp")),
        ("LANG", platform::LOCALE.to_owned()),
        ("TERM", "xterm".to_owned()),
        ("TZ", "UTC".to_owned()),
        ("USER", "student".to_owned()),
        ("PYTHONHASHSEED", "0".to_owned()),
    ];
    if hide_warnings {
        // No host is there to turn them into notes.
        variables.push(("PYTHONWARNINGS", "ignore".to_owned()));
    }
    variables
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect()
}
