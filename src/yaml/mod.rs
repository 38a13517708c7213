//! A YAML file, and errors that point into it.
//!
//! Any check of a value reports in one way: `document.at("limits").at("output_kb").error(..)`.

mod explain;
mod locate;
mod vet;

pub use explain::suggest;

use crate::files::decode;
use crate::model::{Error, File, Location, MEGABYTE, Result};
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::ops::RangeInclusive;

pub const LARGEST_DOCUMENT: u64 = MEGABYTE;

pub struct Document {
    file: String,
    text: String,
}

impl Document {
    /// Decodes `file` and checks that it is sound YAML.
    pub fn new(folder: &str, file: &File) -> Result<Self> {
        let document = Self {
            file: std::path::Path::new(folder)
                .join(&file.path)
                .to_string_lossy()
                .into_owned(),
            text: decode(&file.bytes)
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        };
        vet::document(&document)?;
        Ok(document)
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_yaml::from_str(&self.text).map_err(|error| explain::error(self, &error))
    }

    pub fn top(&self) -> Spot<'_> {
        Spot {
            document: self,
            path: Vec::new(),
        }
    }

    pub fn at(&self, key: &str) -> Spot<'_> {
        self.top().at(key)
    }

    /// The parser puts the end of the file on a line after the last, which has nothing to show.
    fn location(&self, line: usize, column: usize) -> Location {
        let (index, text) = self
            .text
            .lines()
            .enumerate()
            .take(line)
            .last()
            .unwrap_or_default();
        Location {
            file: self.file.clone(),
            line: index + 1,
            column: if index + 1 == line {
                column
            } else {
                text.chars().count() + 1
            },
            text: text.to_owned(),
        }
    }
}

/// The value at a path of keys and list indexes.
pub struct Spot<'a> {
    document: &'a Document,
    path: Vec<String>,
}

impl Spot<'_> {
    pub fn at(&self, key_or_index: impl Display) -> Self {
        let mut path = self.path.clone();
        path.push(key_or_index.to_string());
        Self {
            document: self.document,
            path,
        }
    }

    /// Where the value starts or, if the file lacks it, the closest value around it.
    pub fn location(&self) -> Location {
        let (line, column) = (0..=self.path.len())
            .rev()
            .find_map(|length| locate::position(&self.document.text, &self.path[..length]))
            .unwrap_or((1, 1));
        self.document.location(line, column)
    }

    /// Where a line of the value stands. Only a `|` block keeps its lines apart in the file.
    pub fn location_of_line(&self, index: usize) -> Location {
        let start = self.location();
        if start.text.chars().nth(start.column - 1) != Some('|') {
            return start;
        }
        let line = self.document.location(start.line + 1 + index, 1);
        Location {
            column: line.text.chars().take_while(|&c| c == ' ').count() + 1,
            ..line
        }
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::usage(message, help).at(self.location())
    }

    /// Refuses text such as `#1` or `&`, which YAML reads as markup before an empty value.
    pub fn check_really_empty(&self) -> Result<()> {
        let at = self.location();
        let mut spelled = at
            .text
            .chars()
            .skip(at.column - 1)
            .skip_while(|&c| c == ' ');
        match (spelled.next(), spelled.next()) {
            (Some('#'), Some(' ')) => Ok(()),
            (Some(sign @ ('#' | '&' | '!' | '|' | '>')), _) => {
                let message = format!("YAML reads this {sign} as markup, which leaves no text");
                Err(Error::usage(message, explain::QUOTE_IT).at(at))
            }
            _ => Ok(()),
        }
    }

    /// `value`, if it lies in `range`.
    pub fn within<T: PartialOrd + Display>(&self, value: T, range: RangeInclusive<T>) -> Result<T> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(self.error(
            format!("`{}` is out of range", self.path.join(".")),
            format!("Write a number from {} to {}.", range.start(), range.end()),
        ))
    }
}
