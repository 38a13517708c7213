/* Never flushes: on a terminal, the C library shows the prompt when a read begins. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 256 };

static void read_line(char *line) {
    if (!fgets(line, SIZE, stdin)) exit(0);
    line[strcspn(line, "\n")] = '\0';
}

int main(void) {
    char phrase[SIZE], board[SIZE] = "", names[3][SIZE], choice[SIZE], guess[SIZE];
    int turns[3] = {1, 0, 0}, guesses[3] = {0, 0, 0}, seat = 0;

    puts("%%%%%%%%%%%%%%%%%%%%%%%%\n%%% WHEEL OF FORTUNE %%%\n%%%%%%%%%%%%%%%%%%%%%%%%");
    printf("Host, enter a phrase: ");
    read_line(phrase);
    for (int i = 0; i < 3; i++) {
        printf("Player %d, enter your name: ", i + 1);
        read_line(names[i]);
    }
    for (int i = 0; phrase[i]; i++) board[i] = phrase[i] == ' ' ? ' ' : '_';

    for (;;) {
        printf("The phrase is: %s\n", board);
        for (;;) {
            printf("%s, guess letter or phrase? ", names[seat]);
            read_line(choice);
            if (!strcmp(choice, "letter") || !strcmp(choice, "phrase")) break;
            puts("Huh?");
        }
        printf("%s, guess a %s: ", names[seat], choice);
        read_line(guess);
        guesses[seat]++;
        if (choice[0] == 'p' && !strcmp(guess, phrase)) break;
        if (choice[0] == 'l' && strchr(phrase, guess[0])) {
            for (int i = 0; phrase[i]; i++)
                if (phrase[i] == guess[0]) board[i] = guess[0];
            puts("Correct!");
        } else {
            puts("Nope!");
            seat = (seat + 1) % 3;
            turns[seat]++;
        }
    }
    printf("Player %s wins!\n", names[seat]);
    for (int i = 0; i < 3; i++)
        printf("Player %s had %d turns and guessed %d times\n", names[i], turns[i], guesses[i]);
    return 0;
}
