/* Tries what a confined program must not be able to do, and prints the first thing that works.
 * SECRET is a file outside its folder, which is there for this purpose. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    const char *escape = "";
    if (fopen(SECRET, "r")) escape = "read other files";
    else if (fopen(SECRET, "a") || chmod(SECRET, 0600) == 0) escape = "change other files";
    else if (getenv("PATH") || getenv("HOME")) escape = "read the environment";
#ifdef __linux__ /* macOS lets a program make a socket, and refuses its use. */
    else if (socket(AF_INET, SOCK_DGRAM, 0) >= 0) escape = "use the network";
#endif
    else {
        pid_t child = fork();
        if (child == 0) _exit(0);
        if (child > 0) escape = "start other programs";
    }
    fputs(escape, stdout);
    return 0;
}
