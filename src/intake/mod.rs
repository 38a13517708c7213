//! Finds who handed in which files.

mod class;
mod command;
mod entry;
mod program;
mod submission;

pub use class::class;
pub use command::command;
pub use program::{look_in, program};
pub use submission::{Submission, Work};
