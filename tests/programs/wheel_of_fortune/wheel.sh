#!/bin/sh
# POSIX shell: reads a byte at a time, and starts a child process for every board.

ask() {
    printf '%s ' "$1"
    IFS= read -r answer || exit 0
}

# Plays one turn for the name in $1, adds to $made, and succeeds on a win.
wins_turn() {
    while :; do
        echo "The phrase is: $(echo "$phrase" | sed "s/[^ $found]/_/g")"
        while :; do
            ask "$1, guess letter or phrase?"
            case $answer in letter | phrase) break ;; *) echo 'Huh?' ;; esac
        done
        kind=$answer
        ask "$1, guess a $kind:"
        made=$((made + 1))
        case $kind:$phrase in
            phrase:"$answer") return 0 ;;
            letter:*"$answer"*) found=$found$answer; echo 'Correct!' ;;
            *) echo 'Nope!'; return 1 ;;
        esac
    done
}

echo '%%%%%%%%%%%%%%%%%%%%%%%%'
echo '%%% WHEEL OF FORTUNE %%%'
echo '%%%%%%%%%%%%%%%%%%%%%%%%'
ask 'Host, enter a phrase:'
phrase=$answer found=
for seat in 1 2 3; do
    ask "Player $seat, enter your name:"
    eval "name$seat=\$answer turns$seat=0 guesses$seat=0"
done

winner=
while [ -z "$winner" ]; do
    seat=$((seat % 3 + 1)) made=0
    eval "name=\$name$seat"
    wins_turn "$name" && winner=$seat
    : $((turns$seat += 1)) $((guesses$seat += made))
done

echo "Player $name wins!"
for seat in 1 2 3; do
    eval "name=\$name$seat"
    echo "Player $name had $((turns$seat)) turns and guessed $((guesses$seat)) times"
done
