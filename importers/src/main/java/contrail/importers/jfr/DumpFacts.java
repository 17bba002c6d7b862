package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.ThreadDumps;
import contrail.importers.meaning.BlockingMethods;
import contrail.importers.meaning.FrameText;
import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.facts.Facts;
import contrail.model.facts.ThreadDump;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.Frame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Thread dumps, and Datadog's reports of deadlocks as dumps of their members. */
final class DumpFacts {
    private DumpFacts() {}

    static void add(RunTables tables, RunThreads threads, Facts.Builder facts) {
        EventTable dumps = tables.get("jdk.ThreadDump");
        ThreadDumps parser = new ThreadDumps(threads);
        for (int row = 0; row < dumps.size(); row++) {
            Cancellation.check();
            requireNonNullElse(dumps.text("result", row), "").lines().forEach(parser::line);
            // The recorder holds its own locks while it takes the dump, so a wait for one of them says nothing.
            facts.add(new ThreadDump(
                    dumps.start(row),
                    parser.finish(dumps.start(row)).entries().stream()
                            .filter(entry -> entry.state() != ThreadState.BLOCKED
                                    || !requireNonNullElse(entry.lockClass(), "")
                                            .startsWith("jdk.jfr."))
                            .toList(),
                    true));
        }
        EventTable members = tables.get("datadog.DeadlockedThread");
        Column deadlocks = RunTables.numbers(members, "id");
        Column threadIds = RunTables.numbers(members, "threadId");
        Column ownerIds = RunTables.numbers(members, "lockOwnerThreadId");
        IntStream.range(0, members.size())
                .boxed()
                .collect(Collectors.groupingBy(row -> deadlocks.get(row)))
                .values()
                .forEach(rows -> {
                    Map<Integer, ThreadDump.Entry> entries = new LinkedHashMap<>();
                    for (int row : rows) {
                        String lock = requireNonNullElse(members.text("lockName", row), "");
                        int thread = threads.idOf(
                                requireNonNullElse(members.text("threadName", row), ""),
                                Math.max(0, threadIds.get(row)),
                                0);
                        int owner = ownerIds.get(row) <= 0
                                ? 0
                                : threads.idOf(
                                        requireNonNullElse(members.text("lockOwnerThreadName", row), ""),
                                        ownerIds.get(row),
                                        0);
                        // The waiting frame of an event is that of the lock's owner, which waits too.
                        List<Frame> stack = rows.stream()
                                .filter(other -> ownerIds.get(other) == threadIds.get(row))
                                .flatMap(other -> Stream.ofNullable(members.text("waitingFrame", other)))
                                .limit(1)
                                .map(DumpFacts::frame)
                                .toList();
                        boolean parked = !stack.isEmpty()
                                && BlockingMethods.stateIn(
                                                stack.getFirst().method().qualifiedName())
                                        == ThreadState.PARKED;
                        if (owner != thread) {
                            entries.put(
                                    thread,
                                    new ThreadDump.Entry(
                                            thread,
                                            parked ? ThreadState.PARKED : ThreadState.BLOCKED,
                                            stack,
                                            lock.isEmpty() ? null : lock.replaceFirst("@.*", ""),
                                            lock.hashCode(),
                                            owner));
                        }
                    }
                    facts.add(new ThreadDump(members.start(rows.getFirst()), List.copyOf(entries.values()), false));
                });
    }

    /** From "pkg.Class.method#line". */
    private static Frame frame(String text) {
        return FrameText.parse(text.replaceFirst("#(-?\\d+)$", "(:$1)"));
    }
}
