
/* Memory that is given no value, and indexes outside their arrays. */

/* A variable starts at 0, unless FILL gives an int to repeat through it. With SITE, only that one
 * variable is filled so. */
void *hurklehall_fill(void *variable, size_t size, int site) {
    long chosen = setting("SITE", -1);
    int fill = chosen < 0 || chosen == site ? (int)setting("FILL", 0) : 0;
    char *bytes = memset(variable, 0, size);
    for (size_t i = 0; fill && i < size; i++) bytes[i] = ((char *)&fill)[i % sizeof fill];
    return NULL;
}

/* A pointer does not know its array. So these are the arrays that one may lead into, oldest first:
 * those that have been allocated, and those that a call in progress was given. */
enum { MAX_BLOCKS = 1000 };
static struct block { char *start; size_t bytes; } blocks[MAX_BLOCKS];
static int block_count;

void *hurklehall_remember(const volatile void *start, size_t bytes) {
    if (start && block_count < MAX_BLOCKS) {
        blocks[block_count++] = (struct block){(char *)start, bytes};
    }
    return (void *)start;
}

/* Gives the size of the latest block that starts here, or 0 if there is none. */
size_t hurklehall_forget(void **start) {
    for (int i = block_count - 1; i >= 0; i--) {
        if (blocks[i].start != *start) continue;
        size_t bytes = blocks[i].bytes;
        memmove(&blocks[i], &blocks[i + 1], (--block_count - i) * sizeof *blocks);
        return bytes;
    }
    return 0;
}

static struct block *block_around(const char *pointer) {
    for (int i = block_count - 1; i >= 0; i--) {
        if ((size_t)pointer - (size_t)blocks[i].start < blocks[i].bytes) return &blocks[i];
    }
    return NULL;
}

void *hurklehall_realloc(int site, void *old, size_t bytes) {
    size_t kept = hurklehall_forget(&old);
    int is_known = !old || kept;
    char *block = realloc(old, bytes);
    if (block && is_known && bytes > kept) hurklehall_fill(block + kept, bytes - kept, site);
    return hurklehall_remember(block, bytes);
}

void *hurklehall_calloc(size_t count, size_t size) {
    return hurklehall_remember(calloc(count, size), count * size);
}

void hurklehall_free(void *block) {
    hurklehall_forget(&block);
    free(block);
}

/* For a block that the library may resize without telling us. */
char **hurklehall_hand_over(char **block) {
    hurklehall_forget((void **)block);
    return block;
}

/* The first stray index is noted on standard error. */
static void note_overrun(int site, long index, long length) {
    static int is_noted;
    if (!is_noted) fprintf(stderr, NOTE "I%d %ld %ld" END, site, index, length);
    is_noted = 1;
}

size_t hurklehall_fit(const volatile void *start, size_t size, size_t bytes, int site) {
    struct block *block = block_around((char *)start);
    /* A pointer to a structure may also be one to the array that is its first member. */
    if (!block || !size || size > block->bytes) return bytes;
    size_t offset = (char *)start - block->start;
    if (bytes <= block->bytes - offset) return bytes;
    note_overrun(site, (offset + bytes - 1) / size, block->bytes / size);
    return block->bytes - offset;
}

struct hurklehall_text { char *start; int site; };

void hurklehall_check_text(struct hurklehall_text *text) {
    struct block *block = block_around(text->start);
    if (block && !memchr(text->start, '\0', block->start + block->bytes - text->start)) {
        note_overrun(text->site, block->bytes, block->bytes);
    }
}

/* What lies beside an array depends on the compiler, so a stray index is sent elsewhere. Counting
 * from 1 usually works in practice, so the element just outside keeps its value. Others are 0. */
void *hurklehall_at(const volatile void *array, long long index, size_t size, long long length,
                    int may_be_the_end, int site) {
    enum { SPARES = 32, SPARE_BYTES = 4096 };
    static struct { long double bytes[SPARE_BYTES / sizeof(long double)]; } spares[SPARES + 1];
    static const volatile void *owners[SPARES];

    char *element = (char *)array + index * (long long)size;
    if (length < 0) {
        struct block *block = block_around((char *)array);
        /* A pointer to one array's start may be meant as the end of the array before it. */
        if (!block || !size || index < 0) return element;
        size_t offset = (char *)array - block->start;
        length = offset / size + (block->bytes - offset) / size;
        index += offset / size;
    }
    if (index >= 0 && index < length + may_be_the_end) return element;
    note_overrun(site, index, length);
    if (size > SPARE_BYTES) return element;
    for (int i = 0; i < SPARES && (index == -1 || index == length); i++) {
        if (!owners[i]) owners[i] = element;
        if (owners[i] == element) return &spares[i];
    }
    return memset(&spares[SPARES], 0, size);
}
