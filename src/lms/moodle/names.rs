//! `Ada Example_4711_assignsubmission_file`, as a folder or before a file's name.

use crate::lms::names::{Name, is_number};
use crate::model::Lms;

pub fn read(entry: &str) -> Option<Name> {
    let (who, rest) = entry.split_once("_assignsubmission_")?;
    let (who, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
    let label = &entry[..entry.len() - file.len()];
    Some(Name {
        file: (!file.is_empty()).then(|| file.to_owned()),
        ..Name::new(Some(Lms::Moodle), id, who, label)
    })
}
