//! Draws results, one file per format.

mod check;
mod diff;
mod emphasis;
mod error;
pub mod palette;
pub mod text;

pub use check::{CheckStyle, check};
pub use error::error;
