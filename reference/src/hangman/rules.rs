//! The rules of Hangman, without input or output.

use std::collections::BTreeSet;

const GUESSES: u32 = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Hit,
    Miss,
    Repeat,
}

/// A game in progress.
pub struct Gallows {
    pub secret: String,
    pub guesses_left: u32,
    tried: BTreeSet<char>,
}

impl Gallows {
    pub fn new(secret: &str) -> Self {
        Self {
            secret: secret.to_ascii_lowercase(),
            guesses_left: GUESSES,
            tried: BTreeSet::new(),
        }
    }

    /// The word with `_ ` for each letter not yet found.
    pub fn partial_word(&self) -> String {
        let mask = |c: char| {
            if self.is_shown(c) {
                c.to_string()
            } else {
                "_ ".to_owned()
            }
        };
        self.secret.chars().map(mask).collect()
    }

    pub fn available_letters(&self) -> String {
        ('a'..='z').filter(|c| !self.tried.contains(c)).collect()
    }

    pub fn is_won(&self) -> bool {
        self.secret.chars().all(|c| self.is_shown(c))
    }

    /// Only a new wrong letter costs a guess.
    pub fn guess(&mut self, letter: char) -> Outcome {
        let letter = letter.to_ascii_lowercase();
        if !self.tried.insert(letter) {
            Outcome::Repeat
        } else if self.secret.contains(letter) {
            Outcome::Hit
        } else {
            self.guesses_left = self.guesses_left.saturating_sub(1);
            Outcome::Miss
        }
    }

    /// What cannot be guessed is shown from the start, so that every word can be won.
    fn is_shown(&self, c: char) -> bool {
        !c.is_ascii_lowercase() || self.tried.contains(&c)
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Hit, Miss, Repeat};
    use super::*;

    #[test]
    fn a_hit_shows_every_occurrence_and_is_free() {
        let mut gallows = Gallows::new("tact");
        assert_eq!(gallows.guess('t'), Hit);
        assert_eq!(gallows.partial_word(), "t_ _ t");
        assert_eq!(gallows.guesses_left, 8);
    }

    #[test]
    fn only_a_new_wrong_letter_costs_a_guess() {
        let mut gallows = Gallows::new("tact");
        let outcomes = ['z', 'z', 'a', 'a'].map(|letter| gallows.guess(letter));
        assert_eq!(outcomes, [Miss, Repeat, Hit, Repeat]);
        assert_eq!(gallows.guesses_left, 7);
        assert_eq!(gallows.available_letters(), "bcdefghijklmnopqrstuvwxy");
    }

    #[test]
    fn letter_case_makes_no_difference() {
        let mut gallows = Gallows::new("Ox");
        let outcomes = ['o', 'O', 'X'].map(|letter| gallows.guess(letter));
        assert_eq!(outcomes, [Hit, Repeat, Hit]);
        assert!(gallows.is_won());
    }

    #[test]
    fn what_cannot_be_guessed_is_given() {
        let mut gallows = Gallows::new("a-a");
        assert_eq!(gallows.partial_word(), "_ -_ ");
        assert!(!gallows.is_won());
        gallows.guess('a');
        assert!(gallows.is_won());
    }
}
