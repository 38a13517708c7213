//! The files as they are written on disk. Their doc comments address the instructor.

mod assignment;
mod case;

pub use assignment::{AssignmentFile, FORMAT, LimitKeys, Version};
pub use case::CaseFile;
