//! The one interpreter that every row runs the game with.

use crate::timing::{median, run};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

const PACKAGES: [&str; 2] = ["check50==3.5.0", "pexpect==4.9.0"];

pub struct Python {
    pub path: PathBuf,
    pub version: String,
}

impl Python {
    /// The interpreter that starts fastest is the hardest baseline to beat.
    pub fn choose(named: Option<&Path>) -> Self {
        let usual = vec![Path::new("python3"), Path::new("/usr/bin/python3")];
        let candidates = named.map_or(usual, |path| vec![path]);
        let found = candidates.iter().filter_map(|path| Self::behind(path));
        let (_, python) = found
            .map(|python| (python.start_up(), python))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or_else(|| panic!("no working Python 3 among {candidates:?}"));
        assert_eq!(
            python.path.with_file_name("python3").canonicalize().ok(),
            python.path.canonicalize().ok(),
            "rehearse runs `python3`, so the interpreter must have that name in its folder"
        );
        python
    }

    /// Sees through a version manager's shim.
    fn behind(command: &Path) -> Option<Self> {
        let question = "import sys; print(sys.executable); print(sys.version.split()[0])";
        let answer = Command::new(command).args(["-c", question]).output().ok()?;
        let answer = String::from_utf8(answer.stdout).ok()?;
        let (path, version) = answer.trim().split_once('\n')?;
        Some(Self {
            path: path.into(),
            version: format!("Python {version}"),
        })
    }

    fn start_up(&self) -> f64 {
        median((0..5).map(|_| run(self.command(&self.path).args(["-c", ""])).0))
    }

    /// A command for which `python3` is this interpreter, with its default settings.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let usual = env::var_os("PATH").unwrap_or_default();
        let first = self.path.parent().map(Path::to_owned);
        let path = env::join_paths(first.into_iter().chain(env::split_paths(&usual))).unwrap();
        let mut command = Command::new(program);
        command.env("PATH", path);
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"PYTHON") {
                command.env_remove(name);
            }
        }
        command
    }

    /// The `bin` folder of a virtual environment that holds the peers. Only the first call
    /// needs the network.
    pub fn peers(&self) -> PathBuf {
        let name = self.version.replace("Python ", "peers-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let bin = folder.join("bin");
        if !bin.join("pip").exists() {
            run(self.command(&self.path).args(["-m", "venv"]).arg(&folder));
        }
        let install = ["install", "--quiet", "--disable-pip-version-check"];
        run(self.command(bin.join("pip")).args(install).args(PACKAGES));
        bin
    }
}
