//! Tells a class's submissions apart, without reading any.

use super::program::{file_name, unreadable};
use super::submission::Submission;
use crate::files::{self, Item, Kind, has_extension, stem};
use crate::model::{Error, Language, Result};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// The kinds of file that an instructor keeps beside the submissions.
const PAPERWORK: &[&str] = &[
    "csv", "tsv", "xlsx", "json", "yaml", "yml", "md", "html", "log",
];

/// The submissions at `paths`, in the order of their ids. `file` is what students hand in.
pub fn class(paths: &[PathBuf], file: &str) -> Result<Vec<Submission>> {
    // This is what the shell makes of `submissions/*`.
    let one_student_each = paths.len() > 1 && paths.iter().any(|path| path.join(file).is_file());
    let mut by_id = BTreeMap::<String, Vec<Item>>::new();
    let mut seen = HashSet::new();
    for path in paths {
        let real = path
            .canonicalize()
            .map_err(|error| unreadable(path, &error))?;
        if !seen.insert(real.clone()) {
            continue;
        }
        let items = match real.is_dir() && !one_student_each {
            true => items_of_class(path)?,
            false => vec![named_item(path, real)?],
        };
        for item in items {
            by_id.entry(id(&item).to_owned()).or_default().push(item);
        }
    }
    let submissions = by_id.into_iter().map(|(id, mut items)| {
        // `ada.pdf` beside `ada.py` is a write-up, not a second attempt.
        if items.iter().any(|item| !is_document(item)) {
            items.retain(|item| !is_document(item));
        }
        Submission::new(id, items, file)
    });
    Ok(submissions.collect())
}

fn items_of_class(folder: &Path) -> Result<Vec<Item>> {
    let mut items = files::list(folder).map_err(|error| unreadable(folder, &error))?;
    items.retain(|item| item.kind != Kind::File || !is_paperwork(&item.name));
    if items.is_empty() {
        return Err(Error::usage(
            format!("{} holds no submissions", folder.display()),
            "Name a folder with one folder or one source file for each student.",
        ));
    }
    Ok(items)
}

/// A path that the instructor typed may be a link, unlike those found inside it.
fn named_item(path: &Path, real: PathBuf) -> Result<Item> {
    let name = file_name(if path.file_name().is_some() {
        path
    } else {
        &real
    });
    let kind = match (real.is_dir(), real.is_file()) {
        (true, _) => Kind::Folder,
        (_, true) => Kind::File,
        _ => Kind::Special,
    };
    if kind == Kind::File && has_extension(&name, &["zip"]) {
        return Err(Error::usage(
            format!("{} is a zip archive", path.display()),
            "Unpack it, and name the folder.",
        ));
    }
    Ok(Item {
        name,
        path: path.to_owned(),
        kind,
    })
}

fn id(item: &Item) -> &str {
    match item.kind {
        Kind::Folder => &item.name,
        Kind::Special if Language::of(&item.name).is_none() => &item.name,
        _ => stem(&item.name),
    }
}

fn is_paperwork(name: &str) -> bool {
    has_extension(name, PAPERWORK)
        || (Language::of(name).is_none() && stem(name).eq_ignore_ascii_case("readme"))
}

fn is_document(item: &Item) -> bool {
    item.kind == Kind::File && has_extension(&item.name, &["pdf", "doc", "docx", "odt", "txt"])
}
