/* The launcher: a process that limits and confines itself, and then becomes another program.
 *
 *   launcher TOKEN CPU_SECONDS FILE_MEGABYTES MEGABYTES CONFINEMENT PROGRAM [ARGUMENT...]
 *
 * CONFINEMENT is empty for none. On Linux it is the numbers of two open files, which hold the
 * Landlock rules and the seccomp filter.
 *
 * With no arguments it does nothing, which shows that a compiled program can be run. */
#ifdef _WIN32
int main(void) { return 0; }
#else
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *token, *program;

static void require(int has_worked, const char *step) {
    if (has_worked) return;
    fprintf(stderr, "%s cannot launch %s: %s: %s\n", token, program, step, strerror(errno));
    exit(125);
}

static void lower(int resource, rlim_t soft, rlim_t hard) {
    struct rlimit limit;
    require(getrlimit(resource, &limit) == 0, "getrlimit");
    if (hard < limit.rlim_max) limit.rlim_max = hard;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    require(setrlimit(resource, &limit) == 0, "setrlimit");
}

#ifdef __linux__
#include <sys/personality.h>
#include <sys/prctl.h>

/* Older headers lack these. */
enum { CLOSE_RANGE = 436, LANDLOCK_RESTRICT_SELF = 446, FILTER_MODE = 2, MAX_STEPS = 4096 };

static void prepare(rlim_t bytes) {
    lower(RLIMIT_AS, bytes, bytes);
    /* Otherwise a program that waits would stay behind if the checker were killed. */
    require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "prctl");
    /* With fixed addresses, even a stray pointer does the same on each run. Docker refuses this. */
    personality(ADDR_NO_RANDOMIZE);
}

static void confine(const char *files) {
    static struct { unsigned short code; unsigned char if_so, if_not; int value; } steps[MAX_STEPS];
    int rules_file, filter_file;
    require(sscanf(files, "%d %d", &rules_file, &filter_file) == 2, "arguments");
    long bytes = read(filter_file, steps, sizeof steps);
    require(bytes > 0, "read");
    struct { unsigned short length; void *steps; } filter = {bytes / sizeof *steps, steps};
    /* The filter was made before this process was, so it has INT_MAX in place of its id. */
    for (int i = 0; i < filter.length; i++) {
        if (steps[i].value == INT_MAX) steps[i].value = getpid();
    }
    require(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0, "prctl");
    require(syscall(LANDLOCK_RESTRICT_SELF, rules_file, 0) == 0, "Landlock");
    /* Confinement does not cover a file that is already open, such as one that a script left. */
    require(syscall(CLOSE_RANGE, 3, UINT_MAX, 0) == 0, "close_range");
    require(prctl(PR_SET_SECCOMP, (long)FILTER_MODE, &filter) == 0, "seccomp");
}
#else
#include <dirent.h>

static void prepare(rlim_t bytes) {}

/* The program is sandbox-exec, which does the rest, but leaves open files open. */
static void confine(const char *unused) {
    DIR *files = opendir("/dev/fd");
    require(files != NULL, "/dev/fd");
    for (struct dirent *entry; (entry = readdir(files));) {
        int file = atoi(entry->d_name);
        if (file > 2 && file != dirfd(files)) close(file);
    }
    closedir(files);
}
#endif

int main(int count, char **arguments) {
    if (count < 7) return 0;
    token = arguments[1];
    rlim_t seconds = atoi(arguments[2]);
    rlim_t file_bytes = (rlim_t)atoi(arguments[3]) << 20;
    rlim_t bytes = (rlim_t)atoi(arguments[4]) << 20;
    const char *confinement = arguments[5];
    program = arguments[6];

    lower(RLIMIT_CORE, 0, 0);
    /* A program can ignore the signal of the soft limit, but not that of the hard one. */
    lower(RLIMIT_CPU, seconds, seconds + 1);
    lower(RLIMIT_FSIZE, file_bytes, file_bytes);
    prepare(bytes);
    if (*confinement) confine(confinement);
    execv(program, arguments + 6);
    require(0, "execv");
}
#endif
