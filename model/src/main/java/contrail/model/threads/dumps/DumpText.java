package contrail.model.threads.dumps;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.data.facts.ThreadDump;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The text of threads as their dump has it. */
public final class DumpText {
    private DumpText() {}

    /** The lines of each thread, masked, with an empty line between threads. */
    public static List<String> of(Recording recording, List<ThreadSighting> threads, TextOptions options) {
        List<String> lines = new ArrayList<>();
        for (ThreadSighting sighting : threads) {
            Cancellation.check();
            if (!lines.isEmpty()) {
                lines.add("");
            }
            linesOf(recording, sighting.entry()).forEach(line -> lines.add(options.shown(line)));
        }
        return lines;
    }

    /** False for a thread of a dump that is not text, whose lines are then written from its state and stack. */
    public static boolean isOriginal(ThreadDump.Entry entry) {
        return !entry.extras().heading().isEmpty();
    }

    private static Stream<String> linesOf(Recording recording, ThreadDump.Entry entry) {
        if (isOriginal(entry)) {
            return Stream.concat(entry.extras().heading().lines(), entry.extras().lines().stream());
        }
        String heading = "\"" + recording.threadName(entry.thread()) + "\" "
                + entry.state().phrase();
        return Stream.concat(Stream.of(heading), entry.stack().stream().map(frame -> "\tat " + frame));
    }
}
