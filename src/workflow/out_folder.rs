//! The folder that `grade` writes into, and the names of the files there.

use crate::model::{Error, Result};
use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
const FEEDBACK: &str = "feedback";
pub const CONTENTS: [&str; 3] = [RESULTS, GRADES, FEEDBACK];

/// In characters, of up to four bytes each: file systems allow 255 bytes.
const LONGEST_STEM: usize = 60;

pub struct OutFolder(PathBuf);

impl OutFolder {
    /// Makes the folder and proves that it takes files, so that no long run ends unsaved.
    pub fn prepare(path: &Path) -> Result<Self> {
        let refuse = |place: &Path, error: io::Error| {
            Error::usage(
                format!("Cannot write reports to {}: {error}", place.display()),
                "Choose another folder with --out.",
            )
        };
        for folder in [path.to_owned(), path.join(FEEDBACK)] {
            fs::create_dir_all(&folder)
                .and_then(|()| draft_in(&folder))
                .map_err(|error| refuse(&folder, error.kind().into()))?;
        }
        for file in [path.join(RESULTS), path.join(GRADES)] {
            if file.is_dir() {
                return Err(refuse(&file, io::ErrorKind::IsADirectory.into()));
            }
        }
        Ok(Self(path.to_owned()))
    }

    /// Replaces the file in one step, so that an interruption leaves the old one whole.
    pub fn write(
        &self,
        name: &str,
        draw: impl FnOnce(&mut (dyn Write + 'static)) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.0.join(name);
        let save = || {
            let mut draft = BufWriter::new(draft_in(path.parent().unwrap_or(&self.0))?);
            draw(&mut draft)?;
            draft.into_inner()?.persist(&path)?;
            Ok(())
        };
        save().map_err(|error: io::Error| {
            Error::grader(
                format!("Cannot write {}: {error}", path.display()),
                "Check that the disk has room, or choose another folder with --out.",
            )
        })
    }
}

fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // The umask decides who may read a report, as it does for any new file.
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

/// A path for each id, different from the others even where letter case does not count.
pub fn feedback_paths(ids: &[&str]) -> Vec<String> {
    let mut stems: Vec<String> = ids.iter().map(|id| safe_stem(id)).collect();
    // Ids that need no change choose first, so that none finds another's feedback under its name.
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_key(|&index| stems[index] != ids[index]);
    let mut taken = HashSet::new();
    let clashing: Vec<usize> = (order.into_iter())
        .filter(|&index| !taken.insert(stems[index].to_lowercase()))
        .collect();
    for index in clashing {
        let mut numbered = (2..).map(|number| format!("{}-{number}", stems[index]));
        let free = numbered.find(|stem| taken.insert(stem.to_lowercase()));
        stems[index] = free.expect("the numbers do not end");
    }
    (stems.iter())
        .map(|stem| format!("{FEEDBACK}/{stem}.txt"))
        .collect()
}

fn safe_stem(id: &str) -> String {
    let safe = |(index, letter): (usize, char)| {
        let allowed = letter.is_alphanumeric() || (index > 0 && " -.@".contains(letter));
        if allowed { letter } else { '_' }
    };
    let letters = if id.is_empty() { "_" } else { id }.chars();
    letters.take(LONGEST_STEM).enumerate().map(safe).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn feedback_names_are_safe_and_distinct() {
        let paths = super::feedback_paths(&["a/b", "a_b", "A_B", "a_b-2", "../x", "-rf", "Zoë E"]);
        let stems = ["a_b-4", "a_b", "A_B-3", "a_b-2", "_._x", "_rf", "Zoë E"];
        assert_eq!(paths, stems.map(|stem| format!("feedback/{stem}.txt")));
    }
}
