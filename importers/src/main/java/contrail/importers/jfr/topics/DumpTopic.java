package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.DumpParser;
import contrail.importers.jfr.run.Run;
import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.List;

/** Thread dumps, and Datadog's reports of deadlocks as dumps of their members. */
final class DumpTopic {
    private DumpTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        List<ThreadDump> dumps = new ArrayList<>();
        EventTable texts = run.tables().get("jdk.ThreadDump");
        DumpParser parser = new DumpParser(run.threads());
        for (int row = 0; row < texts.size(); row++) {
            Cancellation.check();
            String text = requireNonNullElse(texts.text("result", row), "");
            for (ThreadDump dump : parser.parse(text, texts.start(row))) {
                // Contrail records the virtual threads in a second dump, as JSON with the same time.
                boolean supplements = text.startsWith("{")
                        && !dumps.isEmpty()
                        && dumps.getLast().timeNanos() == dump.timeNanos();
                dumps.add(
                        withoutWaitsForRecorder(supplements ? dumps.removeLast().joined(dump) : dump));
            }
        }
        dumps.addAll(new DatadogDeadlocks(run).asDumps());
        dumps.forEach(facts::add);
        boolean found = dumps.stream().anyMatch(dump -> !dump.isEmpty());
        return new EventCoverage(run.tables(), "jdk.ThreadDump").byData(found);
    }

    /** The recorder holds its own locks while it takes the dump, so a wait for one of them says nothing. */
    private static ThreadDump withoutWaitsForRecorder(ThreadDump dump) {
        List<ThreadDump.Entry> kept = dump.entries().stream()
                .filter(entry -> !waitsForRecorder(entry))
                .toList();
        return new ThreadDump(dump.timeNanos(), kept, dump.complete(), dump.listsLockOwners());
    }

    private static boolean waitsForRecorder(ThreadDump.Entry entry) {
        String lockClass = requireNonNullElse(entry.lockClass(), "");
        return entry.state() == ThreadState.BLOCKED && lockClass.startsWith("jdk.jfr.");
    }
}
