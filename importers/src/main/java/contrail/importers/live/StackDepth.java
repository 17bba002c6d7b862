package contrail.importers.live;

import java.io.IOException;
import java.util.regex.Pattern;

/** Asks for deeper stacks than the JVM's 64 frames, which cut most stacks of a framework. That works only before anything has started the recorder, as even a list of its recordings does. */
final class StackDepth {
    /** Runs {@code JFR.configure}, and returns the answer. */
    interface Configure {
        String run(String... arguments) throws IOException;
    }

    private static final Pattern DEFAULT_DEPTH = Pattern.compile("(?m)^Stack depth: 64\\s*$");

    private StackDepth() {}

    /** A depth that the user chose stays as it is. */
    static void deepen(Configure configure) throws IOException {
        if (DEFAULT_DEPTH.matcher(configure.run()).find()) {
            configure.run("stackdepth=256");
        }
    }
}
