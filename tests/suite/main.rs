//! Tests that drive the real `rehearse` binary. They share one executable to save link time.

mod assignment_files;
mod check;
mod cleanup;
mod engine;
mod grade;
mod plain_python;
mod play;
mod samples;
mod support;
mod warm;
mod wheel_of_fortune;
