import java.io.*;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program that holds many edits, again and again, each time with fresh classes.
 *
 * It speaks as languages/editing/host.py says, and an edit is its number. It has no watchdog of
 * its own, since a clock would count the warming of the JVM.
 */
public final class GridvizEdits {
    private static final int WELL = 0, CRASHED = 1, OUT_OF_TICKS = 2;
    private static final long STACK_BYTES = 16 << 20;
    private static final Error END = new Error(null, null, false, false) {};
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final File FILED = new File("output.txt");

    public static int edit;
    private static long ticksLeft;
    private static int ending;
    private static boolean hasExited;

    public static boolean tick() {
        if (--ticksLeft < 0 || hasExited) throw END;
        return true;
    }

    public static void exit(int status) {
        if (!hasExited) ending = status == 0 ? WELL : CRASHED;
        hasExited = true;
        throw END;
    }

    /** Makes a statement of a value. */
    public static void drop(Object value) {}

    /** Given the folder of the classes, and the one to start. */
    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        ThreadGroup group = new ThreadGroup("solution") {
            @Override public void uncaughtException(Thread thread, Throwable error) {
                if (!hasExited) ending = CRASHED;
            }
        };
        for (String request; (request = requests.readLine()) != null; ) {
            String[] numbers = request.split(" ");
            ticksLeft = Long.parseLong(numbers[0]);
            edit = Integer.parseInt(numbers[2]);
            ending = WELL;
            hasExited = false;
            byte[] output = run(group, arguments[0], arguments[1]);
            replies.println((ticksLeft < 0 ? OUT_OF_TICKS : ending) + " " + ticksLeft + " " + output.length);
            replies.write(output);
            replies.flush();
        }
    }

    /** Returns what it printed. */
    private static byte[] run(ThreadGroup group, String folder, String name) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(Paths.get("input.txt"))));
        System.setOut(new PrintStream(printed, false, "UTF-8"));
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        new Thread(group, null, "main", STACK_BYTES) {
            @Override public void run() {
                try {
                    new gridviz.MainMethod(new Loader(folder).loadClass(name)).call(new String[0]);
                } catch (ReflectiveOperationException error) {
                    if (!hasExited) ending = CRASHED;
                }
            }
        }.start();
        for (Thread[] alive = new Thread[1]; group.enumerate(alive) > 0; ) alive[0].join();
        if (!FILED.exists()) return printed.toByteArray();
        byte[] filed = Files.readAllBytes(FILED.toPath());
        FILED.delete();
        return printed.toString("UTF-8").trim().isEmpty() ? filed : printed.toByteArray();
    }

    private static final class Loader extends ClassLoader {
        private final String folder;

        Loader(String folder) {
            this.folder = folder;
        }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            if (!CLASSES.containsKey(name)) CLASSES.put(name, read(name));
            byte[] code = CLASSES.get(name);
            return code == null ? super.loadClass(name, resolve) : defineClass(name, code, 0, code.length);
        }

        /** Null for a class that all runs share. */
        private byte[] read(String name) {
            if (name.equals(GridvizEdits.class.getName())) return null;
            try {
                return Files.readAllBytes(Paths.get(folder, name.replace('.', '/').concat(".class")));
            } catch (IOException error) {
                return null;
            }
        }
    }
}
