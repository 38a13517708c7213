//! The folder that `grade` writes into.
//!
//! New reports are written aside, and moved in only when all are complete. A list of what we
//! wrote, with digests, tells our own files from those that a person made or changed.

use crate::files::inside_path;
use crate::model::{Error, Result, digest};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const PAGE: &str = "index.html";
pub const JUNIT: &str = "junit.xml";
pub const FEEDBACK: &str = "feedback";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const SOURCES: &str = "sources";
const PRIVATE: &str = ".cache";
const LIST: &str = ".written.json";
pub const CONTENTS: [&str; 7] = [
    RESULTS,
    GRADES,
    PAGE,
    JUNIT,
    FEEDBACK,
    FEEDBACK_ZIP,
    SOURCES,
];

/// A file has two digests while it is being replaced.
type List = BTreeMap<String, Vec<String>>;

pub struct OutFolder {
    path: PathBuf,
    ours: List,
    new: BTreeMap<String, String>,
    /// The new files that differ from those in place. Each waits under its index.
    waiting: Vec<String>,
    _lock: fs::File,
}

impl OutFolder {
    /// Makes the folder and proves that it can be written, so that no long run ends unsaved.
    pub fn prepare(path: &Path) -> Result<Self> {
        let refuse = |error: io::Error| {
            Error::usage(
                format!(
                    "Cannot write reports to {}: {}",
                    path.display(),
                    error.kind()
                ),
                "Choose another folder with --out.",
            )
        };
        let private = path.join(PRIVATE);
        fs::create_dir_all(path).map_err(refuse)?;
        fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&private)
            .map_err(refuse)?;
        let lock = fs::File::create(private.join("lock")).map_err(refuse)?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::usage(
                format!("Another rehearse is grading into {}", path.display()),
                "Wait for it, or choose another folder with --out.",
            ));
        }
        let list = fs::read(path.join(LIST))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut ours: List = list.unwrap_or_default();
        ours.retain(|name, _| inside_path(name).is_some());
        let folder = Self {
            path: path.to_owned(),
            ours,
            new: BTreeMap::new(),
            waiting: Vec::new(),
            _lock: lock,
        };
        // What a killed run left waiting.
        let _ = fs::remove_dir_all(folder.aside());
        fs::create_dir(folder.aside()).map_err(refuse)?;
        for name in [RESULTS, GRADES, PAGE, JUNIT] {
            folder.digest_in_place(name)?;
        }
        Ok(folder)
    }

    /// For the owner's eyes only, and safe to delete.
    pub fn private(&self) -> PathBuf {
        self.path.join(PRIVATE)
    }

    fn aside(&self) -> PathBuf {
        self.private().join("new")
    }

    pub fn earlier(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path.join(name)).ok()
    }

    /// `None` if nothing has that name. An error if what has it is not as we wrote it.
    fn digest_in_place(&self, name: &str) -> Result<Option<String>> {
        let path = self.path.join(name);
        let Ok(found) = fs::symlink_metadata(&path) else {
            return Ok(None);
        };
        let known = self.ours.get(name).filter(|_| found.is_file());
        let now = known
            .and_then(|_| fs::read(&path).ok())
            .map(|bytes| digest::of_bytes(&bytes));
        match (known, now) {
            (Some(known), Some(now)) if known.contains(&now) => Ok(Some(now)),
            _ => Err(Error::usage(
                format!(
                    "{} {}, so it will not be overwritten",
                    path.display(),
                    if known.is_some() {
                        "was changed after rehearse wrote it"
                    } else {
                        "was not written by rehearse"
                    },
                ),
                "Move it away, or choose another folder with --out. Changes to scores belong in a policy file.",
            )),
        }
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let digest = digest::of_bytes(bytes);
        if self.digest_in_place(name)?.as_ref() != Some(&digest) {
            let place = self.aside().join(self.waiting.len().to_string());
            fs::write(place, bytes).map_err(|error| self.unwritten(&error))?;
            self.waiting.push(name.to_owned());
        }
        self.new.insert(name.to_owned(), digest);
        Ok(())
    }

    pub fn draw(
        &mut self,
        name: &str,
        draw: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut bytes = Vec::new();
        draw(&mut bytes).map_err(|error| self.unwritten(&error))?;
        self.add(name, &bytes)
    }

    /// Puts the new reports in place, and removes those of ours that have no successor.
    pub fn publish(self) -> Result<()> {
        self.replace().map_err(|error| self.unwritten(&error))
    }

    fn replace(&self) -> io::Result<()> {
        let mut both = self.ours.clone();
        for name in &self.waiting {
            both.entry(name.clone())
                .or_default()
                .push(self.new[name].clone());
        }
        let only_new: List = self
            .new
            .iter()
            .map(|(name, digest)| (name.clone(), vec![digest.clone()]))
            .collect();
        // All that needs room on the disk comes before the first change.
        let lists = [("both", &both), ("only-new", &only_new)]
            .map(|(name, list)| (self.aside().join(name), list));
        for (place, list) in &lists {
            fs::write(place, serde_json::to_vec(list)?)?;
        }
        for name in &self.waiting {
            fs::create_dir_all(self.path.join(name).parent().unwrap_or(&self.path))?;
        }
        fs::rename(&lists[0].0, self.path.join(LIST))?;
        for (index, name) in self.waiting.iter().enumerate() {
            fs::rename(self.aside().join(index.to_string()), self.path.join(name))?;
        }
        for name in self
            .ours
            .keys()
            .filter(|name| !self.new.contains_key(*name))
        {
            if let Ok(Some(_)) = self.digest_in_place(name) {
                fs::remove_file(self.path.join(name))?;
                let mut folders = Path::new(name)
                    .ancestors()
                    .skip(1)
                    .filter(|folder| *folder != Path::new(""));
                let _first_still_in_use =
                    folders.find(|folder| fs::remove_dir(self.path.join(folder)).is_err());
            }
        }
        fs::rename(&lists[1].0, self.path.join(LIST))
    }

    fn unwritten(&self, error: &io::Error) -> Error {
        Error::grader(
            format!(
                "Cannot write the reports in {}: {error}",
                self.path.display()
            ),
            "Check that the disk has room, and run this again. Finished runs are not repeated.",
        )
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        // The next run removes it otherwise.
        let _ = fs::remove_dir_all(self.aside());
    }
}
