package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.blocking.Blocking;
import contrail.model.threads.Lanes;
import contrail.model.threads.NestedBars;
import contrail.views.focus.LaneKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a timeline, all of one height, so that scrolling costs the same for any number of threads. */
public final class LaneRows {
    /** With more threads than this, pools start closed. */
    private static final int FEW_THREADS = 60;

    private static final int MOST_LEVELS = 200;

    /**
     * One row.
     *
     * @param toggle what opens or closes it: a pool's name or a thread's id; null if it has nothing under it
     * @param level the level of nested bars that it shows, or -1 for a lane of states
     */
    record Row(
            String label,
            int[] threads,
            int indent,
            @Nullable LaneKey toggle,
            boolean open,
            int level) {
        boolean isPool() {
            return toggle instanceof LaneKey.Pool;
        }
    }

    private final Recording recording;
    private final Arrangement arrangement;
    private final List<Row> rows = new ArrayList<>();
    private final int[] rowOfThread;
    private final boolean barsOpen;

    public LaneRows(Recording recording, ThreadFilter shown, Arrangement arrangement) {
        this.recording = recording;
        this.arrangement = arrangement;
        rowOfThread = new int[recording.threads().size()];
        Arrays.fill(rowOfThread, -1);
        List<Integer> threads = sorted(Scope.of(recording)
                .with(shown)
                .threadIds()
                .filter(thread -> !arrangement.hidden().contains(thread)
                        && Names.contains(recording.threadName(thread), arrangement.filter())));
        barsOpen = recording.facts().samples().isEmpty()
                && threads.stream().filter(NestedBars.of(recording)::hasBars).count() <= 12;
        threads.stream().filter(arrangement.pinned()::contains).forEach(thread -> addThread(thread, 0));
        Map<String, List<Integer>> pools = threads.stream()
                .filter(thread -> !arrangement.pinned().contains(thread))
                .collect(Collectors.groupingBy(
                        thread -> poolOf(recording, thread), LinkedHashMap::new, Collectors.toList()));
        pools.forEach((name, members) -> {
            boolean open = (threads.size() <= FEW_THREADS && !name.matches("(GC|G1|C[12]) .*"))
                    != arrangement.toggled().contains(new LaneKey.Pool(name));
            if (members.size() > 1) {
                members.forEach(thread -> rowOfThread[thread] = rows.size());
                rows.add(new Row(
                        name + " (" + Units.count(members.size()) + ")",
                        members.stream().mapToInt(Integer::intValue).toArray(),
                        0,
                        new LaneKey.Pool(name),
                        open,
                        -1));
            }
            if (open || members.size() == 1) {
                members.forEach(thread -> addThread(thread, members.size() > 1 ? 1 : 0));
            }
        });
    }

    List<Row> rows() {
        return rows;
    }

    /** The thread's lane, or that of its closed pool; -1 if it is filtered out. */
    int rowOf(int thread) {
        return rowOfThread[thread];
    }

    boolean isPinned(int thread) {
        return arrangement.pinned().contains(thread);
    }

    private static String poolOf(Recording recording, int thread) {
        ThreadInfo info = recording.threads().get(thread);
        return info.virtual()
                ? "Virtual threads"
                : info.name().startsWith("thread 0x") ? info.name() : Names.pool(info.name());
    }

    private void addThread(int thread, int indent) {
        NestedBars nesting = NestedBars.of(recording);
        boolean open =
                nesting.hasBars(thread) && barsOpen != arrangement.toggled().contains(new LaneKey.OneThread(thread));
        int[] only = {thread};
        rowOfThread[thread] = rows.size();
        rows.add(new Row(
                recording.threadName(thread),
                only,
                indent,
                nesting.hasBars(thread) ? new LaneKey.OneThread(thread) : null,
                open,
                -1));
        for (int level = 0;
                open && level < Math.min(MOST_LEVELS, nesting.levels(thread).size());
                level++) {
            rows.add(new Row("", only, indent, null, false, level));
        }
    }

    /** By blocked time, the threads that held others up stay beside them, and idle ones go last. */
    private List<Integer> sorted(IntStream threads) {
        record Keyed(int thread, long first, long second, String name) {}
        Lanes lanes = Lanes.of(recording);
        long[] caused = new long[rowOfThread.length];
        if (arrangement.order() == Arrangement.Order.BLOCKED) {
            Blocking.of(Scope.of(recording))
                    .rootCauses()
                    .forEach(cause -> caused[cause.thread()] = cause.blockedNanos());
        }
        return threads.mapToObj(thread -> {
                    Cancellation.check();
                    long[] nanos = lanes.lane(thread).stateNanos(TimeRange.ALWAYS);
                    String name = Names.sortKey(recording.threadName(thread));
                    long active = nanos[ThreadState.RUNNING.ordinal()]
                            + (nanos[ThreadState.IO.ordinal()]
                                            + nanos[ThreadState.SLEEPING.ordinal()]
                                            + nanos[ThreadState.PARKED.ordinal()])
                                    / 1000
                            + lanes.lane(thread).spans().size();
                    return switch (arrangement.order()) {
                        case BLOCKED ->
                            new Keyed(
                                    thread,
                                    -Math.max(caused[thread], nanos[ThreadState.BLOCKED.ordinal()]),
                                    recording.threads().get(thread).virtual() ? Long.MIN_VALUE : -active,
                                    name);
                        case NAME -> new Keyed(thread, 0, 0, name);
                        case START ->
                            new Keyed(thread, lanes.lane(thread).life().startNanos(), 0, name);
                    };
                })
                .sorted(Comparator.comparingLong(Keyed::first)
                        .thenComparingLong(Keyed::second)
                        .thenComparing(Keyed::name))
                .map(Keyed::thread)
                .toList();
    }
}
