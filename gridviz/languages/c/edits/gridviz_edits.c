/* Linked into a program that holds many edits, and started before any of its code.

   It speaks as languages/editing/host.py says, and an edit is its number. With GRIDVIZ_FORKS a fork
   makes each run. Without it the process makes one run, and leaves its ticks in the file "ticks".

   The user's globals replace any library function of their name, so `open`, `read` and `time`
   are not called. */
#include <stdio.h>
#include <stdlib.h>
#ifdef GRIDVIZ_FORKS
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { WELL, CRASHED, OUT_OF_TICKS };

int gridviz_edit = -1;
static long long own_ticks, *ticks = &own_ticks;
static long milliseconds;

int gridviz_tick(void) {
    if (--*ticks < 0) {
#ifdef GRIDVIZ_FORKS
        _exit(0);
#else
        exit(0);
#endif
    }
    return 1;
}

static int has_request(void) {
    double allowed; /* Every C library can read one, which is not so for a `long long`. */
    if (scanf("%lf %ld %d", &allowed, &milliseconds, &gridviz_edit) != 3) return 0;
    *ticks = (long long)allowed;
    return getchar() == '\n';
}

static void use_files(void) {
    remove("stdout"); /* A file that is emptied and written again may be sent to the disk at once. */
    remove("output.txt");
    if (!freopen("input.txt", "r", stdin) || !freopen("stdout", "w", stdout)) exit(1);
}

#ifndef GRIDVIZ_FORKS
static void leave_ticks(void) {
    FILE *file = fopen("ticks", "w");
    if (file) {
        fprintf(file, "%.0f", (double)*ticks);
        fclose(file);
    }
}

int gridviz_start(void) {
    if (gridviz_edit < 0 && has_request()) {
        use_files();
        atexit(leave_ticks);
    }
    return 0;
}
#else
/* A crash that the system sees may be reported, which is slow. */
static void crashed(int number) { _exit(number); }

static void begin(void) {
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
    use_files();
    timer.it_value.tv_sec = milliseconds / 1000;
    timer.it_value.tv_usec = milliseconds % 1000 * 1000;
    setitimer(ITIMER_PROF, &timer, NULL);
}

int gridviz_start(void) {
    if (gridviz_edit >= 0) return 0;
    ticks = (long long *)mmap(NULL, sizeof *ticks, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    while (ticks != MAP_FAILED && has_request()) {
        int status;
        pid_t child = fork();
        if (child == 0) {
            begin();
            return 0;
        }
        if (child < 0 || waitpid(child, &status, 0) < 0) break;
        int is_stuck = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
        printf("%d %lld\n", *ticks < 0 || is_stuck ? OUT_OF_TICKS : status ? CRASHED : WELL, *ticks);
        fflush(stdout);
    }
    _exit(0);
}
#endif

#ifdef __cplusplus
}
#endif
