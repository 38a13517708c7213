//! Tests that drive the real `rehearse` binary. They share one executable to save link time.

mod support;
