//! The types that the stages share. Nothing here touches a file, a clock or a process.

mod assignment;
mod diff;
mod error;
mod limits;
mod observation;
mod points;
mod program;
mod python_2;
mod results;
#[cfg(test)]
pub mod script;
mod survey;
pub mod text;

pub use assignment::*;
pub use diff::*;
pub use error::*;
pub use limits::*;
pub use observation::*;
pub use points::*;
pub use program::*;
pub use results::*;
pub use survey::*;
