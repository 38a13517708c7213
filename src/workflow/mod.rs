//! One file per job; the only caller of several stages.
