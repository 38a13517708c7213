//! A list of files in, an assignment out.

use super::yaml::Document;
use super::{case, settings};
use crate::files::{has_extension, stem};
use crate::model::{Assignment, Case, Error, File, Result};
use std::collections::BTreeMap;

/// `folder` is how errors spell the place that `files` came from.
pub fn assignment(name: &str, folder: &str, files: &[File]) -> Result<Assignment> {
    let document = settings_document(folder, files)?;
    let settings = settings::read(&document)?;
    let others: Vec<_> = files.iter().filter(|file| !is_yaml(&file.path)).collect();
    let assignment = Assignment {
        name: name.to_owned(),
        file: settings::file(&document, &settings)?,
        reference: settings::reference(&document, &settings, &others)?,
        limits: settings::limits(&document, &settings.limits)?,
        title: settings.title.unwrap_or_else(|| name.to_owned()),
        cases: cases(folder, files)?,
    };
    if assignment.cases.is_empty() {
        return Err(document.top().error(
            "This assignment has no cases",
            "Add a file beside this one, such as first.yaml with `inputs: [Ada]`.",
        ));
    }
    Ok(assignment)
}

/// Whether `path` is one of the YAML files at the top, which no program gets to see.
pub fn is_yaml(path: &str) -> bool {
    !path.contains('/') && has_extension(path, &["yaml", "yml"])
}

pub fn is_settings(path: &str) -> bool {
    is_yaml(path) && stem(path).eq_ignore_ascii_case("assignment")
}

fn is_case(path: &str) -> bool {
    is_yaml(path) && !is_settings(path) && !stem(path).eq_ignore_ascii_case("policy")
}

pub fn settings_document(folder: &str, files: &[File]) -> Result<Document> {
    let mut found = files.iter().filter(|file| is_settings(&file.path));
    match (found.next(), found.next()) {
        (Some(only), None) => Document::new(folder, only),
        (Some(first), Some(second)) => Err(Document::new(folder, second)?.top().error(
            format!(
                "Both {} and {} describe the assignment",
                first.path, second.path
            ),
            "Keep only assignment.yaml.",
        )),
        (None, _) => Err(Error::usage(
            format!("{folder} has no assignment.yaml"),
            "Add one, with the keys `format`, `title`, `file` and `reference`.",
        )),
    }
}

fn cases(folder: &str, files: &[File]) -> Result<Vec<Case>> {
    let mut by_id = BTreeMap::new();
    for file in files.iter().filter(|file| is_case(&file.path)) {
        let id = stem(&file.path);
        if let Some(other) = by_id.insert(id, file) {
            return Err(Document::new(folder, file)?.top().error(
                format!("{} and {} are both the case `{id}`", other.path, file.path),
                "A case's id is its file's name without the ending. Rename or remove one.",
            ));
        }
    }
    by_id
        .into_iter()
        .map(|(id, file)| case::read(id, &Document::new(folder, file)?))
        .collect()
}
