//! The rules of Wheel of Fortune, without input or output.

use std::collections::BTreeSet;

const SEATS: usize = 3;

pub struct Player {
    pub name: String,
    /// A turn counts as soon as it begins.
    pub turns: u64,
    pub guesses: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Hit,
    Miss,
    Win,
}

/// A game in progress.
pub struct Table {
    phrase: String,
    shown: BTreeSet<char>,
    players: [Player; SEATS],
    seat: usize,
}

impl Table {
    pub fn new(phrase: String, names: [String; SEATS]) -> Self {
        let mut players = names.map(|name| Player {
            name,
            turns: 0,
            guesses: 0,
        });
        players[0].turns = 1;
        Self {
            phrase,
            shown: BTreeSet::from([' ']),
            players,
            seat: 0,
        }
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The player to move, or the winner.
    pub fn current(&self) -> &Player {
        &self.players[self.seat]
    }

    /// The phrase with `_` for each character not yet found, digits and punctuation included.
    pub fn board(&self) -> String {
        let mask = |c| if self.shown.contains(&c) { c } else { '_' };
        self.phrase.chars().map(mask).collect()
    }

    /// Anything but one character that is still hidden is a miss.
    pub fn guess_letter(&mut self, guess: &str) -> Outcome {
        self.players[self.seat].guesses += 1;
        match guess.parse::<char>() {
            Ok(letter) if self.phrase.contains(letter) && self.shown.insert(letter) => Outcome::Hit,
            _ => self.miss(),
        }
    }

    pub fn guess_phrase(&mut self, guess: &str) -> Outcome {
        self.players[self.seat].guesses += 1;
        if guess == self.phrase {
            Outcome::Win
        } else {
            self.miss()
        }
    }

    fn miss(&mut self) -> Outcome {
        self.seat = (self.seat + 1) % SEATS;
        self.players[self.seat].turns += 1;
        Outcome::Miss
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Hit, Miss, Win};
    use super::*;

    fn table(phrase: &str) -> Table {
        Table::new(phrase.into(), ["A", "B", "C"].map(String::from))
    }

    fn counts(table: &Table) -> Vec<(u64, u64)> {
        table
            .players()
            .iter()
            .map(|player| (player.turns, player.guesses))
            .collect()
    }

    #[test]
    fn a_hit_shows_every_occurrence_in_that_case_and_keeps_the_turn() {
        let mut table = table("The tart");
        assert_eq!(table.board(), "___ ____");
        assert_eq!(table.guess_letter("t"), Hit);
        assert_eq!(table.board(), "___ t__t");
        assert_eq!(counts(&table), [(1, 1), (0, 0), (0, 0)]);
    }

    #[test]
    fn misses_go_round_the_table() {
        let mut table = table("cat");
        assert_eq!(table.guess_letter("C"), Miss);
        assert_eq!(table.guess_phrase("Cat"), Miss);
        assert_eq!(table.guess_phrase("ca"), Miss);
        assert_eq!(table.current().name, "A");
        assert_eq!(counts(&table), [(2, 1), (1, 1), (1, 1)]);
    }

    #[test]
    fn a_full_board_still_needs_the_phrase() {
        let mut table = table("aa");
        assert_eq!(table.guess_letter("a"), Hit);
        assert_eq!(table.guess_phrase("aa"), Win);
        assert_eq!(counts(&table), [(1, 2), (0, 0), (0, 0)]);
    }

    #[test]
    fn a_repeated_empty_blank_or_long_letter_is_a_miss() {
        let mut table = table("a cat");
        table.guess_letter("a");
        for guess in ["a", "", " ", "ca", "c "] {
            assert_eq!(table.guess_letter(guess), Miss, "{guess:?}");
            assert_eq!(table.board(), "a _a_");
        }
    }

    #[test]
    fn any_character_takes_one_place_and_can_be_guessed() {
        let mut table = table("café 4!");
        assert_eq!(table.guess_letter("é"), Hit);
        assert_eq!(table.guess_letter("!"), Hit);
        assert_eq!(table.board(), "___é _!");
    }
}
