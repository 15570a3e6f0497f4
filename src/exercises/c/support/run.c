/* Linked into each program, before the other files here: its settings, and its last output. */
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* A note to the checker stands between these two, and starts with a letter for its kind. */
#define NOTE "\036"
#define END "\037"

static long setting(const char *name, long otherwise) {
    const char *value = getenv(name);
    return value ? atol(value) : otherwise;
}

#ifdef _WIN32
__attribute__((constructor)) static void keep_output(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#else
/* Output that waits in a buffer would be lost in a crash, and with it all that was right. */
static void flush_and_stop(int number) {
    fflush(stdout);
    raise(number == SIGPROF || number == SIGALRM ? SIGXCPU : number);
}

__attribute__((constructor)) static void keep_output(void) {
    static char spare[1 << 16]; /* The program may have used up its own stack. */
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    sigaltstack(&stack, NULL);

    struct sigaction action = {.sa_handler = flush_and_stop, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    int stops[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF, SIGALRM, SIGXCPU};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) sigaction(stops[i], &action, NULL);

    /* The system's own limit on processor time counts only whole seconds. */
    long milliseconds = setting("MILLISECONDS", 0);
    struct itimerval timer = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, NULL);
    /* On a busy machine the limit by the clock may come first, and would leave no time to flush. */
    timer.it_value = (struct timeval){setting("SECONDS", 0), 0};
    setitimer(ITIMER_REAL, &timer, NULL);
}
#endif
