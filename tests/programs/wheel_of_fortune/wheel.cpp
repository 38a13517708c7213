// Reads with std::getline, and relies on cin being tied to cout.
#include <cstdlib>
#include <iostream>
#include <string>

struct Player {
    std::string name;
    int turns = 0, guesses = 0;
};

static std::string ask(const std::string &question) {
    std::cout << question << ' ';
    std::string answer;
    if (!std::getline(std::cin, answer)) std::exit(0);
    return answer;
}

static bool wins_turn(Player &player, const std::string &phrase, std::string &found) {
    player.turns++;
    for (;;) {
        std::cout << "The phrase is: ";
        for (char c : phrase) std::cout << (found.find(c) == std::string::npos ? '_' : c);
        std::cout << '\n';
        std::string kind;
        while ((kind = ask(player.name + ", guess letter or phrase?")) != "letter" && kind != "phrase")
            std::cout << "Huh?\n";
        std::string guess = ask(player.name + ", guess a " + kind + ":");
        player.guesses++;
        if (kind == "phrase") return guess == phrase;
        if (phrase.find(guess) == std::string::npos) return false;
        found += guess;
        std::cout << "Correct!\n";
    }
}

int main() {
    const std::string rule(24, '%');
    std::cout << rule << "\n%%% WHEEL OF FORTUNE %%%\n" << rule << '\n';
    std::string phrase = ask("Host, enter a phrase:"), found = " ";
    Player players[3];
    for (int i = 0; i < 3; i++)
        players[i].name = ask("Player " + std::to_string(i + 1) + ", enter your name:");
    int seat = 0;
    for (; !wins_turn(players[seat], phrase, found); seat = (seat + 1) % 3) std::cout << "Nope!\n";
    std::cout << "Player " << players[seat].name << " wins!\n";
    for (const Player &p : players)
        std::cout << "Player " << p.name << " had " << p.turns << " turns and guessed " << p.guesses << " times\n";
}
