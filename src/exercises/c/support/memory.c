
/* Variables that are given no value, and indexes outside their arrays. */

/* A variable starts at 0, unless FILL gives an int to repeat through it. With SITE, only that one
 * variable is filled so. */
void *hurklehall_fill(void *variable, size_t size, int site) {
    long chosen = setting("SITE", -1);
    int fill = chosen < 0 || chosen == site ? (int)setting("FILL", 0) : 0;
    char *bytes = memset(variable, 0, size);
    for (size_t i = 0; fill && i < size; i++) bytes[i] = ((char *)&fill)[i % sizeof fill];
    return NULL;
}

/* What lies beside an array depends on the compiler, so a stray index is sent elsewhere. Counting
 * from 1 usually works in practice, so the element just outside keeps its value. Others read as 0.
 * The first stray index is noted on standard error. */
void *hurklehall_at(const volatile void *array, long long index, size_t size, long long length,
                    int site) {
    enum { SPARES = 32, SPARE_BYTES = 4096 };
    static struct { long double bytes[SPARE_BYTES / sizeof(long double)]; } spares[SPARES + 1];
    static const volatile void *owners[SPARES];
    static int is_noted;

    char *element = (char *)array + index * (long long)size;
    if (length < 0 || (index >= 0 && index < length)) return element;
    if (!is_noted) fprintf(stderr, NOTE "I%d %ld %ld" END, site, (long)index, (long)length);
    is_noted = 1;
    if (size > SPARE_BYTES) return element;
    for (int i = 0; i < SPARES && (index == -1 || index == length); i++) {
        if (!owners[i]) owners[i] = element;
        if (owners[i] == element) return &spares[i];
    }
    return memset(&spares[SPARES], 0, size);
}
