//! Turns verdicts into scores and groups of like failures.

mod class;
mod submission;

pub use class::{mean_score, most_failed};
pub use submission::{drop_repeated_evidence, grader_error, scored, unscored};
