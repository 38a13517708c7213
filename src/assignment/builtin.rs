//! The assignments inside the binary.

use super::parse;
use crate::files::{same_stem, stem};
use crate::model::{Assignment, Error, File, Result, text::closest};

/// The assignment, path and bytes of every file under `cases/`, in order.
const FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

pub(super) fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = FILES.iter().map(|(name, ..)| *name).collect();
    names.dedup();
    names
}

pub(super) fn load(name: &str) -> Option<Result<Assignment>> {
    let files: Vec<_> = FILES
        .iter()
        .filter(|(assignment, ..)| *assignment == name)
        .map(|(_, path, bytes)| File::new(*path, *bytes))
        .collect();
    (!files.is_empty()).then(|| parse::assignment(name, &format!("cases/{name}"), &files))
}

pub fn builtins() -> Result<Vec<Assignment>> {
    names().into_iter().filter_map(load).collect()
}

/// The built-in that asks for a file of this name, in any language or letter case.
pub fn for_program(file_name: &str) -> Result<Assignment> {
    let mut all = builtins()?;
    if let Some(index) = all.iter().position(|one| same_stem(&one.file, file_name)) {
        return Ok(all.swap_remove(index));
    }
    let close = closest(stem(file_name), all.iter().map(|one| stem(&one.file)));
    let help = match all.iter().find(|one| Some(stem(&one.file)) == close) {
        Some(meant) => format!(
            "Did you mean {}? Rename your file, or add `-a {}`.",
            meant.file, meant.name
        ),
        None => format!(
            "Add `-a` and an assignment's folder, or a built-in one: {}.",
            names().join(", ")
        ),
    };
    Err(Error::usage(
        format!("No built-in assignment asks for a file named {file_name}"),
        help,
    ))
}
