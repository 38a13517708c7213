//! What one student handed in.

use super::entry;
use crate::files::{self, Companions, Item, Kind, LARGEST_FILE};
use crate::model::{Entry, File, Language, Program};
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Submission {
    pub id: String,
    pub name: String,
    /// Everything that goes by this id.
    items: Vec<Item>,
    /// The name of the file that the assignment asks for.
    wanted: String,
}

#[derive(Clone, Debug)]
pub enum Work {
    Found {
        program: Program,
        /// The file that is run, as it was handed in.
        file: String,
    },
    Missing(String),
    NeedsReview(String),
}

impl Submission {
    pub(super) fn new(id: String, items: Vec<Item>, wanted: &str) -> Self {
        Self {
            name: id.clone(),
            id,
            items,
            wanted: wanted.to_owned(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.items.iter().map(|item| item.path.as_path())
    }

    /// Reads the submission's files.
    pub fn load(&self) -> Work {
        let work = match self.items.as_slice() {
            [item] if item.kind == Kind::Folder => self.load_folder(item),
            [item] => load_loose(item),
            items => {
                let paths: Vec<_> = items
                    .iter()
                    .map(|item| item.path.to_string_lossy())
                    .collect();
                Err(format!(
                    "Several submissions have this id: {}. Remove or rename all but one.",
                    paths.join(", ")
                ))
            }
        };
        work.unwrap_or_else(Work::NeedsReview)
    }

    fn load_folder(&self, folder: &Item) -> Result<Work, String> {
        let Some(found) = entry::find(&folder.path, &self.wanted)? else {
            return Ok(Work::Missing(format!(
                "The folder holds no {} and no other program.",
                self.wanted
            )));
        };
        let main = read(&found.item)?;
        let beside = found.item.path.parent().unwrap_or(&folder.path);
        let companions = Companions::gather(beside, vec![main], "");
        if let Some(left_out) = companions.left_out {
            return Err(format!("{left_out}. The program may need it."));
        }
        Ok(Work::Found {
            file: found.path(),
            program: Program {
                files: companions.files,
                entry: Entry::File(found.item.name),
            },
        })
    }
}

/// A loose file's neighbours are classmates, so it runs alone.
fn load_loose(item: &Item) -> Result<Work, String> {
    let file = files::runnable(read(item)?);
    if Language::of(&item.name).is_none() && !is_executable_format(&file.bytes) {
        return Err(format!(
            "{} is neither a source file nor an executable.",
            item.name
        ));
    }
    Ok(Work::Found {
        program: Program {
            files: vec![file],
            entry: Entry::File(item.name.clone()),
        },
        file: item.name.clone(),
    })
}

fn read(item: &Item) -> Result<File, String> {
    let name = &item.name;
    if item.kind != Kind::File {
        return Err(format!(
            "{name} is a link or a special file, so it was not opened."
        ));
    }
    files::read(&item.path, name, LARGEST_FILE)
        .map_err(|error| format!("{name} was not read: {}.", files::reason(&error)))
}

/// Judged by the first bytes (a script, ELF, Mach-O), since downloads lose or invent modes.
fn is_executable_format(bytes: &[u8]) -> bool {
    let marks: [&[u8]; 3] = [b"#!", b"\x7FELF", b"\xCF\xFA\xED\xFE"];
    marks.iter().any(|mark| bytes.starts_with(mark))
}
