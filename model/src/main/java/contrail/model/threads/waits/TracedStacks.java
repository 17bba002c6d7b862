package contrail.model.threads.waits;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.Symbols;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The traced calls that a thread was inside at some time, which stand in for the stacks that a trace lacks. */
public final class TracedStacks {
    private static final int NO_CALL = -1;

    private final Recording recording;

    /** For each table of calls, each row's caller. */
    private final IdentityHashMap<Calls, int[]> callers = new IdentityHashMap<>();

    private TracedStacks(Recording recording) {
        this.recording = recording;
        recording.facts().calls().forEach(calls -> callers.put(calls, callersOf(calls)));
    }

    public static TracedStacks of(Recording recording) {
        return recording.index(TracedStacks.class, TracedStacks::new);
    }

    /** The calls in progress, innermost first. */
    public List<EventRef> callsAt(int thread, long nanos) {
        List<EventRef> found = new ArrayList<>();
        for (Calls calls : recording.facts().calls()) {
            EventTable table = calls.table();
            RowGroups rows = RowsByThread.of(recording, table);
            int[] callerOfRow = requireNonNull(callers.get(calls));
            int last = rows.firstStartingAt(table, thread, nanos + 1) - 1;
            for (int row = last < 0 ? NO_CALL : rows.row(thread, last); row != NO_CALL; row = callerOfRow[row]) {
                if (table.end(row) > nanos) {
                    found.add(new EventRef(table, row));
                }
            }
        }
        return found;
    }

    public static List<Frame> frames(List<EventRef> calls) {
        return calls.stream()
                .map(call -> new Frame(Method.named(requireNonNullElse(call.text(Calls.METHOD), "unknown")), 0))
                .toList();
    }

    /** The waits with a stack for each row that has none. */
    WaitSource withStacks(Waits waits) {
        EventTable table = waits.table();
        Symbols symbols = new Symbols();
        Column stacks = Column.of(table.size(), row -> {
            Cancellation.check();
            boolean recorded = table.stack(row) != 0;
            return symbols.internStack(
                    recorded
                            ? table.symbols().frames(table.stack(row))
                            : frames(callsAt(table.thread(row), table.start(row))));
        });
        return new WaitSource(waits, WaitSource.Origin.EVENTS, stacks, symbols);
    }

    /** Rows of one thread come callers first, so the last call at each depth is the path to the next. */
    private static int[] callersOf(Calls calls) {
        int[] callerOfRow = new int[calls.table().size()];
        Int2ObjectOpenHashMap<IntArrayList> paths = new Int2ObjectOpenHashMap<>();
        for (int row = 0; row < callerOfRow.length; row++) {
            Cancellation.check();
            IntArrayList path = paths.computeIfAbsent(calls.table().thread(row), _ -> new IntArrayList());
            path.size(Math.min(path.size(), calls.depth().getInt(row)));
            callerOfRow[row] = path.isEmpty() ? NO_CALL : path.topInt();
            path.add(row);
        }
        return callerOfRow;
    }
}
