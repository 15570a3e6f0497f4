/* A correct Treasure Hunt, for testing the checker. Each argument names one departure from that:
 * a mistake that students make, or a choice that the handout allows. So does VARIANT, if a copy
 * of this file defines it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#ifndef VARIANT
#define VARIANT ""
#endif

static char **variants;

static int is(const char *name) {
    for (char **variant = variants; *variant; variant++) {
        if (strcmp(*variant, name) == 0) return 1;
    }
    return strcmp(VARIANT, name) == 0;
}

static const char *pick(const char *name, const char *if_so, const char *if_not) {
    return is(name) ? if_so : if_not;
}

/* Like most beginners' programs, this one does not notice the end of its input. */
static int read_number(void) {
    int number = -1;
    return scanf("%d", &number) == 1 ? number : -1;
}

#define MAX_LIVES 10
#define MIN_PATH 10
#define MAX_PATH 70
#define SET 5
#define CELLS 200

static struct PlayerInfo {
    char symbol, marks[CELLS];
    int lives, found, visited[CELLS];
} player;
static struct GameInfo {
    int length, moves, bombs[CELLS], treasures[CELLS];
} game;
static int latest;

static void place(const char *name, const char *things, int *cells, int count) {
    printf("\n%s Placement\n%.*s\n", name, (int)strlen(name) + 10, "------------------");
    printf("Enter the %s in sets of 5 where a value%s", things, pick("own_spacing", " ", "\n"));
    printf("of 1=%s, and 0=NO %s. Space-delimit your input.\n", name, name);
    printf("(Example: 1 0 0 1 1) NOTE: there are %d to set!\n", is("note_of_35") ? 35 : game.length);
    const char *prompt = pick("own_spacing", "Positions [%d-%d]:\n", "   Positions [%2d-%2d]: ");
    for (int i = 0; i < count; i++) {
        if (i % SET == 0) printf(pick("own_prompts", "Positions %d to %d? ", prompt), i + 1, i + SET);
        cells[i] = read_number();
    }
    printf("%s placement set\n", name);
}

static void print_digits(const char *label, const int *cells) {
    printf("   %-11s: ", label);
    for (int i = 0; i < game.length; i++) printf("%d", is("summary_of_ones") ? 1 : cells[i]);
    printf("\n");
}

static void ask_for_lives(void) {
    for (;;) {
        printf("%s", pick("own_prompts", "How many lives? ", "Set the number of lives: "));
        if (is("no_ampersand")) raise(SIGSEGV);
        player.lives = read_number();
        if (is("debugs")) printf("lives: %d\n", player.lives);
        if (player.lives >= 1 && player.lives <= MAX_LIVES - is("refuses_ten_lives")) return;
        printf("     Must be between 1 and 10!\n");
        if (is("asks_only_once")) return;
    }
}

static void set_up(void) {
    printf("%s", pick("decorated", "\xEF\xBB\xBF\033[2J\033[H", ""));
    printf("================================\n");
    printf("         %s%s Hunt!\n", pick("misspells", "Tresure", "Treasure"),
           pick("zero_width", "\xE2\x80\x8B", ""));
    printf("================================\n\nPLAYER Configuration\n--------------------\n");
    printf("Enter a single character to represent the player: ");
    if (scanf(" %c", &player.symbol) != 1) return;
    ask_for_lives();
    printf("Player configuration set-up is complete\n\nGAME Configuration\n------------------\n");
    for (;;) {
        printf("Set the path %s (a multiple of 5 between 10-70): ",
               pick("own_prompts", "lenght", "length"));
        game.length = read_number();
        int shortest = is("only_path_20") ? 20 : MIN_PATH - SET * is("allows_path_of_five");
        int longest = is("only_path_20") ? 20 : MAX_PATH - is("refuses_longest_path");
        if (game.length % SET == 0 && game.length >= shortest && game.length <= longest) break;
        printf("     Must be a multiple of 5 and between 10-70!!!\n");
    }
    int least = is("limit_of_3_to_15") ? 3 : player.lives;
    int most = is("limit_of_3_to_15") ? 15 : (game.length * 3 + 3 * is("rounds_up")) / 4;
    if (is("divides_first")) most = game.length * (3 / 4);
    for (;;) {
        printf("%s", pick("own_prompts", "Moves: ", "Set the limit for number of moves allowed: "));
        game.moves = read_number();
        if (game.moves >= least + is("needs_a_spare_move") && game.moves <= most) break;
        printf("    Value must be between %d and %d\n", least, is("says_15") ? 15 : most);
    }
    place("BOMB", "bomb positions", game.bombs, game.length);
    place("TREASURE", "treasure placements", game.treasures, is("twenty_treasures") ? 20 : game.length);
    printf("\nGAME configuration set-up is complete...\n\n------------------------------------\n");
    printf("TREASURE HUNT Configuration Settings\n------------------------------------\n");
    printf("Player:\n   Symbol     : %c\n   Lives      : %d\n", player.symbol, player.lives);
    printf("   Treasure   : [ready for gameplay]\n   History    : [ready for gameplay]\n\n");
    printf("Game:\n   Path Length: %d\n", game.length);
    print_digits("Bombs", game.bombs);
    print_digits("Treasure", game.treasures);
    printf("\n====================================\n~ Get ready to play TREASURE HUNT! ~\n");
    printf("====================================\n");
}

static void show_board(void) {
    const char *rule = "+---------------------------------------------------+";
    const char *margin = pick("own_spacing", "", "  ");
    int width = is("board_of_20") ? 20 : game.length;
    int shown = is("always_v") ? 'V' : player.symbol;
    if (latest) printf("\n%s%*c", margin, latest + is("symbol_one_off"), shown);
    printf("\n%s%s", margin, pick("decorated", "\033[1;33m", ""));
    for (int i = 0; i < width; i++) putchar(player.marks[i] ? player.marks[i] : '-');
    printf("%s\n%s", pick("decorated", "\033[0m*\b \b", ""), margin);
    for (int i = 1; i <= width + is("long_ruler"); i++) putchar(i % 10 ? '|' : '0' + i / 10);
    printf("\n%s", margin);
    int digits = is("ruler_in_tens") ? (width + 9) / 10 * 10 : width;
    for (int i = 1; i <= digits; i++) putchar('0' + i % 10);
    printf("\n%s\n  Lives: %2d  | Treasures: %2d  |  Moves Remaining: %2d\n%s\n", rule, player.lives,
           player.found, game.moves, rule);
}

static void ask_for_move(void) {
    for (;;) {
        printf(pick("own_prompts", "Your move (1-%d)? ", "Next Move [1-%d]: "),
               is("prompt_of_20") ? 20 : game.length);
        latest = read_number();
        if (is("debugs")) printf("DEBUG next move: %d, lives=%d\n", latest, player.lives);
        int last = game.length - is("refuses_last_position") + is("allows_one_past");
        if (latest >= 1 && latest <= last) return;
        printf("  Out of Range!!!\n");
        game.moves -= is("charges_refusal");
    }
}

static void dig(void) {
    const char *handouts[] = {
        "[.] ...Nothing found here... [.]",
        "[!] !!! BOOOOOM !!! [!]",
        "[$] $$$ Found Treasure! $$$ [$]",
        "[&] !!! BOOOOOM !!! [&]\n===============> [&] $$$ Life Insurance Payout!!! [&]",
    };
    const char *own[] = {"Just sand [.]", "[!] Ouch!\nThat cost 1 life.", "[$] Gold", "[&] Both"};
    int at = latest - 1;
    if (player.visited[at]) {
        printf("\n===============> %s\n",
               pick("own_messages", "Old hole. Your next move?", "Dope! You've been here before!"));
        game.moves -= is("charges_revisit");
        player.lives -= is("bomb_explodes_again") && game.bombs[at];
        if (is("revisit_blanks")) player.marks[at] = '.';
        return;
    }
    int bomb = game.bombs[at + is("index_one_off")], treasure = game.treasures[at + is("index_one_off")];
    int kind = bomb + 2 * treasure;
    player.visited[at] = !is("no_history");
    player.marks[at] = ".!$&"[kind];
    game.moves--;
    player.lives -= bomb && !is("harmless_bombs");
    player.found += treasure && !(bomb && is("no_payout"));
    if (is("both_as_bomb") && kind == 3) kind = 1;
    if (is("silent_nothing") && kind == 0) return;
    printf("\n===============> %s\n", pick("own_messages", own[kind], handouts[kind]));
}

static void say_why(void) {
    if (is("own_messages")) {
        printf("%s", player.lives == 0 ? "You are dead.\n" : "Very tired now.\n\nGo home.\n");
    } else if (player.lives == 0 || is("always_no_lives")) {
        if (!is("silent_last_life")) printf("\nNo more LIVES remaining!\n");
    } else if (!is("silent_last_move")) {
        printf("\nNo more MOVES remaining!\n");
    }
}

int main(int argc, char **argv) {
    variants = argv + (argc > 0);
    set_up();
    if (is("part_one")) return 0;
    if (is("ten_moves")) game.moves = 10;
    show_board();
    for (int is_over = 0; !is_over;) {
        ask_for_move();
        if (is("crashes") && latest == MAX_PATH) raise(SIGSEGV);
        for (volatile int hangs = is("hangs") && latest == 61 && player.symbol == '#'; hangs;) {}
        while (is("floods")) printf("Digging...\n");
        dig();
        is_over = player.lives <= 0 || (game.moves <= 0 && !is("ignores_moves"));
        if (is_over) say_why();
        if (!is_over || !is("no_last_board")) show_board();
        if (is("two_last_boards") && player.lives == 0 && game.moves == 0) show_board();
    }
    if (is("no_game_over")) return 0;
    printf("\n##################\n#   Game over!   #\n##################\n\n");
    printf("%s and try to beat your ", pick("own_messages", "Come back", "You should play again"));
    printf("score!%s\n", pick("one_mark", "\n", "!"));
    if (is("decorated")) {
        printf("Press Enter to close.");
        while (getchar() != '\n') {}
        while (getchar() != '\n') {}
    }
    return is("own_spacing");
}
