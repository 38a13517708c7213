// Shares no code with the reference: turns are worked out from the number of misses.
use std::io::{self, Write};

fn ask(question: &str) -> String {
    print!("{question} ");
    io::stdout().flush().unwrap();
    io::stdin().lines().next().unwrap().unwrap()
}

fn main() {
    println!("{0}\n%%% WHEEL OF FORTUNE %%%\n{0}", "%".repeat(24));
    let phrase = ask("Host, enter a phrase:");
    let names = [1, 2, 3].map(|n| ask(&format!("Player {n}, enter your name:")));
    let mut found = String::from(" ");
    let mut guesses = [0; 3];
    let mut misses = 0;
    loop {
        let name = &names[misses % 3];
        let board = phrase.replace(|c| !found.contains(c), "_");
        println!("The phrase is: {board}");
        let kind = loop {
            match ask(&format!("{name}, guess letter or phrase?")) {
                kind if kind == "letter" || kind == "phrase" => break kind,
                _ => println!("Huh?"),
            }
        };
        let guess = ask(&format!("{name}, guess a {kind}:"));
        guesses[misses % 3] += 1;
        if kind == "phrase" && guess == phrase {
            println!("Player {name} wins!");
            break;
        } else if kind == "letter" && phrase.contains(&guess) {
            found += &guess;
            println!("Correct!");
        } else {
            misses += 1;
            println!("Nope!");
        }
    }
    for (seat, name) in names.iter().enumerate() {
        let (turns, guesses) = ((misses + 3 - seat) / 3, guesses[seat]);
        println!("Player {name} had {turns} turns and guessed {guesses} times");
    }
}
