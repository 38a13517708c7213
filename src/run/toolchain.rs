//! Finds interpreters and compilers, once each.

use crate::model::{Error, Result};
use std::collections::HashMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A program that runs without the user's environment, so never a version manager's shim.
#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
}

#[derive(Default)]
pub struct Toolchain(Mutex<HashMap<String, Arc<OnceLock<Option<Tool>>>>>);

impl Toolchain {
    /// The tool that the user's shell would run for `name`.
    pub fn find(&self, name: &str) -> Result<Tool> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(known.entry(name.to_owned()).or_default());
        drop(known);
        let found = slot.get_or_init(|| search(name)).clone();
        found.ok_or_else(|| {
            Error::grader(
                format!("`{name}` was not found on this machine"),
                advice(name),
            )
        })
    }
}

fn advice(name: &str) -> String {
    let (what, package) = match name {
        "python3" => ("Python 3", "python3"),
        "cc" => ("a C compiler", "gcc"),
        "c++" => ("a C++ compiler", "g++"),
        "java" | "javac" => ("a Java development kit", "default-jdk"),
        "node" => ("Node.js", "nodejs"),
        "rustc" => ("Rust", "rustc"),
        _ => return "Install it, or add its folder to PATH, and run this again.".to_owned(),
    };
    format!("Install {what} (on Debian or Ubuntu: apt install {package}) and run this again.")
}

fn search(name: &str) -> Option<Tool> {
    let aliases: &[&str] = match name {
        "cc" => &["gcc", "clang"],
        "c++" => &["g++", "clang++"],
        "node" => &["nodejs"],
        _ => &[],
    };
    let path = std::env::var_os("PATH").unwrap_or_default();
    // A relative entry would let a file in the submission's folder pose as the interpreter.
    let folders: Vec<_> = std::env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .collect();
    let names = [name].into_iter().chain(aliases.iter().copied());
    names
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .chain(Path::new(name).is_absolute().then(|| name.into()))
        .filter(|candidate| is_executable(candidate))
        .find_map(|candidate| resolve(&candidate))
}

fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Asks a candidate where it really is. A shim that leads nowhere fails here.
fn resolve(candidate: &Path) -> Option<Tool> {
    let name = candidate.file_name()?.to_str()?;
    let path = match name {
        _ if is_python(name) => ask(
            candidate,
            &["-E", "-c", "import sys; print(sys.executable)"],
        )?
        .into(),
        "node" | "nodejs" => ask(candidate, &["-p", "process.execPath"])?.into(),
        "rustc" => Path::new(&ask(candidate, &["--print", "sysroot"])?).join("bin/rustc"),
        _ => candidate.to_owned(),
    };
    is_executable(&path).then_some(Tool { path })
}

pub fn is_python(name: &str) -> bool {
    let version = name
        .rsplit('/')
        .next()
        .and_then(|name| name.strip_prefix("python"));
    version.is_some_and(|version| version.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new(program);
    let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
    let answer = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| answer.trim().to_owned())
}
