//! A regular expression from an assignment.

use regex::Regex;
use std::sync::{Arc, OnceLock};

/// Checked when it is made, but compiled when it is first used: a correct program needs none.
#[derive(Clone, Debug)]
pub struct Pattern(Arc<(String, OnceLock<Regex>)>);

impl Pattern {
    /// The error says what is wrong with `source`.
    pub fn new(source: &str) -> Result<Self, String> {
        // Both kinds of error end in a line that gives the reason.
        let reason = |error: String| {
            error
                .lines()
                .last()
                .unwrap_or_default()
                .replace("error: ", "")
        };
        regex_syntax::parse(source).map_err(|error| reason(error.to_string()))?;
        let compiled = OnceLock::new();
        // Only a counted repeat can make a short pattern too large.
        if source.contains('{') {
            let regex = Regex::new(source).map_err(|error| reason(error.to_string()))?;
            compiled.get_or_init(|| regex);
        }
        Ok(Self(Arc::new((source.to_owned(), compiled))))
    }

    pub fn source(&self) -> &str {
        &self.0.0
    }

    pub fn regex(&self) -> &Regex {
        let unlimited = || {
            regex::RegexBuilder::new(self.source())
                .size_limit(usize::MAX)
                .build()
        };
        self.0
            .1
            .get_or_init(|| unlimited().expect("the pattern was checked"))
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }
}

impl std::hash::Hash for Pattern {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.source().hash(state);
    }
}
