/* Linked into a program that holds many edits, and started before any of its code.

   Each request is an edit's number and its microseconds. A fork runs it on input.txt, and the reply
   is how that ended (0 well, 1 badly, 2 out of time) and the microseconds that it took. Windows
   cannot fork, so there a process makes one run.

   The user's globals replace any library function of their name, so `open`, `read` and `time`
   are not called. */
#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

int gridviz_edit = -1;

#ifdef _WIN32
int gridviz_start(void) { return gridviz_edit = atoi(getenv("GRIDVIZ_EDIT")); }
#else
/* A crash that the system sees may be reported, which is slow. */
static void crashed(int number) { _exit(number); }

static void begin(long microseconds) {
    static char room[1 << 16];
    static const int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    static struct sigaction action;
    static struct itimerval timer;
    static stack_t spare;
    spare.ss_sp = room;
    spare.ss_size = sizeof room;
    sigaltstack(&spare, NULL);
    action.sa_handler = crashed;
    action.sa_flags = SA_ONSTACK;
    for (unsigned each = 0; each < sizeof faults / sizeof *faults; each++)
        sigaction(faults[each], &action, NULL);
    if (!freopen("input.txt", "r", stdin) || !freopen("stdout", "w", stdout)) _exit(1);
    timer.it_value.tv_sec = microseconds / 1000000;
    timer.it_value.tv_usec = microseconds % 1000000;
    setitimer(ITIMER_PROF, &timer, NULL);
}

static long spent(struct timeval span) { return span.tv_sec * 1000000L + span.tv_usec; }

int gridviz_start(void) {
    long microseconds;
    if (gridviz_edit >= 0) return 0;
    while (scanf("%d %ld", &gridviz_edit, &microseconds) == 2 && getchar() == '\n') {
        struct rusage usage;
        int status;
        pid_t child = fork();
        if (child == 0) {
            begin(microseconds);
            return 0;
        }
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
        int ending = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF ? 2 : status != 0;
        printf("%d %ld\n", ending, spent(usage.ru_utime) + spent(usage.ru_stime));
        fflush(stdout);
    }
    _exit(0);
}
#endif

#ifdef __cplusplus
}
#endif
