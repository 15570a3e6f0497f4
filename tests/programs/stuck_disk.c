/* Preloaded into a server, this makes its disk hang for as long as a file called "stuck" exists. */
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

static void hang(void) {
    while (access("stuck", F_OK) == 0) {
        usleep(10000);
    }
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t at) {
    hang();
    return syscall(SYS_pwrite64, file, bytes, length, at);
}

ssize_t pwrite(int file, const void *bytes, size_t length, off_t at) {
    return pwrite64(file, bytes, length, at);
}

int ftruncate64(int file, off64_t length) {
    hang();
    return syscall(SYS_ftruncate, file, length);
}
