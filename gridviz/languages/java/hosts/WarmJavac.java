package gridviz;

import java.io.*;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Compiles again and again in one JVM, since most of a small compile is the loading of javac.
 *
 * <p>A request is a line: the file to leave the messages in, and javac's arguments, with a zero
 * between each two. The reply is a line with javac's exit status.
 */
public final class WarmJavac {
    public static void main(String[] unused) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        for (String request; (request = requests.readLine()) != null; ) {
            String[] parts = request.split("\0", 2);
            int status;
            try (OutputStream messages = new FileOutputStream(parts[0])) {
                status = javac.run(null, messages, messages, parts[1].split("\0"));
            }
            System.out.println(status);
        }
    }
}
