//! Turns verdicts into scores and groups of like failures.

mod class;
mod groups;
mod submission;

pub use class::{mean_score, most_failed};
pub use groups::{Group, PassRate, by_cause, pass_rates};
pub use submission::{drop_repeated_evidence, grader_error, scored, unscored};
