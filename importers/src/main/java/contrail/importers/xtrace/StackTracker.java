package contrail.importers.xtrace;

import contrail.importers.meaning.FrameText;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Symbols;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the frames of a {@code jstacktrace}, and gives them to the thread's tracepoint before. */
final class StackTracker {
    /** The line "jstacktrace:", which the frames follow. */
    private static final int HEADING_ID = 0;

    private static final Pattern FRAME = Pattern.compile("\\[\\d+] +(\\S.*)");

    private record Pending(long fileAndLine, int call, List<Frame> frames) {}

    private final Symbols symbols;
    private final TracepointTables tracepoints;
    private final CallTracker calls;
    /** The place of each thread's last line. It is negated for a method line, whose call gets the stack too. */
    private final Int2LongOpenHashMap lastLine = new Int2LongOpenHashMap();

    private final Int2ObjectOpenHashMap<Pending> pending = new Int2ObjectOpenHashMap<>();

    StackTracker(Symbols symbols, TracepointTables tracepoints, CallTracker calls) {
        this.symbols = symbols;
        this.tracepoints = tracepoints;
        this.calls = calls;
    }

    /** Notes a line that a stack could belong to. */
    void other(Tracepoint point, boolean isMethodLine) {
        long place = TracepointTables.placeOf(point.file(), point.line());
        lastLine.put(point.thread(), isMethodLine ? -place : place);
    }

    void accept(Tracepoint point) {
        if (point.id() == HEADING_ID) {
            long place = lastLine.get(point.thread());
            int call = place < 0 ? calls.lastCall(point.thread()) : -1;
            Pending before = pending.put(point.thread(), new Pending(Math.abs(place), call, new ArrayList<>()));
            attach(before);
        } else if (pending.containsKey(point.thread())) {
            point.match(FRAME)
                    .ifPresent(frame -> pending.get(point.thread()).frames.add(FrameText.parse(frame.group(1))));
        }
    }

    void finish() {
        pending.values().forEach(this::attach);
    }

    private void attach(@Nullable Pending stack) {
        if (stack != null && !stack.frames.isEmpty()) {
            int id = symbols.internStack(stack.frames);
            tracepoints.attachStack(stack.fileAndLine, id);
            if (stack.call >= 0) {
                calls.attachStack(stack.call, id);
            }
        }
    }
}
