package gridviz;

import java.io.*;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Runs an instrumented program, and records it in the format of `gridviz.trace.recording`.
 *
 * <p>It reads `plan` (see `gridviz.languages.compiled.recorder.plans`) and writes `recording`. Its arguments are
 * the program's main class and the name of its file.
 */
public final class Recorder {
    private static final int SHORT_SWEEP = 12, SMALLEST_CHUNK = 8000, MOST_VALUES = 200, BYTES_AN_ITEM = 12, WORK_AN_ITEM = 16;
    private static final Object UNSET = new Object();

    private enum Mode { SKIPPING, RECORDING, COUNTING, ENDED }

    private static final class Site {
        int line, mark, stack, sweepEnd, run;
        boolean isStep, isTicking, mayChangeAnything;
        /** The variables through which it may change something. For a function, all of its own. */
        int[] roots;
        long count;
        /** Of a recursive function, the arguments of the calls under way, and the outer ones' variables. */
        final List<Object> calls = new ArrayList<>();
        final ArrayDeque<Object[]> outer = new ArrayDeque<>();
    }

    private static long milliseconds, stall, mostMoments, mostItems, mostTicks, after, gapFirst, gapLast;
    private static boolean isFine, isProbed, isProbing, allPending, hasMissed, isBusy;
    private static long calls, ticks, passes, moments, bytes, chunkEnd = -1, started, moved, ticksSeen;
    private static int toldCount, current, minSweep, muted;
    private static Integer pending;
    private static Mode mode;
    private static Site[] sites;
    private static Object[] values, read, written;
    private static Field[] statics;
    private static int[] functions = new int[64];
    private static int depth, deepest;
    private static OutputStream file;
    private static final Heap heap = new Heap();
    private static final StringBuilder out = new StringBuilder(), told = new StringBuilder();

    public static void main(final String[] arguments) throws Exception {
        readPlan();
        file = new FileOutputStream("recording");
        started = moved = System.currentTimeMillis();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { end("exit", null, ""); }
        });
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override public void uncaughtException(Thread thread, Throwable error) { crashed(error, arguments[1]); }
        });
        new MainMethod(Class.forName(arguments[0])).call(new String[0]);
    }

    private static void readPlan() throws IOException {
        try (Reader reader = new BufferedReader(new FileReader("plan"))) {
            StreamTokenizer plan = new StreamTokenizer(reader);
            milliseconds = next(plan);
            stall = next(plan);
            mostMoments = next(plan);
            mostItems = next(plan);
            mostTicks = next(plan);
            after = next(plan);
            isFine = next(plan) != 0;
            isProbed = next(plan) != 0;
            gapFirst = next(plan);
            gapLast = next(plan);
            sites = new Site[next(plan)];
            Arrays.fill(values = new Object[next(plan)], UNSET);
            next(plan); // Java checks its subscripts itself.
            minSweep = Math.max(SHORT_SWEEP, next(plan));
            for (int at = 0; at < sites.length; at++) {
                Site site = sites[at] = new Site();
                site.line = next(plan);
                site.mark = next(plan);
                site.isStep = next(plan) != 0;
                site.isTicking = next(plan) != 0;
                site.mayChangeAnything = next(plan) != 0;
                site.stack = next(plan);
                site.sweepEnd = next(plan);
                site.roots = new int[next(plan)];
                for (int root = 0; root < site.roots.length; root++) site.roots[root] = next(plan);
            }
        }
        read = values.clone();
        written = values.clone();
        statics = new Field[values.length];
        mode = after > 0 ? Mode.SKIPPING : Mode.RECORDING;
        isProbing = isProbed && after == 0;
    }

    private static int next(StreamTokenizer plan) throws IOException {
        plan.nextToken();
        return (int) plan.nval;
    }

    // What the program calls

    public static boolean begin(int site) {
        current = site;
        deepest = depth;
        touch(site);
        mark(site, 0, null);
        return true;
    }

    public static boolean test(int site, boolean outcome) {
        touch(site);
        mark(site, 1, outcome);
        return outcome;
    }

    public static boolean set(int variable, Object value) {
        values[variable] = value;
        return true;
    }

    public static void watch(int variable, Class<?> holder, String name) {
        try {
            statics[variable] = holder.getDeclaredField(name);
            statics[variable].setAccessible(true);
        } catch (NoSuchFieldException error) {
            throw new IllegalStateException(error);
        }
    }

    public static void enter(int site) {
        if (++depth == functions.length) functions = Arrays.copyOf(functions, 2 * depth);
        functions[deepest = depth] = site;
        mark(site, 0, null);
        Site function = sites[site];
        if (function.stack < 0) return;
        Object[] own = new Object[function.roots.length];
        for (int at = 0; at < own.length; at++) own[at] = values[function.roots[at]];
        function.outer.push(own);
    }

    public static void entered(int site, Object[] arguments) {
        if (sites[site].stack >= 0) {
            sites[site].calls.add(arguments);
            values[sites[site].stack] = sites[site].calls;
        }
        tick(site);
    }

    public static void leave(int site) {
        depth--;
        mark(site, 1, null);
        Site function = sites[site];
        if (function.stack < 0 || function.calls.isEmpty()) return;
        function.calls.remove(function.calls.size() - 1);
        Object[] own = function.outer.pop();
        for (int at = 0; at < own.length && !function.calls.isEmpty(); at++) values[function.roots[at]] = own[at];
    }

    public static boolean saw(int probe, Object value) {
        if (isProbing && !isBusy && toldCount++ < MOST_VALUES) Heap.next(told).append(probe).append(',').append(heap.glance(value));
        return true;
    }

    public static <T> T got(int probe, T value) { saw(probe, value); return value; }
    public static boolean got(int probe, boolean value) { saw(probe, value); return value; }
    public static byte got(int probe, byte value) { saw(probe, value); return value; }
    public static char got(int probe, char value) { saw(probe, value); return value; }
    public static short got(int probe, short value) { saw(probe, value); return value; }
    public static int got(int probe, int value) { saw(probe, value); return value; }
    public static long got(int probe, long value) { saw(probe, value); return value; }
    public static float got(int probe, float value) { saw(probe, value); return value; }
    public static double got(int probe, double value) { saw(probe, value); return value; }

    public static void tick(int number) {
        if (mode == Mode.ENDED || isBusy) return;
        Site site = sites[number];
        touch(number);
        if ((++calls & 255) == 0) watchClock();
        if (!site.isTicking) return;
        ticks++;
        if (mode == Mode.SKIPPING) {
            if (!site.isStep || ++passes < after) return;
            mode = Mode.RECORDING;
            isProbing = isProbed;
            hasMissed = true;
        }
        if (mode == Mode.RECORDING && gapLast > 0 && passesOver(site)) return;
        site.count++;
        if (mode == Mode.COUNTING) {
            if (ticks > mostTicks) cutOff("size");
            return;
        }
        if (isMuted(number)) {
            hasMissed = true;
            return;
        }
        moment(number);
        if (number > 0) sites[number - 1].run = 0; // A start follows its loop.
        if (site.sweepEnd > 0 && ++site.run >= minSweep) {
            muted = number;
            isProbing = false;
        }
        long items = Math.max(heap.size, Math.max(bytes / BYTES_AN_ITEM, heap.work / WORK_AN_ITEM));
        if (moments >= mostMoments || items > mostItems) {
            if (mostTicks == 0) cutOff("size");
            mode = Mode.COUNTING;
            isProbing = false;
        }
    }

    // Moments

    /** Whether it is in a sweep, a loop over all of an oversized array, that has gone past the board. */
    private static boolean isMuted(int site) {
        if (muted > 0 && (site < muted || site > sites[muted].sweepEnd)) {
            muted = 0;
            isProbing = mode == Mode.RECORDING;
        }
        return muted > 0;
    }

    private static void mark(int site, int second, Boolean outcome) {
        isMuted(site);
        if (isProbing && !isBusy) Heap.next(told).append(sites[site].mark + second).append(',').append(outcome);
    }

    /** Notes that a site has run, so that the next moment reads again what it may have changed. */
    private static void touch(int site) {
        if (sites[site].roots.length == 0 && !sites[site].mayChangeAnything) return;
        allPending |= sites[site].mayChangeAnything || pending != null && pending != site;
        pending = site;
    }

    /** Whether this moment falls in the plan's gap, and so is left out. */
    private static boolean passesOver(Site site) {
        long before = passes;
        if (site.isStep) passes++;
        if (before >= gapLast) gapLast = 0;
        if (gapLast == 0 || before < gapFirst) return false;
        told.setLength(toldCount = 0);
        hasMissed = true;
        if (!site.isStep) site.count++;
        return !site.isStep;
    }

    private static void watchClock() {
        long time = System.currentTimeMillis();
        if (ticks != ticksSeen && time - moved > 50) {
            ticksSeen = ticks;
            moved = time;
            out.append('\n');
            flush();
        }
        if (time - moved > stall || time - started > milliseconds) cutOff("time");
    }

    /** If it runs out of stack or memory, that costs this moment and no more. */
    private static boolean moment(int site) {
        isBusy = true;
        try {
            out.append(changes(site));
            moments++;
            if (out.length() > 1 << 16) flush();
            return true;
        } catch (VirtualMachineError | RuntimeException | IllegalAccessException error) {
            chunkEnd = -1;
            return false;
        } finally {
            isBusy = false;
        }
    }

    private static StringBuilder changes(int site) throws IllegalAccessException {
        boolean opensChunk = heap.size > chunkEnd;
        long before = heap.size;
        heap.startReading(opensChunk);
        heap.site = isFine && !hasMissed ? pending : null;
        StringBuilder moment = new StringBuilder().append(site).append(opensChunk ? '=' : '+').append("{\"names\":[");
        for (int root : pending == null ? new int[0] : sites[pending].roots) read[root] = UNSET;
        for (Site each : sites) if (each.stack >= 0) read[each.stack] = UNSET;
        for (int at = 0; at < values.length; at++) {
            Object held = statics[at] == null ? values[at] : statics[at].get(null);
            if (held == UNSET || held == read[at] && !allPending && !opensChunk) continue;
            Object value = heap.value(read[at] = held, true);
            if (value.equals(written[at]) && !opensChunk) continue;
            Heap.next(moment).append(at).append(',').append(written[at] = value);
            heap.size++;
        }
        heap.finishReading(moment.append(']'));
        moment.append("}\n");
        pending = null;
        allPending = hasMissed = false;
        heap.size += 2;
        // A chunk opens with the whole state, which must be a small part of its bytes.
        if (opensChunk) chunkEnd = heap.size + Math.max(SMALLEST_CHUNK, 3 * (heap.size - before));
        if (isProbed && !(gapLast > 0 && passes > gapFirst))
            out.append("~[[").append(told).append("],[").append(heap.edits).append("],").append(heap.count).append("]\n");
        told.setLength(toldCount = 0);
        heap.edits.setLength(0);
        return moment;
    }

    private static void flush() {
        try {
            file.write(out.toString().getBytes(StandardCharsets.ISO_8859_1));
        } catch (IOException error) {
            Runtime.getRuntime().halt(3);
        }
        bytes += out.length();
        out.setLength(0);
    }

    // Endings

    private static void crashed(Throwable error, String fileName) {
        while (error.getCause() != null && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError))
            error = error.getCause();
        Integer line = null;
        for (StackTraceElement call : error.getStackTrace())
            if (line == null && fileName.equals(call.getFileName()) && !call.getClassName().startsWith("gridviz.")) line = call.getLineNumber();
        String name = error.getClass().getSimpleName();
        end("crash", line, error.getMessage() == null ? name : name.concat(": ").concat(error.getMessage()));
        System.err.println(error);
        System.out.flush();
        Runtime.getRuntime().halt(1);
    }

    private static void cutOff(String how) {
        end(how, sites[current].line, "");
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private static synchronized void end(String how, Integer line, String error) {
        if (mode == Mode.ENDED) return;
        allPending = true;
        boolean isWhole = mode == Mode.RECORDING && moment(how.equals("exit") ? 0 : functions[deepest]);
        mode = Mode.ENDED;
        isProbing = false;
        out.append("{\"ending\":{\"how\":\"").append(how).append("\",\"line\":").append(line);
        out.append(",\"error\":").append(Heap.quoted(error, 300)).append(",\"is_whole\":").append(isWhole);
        out.append("},\"counts\":[");
        for (Site site : sites) Heap.next(out).append(site.count);
        out.append("]}\n");
        flush();
    }
}
