//! Turns paths and bytes into a validated assignment.
//!
//! `folder` and `builtin` only fetch files. All the rest is pure, starting from `parse`.

mod builtin;
mod case;
mod claims;
mod common;
mod draft;
mod explore;
mod facts;
mod folder;
mod format;
mod parse;
mod repin;
mod scaffold;
mod schema;
mod settings;
mod spell;
#[cfg(test)]
mod tests;
mod transcript;
mod values;

pub use builtin::{builtins, for_program};
pub use case::typable;
pub use claims::{claims, is_sample};
pub use draft::{Draft, Extras};
pub use folder::folder_of;
pub use repin::repin;
pub use scaffold::{Origin, scaffold};
pub use schema::schema_files;
pub use spell::{Dialogue, NewCase, case_text};

use crate::model::{Assignment, Error, Result, text::closest};
use std::path::Path;

/// The assignment in a folder, or else the built-in of that name.
pub fn load(name_or_folder: &Path) -> Result<Assignment> {
    let name = name_or_folder.to_string_lossy();
    folder::load(name_or_folder)
        .or_else(|| builtin::load(&name))
        .unwrap_or_else(|| Err(unknown(name_or_folder, &name)))
}

fn unknown(path: &Path, name: &str) -> Error {
    let builtins = builtin::names();
    if path.is_dir() {
        return Error::usage(
            format!("The folder {name} has no assignment.yaml"),
            "Name the folder that holds assignment.yaml and the cases.",
        );
    }
    let folders = folder::neighbours(path);
    let known = builtins
        .iter()
        .copied()
        .chain(folders.iter().map(String::as_str));
    let help = match closest(name, known) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => "Name a folder with an assignment.yaml, or one from `rehearse list`.".to_owned(),
    };
    Error::usage(format!("There is no assignment `{name}`"), help)
}
