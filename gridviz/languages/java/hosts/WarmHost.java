package gridviz;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.*;
import java.util.regex.Pattern;

/**
 * Runs a solution again and again in one JVM, in a new class loader each time.
 *
 * <p>The arguments are the folder of the classes, and the main class. For each line of arguments
 * that it reads, it runs the solution on the files stdin, stdout and stderr, and replies with the
 * exit status. Where a JVM of the solution's own might have done otherwise, or the next run would
 * not start afresh, it ends without a reply.
 *
 * <p>It has no lambdas, which are slow to compile and to start.
 */
public final class WarmHost implements Runnable, Thread.UncaughtExceptionHandler {
    /** A solution finds these in the place of FileDescriptor's. */
    public static FileDescriptor in, out, err;

    private static volatile WarmHost current;

    private final MainMethod main;
    private final String[] arguments;
    private final FileInputStream stdin = new FileInputStream("stdin");
    private final Output stdout = new Output("stdout"), stderr = new Output("stderr");
    private volatile int status;
    private boolean hasEnded;

    public static void main(String[] names) {
        try {
            serve(new File(names[0]), names[1]);
        } finally {
            giveUp();
        }
    }

    /** A solution finds this in the place of System's. What it prints while unwinding is lost. */
    public static void exit(int status) {
        current.end(status);
        throw new Exit();
    }

    private static void serve(File classes, String mainClass) {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = System.out;
        Set<Thread> ours = threads();
        try {
            for (String request; (request = requests.readLine()) != null; ) {
                Class<?> type = new Loader(classes).loadClass(mainClass);
                current = new WarmHost(type, request.isEmpty() ? new String[0] : request.split(" "));
                String status = "            " + current.execute(ours);
                replies.print(status.substring(status.length() - 12));
                replies.flush();
            }
        } catch (Exception error) {
            giveUp();
        }
    }

    private WarmHost(Class<?> type, String[] arguments) throws Exception {
        this.arguments = arguments;
        main = new MainMethod(type);
    }

    private int execute(Set<Thread> ours) throws Exception {
        in = stdin.getFD();
        out = stdout.file.getFD();
        err = stderr.file.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(stdout, true));
        System.setErr(new PrintStream(stderr, true));
        Thread.setDefaultUncaughtExceptionHandler(this);
        Thread first = new Thread(this, "main");
        first.start();
        first.join();
        for (Set<Thread> left = threads(); left.removeAll(ours) && !left.isEmpty(); left = threads()) {
            Thread thread = left.iterator().next();
            if (thread.isDaemon()) giveUp();
            thread.join();
        }
        end(status);
        return status;
    }

    @Override
    public void run() {
        try {
            main.call(arguments);
        } catch (InvocationTargetException crash) {
            synchronized (this) {
                if (!hasEnded) status = 1;
            }
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, crash.getCause());
        } catch (Exit exit) { // From a static initialiser.
        } catch (Throwable error) {
            giveUp();
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        if (error instanceof VirtualMachineError) giveUp(); // The stack and heap here are small.
        if (error instanceof Exit) return;
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        error.printStackTrace();
    }

    private synchronized void end(int status) {
        if (hasEnded) return;
        hasEnded = true;
        this.status = status;
        if (stdout.holdsBytes()) giveUp(); // How many would be lost depends on the JDK.
        try {
            stdin.close();
            stdout.file.close();
            stderr.file.close();
        } catch (IOException error) {
            giveUp();
        }
    }

    private static Set<Thread> threads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) root = root.getParent();
        Thread[] all = new Thread[2 * root.activeCount()];
        return new HashSet<>(Arrays.asList(all).subList(0, root.enumerate(all)));
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    private static final class Exit extends Error {}

    private static final class Output extends BufferedOutputStream {
        final FileOutputStream file;

        Output(String name) throws IOException {
            super(new FileOutputStream(name));
            file = (FileOutputStream) this.out;
        }

        boolean holdsBytes() {
            return count > 0;
        }
    }

    /** Finds classes and resources where the class path of a run of its own would. */
    private static final class Loader extends URLClassLoader {
        private static final Map<String, byte[]> LINKED = new HashMap<>();
        private final File classes;

        Loader(File classes) throws IOException {
            super(
                    new URL[] {classes.toURI().toURL(), new File("").toURI().toURL()},
                    getSystemClassLoader().getParent());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(WarmHost.class.getName())) return WarmHost.class;
            try {
                if (!LINKED.containsKey(name)) {
                    File file = new File(classes, name.replace('.', '/') + ".class");
                    LINKED.put(name, new Linker(Files.readAllBytes(file.toPath())).link(classes));
                }
            } catch (IOException error) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = LINKED.get(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Goes through the constant pool of a class (JVMS 4.4), which names all that it uses. */
    private static final class Linker {
        private static final Pattern REPLACED =
                Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)");
        /** The parts of the library that keep nothing from run to run, except the STATEFUL. */
        private static final Pattern STATELESS = Pattern.compile(
                "\\[.*|java/(lang(/invoke|/runtime)?|util(/concurrent.*|/function|/regex|/stream)?"
                + "|io|nio.*|math|text|time.*|awt/geom)/[^/]*|java/awt/(Point|Dimension|Rectangle)\\..*");
        private static final Pattern STATEFUL = Pattern.compile(
                "java/lang/(Runtime|Process\\w*|ClassLoader|ThreadGroup)\\..*|.*\\.setDefault\\w*"
                + "|java/lang/invoke/MethodHandles.*|.*\\.deleteOnExit"
                + "|java/lang/System\\.(?!(in|out|err|set(In|Out|Err)|arraycopy|currentTimeMillis"
                + "|nanoTime|lineSeparator|getProperty|getenv|identityHashCode|gc)$).*");
        private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE = 11;
        /** The bytes of an entry after its tag, by tag. A text has as many more as they say. */
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        private static final int COUNT_AT = 8;

        private final byte[] bytes;
        private final int[] starts;
        private int end = COUNT_AT + 2;

        Linker(byte[] bytes) {
            this.bytes = bytes;
            starts = new int[number(COUNT_AT)];
            for (int index = 1; index < starts.length; index++) {
                int tag = bytes[starts[index] = end];
                end += 1 + SIZES[tag] + (tag == TEXT ? number(end + 1) : 0);
                if (tag == LONG || tag == DOUBLE) index++;
            }
        }

        /** The class, with WarmHost added to its pool as the owner of the REPLACED members. */
        byte[] link(File classes) throws IOException {
            for (int start : starts) {
                int tag = bytes[start];
                if (tag == TEXT && text(start).equals("finalize")) giveUp(); // It runs in a later run.
                if (tag < FIELD || tag > INTERFACE) continue;
                String owner = text(follow(follow(start + 1) + 1));
                String member = owner + "." + text(follow(follow(start + 3) + 1));
                if (REPLACED.matcher(member).matches()) {
                    put(start + 1, starts.length + 1);
                } else if (!new File(classes, owner + ".class").exists()) {
                    if (!STATELESS.matcher(member).matches() || STATEFUL.matcher(member).matches()) giveUp();
                }
            }
            put(COUNT_AT, starts.length + 2);
            ByteArrayOutputStream linked = new ByteArrayOutputStream();
            DataOutputStream data = new DataOutputStream(linked);
            data.write(bytes, 0, end);
            data.writeByte(TEXT);
            data.writeUTF("gridviz/WarmHost");
            data.writeByte(CLASS);
            data.writeShort(starts.length);
            data.write(bytes, end, bytes.length - end);
            return linked.toByteArray();
        }

        private int number(int at) {
            return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
        }

        private void put(int at, int number) {
            bytes[at] = (byte) (number >> 8);
            bytes[at + 1] = (byte) number;
        }

        private int follow(int at) {
            return starts[number(at)];
        }

        private String text(int start) throws IOException {
            return new DataInputStream(new ByteArrayInputStream(bytes, start + 1, end)).readUTF();
        }
    }
}
