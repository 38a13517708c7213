//! No process and no folder outlives a run, however the run ends.

use crate::support::{Folder, processes_named, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::process::Stdio;

/// Starts a `sleep` that has left its session and lost its parent, under a name of its own.
fn daemon(name: &str) -> String {
    format!(
        "import os, time\nr, w = os.pipe()\nif os.fork() == 0:\n    os.setsid()\n    \
         if os.fork() == 0: os.execv('/bin/sleep', ['{name}', '40'])\n    os._exit(0)\n\
         os.close(w)\nos.read(r, 1)\n"
    )
}

fn unique(label: &str) -> String {
    format!("rehearse-test-{label}-{}", std::process::id())
}

#[test]
fn a_daemon_ends_with_its_case() {
    for (case, rest) in [("inputs: []", ""), ("inputs: []\npartial: true", "input()")] {
        let (folder, name) = (Folder::new(), unique("case"));
        folder.lab(rest, "", &[("case", case)]);
        folder.write("main.py", daemon(&name) + rest);
        let outcome = folder.run(&["check", "main.py", "-a", "lab"]);
        assert_eq!(outcome.code, 0, "{outcome:#?}");
        assert_eq!(processes_named(&name), 0);
    }
}

#[test]
fn an_interrupted_or_killed_grader_leaves_nothing() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let (folder, name) = (Folder::new(), unique("signal"));
        folder.lab("", "", &[("case", "inputs: []")]);
        folder.write("main.py", daemon(&name) + "time.sleep(40)");
        let scratch = tempfile::tempdir().unwrap();
        let mut command = folder.command(&["check", "main.py", "-a", "lab"]);
        let grader = command
            .env("TMPDIR", scratch.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until(|| processes_named(&name) == 1);
        kill_process(Pid::from_child(&grader), signal).unwrap();
        let output = grader.wait_with_output().unwrap();
        let is_clean =
            || processes_named(&name) == 0 && fs::read_dir(&scratch).unwrap().count() == 0;
        if signal == Signal::KILL {
            wait_until(is_clean);
        }
        assert!(is_clean(), "after {signal:?}");
        assert!(output.stdout.is_empty(), "an interrupted run gave a result");
    }
}
