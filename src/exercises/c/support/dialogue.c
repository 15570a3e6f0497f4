
/* Reading as from a terminal, for a program whose dialogue is not known. Its notes are among its
 * output:
 *   R  It waits for a line. The format follows, if it is scanf that waits.
 *   S  It has called srand with this seed.
 *   U  It has called rand before any srand.
 *   L  This loop has begun a round. These are made only with the setting ROUNDS, and at most
 *      that many for each loop. */

/* The lines typed so far. The program reads from here, and at the end we ask for another. */
static FILE *typed;
static long rounds_to_note;

static void note_seed(char kind, unsigned seed) { printf(NOTE "%c%u" END, kind, seed); }

__attribute__((constructor)) static void start_dialogue(void) {
#ifdef __GLIBC__
    typed = fmemopen(NULL, 1 << 16, "w+");
#else
    typed = fopen("typed.txt", "w+b");
#endif
    if (!typed) abort();
    dup2(1, 2);
    tell_seed = note_seed;
    rounds_to_note = setting("ROUNDS", 0);
}

int hurklehall_round(int loop) {
    static long noted[256];
    if (noted[loop % 256]++ < rounds_to_note) printf(NOTE "L%d" END, loop);
    return 0;
}

/* Adds a line, and goes back to where the reading began. It does not use stdin, which the program
 * may flush or rewind. */
static void wait_for_line(const char *format, long start) {
    char line[256];
    printf(NOTE "R%s" END, format);
    fflush(stdout);
    long length = read(0, line, sizeof line);
    if (length <= 0) _exit(0);
    lines_typed++;
    fseek(typed, 0, SEEK_END);
    fwrite(line, 1, length, typed);
    fseek(typed, start, SEEK_SET);
}

static int is_keyboard(void *stream) { return !stream || stream == stdin; }

int hurklehall_fscanf(void *stream, const char *format, ...) {
    FILE *from = is_keyboard(stream) ? typed : stream;
    for (long start = ftell(from);; wait_for_line(format, start)) {
        va_list arguments;
        va_start(arguments, format);
        int matched = vfscanf(from, format, arguments);
        va_end(arguments);
        if (from != typed || !feof(typed)) return matched;
    }
}

int hurklehall_getc(void *stream) {
    if (!is_keyboard(stream)) return getc((FILE *)stream);
    int c;
    while ((c = getc(typed)) == EOF) wait_for_line("", ftell(typed));
    return c;
}

int hurklehall_ungetc(int c, void *stream) {
    return ungetc(c, is_keyboard(stream) ? typed : stream);
}

char *hurklehall_fgets(char *line, int size, void *stream) {
    if (!is_keyboard(stream)) return fgets(line, size, stream);
    ungetc(hurklehall_getc(NULL), typed);
    return fgets(line, size, typed);
}

char *hurklehall_gets(char *line) {
    hurklehall_fgets(line, 256, NULL);
    line[strcspn(line, "\n")] = '\0';
    return line;
}

long hurklehall_getline(char **line, size_t *size, void *stream) {
    if (!*line || *size < 256) *line = realloc(*line, *size = 256);
    return hurklehall_fgets(*line, 256, stream) ? (long)strlen(*line) : -1;
}
