//! Finds who handed in which files.

mod class;
mod command;
mod entry;
mod program;
mod submission;
#[cfg(test)]
mod tests;

pub use class::class;
pub use command::command;
pub use program::{look_in, program};
pub use submission::{Submission, Work};
