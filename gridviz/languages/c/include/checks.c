/* Reports what the compiler's checks find, where it has no sanitizer library, as with MinGW.
   The compiler calls these functions by name, and the reports are worded as the library's are. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct place { const char *file; uint32_t line, column; };
struct type { uint16_t kind, traits; char name[1]; };
struct bounds { struct place place; const struct type *array, *index; };

#ifdef _WIN32
#include <windows.h>

/* The calls under way, as offsets into the code, which addr2line turns into lines. */
static void print_calls(void *innermost) {
    char *image = (char *)GetModuleHandleA(NULL);
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    IMAGE_SECTION_HEADER *code = IMAGE_FIRST_SECTION(headers);
    void *calls[48] = {innermost};
    int count = 1 + CaptureStackBackTrace(0, 47, calls + 1, NULL), i;
    for (i = 0; i < count; i++) {
        /* A return address lies just past its call. */
        uintptr_t offset = (uintptr_t)calls[i] - (uintptr_t)image - code->VirtualAddress - (i > 0);
        if (offset < code->Misc.VirtualSize) fprintf(stderr, "\ncalled at 0x%x", (unsigned)offset);
    }
}
#elif defined __GLIBC__
#include <execinfo.h>
#include <link.h>

/* The calls under way, as addresses in the executable's file. */
static void print_calls(void *innermost) {
    void *calls[48];
    int count = backtrace(calls, 48), i;
    (void)innermost;
    for (i = 0; i < count; i++)
        fprintf(stderr, "\ncalled at 0x%lx", (unsigned long)calls[i] - _r_debug.r_map->l_addr - 1);
}
#else
static void print_calls(void *innermost) { (void)innermost; }
#endif

static void stop(void *innermost) {
    print_calls(innermost);
    fflush(stderr);
    _Exit(1);
}

static void report(const struct place *place, const char *what) {
    fprintf(stderr, "\n%s:%u:%u: runtime error: %s\n", place->file, place->line, place->column, what);
    stop(NULL);
}

void __ubsan_handle_out_of_bounds_abort(struct bounds *data, uintptr_t index) {
    char what[200];
    sprintf(what, "index %d out of bounds for type %.150s", (int)index, data->array->name);
    report(&data->place, what);
}

#define REPORT(name, what) void __ubsan_handle_##name(struct place *place) { report(place, what); }
REPORT(add_overflow_abort, "signed integer overflow")
REPORT(sub_overflow_abort, "signed integer overflow")
REPORT(mul_overflow_abort, "signed integer overflow")
REPORT(negate_overflow_abort, "signed integer overflow")
REPORT(divrem_overflow_abort, "division by zero, or one that overflows")
REPORT(missing_return, "execution reached the end of a function without returning a value")

static void on_abort(int signal) { (void)signal, stop(NULL); }

#ifdef _WIN32
static LONG CALLBACK on_exception(EXCEPTION_POINTERS *exception) {
    if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_ACCESS_VIOLATION) {
        fputs("\nruntime error: access violation\n", stderr);
        stop(exception->ExceptionRecord->ExceptionAddress);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}
#else
/* It has no stack of its own, so it never runs for an overflow of the stack. */
static void on_bad_address(int signal) {
    fputs("\nruntime error: access violation\n", stderr);
    on_abort(signal);
}
#endif

__attribute__((constructor)) static void watch(void) {
    signal(SIGABRT, on_abort);
#ifdef _WIN32
    AddVectoredExceptionHandler(0, on_exception);
#else
    signal(SIGSEGV, on_bad_address);
#endif
}
