//! Whoever sits at the keyboard.

use crate::model::{Case, Turn};

pub trait Responder {
    /// The line to type after this turn, or `None` to stop the run here.
    fn respond(&mut self, turn: &Turn) -> Option<String>;

    /// The run is being started again from the beginning.
    fn restart(&mut self);
}

/// Types a case's inputs in order.
pub struct Script<'a> {
    case: &'a Case,
    typed: usize,
}

impl<'a> Script<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self { case, typed: 0 }
    }
}

impl Responder for Script<'_> {
    fn respond(&mut self, _: &Turn) -> Option<String> {
        let line = self.case.inputs.get(self.typed)?;
        self.typed += 1;
        Some(line.clone())
    }

    fn restart(&mut self) {
        self.typed = 0;
    }
}
