//! Hangman's dialogue, in the wording of the course's sample runs.

mod rules;
mod words;

use crate::console::Console;
use rules::{Gallows, Outcome};
use std::io::{self, BufRead, Write};

const DASHES: &str = "-------------";

/// Plays one game to its end, or until the input ends.
pub fn play(input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
    Console { input, output }.converse(|console| {
        console.say("Loading word list from file...")?;
        let words = words::load()?;
        console.say(&format!("   {} words loaded.", words.len()))?;
        dialogue(console, words::draw(&words, words::seed()))
    })
}

fn dialogue(console: &mut Console, secret: &str) -> io::Result<()> {
    let mut gallows = Gallows::new(secret);
    console.say("Welcome to the game, Hangman!")?;
    console.say(&format!(
        "I am thinking of a word that is {} letters long.",
        secret.chars().count()
    ))?;
    loop {
        console.say(DASHES)?;
        if gallows.is_won() {
            return console.say("Congratulations, you won!");
        }
        if gallows.guesses_left == 0 {
            return console.say(&format!(
                "Sorry, you ran out of guesses. The word was {}.",
                gallows.secret
            ));
        }
        take_guess(console, &mut gallows)?;
    }
}

fn take_guess(console: &mut Console, gallows: &mut Gallows) -> io::Result<()> {
    console.say(&format!("You have {} guesses left.", gallows.guesses_left))?;
    console.say(&format!(
        "Available letters: {}",
        gallows.available_letters()
    ))?;
    let feedback = match gallows.guess(ask_letter(console)?) {
        Outcome::Hit => "Good guess",
        Outcome::Miss => "Oops! That letter is not in my word",
        Outcome::Repeat => "Oops! You've already guessed that letter",
    };
    console.say(&format!("{feedback}: {}", gallows.partial_word()))
}

/// The handout assumes one letter. Anything else is asked again, at no cost.
fn ask_letter(console: &mut Console) -> io::Result<char> {
    loop {
        match console.ask("Please guess a letter:")?.trim().parse() {
            Ok(letter @ ('a'..='z' | 'A'..='Z')) => return Ok(letter),
            _ => console.say("Type one letter, from a to z.")?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(typed: &str) -> String {
        let mut shown = Vec::new();
        let (input, output) = (&mut typed.as_bytes(), &mut shown);
        let console = Console { input, output };
        console.converse(|console| dialogue(console, "ox")).unwrap();
        String::from_utf8(shown).unwrap()
    }

    #[test]
    fn the_word_may_be_found_with_one_guess_left() {
        let shown = shown("a\nb\nc\nd\ne\nf\ng\no\nx\n");
        assert!(shown.ends_with("Good guess: ox\n-------------\nCongratulations, you won!\n"));
    }

    #[test]
    fn the_eighth_miss_reveals_the_word() {
        let ending =
            "my word: _ _ \n-------------\nSorry, you ran out of guesses. The word was ox.\n";
        assert!(shown("a\nb\nc\nd\ne\nf\ng\nh\no\n").ends_with(ending));
    }

    #[test]
    fn what_is_not_one_letter_costs_nothing() {
        let shown = shown("\nox\n7\n o \n");
        assert_eq!(shown.matches("Type one letter").count(), 3);
        assert_eq!(shown.matches("You have 8 guesses left.").count(), 2);
    }
}
