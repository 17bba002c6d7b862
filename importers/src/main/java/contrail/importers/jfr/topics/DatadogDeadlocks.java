package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.jfr.run.RunThreads;
import contrail.importers.meaning.BlockingMethods;
import contrail.importers.meaning.FrameText;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads Datadog's deadlock events. Each row is one member of a deadlock. */
final class DatadogDeadlocks {
    private final RunThreads threads;
    private final EventTable members;
    private final Column threadIds;
    private final Column ownerIds;

    DatadogDeadlocks(Run run) {
        threads = run.threads();
        members = run.tables().get("datadog.DeadlockedThread");
        threadIds = RunTables.numbers(members, "threadId");
        ownerIds = RunTables.numbers(members, "lockOwnerThreadId");
    }

    /** Returns an incomplete dump for each deadlock. */
    List<ThreadDump> asDumps() {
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
        int thread = threads.idOf(text("threadName", row), Math.max(0, threadIds.get(row)), 0, false);
        int owner = ownerIds.get(row) <= 0
                ? 0
                : threads.idOf(text("lockOwnerThreadName", row), ownerIds.get(row), 0, false);
        boolean parked = !stack.isEmpty()
                && BlockingMethods.stateIn(stack.getFirst().method().qualifiedName()) == ThreadState.PARKED;
        ThreadState state = parked ? ThreadState.PARKED : ThreadState.BLOCKED;
        String lock = text("lockName", row);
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

    private String text(String field, int row) {
        return requireNonNullElse(members.text(field, row), "");
    }
}
