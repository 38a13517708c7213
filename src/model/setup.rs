//! What a case arranges around a program, besides typing to it.

use super::{File, Pattern};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default, Hash)]
pub struct Setup {
    /// Put in the working folder, over any of the program's own with the same names.
    pub files: Vec<File>,
    /// Python that runs before the student's code.
    pub prelude: Option<Arc<str>>,
    /// For the prelude.
    pub values: BTreeMap<String, String>,
    pub answers: Vec<Answer>,
    /// Made in place of running the program.
    pub calls: Vec<Call>,
    /// The case is run once with each. If there are none, its id gives the one seed.
    pub seeds: Vec<u32>,
}

/// What to type at a question that the assignment tolerates, such as "play again?".
#[derive(Clone, Debug, Hash)]
pub struct Answer {
    pub when: Pattern,
    pub text: String,
}

#[derive(Clone, Debug, Hash)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Value>,
    /// Without it, the reference's result is expected.
    pub returns: Option<Value>,
}

/// The case passes if a fact of the first turn is always one of these, and not always the same.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// An index into the case's facts.
    pub fact: usize,
    pub one_of: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pythons {
    #[default]
    Three,
    Two,
    /// Whichever a submission was written for.
    Either,
}
