package contrail.model.io;

import contrail.model.Durations;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.facts.Handles;
import contrail.model.facts.Waits;
import contrail.model.table.EventRef;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
     */
    public record Transfers(
            boolean socket,
            @Nullable String target,
            int reads,
            int writes,
            long bytesRead,
            long bytesWritten,
            Durations time,
            EventRef slowest) {}

    public static InputOutput of(Scope scope) {
        List<EventRef> handles = new ArrayList<>();
        List<EventRef> failures = new ArrayList<>();
        int[] unmatched = {0};
        for (Handles some : scope.facts().handles()) {
            scope.forEachRow(some.table(), row -> handles.add(new EventRef(some.table(), row)));
            scope.forEachRow(some.failedOpens(), row -> failures.add(new EventRef(some.failedOpens(), row)));
            scope.forEachRow(some.unmatchedCloses(), _ -> unmatched[0]++);
        }
        handles.sort(Comparator.comparingLong(EventRef::start));
        return new InputOutput(handles, failures, unmatched[0], transfers(scope));
    }

    public static boolean isClosed(EventRef handle) {
        return Handles.CLOSED.equals(handle.text(Handles.OUTCOME));
    }

    public static boolean isStillOpen(EventRef handle) {
        return Handles.STILL_OPEN.equals(handle.text(Handles.OUTCOME));
    }

    private static List<Transfers> transfers(Scope scope) {
        Map<Target, Sum> sums = new LinkedHashMap<>();
        for (Waits waits : scope.facts().waits()) {
            if (waits.kind().state() == ThreadState.IO) {
                boolean socket = waits.kind() == Waits.Kind.SOCKET_READ || waits.kind() == Waits.Kind.SOCKET_WRITE;
                scope.forEachRow(
                        waits.table(),
                        row -> sums.computeIfAbsent(
                                        new Target(
                                                socket,
                                                waits.table()
                                                        .symbols()
                                                        .text(waits.subject().getInt(row))),
                                        _ -> new Sum(new EventRef(waits.table(), row)))
                                .add(waits, row, scope.clippedNanos(waits.table(), row)));
            }
        }
        return sums.entrySet().stream()
                .map(entry -> entry.getValue().finish(entry.getKey()))
                .sorted(Comparator.comparing(Transfers::time, Durations.LARGEST_FIRST))
                .toList();
    }

    private record Target(boolean socket, @Nullable String name) {}

    private static final class Sum {
        private final LongArrayList durations = new LongArrayList();
        private int reads;
        private int writes;
        private long bytesRead;
        private long bytesWritten;
        private EventRef slowest;

        Sum(EventRef first) {
            slowest = first;
        }

        void add(Waits waits, int row, long nanos) {
            durations.add(nanos);
            long bytes = Math.max(0, waits.bytes().get(row));
            if (waits.kind() == Waits.Kind.FILE_READ || waits.kind() == Waits.Kind.SOCKET_READ) {
                reads++;
                bytesRead += bytes;
            } else if (waits.kind() != Waits.Kind.FILE_FORCE) {
                writes++;
                bytesWritten += bytes;
            }
            if (waits.table().duration(row) > slowest.duration()) {
                slowest = new EventRef(waits.table(), row);
            }
        }

        Transfers finish(Target target) {
            return new Transfers(
                    target.socket,
                    target.name,
                    reads,
                    writes,
                    bytesRead,
                    bytesWritten,
                    Durations.of(durations),
                    slowest);
        }
    }
}
