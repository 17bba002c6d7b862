package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.DumpParser;
import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.jfr.run.RunThreads;
import contrail.importers.meaning.BlockingMethods;
import contrail.importers.meaning.FrameText;
import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Thread dumps, and Datadog's reports of deadlocks as dumps of their members. */
final class DumpTopic {
    private final RunThreads threads;
    private final EventTable members;
    private final Column threadIds;
    private final Column ownerIds;

    static Coverage extract(Run run, Facts.Builder facts) {
        List<ThreadDump> dumps = new ArrayList<>();
        EventTable texts = run.tables().get("jdk.ThreadDump");
        DumpParser parser = new DumpParser(
                thread -> run.threads().idOf(thread.name(), thread.javaId(), thread.osId(), thread.virtual()));
        for (int row = 0; row < texts.size(); row++) {
            Cancellation.check();
            String text = RunTables.text(texts, "result", row);
            for (ThreadDump dump : parser.parse(text, texts.start(row))) {
                // Contrail records the virtual threads in a second dump, as JSON with the same time.
                boolean supplements = text.startsWith("{")
                        && !dumps.isEmpty()
                        && dumps.getLast().timeNanos() == dump.timeNanos();
                dumps.add(
                        withoutWaitsForRecorder(supplements ? dumps.removeLast().joined(dump) : dump));
            }
        }
        dumps.addAll(new DumpTopic(run).datadogDeadlocks());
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

    private DumpTopic(Run run) {
        threads = run.threads();
        members = run.tables().get("datadog.DeadlockedThread");
        threadIds = RunTables.numbers(members, "threadId");
        ownerIds = RunTables.numbers(members, "lockOwnerThreadId");
    }

    /**
     * Reads Datadog's deadlock events. Each row is one member of a deadlock. Returns an incomplete dump for each
     * deadlock.
     */
    private List<ThreadDump> datadogDeadlocks() {
        Column deadlockIds = RunTables.numbers(members, "id");
        Map<Long, List<Integer>> rowsByDeadlock =
                IntStream.range(0, members.size()).boxed().collect(Collectors.groupingBy(deadlockIds::get));
        return rowsByDeadlock.values().stream().map(this::dump).toList();
    }

    private ThreadDump dump(List<Integer> rows) {
        Map<Integer, ThreadDump.Entry> byThread = new LinkedHashMap<>();
        for (int row : rows) {
            ThreadDump.Entry entry = entry(row, stackOf(row, rows));
            if (entry.owner() != entry.thread()) {
                byThread.put(entry.thread(), entry);
            }
        }
        return new ThreadDump(members.start(rows.getFirst()), List.copyOf(byThread.values()), false);
    }

    private ThreadDump.Entry entry(int row, List<Frame> stack) {
        int thread =
                threads.idOf(RunTables.text(members, "threadName", row), Math.max(0, threadIds.get(row)), 0, false);
        int owner = ownerIds.get(row) <= 0
                ? 0
                : threads.idOf(RunTables.text(members, "lockOwnerThreadName", row), ownerIds.get(row), 0, false);
        boolean parked = !stack.isEmpty()
                && BlockingMethods.stateIn(stack.getFirst().method().qualifiedName()) == ThreadState.PARKED;
        ThreadState state = parked ? ThreadState.PARKED : ThreadState.BLOCKED;
        String lock = RunTables.text(members, "lockName", row);
        String lockClass = lock.isEmpty() ? null : lock.replaceFirst("@.*", "");
        return new ThreadDump.Entry(thread, state, stack, lockClass, lock.hashCode(), owner);
    }

    /** A row's "waitingFrame" is where the lock's owner waits. So a thread's own frame is in the row that it owns. */
    private List<Frame> stackOf(int row, List<Integer> rows) {
        for (int other : rows) {
            String frame = members.text("waitingFrame", other);
            if (ownerIds.get(other) == threadIds.get(row) && frame != null) {
                // The frame is written as "pkg.Class.method#line".
                return List.of(FrameText.parse(frame.replaceFirst("#(-?\\d+)$", "(:$1)")));
            }
        }
        return List.of();
    }
}
