package contrail.model.topics.io;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.Durations;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Handles;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The files and sockets of a scope.
 *
 * @param handles those open at some time in the range, in order of opening
 * @param transfers most time first
 */
public record InputOutput(
        List<EventRef> handles, List<EventRef> failedOpens, int unmatchedCloses, List<Transfers> transfers) {
    /**
     * The recorded reads and writes of one path or peer. Times are clipped to the range; bytes count whole.
     *
     * @param slowest the longest of them
     * @param lowerBound whether the JVM kept only a sample of them
     */
    public record Transfers(
            Endpoint endpoint,
            int reads,
            int writes,
            long bytesRead,
            long bytesWritten,
            Durations time,
            EventRef slowest,
            boolean lowerBound) {
        /** Samples show neither the sizes nor the short calls, so only the time is an estimate of the whole. */
        public boolean isInferred() {
            return slowest.table().type().equals(Waits.SAMPLED);
        }
    }

    public static InputOutput of(Scope scope) {
        return scope.cached(InputOutput.class, InputOutput::compute);
    }

    public static boolean isClosed(EventRef handle) {
        return Handles.CLOSED.equals(handle.text(Handles.OUTCOME));
    }

    public static boolean isStillOpen(EventRef handle) {
        return Handles.STILL_OPEN.equals(handle.text(Handles.OUTCOME));
    }

    public static boolean isSocket(EventRef handle) {
        return "socket".equals(handle.text(Handles.KIND));
    }

    /** The waits for files, sockets and native code. */
    public static List<Waits> transferWaits(Facts facts) {
        return facts.waits().stream()
                .filter(waits -> waits.kind().state() == ThreadState.IO)
                .toList();
    }

    private static InputOutput compute(Scope scope) {
        List<EventRef> handles = events(scope, Handles::table);
        handles.sort(Comparator.comparingLong(EventRef::start));
        List<EventRef> failedOpens = events(scope, Handles::failedOpens);
        int unmatchedCloses = events(scope, Handles::unmatchedCloses).size();
        return new InputOutput(List.copyOf(handles), List.copyOf(failedOpens), unmatchedCloses, transfers(scope));
    }

    private static List<EventRef> events(Scope scope, Function<Handles, EventTable> tableOf) {
        List<EventRef> events = new ArrayList<>();
        for (Handles handles : scope.facts().handles()) {
            events.addAll(scope.events(tableOf.apply(handles)));
        }
        return events;
    }

    private static List<Transfers> transfers(Scope scope) {
        Map<Endpoint, Sum> sums = new LinkedHashMap<>();
        for (Waits waits : transferWaits(scope.facts())) {
            EventTable table = waits.table();
            boolean isSample = Throttled.isSample(scope.facts(), table);
            scope.forEachRow(table, row -> {
                if (Endpoint.of(scope.recording(), waits, row) instanceof Endpoint endpoint) {
                    Sum sum = sums.computeIfAbsent(endpoint, _ -> new Sum(new EventRef(table, row)));
                    sum.add(waits, row, scope.clippedNanos(table, row));
                    sum.lowerBound |= isSample;
                }
            });
        }
        return sums.entrySet().stream()
                .map(entry -> entry.getValue().finish(entry.getKey()))
                .sorted(Comparator.comparing(Transfers::time, Durations.LARGEST_FIRST))
                .toList();
    }

    private static final class Sum {
        private final LongArrayList durations = new LongArrayList();
        private int reads;
        private int writes;
        private long bytesRead;
        private long bytesWritten;
        private EventRef slowest;
        private boolean lowerBound;

        Sum(EventRef first) {
            slowest = first;
        }

        void add(Waits waits, int row, long nanos) {
            durations.add(nanos);
            long bytes = Math.max(0, waits.bytes().get(row));
            if (waits.kind() == Waits.Kind.FILE_READ || waits.kind() == Waits.Kind.SOCKET_READ) {
                reads++;
                bytesRead += bytes;
            } else if (waits.kind() == Waits.Kind.FILE_WRITE || waits.kind() == Waits.Kind.SOCKET_WRITE) {
                writes++;
                bytesWritten += bytes;
            }
            if (waits.table().duration(row) > slowest.duration()) {
                slowest = new EventRef(waits.table(), row);
            }
        }

        Transfers finish(Endpoint endpoint) {
            return new Transfers(
                    endpoint, reads, writes, bytesRead, bytesWritten, Durations.of(durations), slowest, lowerBound);
        }
    }
}
