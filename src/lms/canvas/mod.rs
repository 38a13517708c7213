//! Canvas.

pub mod names;
