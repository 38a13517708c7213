//! The one result model that every report is drawn from, and the shape of `results.json`.

use super::{Crash, Diff, Points};
use serde::{Deserialize, Serialize};

pub const RESULTS_FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub assignment: String,
    #[serde(default)]
    pub title: String,
    pub submissions: Vec<SubmissionResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub id: String,
    pub name: String,
    pub status: Status,
    /// Why there is no score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The file that was run, as it was handed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub submitted_at: Option<String>,
    pub late: Option<bool>,
    pub raw_score: Option<Points>,
    pub score: Option<Points>,
    pub max_score: Points,
    /// What the student should know but loses no mark for, such as the interpreter's warnings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Graded,
    Missing,
    NeedsReview,
    GraderError,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub id: String,
    pub name: String,
    pub verdict: Verdict,
    /// `None` under the verdicts that carry no score.
    pub score: Option<Points>,
    pub max_score: Points,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    pub hints: Vec<Hint>,
    /// Equal for the cases that one mistake fails, within a submission and across a class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crash: Option<Box<Crash>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build_output: Option<String>,
}

impl CaseResult {
    pub fn passed(&self) -> bool {
        match self.verdict {
            Verdict::Pass => true,
            Verdict::Wording => self.score == Some(self.max_score),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub code: String,
    pub text: String,
}

impl Hint {
    pub fn new(code: &str, text: impl Into<String>) -> Self {
        Self {
            code: code.to_owned(),
            text: text.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Wording,
    WrongOutput,
    EndedEarly,
    ExtraInput,
    Crashed,
    BuildFailed,
    Timeout,
    OutputLimit,
    MemoryLimit,
    ProcessLimit,
    DiskLimit,
    NeedsReview,
    GraderError,
}
