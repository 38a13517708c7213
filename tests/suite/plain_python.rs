//! `python3 file.py` on a terminal of the test's own, with nothing of `rehearse` in between.

use crate::support::{Folder, Outcome};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions};
use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::LazyLock;

const CTRL_D: &str = "\u{4}";
const PATIENCE: Timespec = Timespec {
    tv_sec: 60,
    tv_nsec: 0,
};

/// Asked once, because a version manager's shim is slow.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let question = ["-c", "import sys; print(sys.executable)"];
    let answer = Outcome::of(Command::new("python3").args(question));
    answer.stdout.trim().to_owned()
});

/// Types `input` and then Ctrl-D ahead, without echo, and returns all that is shown, without colour
/// or the folder's name.
pub fn run(folder: &Folder, file: &str, input: &str) -> String {
    let (mut keyboard, terminal) = open_terminal();
    write!(keyboard, "{input}{CTRL_D}").unwrap();
    let work = folder.path("").canonicalize().unwrap();
    let mut child = Command::new(&*PYTHON)
        .arg(file)
        .current_dir(&work)
        .env_clear()
        .envs([("LANG", "C.UTF-8"), ("TERM", "dumb")])
        .stdin(terminal.try_clone().unwrap())
        .stdout(terminal.try_clone().unwrap())
        .stderr(terminal)
        .spawn()
        .unwrap();
    let (mut bytes, mut buffer) = (Vec::new(), [0; 4096]);
    let ended = loop {
        let mut ready = [PollFd::new(&keyboard, PollFlags::IN)];
        if poll(&mut ready, Some(&PATIENCE)) == Ok(0) || bytes.len() > 1 << 20 {
            break false;
        }
        match keyboard.read(&mut buffer) {
            Ok(count @ 1..) => bytes.extend(&buffer[..count]),
            // On Linux, the end of a terminal's output is an error.
            _ => break true,
        }
    };
    child.kill().unwrap();
    child.wait().unwrap();
    let shown = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    assert!(ended, "{file} did not end: {shown:.2000}");
    let shown = anstream::adapter::strip_str(&shown).to_string();
    shown.replace(&format!("{}/", work.display()), "")
}

fn open_terminal() -> (File, File) {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
    pty::grantpt(&master).unwrap();
    pty::unlockpt(&master).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let terminal = rustix::fs::open(name, flags, Mode::empty()).unwrap();
    let mut modes = termios::tcgetattr(&terminal).unwrap();
    modes.local_modes.remove(LocalModes::ECHO);
    termios::tcsetattr(&terminal, OptionalActions::Now, &modes).unwrap();
    (master.into(), terminal.into())
}
