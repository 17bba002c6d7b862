package contrail.model.threads.waits;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableBuilder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Infers from HotSpot's native samples the waits that have no event: connects, name lookups, and transfers that never ended.
 *
 * <p>The sampler visits the threads that are in native code in turn. A thread has stayed in one call if it is found at one
 * place on each turn, and gives no other sign of life in between.
 */
final class NativeWaits {
    private static final long SHORTEST_UNFINISHED_NANOS = 1_000_000_000;

    /** On a busy machine, samples come this many times slower than they were asked for. */
    private static final int SLOWEST_PACE = 5;

    /** Samples of one thread in one call. */
    private record Stay(int stack, int firstRow, int lastRow, int samples) {}

    private final Recording recording;
    private final Samples samples;
    private final EventTable table;
    private final SignsOfLife signs;
    private final Map<Integer, Optional<BlockingCall>> calls = new HashMap<>();
    private final Map<Integer, NavigableSet<Long>> signsByThread = new HashMap<>();
    private final Map<Waits.Kind, TableBuilder> found = new EnumMap<>(Waits.Kind.class);

    /** A thread whose last sample lies before this row has missed a turn, since another has had three samples since. */
    private int turnStart = -1;

    private NativeWaits(Recording recording, Samples samples) {
        this.recording = recording;
        this.samples = samples;
        table = samples.table();
        signs = new SignsOfLife(recording, List.of());
    }

    static List<WaitSource> of(Recording recording) {
        return recording.facts().samples(Samples.Kind.NATIVE).stream()
                .filter(samples -> samples.periodNanos() > 0)
                .flatMap(samples -> new NativeWaits(recording, samples).find().stream())
                .toList();
    }

    private List<WaitSource> find() {
        Map<Integer, Stay> stays = new TreeMap<>();
        int[] secondLastRow = new int[recording.threads().size()];
        for (int row = 0; row < table.size(); row++) {
            Cancellation.check();
            int thread = table.thread(row);
            Stay stay = stays.get(thread);
            if (stay != null && goesOn(stay, row)) {
                stays.put(thread, new Stay(stay.stack, stay.firstRow, row, stay.samples + 1));
            } else {
                addIfConnect(stay);
                stays.put(thread, new Stay(table.stack(row), row, row, 1));
            }
            turnStart = Math.max(turnStart, secondLastRow[thread] - 1);
            secondLastRow[thread] = stay == null ? 0 : stay.lastRow;
        }
        stays.values().forEach(this::addLast);
        return found.entrySet().stream()
                .map(entry -> WaitSource.of(
                        Waits.bare(entry.getKey(), entry.getValue().build(), true), WaitSource.Origin.SAMPLES))
                .toList();
    }

    private boolean goesOn(Stay stay, int row) {
        boolean isNextTurn = table.stack(row) == stay.stack && isInTurn(stay, row, table.start(row));
        if (!isNextTurn || kindOf(stay) != Waits.Kind.CONNECT) {
            return isNextTurn;
        }
        return signsOf(table.thread(row))
                .subSet(table.start(stay.lastRow), table.start(row))
                .isEmpty();
    }

    private boolean isInTurn(Stay stay, int row, long nanos) {
        long longest = SLOWEST_PACE * samples.periodNanos() * (row - stay.lastRow + 2);
        return stay.lastRow > turnStart && nanos - table.start(stay.lastRow) <= longest;
    }

    /** A finished transfer that is long enough to be sampled twice has an event of its own. */
    private void addIfConnect(@Nullable Stay stay) {
        if (stay == null || stay.samples < 2 || kindOf(stay) != Waits.Kind.CONNECT) {
            return;
        }
        NavigableSet<Long> moves = signsOf(table.thread(stay.firstRow));
        long first = table.start(stay.firstRow);
        long last = table.start(stay.lastRow);
        long start = Math.max(first - turnNanos(stay) / 2, requireNonNullElse(moves.floor(first), Long.MIN_VALUE));
        long end = Math.min(last + turnNanos(stay) / 2, requireNonNullElse(moves.ceiling(last), Long.MAX_VALUE));
        add(stay, Waits.Kind.CONNECT, start, end);
    }

    /** A dump that shows the call tells more, so that is left to it. */
    private void addLast(Stay stay) {
        Waits.Kind kind = kindOf(stay);
        int thread = table.thread(stay.lastRow);
        long end = recording.watched().endNanos();
        boolean isOpen = stay.samples > 1
                && isInTurn(stay, table.size(), end - SHORTEST_UNFINISHED_NANOS)
                && signs.last(thread) < table.start(stay.lastRow);
        if (!isOpen) {
            addIfConnect(stay);
            return;
        }
        long start = Math.max(signs.last(thread), table.start(stay.firstRow) - turnNanos(stay));
        boolean isDumped =
                recording.facts().dumps().stream().anyMatch(dump -> dump.complete() && dump.timeNanos() >= start);
        if (kind != null && kind != Waits.Kind.SOCKET_POLL && !isDumped && end - start >= SHORTEST_UNFINISHED_NANOS) {
            add(stay, kind, start, end);
        }
    }

    private void add(Stay stay, Waits.Kind kind, long start, long end) {
        TimeRange span = recording.span();
        found.computeIfAbsent(kind, _ -> new TableBuilder(Waits.SAMPLED, table.symbols()))
                .add(span.clamp(start), span.clamp(end) - span.clamp(start), table.thread(stay.firstRow), stay.stack);
    }

    private long turnNanos(Stay stay) {
        return (table.start(stay.lastRow) - table.start(stay.firstRow)) / (stay.samples - 1);
    }

    private Waits.@Nullable Kind kindOf(Stay stay) {
        return calls.computeIfAbsent(
                        stay.stack,
                        stack -> Optional.ofNullable(
                                BlockingCall.in(table.symbols().frames(stack))))
                .map(BlockingCall::kind)
                .orElse(null);
    }

    private NavigableSet<Long> signsOf(int thread) {
        return signsByThread.computeIfAbsent(thread, signs::all);
    }
}
