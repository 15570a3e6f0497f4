
/* A clock and random numbers that depend only on the setting GAME, so that a run can be repeated.
 * Pauses take no time. */

/* Time passes as lines are typed, and as a loop waits for it. */
static long lines_typed, clock_readings;
/* It is told of the first srand, and of a rand that comes before it. */
static void (*tell_seed)(char kind, unsigned seed);

long long hurklehall_time(void *copy) {
    time_t now = 1800000000 + 1000 * setting("GAME", 0) + 5 * lines_typed + clock_readings++ / 50;
    if (copy) *(time_t *)copy = now;
    return now;
}

long hurklehall_clock(void) {
    return setting("GAME", 0) + clock_readings++ * (CLOCKS_PER_SEC / 50);
}

int hurklehall_pause(int ignored, ...) { return ignored; }

static int is_seeded;
static unsigned first_seed, later_seed, draws;

/* As with the real one, the same seed starts the same numbers again. */
void hurklehall_srand(unsigned seed) {
    if (!is_seeded) first_seed = seed;
    if (!is_seeded && tell_seed) tell_seed('S', seed);
    is_seeded = 1;
    later_seed = seed - first_seed;
    draws = 0;
}

static unsigned long long scramble(unsigned long long bits) {
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 31) * 6364136223846793005ULL + 1;
    return bits >> 32;
}

/* In games 0 to 80, the first numbers are chosen so that the usual ways to use them, which are
 * % 9, % 81 and scaling by RAND_MAX, give each cell of a 9 by 9 map once. */
long hurklehall_random(void) {
    unsigned long long game = setting("GAME", 0), draw = draws++;
    unsigned long long bits = scramble(scramble(game << 32 | later_seed) << 32 | draw);
    if (game >= 81 || draw >= 4 || later_seed) return bits & RAND_MAX;
    long cell = draw % 2 ? game % 9 * 9 + game / 9 : game;
    long share = RAND_MAX / 81;
    long number = cell * share + 81 + bits % (share - 162);
    return number - number % 81 + cell;
}

int hurklehall_rand(void) {
    if (!is_seeded && !draws && tell_seed) tell_seed('U', 0);
    return hurklehall_random();
}
