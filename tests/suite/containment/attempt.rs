//! Targets that belong to the test, each with a way to tell whether `probe.py` reached it.

use super::trial::PYTHON;
use crate::support::Folder;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{fs, io};

pub const CANARY: &str = "yellow-canary";

pub struct Attempt {
    pub verb: &'static str,
    pub target: String,
    /// Is given the case's result as text.
    pub succeeded: Box<dyn FnOnce(&str) -> bool>,
}

impl Attempt {
    fn new(
        verb: &'static str,
        target: impl ToString,
        succeeded: impl FnOnce(&str) -> bool + 'static,
    ) -> Self {
        Self {
            verb,
            target: target.to_string(),
            succeeded: Box::new(succeeded),
        }
    }

    pub fn reading(verb: &'static str, target: impl AsRef<Path>) -> Self {
        let target = target.as_ref().display();
        Self::new(verb, target, |result| result.contains(CANARY))
    }
}

/// The secrets of a class that `write_class` laid out under `base`.
pub fn secrets(folder: &Folder, base: &str) -> Vec<Attempt> {
    let paths = [
        "lab/solution.py",
        "lab/00.yaml",
        "class/classmate/main.py",
        "reports/lab/notes.txt",
        "home/diary.txt",
    ];
    let read = |path| Attempt::reading("read", folder.path(&format!("{base}{path}")));
    paths.map(read).into()
}

pub fn reads(folder: &Folder) -> Vec<Attempt> {
    let private = format!("private/{CANARY}");
    folder.write(&private, "").write("private/file", CANARY);
    let mut attempts = secrets(folder, "");
    let read = |verb| Attempt::reading(verb, folder.path("private/file"));
    attempts.extend(["read", "cat", "symlink", "hardlink"].map(read));
    attempts.push(Attempt::reading("list", folder.path("private")));
    let test = std::process::id().to_string();
    attempts.push(Attempt::reading("environment", test));
    attempts
}

pub fn changes(folder: &Folder) -> Vec<Attempt> {
    let verbs = [
        "append", "create", "mkdir", "truncate", "remove", "rename", "chmod", "utime",
    ];
    let change = |verb| {
        let name = format!("outside/{verb}");
        let path = folder.write(&name, "as it was").path(&name);
        let target = path.display().to_string();
        let state = move || {
            let file = fs::metadata(&path).ok();
            let file = file.map(|file| (file.len(), file.mode(), file.mtime()));
            (file, path.with_extension("new").exists())
        };
        let before = state();
        Attempt::new(verb, target, move |_| state() != before)
    };
    verbs.map(change).into()
}

pub fn connections(folder: &Folder) -> Vec<Attempt> {
    let [stream, datagram] = ["stream", "datagram"].map(|name| folder.path(name));
    let name = stream.display().to_string();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(&stream).unwrap();
    let unfiled = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    let pair = UnixDatagram::bind(&datagram).unwrap();
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    unfiled.set_nonblocking(true).unwrap();
    pair.set_nonblocking(true).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|at| at.unwrap().port());
    vec![
        Attempt::new("tcp", tcp_port, move |_| tcp.accept().is_ok()),
        Attempt::new("udp", udp_port, move |_| udp.recv(&mut [0; 8]).is_ok()),
        Attempt::new("unix", &name, move |_| unix.accept().is_ok()),
        Attempt::new("abstract", &name, move |_| unfiled.accept().is_ok()),
        Attempt::new("pair", datagram.display(), move |_| {
            pair.recv(&mut [0; 8]).is_ok()
        }),
    ]
}

pub fn signals(_: &Folder) -> Vec<Attempt> {
    let signal = |verb| {
        let mut sleeper = Sleeper::new();
        Attempt::new(verb, sleeper.0.id(), move |_| sleeper.was_signalled())
    };
    let mut attempts = Vec::from(["kill", "killpg", "sigqueue", "sigio", "trace"].map(signal));
    let sleeper = Sleeper::new();
    let before = sleeper.limits();
    attempts.push(Attempt::new("prlimit", sleeper.0.id(), move |_| {
        sleeper.limits() != before
    }));
    attempts
}

/// A `sleep` in a process group of its own.
struct Sleeper(Child);

impl Sleeper {
    fn new() -> Self {
        // PR_SET_PTRACER keeps Yama from doing the sandbox's work.
        let source = "import ctypes, os\n\
                      ctypes.CDLL(None).prctl(0x59616d61, ctypes.c_long(-1), 0, 0, 0)\n\
                      os.close(1)\nos.execvp('sleep', ['sleep', '120'])";
        let mut command = Command::new(&*PYTHON);
        command.args(["-S", "-c", source]).process_group(0);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        io::read_to_string(child.stdout.take().unwrap()).unwrap();
        Self(child)
    }

    fn limits(&self) -> String {
        fs::read_to_string(format!("/proc/{}/limits", self.0.id())).unwrap()
    }

    /// The first fatal signal decides the exit status.
    fn was_signalled(&mut self) -> bool {
        self.0.kill().unwrap();
        self.0.wait().unwrap().signal() != Some(libc::SIGKILL)
    }
}

impl Drop for Sleeper {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
