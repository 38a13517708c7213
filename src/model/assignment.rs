//! A validated assignment and its cases.

use super::{Limits, Location, Points, Program, Turn};

#[derive(Clone, Debug)]
pub struct Assignment {
    /// The built-in's name, or the folder's.
    pub name: String,
    pub title: String,
    /// The file that students hand in.
    pub file: String,
    pub reference: Program,
    pub limits: Limits,
    /// In the order of their ids.
    pub cases: Vec<Case>,
}

impl Assignment {
    pub fn max_score(&self) -> Points {
        self.cases.iter().map(|case| case.points).sum()
    }
}

/// One scripted run.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub id: String,
    pub name: String,
    pub points: Points,
    pub hidden: bool,
    /// The case stops at the prompt after its last input.
    pub partial: bool,
    pub inputs: Vec<String>,
    /// The dialogue that the reference must show, where the case spells it out.
    pub pinned: Option<Vec<Turn>>,
    /// Where the inputs or the transcript stand, for errors that only a run can find.
    pub location: Location,
}
