/* What a rewritten program calls. This comes before its own headers, so it uses none. */

void *hurklehall_fill(void *variable, __SIZE_TYPE__ size, int site);
void *hurklehall_at(const volatile void *array, long long index, __SIZE_TYPE__ size,
                    long long length, int site);

/* A pointer does not know its length, which is then -1. */
#define HURKLEHALL_POINTER(array) __typeof__(&(array)[0])
#define HURKLEHALL_IS_POINTER(array) \
    __builtin_types_compatible_p(__typeof__(array), HURKLEHALL_POINTER(array))
#define HURKLEHALL_LENGTH(array) \
    (HURKLEHALL_IS_POINTER(array) ? -1 : (long long)(sizeof(array) / sizeof(array)[0]))
#define HURKLEHALL_AT(array, index, site) \
    (*(HURKLEHALL_POINTER(array)) \
         hurklehall_at(array, index, sizeof(array)[0], HURKLEHALL_LENGTH(array), site))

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
