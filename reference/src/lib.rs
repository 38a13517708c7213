//! The reference games of `rehearse`'s built-in assignments.

mod console;
pub mod hangman;
pub mod wheel_of_fortune;

use std::io::{self, BufRead, Write};

/// Plays one game to its end, or until the input ends.
pub type Game = fn(&mut dyn BufRead, &mut dyn Write) -> io::Result<()>;

const GAMES: &[(&str, Game)] = &[
    ("hangman", hangman::play),
    ("wheel_of_fortune", wheel_of_fortune::play),
];

/// The game that `builtin:NAME` stands for.
pub fn find(name: &str) -> Option<Game> {
    GAMES.iter().find(|game| game.0 == name).map(|game| game.1)
}

/// The name of every game.
pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.0)
}
