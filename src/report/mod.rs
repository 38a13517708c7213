//! Draws results, one file per format.
