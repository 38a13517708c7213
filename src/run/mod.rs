//! Runs a program on a terminal and observes it.
