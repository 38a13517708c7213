//! The zip of feedback files that an LMS attaches to the attempts.

use crate::model::{Attempt, Lms, Sender};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

const FILE: &str = "feedback.txt";

/// The entry by which the LMS finds the attempt. `None` where it takes no feedback files.
pub fn feedback_name(sender: &Sender, attempt: &Attempt) -> Option<String> {
    let label = &attempt.label;
    if label.contains(['/', '\\']) || label.trim_matches('.').is_empty() {
        return None;
    }
    match sender.lms? {
        Lms::D2l | Lms::Moodle => Some(format!("{label}/{FILE}")),
        Lms::Canvas => Some(label.clone()),
        Lms::Blackboard | Lms::Gradescope => None,
    }
}

/// The same entries give the same bytes. The members of a group share a name: where their
/// feedback differs it holds something personal, and the name is left out.
pub fn feedback_zip<'a>(entries: impl Iterator<Item = (String, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut by_name = BTreeMap::new();
    for (name, bytes) in entries {
        let shared = by_name.entry(name).or_insert(Some(bytes));
        shared.take_if(|earlier| *earlier != bytes);
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in by_name {
        if let Some(bytes) = bytes {
            zip.start_file(name, SimpleFileOptions::DEFAULT)?;
            zip.write_all(bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
