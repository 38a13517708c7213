//! The correct and faulty Wheel of Fortune programs of `tests/programs`, for any test to use.

use crate::support::{Folder, Outcome, repo};
use serde::Deserialize;
use std::fs;

const PROGRAMS: &str = "tests/programs/wheel_of_fortune";

pub struct Sample {
    /// A correct program's file stem, or a faulty one's name in `faults.yaml`.
    pub name: String,
    /// The file name to save it under.
    pub file: String,
    pub source: String,
}

impl Sample {
    /// Runs `check --format json` on this program alone in a folder, with further `flags`.
    pub fn check(&self, flags: &[&str]) -> Outcome {
        let folder = Folder::new();
        folder.write(&self.file, &self.source);
        let check = [
            "check",
            &self.file,
            "-a",
            "wheel_of_fortune",
            "--format",
            "json",
        ];
        folder.run(&[&check, flags].concat())
    }

    /// This program with `old`, which must occur exactly once, replaced by `new`.
    pub fn edited(mut self, old: &str, new: &str) -> Self {
        assert_eq!(
            self.source.matches(old).count(),
            1,
            "{}: {old:?}",
            self.name
        );
        self.source = self.source.replace(old, new);
        self
    }
}

pub struct Faulty {
    pub program: Sample,
    /// The id of the case that names the mistake.
    pub case: String,
}

fn read(file: &str) -> String {
    fs::read_to_string(repo(PROGRAMS).join(file)).unwrap()
}

/// One correct program, in any language, by its file name.
pub fn correct(file: &str) -> Sample {
    let (stem, extension) = file.rsplit_once('.').unwrap();
    let saved_as = if extension == "py" {
        "wheel_of_fortune.py"
    } else {
        file
    };
    Sample {
        name: stem.into(),
        file: saved_as.into(),
        source: read(file),
    }
}

/// Every correct Python program, in order of name.
pub fn correct_python() -> Vec<Sample> {
    let mut files: Vec<String> = fs::read_dir(repo(PROGRAMS))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|file| file.ends_with(".py"))
        .collect();
    files.sort();
    files.iter().map(|file| correct(file)).collect()
}

/// Every program of `faults.yaml`, in its order. All are Python.
pub fn faulty() -> Vec<Faulty> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Entry {
        name: String,
        case: String,
        base: Option<String>,
        edits: Vec<(String, String)>,
    }

    let derive = |entry: Entry| {
        let mut program = correct(entry.base.as_deref().unwrap_or("plain.py"));
        program.name = entry.name;
        for (old, new) in &entry.edits {
            program = program.edited(old, new);
        }
        Faulty {
            program,
            case: entry.case,
        }
    };
    let entries: Vec<Entry> = serde_yaml::from_str(&read("faults.yaml")).unwrap();
    entries.into_iter().map(derive).collect()
}
