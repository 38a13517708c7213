//! Fills a case's `values` into text and patterns.

use crate::model::{Pattern, Result};
use crate::yaml::Spot;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

pub type Values = BTreeMap<String, String>;

/// `text` with each `${name}` replaced. The error is a name that has no value.
pub fn fill<'a>(
    text: &'a str,
    values: &Values,
    spell: impl Fn(&str) -> String,
) -> Result<String, &'a str> {
    let mut pieces = text.split("${");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        match piece.split_once('}').filter(|(name, _)| is_name(name)) {
            Some((name, rest)) => filled += &(spell(values.get(name).ok_or(name)?) + rest),
            None => filled += &format!("${{{piece}"),
        }
    }
    Ok(filled)
}

/// Checks each distinct pattern once, and lets the cases share it.
#[derive(Default)]
pub struct Patterns(RefCell<HashMap<String, Pattern>>);

impl Patterns {
    pub fn get(&self, source: &str, spot: &Spot) -> Result<Pattern> {
        if let Some(known) = self.0.borrow().get(source) {
            return Ok(known.clone());
        }
        let pattern = Pattern::new(source).map_err(|why| {
            spot.error(
                format!("This is not a valid regular expression: {why}"),
                "Put \\ before any of ( ) [ ] { } . * + ? ^ $ | that is meant as itself, and \
                 'single quotes' around the whole.",
            )
        })?;
        self.0
            .borrow_mut()
            .insert(source.to_owned(), pattern.clone());
        Ok(pattern)
    }
}
