//! Wheel of Fortune's dialogue. Where the handout's short examples and its full runs disagree,
//! this follows the full runs.

mod rules;

use crate::console::Console;
use rules::{Outcome, Table};
use std::io::{self, BufRead, Write};

const BANNER: &str = "\
%%%%%%%%%%%%%%%%%%%%%%%%
%%% WHEEL OF FORTUNE %%%
%%%%%%%%%%%%%%%%%%%%%%%%";

/// Plays one game to its end, or until the input ends.
pub fn play(input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
    Console { input, output }.converse(dialogue)
}

fn dialogue(console: &mut Console) -> io::Result<()> {
    console.say(BANNER)?;
    let phrase = console.ask("Host, enter a phrase:")?;
    let mut name = |seat| console.ask(&format!("Player {seat}, enter your name:"));
    let mut table = Table::new(phrase, [name(1)?, name(2)?, name(3)?]);
    loop {
        console.say(&format!("The phrase is: {}", table.board()))?;
        match take_guess(console, &mut table)? {
            Outcome::Hit => console.say("Correct!")?,
            Outcome::Miss => console.say("Nope!")?,
            Outcome::Win => return summarise(console, &table),
        }
    }
}

fn take_guess(console: &mut Console, table: &mut Table) -> io::Result<Outcome> {
    let name = table.current().name.clone();
    loop {
        let mut ask = |what| console.ask(&format!("{name}, guess {what}"));
        match ask("letter or phrase?")?.as_str() {
            "letter" => return Ok(table.guess_letter(&ask("a letter:")?)),
            "phrase" => return Ok(table.guess_phrase(&ask("a phrase:")?)),
            _ => console.say("Huh?")?,
        }
    }
}

fn summarise(console: &mut Console, table: &Table) -> io::Result<()> {
    console.say(&format!("Player {} wins!", table.current().name))?;
    for player in table.players() {
        console.say(&format!(
            "Player {} had {} turns and guessed {} times",
            player.name, player.turns, player.guesses
        ))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    fn shown(mut typed: &[u8]) -> String {
        let mut output = Vec::new();
        super::play(&mut typed, &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn the_input_may_end_anywhere() {
        let typed = b"cat\nA\nB\nC\nwhat\nletter\na\nphrase\ncat";
        for end in 0..typed.len() {
            let shown = shown(&typed[..end]);
            assert!(shown.ends_with(" \n") && !shown.contains("wins"), "{shown}");
        }
        assert!(shown(typed).contains("Player A wins!\n"));
    }

    #[test]
    fn line_endings_are_not_part_of_an_answer() {
        assert!(shown(b"cat\r\nA\r\nB\r\nC\r\nphrase\r\ncat\n").contains("Player A wins!\n"));
    }

    #[test]
    fn bytes_that_are_not_utf8_are_replaced() {
        assert!(shown(b"cat\nJos\xe9\nB\nC\nphrase\ncat\n").contains("Player Jos\u{fffd} wins!"));
    }
}
