//! Finds the file to run in a student's folder.

use crate::files::{self, Item, Kind, has_extension, same_stem, stem};
use crate::model::Language;
use std::collections::VecDeque;
use std::path::Path;

const MOST_ITEMS: usize = 10_000;
const MOST_NAMES_SHOWN: usize = 5;
/// Folders of other people's code.
const LIBRARIES: &[&str] = &["node_modules", "site-packages", "venv"];
/// Files that may have a program inside.
const WRAPPERS: &[&str] = &["zip", "tar", "gz", "tgz", "7z", "rar", "jar", "ipynb"];

/// How well a name stands for the one asked for, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Exact,
    OtherLetterCase,
    OtherLanguage,
}

pub fn likeness(name: &str, wanted: &str) -> Option<Likeness> {
    if name == wanted {
        return Some(Likeness::Exact);
    }
    let (name, wanted) = (name.to_lowercase(), wanted.to_lowercase());
    if name == wanted {
        return Some(Likeness::OtherLetterCase);
    }
    (Language::of(&name).is_some() && same_stem(&name, &wanted)).then_some(Likeness::OtherLanguage)
}

#[derive(Clone)]
pub struct Found {
    /// Empty at the top of the student's folder, else ends in `/`.
    folder: String,
    pub item: Item,
}

impl Found {
    pub fn path(&self) -> String {
        format!("{}{}", self.folder, self.item.name)
    }
}

/// The file that stands for `wanted`, or `None` where nothing was handed in. The error is the
/// reason why a person must decide.
pub fn find(folder: &Path, wanted: &str) -> Result<Option<Found>, String> {
    let all = walk(folder, wanted)?;
    let having = |test: &dyn Fn(&Item) -> bool| -> Vec<&Found> {
        all.iter().filter(|found| test(&found.item)).collect()
    };
    let mut candidates = best_named(
        having(&|item| likeness(&item.name, wanted).is_some()),
        wanted,
    );
    if candidates.is_empty() {
        candidates = having(&|item| Language::of(&item.name).is_some());
    }
    if candidates.is_empty() {
        candidates = having(&|item| item.name == stem(wanted) && item.is_executable());
    }
    match candidates.as_slice() {
        [] => {}
        [only] => return Ok(Some((*only).clone())),
        several => {
            return Err(format!(
                "It is not clear which file is {wanted}: {}. Give that name to only one.",
                names(several)
            ));
        }
    }
    let doubtful = having(&|item| {
        item.kind == Kind::Special
            || has_extension(&item.name, WRAPPERS)
            || item
                .name
                .to_lowercase()
                .starts_with(&stem(wanted).to_lowercase())
            || Language::of(stem(&item.name)).is_some()
    });
    match doubtful.is_empty() {
        true => Ok(None),
        false => Err(format!(
            "There is no {wanted}, but the work may be in {}.",
            names(&doubtful)
        )),
    }
}

/// Drops the copies in folders below a match, such as `old/`, and then the worse matches.
fn best_named<'a>(mut named: Vec<&'a Found>, wanted: &str) -> Vec<&'a Found> {
    if let Some(&top) = named.first()
        && named
            .iter()
            .all(|found| found.folder.starts_with(&top.folder))
    {
        named.retain(|found| found.folder == top.folder);
    }
    let best = named
        .iter()
        .map(|found| likeness(&found.item.name, wanted))
        .min();
    named.retain(|found| Some(likeness(&found.item.name, wanted)) == best);
    named
}

/// Everything but folders, shallowest first. What lies below `wanted` itself cannot beat it,
/// and is not visited.
fn walk(top: &Path, wanted: &str) -> Result<Vec<Found>, String> {
    let mut all = Vec::new();
    let mut seen = 0;
    let mut folders = VecDeque::from([(String::new(), top.to_owned())]);
    while let Some((folder, path)) = folders.pop_front() {
        let items = files::list(&path).map_err(|error| {
            format!(
                "The folder ./{folder} was not read: {}.",
                files::reason(&error)
            )
        })?;
        seen += items.len();
        if seen > MOST_ITEMS {
            return Err(format!("The folder holds more than {MOST_ITEMS} files."));
        }
        let descend = !items
            .iter()
            .any(|item| item.name == wanted && item.kind != Kind::Folder);
        for item in items {
            if item.kind != Kind::Folder {
                all.push(Found {
                    folder: folder.clone(),
                    item,
                });
            } else if descend && !LIBRARIES.contains(&item.name.as_str()) {
                folders.push_back((format!("{folder}{}/", item.name), item.path));
            }
        }
    }
    Ok(all)
}

fn names(found: &[&Found]) -> String {
    let mut names: Vec<_> = found
        .iter()
        .take(MOST_NAMES_SHOWN)
        .map(|f| f.path())
        .collect();
    if found.len() > names.len() {
        names.push(format!("and {} more", found.len() - names.len()));
    }
    names.join(", ")
}
