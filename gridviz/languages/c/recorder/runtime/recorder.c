/* Records an instrumented C or C++ program, in the format of `gridviz.trace.recording`.

   It reads `plan` (see `gridviz.languages.compiled.recorder.plans`) and writes `recording`. How far the arrays
   were indexed is left in `uses`, so that the next run can show that part of them from the start. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <time.h>
#else
#include <sys/time.h>
#endif

#include "gridviz.h"
#include "text.c"
#include "heap.c"

enum { SHORT_SWEEP = 12, SMALLEST_CHUNK = 8000, MOST_VALUES = 200, BYTES_AN_ITEM = 12, WORK_AN_ITEM = 16, NONE = -1 };

typedef struct {
    long long line, mark, is_step, is_ticking, may_change_anything, stack, sweep_end, count, run;
    long long root_count, *roots; /* The variables through which it may change something. */
    int innermost;                /* Of a function, its latest frame that is still open, from 1. */
    Object calls;                 /* Of a recursive one, their arguments. */
    Value *arguments;
    size_t depth, room;
} Site;

typedef struct { int variable, traits, is_new; const void *address; const gridviz_type *type; } Slot;
typedef struct { int site, outer, current; size_t base; } Frame;
typedef struct { Value value, written; long long dirty, reading; } Variable;

static struct {
    long long milliseconds, stall, moments, items, ticks, after, is_fine, is_probed, gap_first, gap_last;
    long long site_count, variable_count, subscript_count;
} plan;

static enum { UNOPENED, SKIPPING, RECORDING, COUNTING, ENDED } mode;
static Site *sites;
static Variable *variables;
static Slot *globals, *locals;
static Frame *frames;
static size_t global_count, global_room, local_count, local_room, depth, frame_room;
static int *functions, function_count;
static char *was_bad;
static int pending = NONE, all_pending, has_missed, muted, is_busy, told_count;
static long long calls, ticks, passes, moments, bytes, chunk_end = -1, started, moved, ticks_seen;
static Buffer out, told, names;
static FILE *file;
int gridviz_is_probing;

/* In milliseconds. Visual Studio's library has no gettimeofday, but on Windows `clock` is wall time. */
static long long now(void) {
#ifdef _WIN32
    return clock() * 1000LL / CLOCKS_PER_SEC;
#else
    struct timeval time;
    gettimeofday(&time, 0);
    return time.tv_sec * 1000LL + time.tv_usec / 1000;
#endif
}

static void flush(void) {
    fwrite(out.bytes, 1, out.length, file), fflush(file);
    bytes += out.length, out.length = 0;
}

static void read_numbers(FILE *from, long long *numbers, size_t size) {
    for (size_t at = 0; at < size / sizeof *numbers; at++) {
        double number = 0; /* Not every C library for Windows reads a long long alike. */
        if (fscanf(from, "%lf", &number) != 1) break;
        numbers[at] = number;
    }
}

static void open_files(void) {
    FILE *from = fopen("plan", "r");
    read_numbers(from, &plan.milliseconds, sizeof plan);
    read_numbers(from, &heap.min_side, sizeof heap.min_side);
    sites = zeroed(plan.site_count, sizeof *sites);
    functions = zeroed(plan.site_count, sizeof *functions);
    variables = zeroed(plan.variable_count, sizeof *variables);
    was_bad = zeroed(plan.subscript_count, 1);
    for (Site *site = sites; site < sites + plan.site_count; site++) {
        read_numbers(from, &site->line, 7 * sizeof site->line);
        read_numbers(from, &site->root_count, sizeof site->root_count);
        site->roots = zeroed(site->root_count, sizeof *site->roots);
        read_numbers(from, site->roots, site->root_count * sizeof *site->roots);
    }
    fclose(from);
    if ((from = fopen("uses", "rb")))
        heap.use_count = fread(heap.uses, sizeof *heap.uses, 255, from), fclose(from);
    file = fopen("recording", "wb");
    REACH(frames, frame_room, 0);
    started = moved = now();
    mode = !plan.moments ? COUNTING : plan.after ? SKIPPING : RECORDING;
    gridviz_is_probing = plan.is_probed && mode == RECORDING;
}

/* Events */

static void tell(long long probe, Value value) {
    say_number(next(&told), probe), say_value(next(&told), value);
}

/* Whether it is in a sweep, a loop over all of an oversized array, that has gone past the board. */
static int is_muted(int site) {
    if (muted && (site < muted || site > sites[muted].sweep_end))
        muted = 0, gridviz_is_probing = mode == RECORDING;
    return muted;
}

static void count_sweep(int site) {
    if (site && sites[site - 1].sweep_end) sites[site - 1].run = 0; /* A start follows its loop. */
    long long run = sites[site].sweep_end ? ++sites[site].run : 0;
    if (run >= SHORT_SWEEP && run >= heap.min_side) muted = site, gridviz_is_probing = 0;
}

/* Tells one of a site's two probes that have no value of the program's: see `Probes.marks`. */
static void mark(int site, int second, const char *outcome) {
    is_muted(site);
    if (gridviz_is_probing) say_number(next(&told), sites[site].mark + second), say(next(&told), outcome);
}

int gridviz_saw_value(int probe, const void *address, const gridviz_type *type) {
    if (told_count++ >= MOST_VALUES) return 1;
    heap.is_glancing = 1;
    tell(probe, read_value(address, type));
    heap.is_glancing = 0;
    return 1;
}

int gridviz_saw_object(int probe, const void *address, size_t size, int is_array) {
    Object *object = find_by_size(address, size, is_array);
    if (told_count++ < MOST_VALUES) tell(probe, object ? reference(object) : opaque());
    return 1;
}

/* Moments */

static void read_slot(Slot *slot, int reads_all) {
    Variable *variable = &variables[slot->variable];
    if (!slot->type || variable->reading == heap.reading) return; /* An inner one has the name. */
    variable->reading = heap.reading;
    if (!(reads_all || slot->is_new || is_number(slot->type) || variable->dirty == heap.reading)) return;
    heap.is_renewing = slot->is_new && !(slot->traits & GRIDVIZ_ALIAS);
    variable->value = (slot->traits & GRIDVIZ_OVERSIZED ? read_oversized : read_value)(slot->address, slot->type);
    heap.is_renewing = slot->is_new = 0;
}

static void read_calls(Site *function) {
    static const gridviz_type list = {GRIDVIZ_LIST};
    Object *object = &function->calls;
    if (!object->number) object->type = &list, object->number = ++heap.count;
    heap.work += function->depth / 8;
    update(object, function->arguments, function->depth);
    variables[function->stack].value = reference(object);
}

static void read_variables(int reads_all) {
    heap.reading++;
    for (int at = 0; pending != NONE && at < sites[pending].root_count; at++)
        variables[sites[pending].roots[at]].dirty = heap.reading;
    for (size_t at = 0; at < global_count; at++) read_slot(&globals[at], reads_all);
    for (int at = 0; at < function_count; at++) {
        Site *function = &sites[functions[at]];
        size_t frame = function->innermost, end = frame == depth ? local_count : frames[frame + 1].base;
        while (frame && end > frames[frame].base) read_slot(&locals[--end], reads_all);
        if (function->stack != NONE) read_calls(function);
    }
}

static void say_changes(const char *name, Buffer *changes) {
    if (!changes->length) return;
    say(&out, ",\""), say(&out, name), say(&out, "\":["), add(&out, changes->bytes, changes->length);
    say(&out, "]");
    changes->length = 0;
}

static void moment(int site, int is_last) {
    int opens_chunk = heap.size > chunk_end;
    long long before = heap.size;
    is_busy = 1;
    heap.chunk += opens_chunk;
    heap.site = plan.is_fine && !has_missed ? pending : NONE;
    read_variables(opens_chunk || is_last || all_pending);
    pending = NONE, all_pending = has_missed = 0;
    for (int at = 0; at < plan.variable_count; at++) {
        Variable *variable = &variables[at];
        Value value = remembered(variable->value);
        /* An object that was declared anew has another number. */
        if (value.tag == OBJECT) value.integer = value.object->number;
        if (value.tag == UNSET || (same(value, variable->written) && !opens_chunk)) continue;
        say_number(next(&names), at), say_value(next(&names), variable->value);
        variable->written = value, heap.size++;
    }
    heap.size += 2;
    if (opens_chunk) /* It has the whole state, which must be a small part of the chunk. */
        chunk_end = heap.size + (3 * (heap.size - before) > SMALLEST_CHUNK ? 3 * (heap.size - before) : SMALLEST_CHUNK);
    if (plan.is_probed && !(plan.gap_last && passes > plan.gap_first)) {
        say(&out, "~[["), add(&out, told.bytes, told.length), say(&out, "],[");
        add(&out, heap.edits.bytes, heap.edits.length);
        say(&out, "],"), say_number(&out, heap.count), say(&out, "]\n");
    }
    told.length = heap.edits.length = told_count = 0;
    say_number(&out, site), say(&out, opens_chunk ? "={\"names\":[" : "+{\"names\":[");
    add(&out, names.bytes, names.length), say(&out, "]"), names.length = 0;
    say_changes("objects", &heap.objects), say_changes("puts", &heap.puts);
    say_changes("removals", &heap.removals), say_changes("splices", &heap.splices);
    say_changes("edited", &heap.edited), say(&out, "}\n");
    if (out.length > 1 << 16) flush();
    moments++, is_busy = 0;
}

static void end(const char *how, const char *error) {
    if (mode == ENDED) return;
    int is_whole = mode == RECORDING && !is_busy, exits = !strcmp(how, "exit");
    int current = frames[depth].current;
    if (is_whole) moment(exits ? 0 : frames[depth].site, 1);
    mode = ENDED, gridviz_is_probing = 0;
    say(&out, "{\"ending\":{\"how\":\""), say(&out, how), say(&out, "\",\"line\":");
    if (exits || !current) say(&out, "null");
    else say_number(&out, sites[current].line);
    say(&out, ",\"error\":\""), say(&out, error), say(&out, "\",\"is_whole\":");
    say(&out, is_whole ? "true},\"counts\":[" : "false},\"counts\":[");
    for (int at = 0; at < plan.site_count; at++) say_number(next(&out), sites[at].count);
    say(&out, "]}\n"), flush();
    FILE *uses = fopen("uses", "wb");
    if (uses) fwrite(heap.uses, sizeof *heap.uses, heap.use_count, uses), fclose(uses);
}

static void cut_off(const char *how) { end(how, ""), fflush(0), _Exit(0); }

void gridviz_finish(void) { end("exit", ""); }

/* If the last moment crashes too, this is called again, and ends without one. */
static void crashed(int number) {
    static const char *error;
    if (!error) error = number == SIGFPE ? "division by zero" : number == SIGABRT ? "aborted"
        : number == SIGSEGV ? "invalid memory access" : "illegal instruction";
#ifdef _WIN32
    signal(number, crashed);
#endif
    end("crash", error);
    signal(number, SIG_DFL), raise(number);
}

void gridviz_start(void) {
    static const int numbers[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL,
#ifndef _WIN32
        SIGBUS, SIGTRAP
#endif
    };
    if (!mode) open_files();
    atexit(gridviz_finish);
#ifndef _WIN32
    stack_t stack = {.ss_sp = malloc(1 << 24), .ss_size = 1 << 24}; /* Its own may have overflowed. */
    struct sigaction action = {.sa_handler = crashed, .sa_flags = SA_ONSTACK | SA_NODEFER};
    sigaltstack(&stack, 0);
#define signal(number, handler) sigaction(number, &action, 0)
#endif
    for (size_t at = 0; at < sizeof numbers / sizeof *numbers; at++) signal(numbers[at], crashed);
}

static void watch_clock(void) {
    long long time = now();
    if (ticks != ticks_seen && time - moved > 50) ticks_seen = ticks, moved = time, say(&out, "\n"), flush();
    if (time - moved > plan.stall || time - started > plan.milliseconds) cut_off("time");
}

/* Notes that a site has run, so that the next moment reads again what it may have changed. */
static void touch(int site) {
    if (!sites[site].root_count && !sites[site].may_change_anything) return;
    all_pending |= sites[site].may_change_anything || (pending != NONE && pending != site);
    pending = site;
}

/* Whether this moment falls in the plan's gap, and so is left out. */
static int passes_over(int site) {
    long long before = passes;
    passes += sites[site].is_step;
    if (before >= plan.gap_last) plan.gap_last = 0;
    if (!plan.gap_last || before < plan.gap_first) return 0;
    told.length = told_count = 0, has_missed = 1;
    sites[site].count += !sites[site].is_step;
    return !sites[site].is_step;
}

void gridviz_tick(int site) {
    if (mode == ENDED) return;
    touch(site);
    if (!(++calls & 255)) watch_clock();
    if (!sites[site].is_ticking) return;
    ticks++;
    if (mode == SKIPPING) {
        if (!sites[site].is_step || ++passes < plan.after) return;
        mode = RECORDING, gridviz_is_probing = plan.is_probed, has_missed = 1;
    }
    if (mode == RECORDING && plan.gap_last && passes_over(site)) return;
    sites[site].count++;
    if (mode == COUNTING) {
        if (ticks > plan.ticks) cut_off("size");
        return;
    }
    if (is_muted(site)) {
        has_missed = 1;
        return;
    }
    moment(site, 0), count_sweep(site);
    long long items = plan.items;
    if (moments >= plan.moments || heap.size > items || bytes / BYTES_AN_ITEM > items || heap.work / WORK_AN_ITEM > items) {
        if (!plan.ticks) cut_off("size");
        mode = COUNTING, gridviz_is_probing = 0;
    }
}

/* Statements, calls and variables */

int gridviz_begin(int site) {
    frames[depth].current = site;
    touch(site), mark(site, 0, "null");
    return 1;
}

int gridviz_test(int site, int outcome) {
    touch(site), mark(site, 1, outcome ? "true" : "false");
    return outcome;
}

int gridviz_enter(int site) {
    if (!mode) open_files();
    int at = 0;
    while (at < function_count && functions[at] != site) at++;
    if (at == function_count) functions[function_count++] = site;
    depth++;
    REACH(frames, frame_room, depth + 1);
    frames[depth] = (Frame){site, sites[site].innermost, site, local_count};
    sites[site].innermost = depth;
    mark(site, 0, "null");
    return site;
}

void gridviz_entered(int site) {
    Site *function = &sites[site];
    if (function->stack != NONE) {
        size_t base = heap.top;
        for (size_t at = frames[depth].base; at < local_count && mode < COUNTING; at++)
            push(locals[at].type && is_number(locals[at].type) ? read_value(locals[at].address, locals[at].type) : opaque());
        REACH(function->arguments, function->room, function->depth);
        function->arguments[function->depth++] = joined(base);
    }
    gridviz_tick(site);
}

void gridviz_leave(int *site) {
    Frame *frame = &frames[depth];
    gridviz_keep(0), mark(*site, 1, "null");
    sites[*site].innermost = frame->outer;
    sites[*site].depth -= sites[*site].stack != NONE;
    all_pending |= frame->outer != 0; /* The names are those of the outer call again. */
    depth--;
}

void gridviz_declare(int variable, int slot, const void *address, const gridviz_type *type, int traits) {
    Slot declared = {variable, traits, 1, address, type};
    if (traits & GRIDVIZ_UNSET && type->is_trivial) memset((void *)address, 0, type->size);
    if (slot == NONE) {
        REACH(globals, global_room, global_count);
        globals[global_count++] = declared;
        return;
    }
    size_t at = frames[depth].base + slot;
    REACH(locals, local_room, at);
    while (local_count < at) locals[local_count++].type = 0; /* A jump went past these. */
    locals[at] = declared, local_count = at + 1;
}

/* The numbers among those that go are read a last time, as there may have been no moment since. */
void gridviz_keep(int slots) {
    while (local_count > frames[depth].base + slots) {
        Slot *slot = &locals[--local_count];
        if (mode < COUNTING && slot->type && is_number(slot->type) && !(slot->traits & GRIDVIZ_ALIAS))
            variables[slot->variable].value = read_number(slot->address, slot->type);
    }
}

/* Indices */

int gridviz_bound(int subscript, long long index, long long length) {
    if ((index >= 0 && (index < length || length < 0)) || mode != RECORDING || was_bad[subscript]) return 1;
    was_bad[subscript] = 1;
    say(&out, "{\"bad_indices\":[["), say_number(&out, moments), say_number(next(&out), subscript);
    say_number(next(&out), index), say_number(next(&out), length), say(&out, "]]}\n");
    flush(); /* Nothing can be relied on after this. */
    return 1;
}

long long gridviz_index(int subscript, long long index, long long length, long long width, int axis, int tells_size) {
    Use *use = use_of(width, axis);
    long long *most = tells_size ? &use->by_data : &use->by_loops;
    if (index >= *most && (index < length || length < 0)) *most = index + 1;
    use->has_zero |= tells_size && !index;
    gridviz_bound(subscript, index, length);
    return index;
}
