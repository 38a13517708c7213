//! Draws results, one file per format.

mod check;
mod diff;
mod emphasis;
mod error;
pub mod palette;
#[cfg(test)]
mod tests;
pub mod text;

pub use check::{CheckStyle, check};
pub use error::error;
