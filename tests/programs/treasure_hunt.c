/* A correct Treasure Hunt, for testing the checker. Its first argument names one departure from
 * that: a typical mistake, or a choice that the handout allows. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const char *variant = "";

static int is(const char *name) { return strcmp(variant, name) == 0; }

/* Like most beginners' programs, this one does not notice the end of its input. */
static int read_number(void) {
    int number = -1;
    return scanf("%d", &number) == 1 ? number : -1;
}

static void place(const char *name, const char *things, int *cells, int length) {
    printf("\n%s Placement\n%.*s\n", name, (int)strlen(name) + 10, "------------------");
    printf("Enter the %s in sets of 5 where a value%s", things, is("own_spacing") ? " " : "\n");
    printf("of 1=%s, and 0=NO %s. Space-delimit your input.\n", name, name);
    printf("(Example: 1 0 0 1 1) NOTE: there are %d to set!\n", length);
    for (int i = 0; i < length; i++) {
        if (i % 5 == 0) printf(is("own_spacing") ? "Positions [%d-%d]:\n" : "   Positions [%2d-%2d]: ", i + 1, i + 5);
        cells[i] = read_number();
    }
    printf("%s placement set\n", name);
}

static void print_digits(const char *label, const int *cells, int length) {
    printf("   %-11s: ", label);
    for (int i = 0; i < length; i++) printf("%d", cells[i]);
    printf("\n");
}

int main(int argc, char **argv) {
    const char *rule = "+---------------------------------------------------+";
    int bombs[80], treasures[80], visited[80] = {0};
    int lives, length, moves, found = 0, latest = 0;
    char symbol = 0;
    if (argc > 1) variant = argv[1];
    const char *margin = is("own_spacing") ? "" : "  ";

    printf("================================\n         Treasure Hunt!\n");
    printf("================================\n\nPLAYER Configuration\n--------------------\n");
    printf("Enter a single character to represent the player: ");
    if (scanf(" %c", &symbol) != 1) return 1;
    for (;;) {
        printf(is("misspells") ? "Set the numer of lives: " : "Set the number of lives: ");
        lives = read_number();
        if (lives >= 1 && lives <= 10 - is("refuses_ten_lives")) break;
        printf("     Must be between 1 and 10!\n");
    }
    printf("Player configuration set-up is complete\n\nGAME Configuration\n------------------\n");
    for (;;) {
        printf("Set the path length (a multiple of 5 between 10-70): ");
        length = read_number();
        if (length % 5 == 0 && length >= 10 - 5 * is("allows_path_of_five") && length <= 70) break;
        printf("     Must be a multiple of 5 and between 10-70!!!\n");
    }
    for (int most = (length * 3 + 3 * is("rounds_up")) / 4;;) {
        printf("Set the limit for number of moves allowed: ");
        moves = read_number();
        if (moves >= lives + is("needs_a_spare_move") && moves <= most) break;
        printf("    Value must be between %d and %d\n", lives, most);
    }
    place("BOMB", "bomb positions", bombs, length);
    place("TREASURE", "treasure placements", treasures, length);
    printf("\nGAME configuration set-up is complete...\n\n------------------------------------\n");
    printf("TREASURE HUNT Configuration Settings\n------------------------------------\n");
    printf("Player:\n   Symbol     : %c\n   Lives      : %d\n", symbol, lives);
    printf("   Treasure   : [ready for gameplay]\n   History    : [ready for gameplay]\n\n");
    printf("Game:\n   Path Length: %d\n", length);
    print_digits("Bombs", bombs, length);
    print_digits("Treasure", treasures, length);
    printf("\n====================================\n~ Get ready to play TREASURE HUNT! ~\n");
    printf("====================================\n");
    if (is("part_one")) return 0;
    if (is("crashes") && length == 70) raise(SIGSEGV);
    for (volatile int hangs = is("hangs"); hangs;) {}

    for (;;) {
        if (latest) printf("\n%s%*c", margin, latest + is("symbol_one_off"), symbol);
        printf("\n%s", margin);
        for (int i = 0; i < length; i++) putchar(visited[i] ? ".!$&"[bombs[i] + 2 * treasures[i]] : '-');
        printf("%s%s", is("joins_rows") ? "" : "\n", margin);
        for (int i = 1; i <= length + is("long_ruler"); i++) putchar(i % 10 ? '|' : '0' + i / 10);
        printf("\n%s", margin);
        for (int i = 1; i <= length; i++) putchar('0' + i % 10);
        printf("\n%s\n  Lives: %2d  | Treasures: %2d  |  Moves Remaining: %2d\n%s\n", rule, lives, found, moves, rule);
        if (lives == 0 || (moves == 0 && !is("ignores_moves") && !is("asks_once_more"))) break;

        for (;;) {
            printf("Next Move [1-%d]: ", length);
            latest = read_number();
            if (latest >= 1 && latest <= length - is("refuses_last_position")) break;
            if (is("asks_once_more") && moves == 0) goto game_over;
            printf("  Out of Range!!!\n");
        }
        int bomb = bombs[latest - 1], treasure = treasures[latest - 1];
        if (visited[latest - 1]) {
            printf("\n===============> Dope! You've been here before!\n");
            moves -= is("charges_revisit");
            continue;
        }
        visited[latest - 1] = 1;
        moves--;
        lives -= bomb;
        found += treasure && !(bomb && is("no_payout"));
        const char *news[] = {
            "[.] ...Nothing found here... [.]",
            "[!] !!! BOOOOOM !!! [!]",
            "[$] $$$ Found Treasure! $$$ [$]",
            "[&] !!! BOOOOOM !!! [&]\n===============> [&] $$$ Life Insurance Payout!!! [&]",
        };
        printf("\n===============> %s\n", news[bomb + 2 * treasure]);
        if (lives == 0 && !is("silent_last_life") && !(moves == 0 && is("silent_last_move")))
            printf("\nNo more LIVES remaining!\n");
        if (moves == 0 && !is("silent_last_move"))
            printf(is("own_last_move") ? "Very tired now.\n\nGo home.\n" : "\nNo more MOVES remaining!\n");
    }
    if (moves == 0 && is("own_last_move")) printf("That was your last move.\n");
game_over:
    printf("\n##################\n#   Game over!   #\n##################\n\n");
    printf("You should play again and try to beat your score!!\n");
    return is("own_spacing");
}
