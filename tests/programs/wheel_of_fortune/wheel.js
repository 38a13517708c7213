// Node's readline puts the terminal in raw mode, echoes by itself and waits in epoll.
const readline = require("readline");

const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const ask = (question) => new Promise((resolve) => terminal.question(`${question} `, resolve));

async function winsTurn(player, phrase, found) {
  player.turns++;
  for (;;) {
    console.log(`The phrase is: ${phrase.replace(/\S/g, (c) => (found.has(c) ? c : "_"))}`);
    let kind;
    while (!["letter", "phrase"].includes((kind = await ask(`${player.name}, guess letter or phrase?`)))) {
      console.log("Huh?");
    }
    const guess = await ask(`${player.name}, guess a ${kind}:`);
    player.guesses++;
    if (kind === "phrase") return guess === phrase;
    if (!phrase.includes(guess)) return false;
    found.add(guess);
    console.log("Correct!");
  }
}

async function main() {
  console.log(["%".repeat(24), "%%% WHEEL OF FORTUNE %%%", "%".repeat(24)].join("\n"));
  const phrase = await ask("Host, enter a phrase:");
  const players = [];
  for (const n of [1, 2, 3]) {
    players.push({ name: await ask(`Player ${n}, enter your name:`), turns: 0, guesses: 0 });
  }
  const found = new Set();
  let seat = 0;
  for (; !(await winsTurn(players[seat], phrase, found)); seat = (seat + 1) % 3) console.log("Nope!");
  console.log(`Player ${players[seat].name} wins!`);
  for (const { name, turns, guesses } of players) {
    console.log(`Player ${name} had ${turns} turns and guessed ${guesses} times`);
  }
  terminal.close();
}

main();
