//! Questions and answers, a line at a time.

use std::io::{self, BufRead, Write};

pub(crate) struct Console<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
}

impl Console<'_> {
    pub fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    /// The answer without its line ending, or an `UnexpectedEof` error when the input has ended.
    /// Bytes that are not UTF-8 become U+FFFD.
    pub fn ask(&mut self, question: &str) -> io::Result<String> {
        write!(self.output, "{question} ")?;
        self.output.flush()?;
        let mut bytes = Vec::new();
        if self.input.read_until(b'\n', &mut bytes)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&bytes);
        Ok(line.trim_end_matches(['\r', '\n']).to_owned())
    }

    /// Runs `dialogue`. The end of the input is a way to leave a game, not an error.
    pub fn converse(mut self, dialogue: fn(&mut Self) -> io::Result<()>) -> io::Result<()> {
        match dialogue(&mut self) {
            // Finish the unanswered question's line, so that the shell's prompt starts its own.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => self.say("")?,
            result => result?,
        }
        self.output.flush()
    }
}
