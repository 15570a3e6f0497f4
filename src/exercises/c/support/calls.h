/* What a rewritten program calls. This comes before its own headers, so it uses none. */

void *hurklehall_fill(void *variable, __SIZE_TYPE__ size, int site);
void *hurklehall_realloc(int site, void *old, __SIZE_TYPE__ bytes);
#define hurklehall_malloc(site, ...) hurklehall_realloc(site, 0, __VA_ARGS__)
void *hurklehall_calloc(__SIZE_TYPE__ count, __SIZE_TYPE__ size);
void hurklehall_free(void *block);
char **hurklehall_hand_over(char **block);

/* A comma turns an array into a pointer, and changes no other value's type. */
#define HURKLEHALL_IS_ARRAY(value) \
    !__builtin_types_compatible_p(__typeof__(value), __typeof__((void)0, value))

/* If this value is an array, it is remembered until the end of the block. */
void *hurklehall_remember(const volatile void *start, __SIZE_TYPE__ bytes);
__SIZE_TYPE__ hurklehall_forget(void **start);
#define HURKLEHALL_LEND(value) \
    void *hurklehall_lent __attribute__((cleanup(hurklehall_forget))) = hurklehall_remember( \
        __builtin_choose_expr(HURKLEHALL_IS_ARRAY(value), value, (void *)0), sizeof value)

/* So is any variable that is used as an array of bytes. */
#define HURKLEHALL_LEND_BYTES(variable) HURKLEHALL_LEND((*(char (*)[sizeof variable])&variable))

/* At the end of the block, the text that starts here must end within its array. */
struct hurklehall_text { const volatile void *start; int site; };
void hurklehall_check_text(struct hurklehall_text *text);
#define HURKLEHALL_TEXT(...) \
    struct hurklehall_text hurklehall_text __attribute__((cleanup(hurklehall_check_text))) = \
        {__VA_ARGS__}

/* As many of these bytes as lie within the array. */
__SIZE_TYPE__ hurklehall_fit(const volatile void *start, __SIZE_TYPE__ size, __SIZE_TYPE__ bytes,
                             int site);
#define HURKLEHALL_FIT(start, ...) hurklehall_fit(start, sizeof *start, __VA_ARGS__)

/* A pointer does not know its length, which is then -1. */
void *hurklehall_at(const volatile void *array, long long index, __SIZE_TYPE__ size,
                    long long length, int may_be_the_end, int site);
#define HURKLEHALL_LENGTH(array) \
    (HURKLEHALL_IS_ARRAY(array) ? (long long)(sizeof array / sizeof array[0]) : -1)
#define HURKLEHALL_AT(array, index, ...) \
    (*(__typeof__(&array[0])) \
         hurklehall_at(array, index, sizeof array[0], HURKLEHALL_LENGTH(array), __VA_ARGS__))

long long hurklehall_time(void *copy);
long hurklehall_clock(void);
int hurklehall_rand(void);
void hurklehall_srand(unsigned seed);
long hurklehall_random(void);
#define hurklehall_srandom(seed) ((void)(seed))
int hurklehall_pause(int ignored, ...);
#define hurklehall_sleep(...) hurklehall_pause(0, __VA_ARGS__)
#define hurklehall_usleep hurklehall_sleep
#define hurklehall_nanosleep hurklehall_sleep
#define hurklehall_Sleep hurklehall_sleep

int hurklehall_round(int loop);
int hurklehall_fscanf(void *stream, const char *format, ...);
int hurklehall_getc(void *stream);
int hurklehall_ungetc(int c, void *stream);
char *hurklehall_fgets(char *line, int size, void *stream);
char *hurklehall_gets(char *line);
long hurklehall_getline(char **line, __SIZE_TYPE__ *size, void *stream);
#define hurklehall_scanf(...) hurklehall_fscanf(0, __VA_ARGS__)
#define hurklehall_getchar() hurklehall_getc(0)
#define hurklehall_fgetc hurklehall_getc
