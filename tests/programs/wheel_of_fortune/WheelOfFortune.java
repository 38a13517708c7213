// Reads with a Scanner, in a process that has many other threads.
import java.util.Scanner;

public class WheelOfFortune {
    private static final Scanner KEYBOARD = new Scanner(System.in);

    private static String ask(String question) {
        System.out.print(question + " ");
        return KEYBOARD.nextLine();
    }

    public static void main(String[] args) {
        System.out.println("%%%%%%%%%%%%%%%%%%%%%%%%");
        System.out.println("%%% WHEEL OF FORTUNE %%%");
        System.out.println("%%%%%%%%%%%%%%%%%%%%%%%%");
        String phrase = ask("Host, enter a phrase:");
        String[] names = new String[3];
        for (int i = 0; i < 3; i++) names[i] = ask("Player " + (i + 1) + ", enter your name:");
        char[] board = phrase.replaceAll("[^ ]", "_").toCharArray();
        int[] turns = {1, 0, 0};
        int[] guesses = new int[3];
        int seat = 0;
        while (true) {
            System.out.println("The phrase is: " + new String(board));
            String kind;
            while (!(kind = ask(names[seat] + ", guess letter or phrase?")).matches("letter|phrase")) {
                System.out.println("Huh?");
            }
            String guess = ask(names[seat] + ", guess a " + kind + ":");
            guesses[seat]++;
            if (kind.equals("phrase") && guess.equals(phrase)) break;
            if (kind.equals("letter") && phrase.contains(guess)) {
                for (int i = 0; i < board.length; i++) {
                    if (phrase.startsWith(guess, i)) board[i] = phrase.charAt(i);
                }
                System.out.println("Correct!");
            } else {
                System.out.println("Nope!");
                seat = (seat + 1) % 3;
                turns[seat]++;
            }
        }
        System.out.println("Player " + names[seat] + " wins!");
        for (int i = 0; i < 3; i++) {
            System.out.printf("Player %s had %d turns and guessed %d times%n", names[i], turns[i], guesses[i]);
        }
    }
}
