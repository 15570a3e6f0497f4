/* Good bots for the tests. The first argument is the game, and a second names a flaw to have. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *variant = "";

static int is(const char *name) { return strcmp(variant, name) == 0; }

static void narrow(int range[2], int guess, int less, int more) {
    int step = !is("off_by_one");
    if (!less) range[0] = guess + more * step;
    if (!more) range[1] = guess - less * step;
}

static int halving(void) {
    int rows, columns, guesses;
    char word[16] = "";
    if (scanf("%d %d %d", &rows, &columns, &guesses) != 3) return 1;
    int down[2] = {0, rows - 1}, across[2] = {0, columns - 1};
    while (strcmp(word, "found") != 0 && strcmp(word, "lost") != 0) {
        int row = (down[0] + down[1]) / 2, column = (across[0] + across[1]) / 2;
        if (is("crashes") && word[0]) raise(SIGSEGV);
        if (is("exits_early") && word[0]) return 0;
        if (is("prompts")) printf("My guess: ");
        if (is("off_the_map")) row = rows;
        if (is("decimals")) printf("%d.0 %d.0\n", row, column);
        if (is("tuple")) printf("(%d, %d)\n", row, column);
        do printf(is("no_newline") ? "%d %d" : "%d %d\n", row, column);
        while (is("endless"));
        if (!is("no_flush")) fflush(stdout);
        if (scanf("%15s", word) != 1) return 1;
        narrow(down, row, strstr(word, "north") != NULL, strstr(word, "south") != NULL);
        narrow(across, column, strstr(word, "west") != NULL, strstr(word, "east") != NULL);
    }
    if (is("logs")) fprintf(stderr, "%d %d %d %s\n", rows, columns, guesses, word);
    for (volatile int lingers = is("lingers"); lingers;) {}
    return 0;
}

/* It digs where treasure is likeliest, and aborts if the survey does not match the path. The
 * variant minds_bombs follows the rule that `hurklehall bot` states for its best strategy. */
static int greedy(void) {
    int lives, moves, groups, hidden[2][7], position = 1;
    char path[80];
    while (scanf("%d %d %d %79s", &lives, &moves, &groups, path) == 4) {
        int bombs = 0, treasures = 0;
        double best = -2, least_risk = 0;
        for (int i = 0; i < 14; i++) {
            if (scanf("%d", &hidden[i / 7][i % 7]) != 1) abort();
            *(i < 7 ? &bombs : &treasures) += hidden[i / 7][i % 7];
        }
        for (int i = 34; i >= 0; i--) {
            int undug = 0;
            bombs += path[i] == '!' || path[i] == '&';
            treasures += path[i] == '$' || path[i] == '&';
            for (int j = i / 5 * 5; j < i / 5 * 5 + 5; j++) undug += path[j] == '-';
            if (path[i] != '-' || memchr(path + i / 5 * 5, '-', i % 5)) continue;
            int bombs_here = is("minds_bombs") ? hidden[0][i / 5] : 0;
            double risk = (double)bombs_here / undug;
            double value = (double)(hidden[1][i / 5] - (lives < moves ? bombs_here : 0)) / undug;
            if (hidden[1][i / 5] > 0) value += 2; /* Any chance of treasure comes first. */
            if (value > best || (value == best && risk < least_risk)) {
                best = value;
                least_risk = risk;
                position = i + 1;
            }
        }
        if (groups != 7 || bombs != 12 || treasures != 14 || lives < 1 || moves < 1) abort();
        printf("%d\n", is("same_place") ? 1 : is("off_the_path") ? 0 : position);
        fflush(stdout);
    }
    while (is("misses_the_end")) printf("%d\n", position);
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 2) variant = argv[2];
    return argc > 1 && strcmp(argv[1], "treasure") == 0 ? greedy() : halving();
}
