package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.text.Names;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.StackSpans;
import contrail.model.threads.stalls.Ownership;
import contrail.views.draw.LaneNames;
import contrail.views.focus.LaneKey;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The rows of a timeline, all of one height, so that scrolling costs the same for any number of threads. */
public final class LaneRows {
    /** The last row, into which the JVM's own threads with nothing to show are folded. */
    static final LaneKey.Pool QUIET = new LaneKey.Pool("Quiet JVM threads");

    /** With more threads than this, pools start closed. */
    private static final int FEW_THREADS = 60;
    /** With more threads than this that have bars, the bars start hidden. */
    private static final int FEW_THREADS_WITH_BARS = 12;

    private static final int MOST_LEVELS = 200;
    /** The collector's and the compilers' pools always start closed. */
    private static final Pattern VM_POOL = Pattern.compile("(GC|G1|C[12]) .*");

    private final Recording recording;
    private final ThreadFilter shown;
    private final Arrangement arrangement;
    private final LaneNames names;
    private final NestedBars bars;
    private final List<Row> rows = new ArrayList<>();
    private final int[] rowOfThread;
    private final boolean poolsStartOpen;
    private final boolean barsStartOpen;
    private boolean hasStacks;

    /** Also builds the indexes that frames and tooltips read, so it is not for the FX thread. */
    public LaneRows(Recording recording, ThreadFilter shown, Arrangement arrangement) {
        this.recording = recording;
        this.shown = shown;
        this.arrangement = arrangement;
        bars = NestedBars.of(recording);
        Ownership.of(recording);
        rowOfThread = new int[recording.threads().size()];
        Arrays.fill(rowOfThread, -1);
        IntStream passing = Scope.of(recording).with(shown).threadIds().filter(this::passesFilter);
        List<Integer> threads = LaneOrder.sorted(recording, passing, arrangement.order());
        int[] quiet = quietAmong(threads);
        poolsStartOpen = threads.size() - quiet.length <= FEW_THREADS;
        barsStartOpen = recording.facts().samples().isEmpty()
                && threads.stream().filter(bars::hasBars).count() <= FEW_THREADS_WITH_BARS;
        ThreadFilter folded = ThreadFilter.of(Arrays.stream(quiet));
        Map<String, IntList> pools = new LinkedHashMap<>();
        for (int thread : threads) {
            if (arrangement.pinned().contains(thread)) {
                addThread(thread, 0, Row.Place.PINNED);
            } else if (!folded.includes(thread)) {
                pools.computeIfAbsent(recording.poolName(thread), _ -> new IntArrayList())
                        .add(thread);
            }
        }
        pools.forEach((name, members) -> addPool(name, members.toIntArray()));
        if (quiet.length > 0) {
            addGroup(QUIET, quiet, false);
        }
        names = new LaneNames(
                rows.stream().filter(Row.States.class::isInstance).map(row -> ((Row.States) row).label()));
    }

    /** The threads that the timeline is of, before any is filtered out or hidden. */
    ThreadFilter shown() {
        return shown;
    }

    boolean hasStacks() {
        return hasStacks;
    }

    LaneNames names() {
        return names;
    }

    List<Row> rows() {
        return rows;
    }

    /** The thread's lane, or that of its closed pool; -1 if it is filtered out. */
    int rowOf(int thread) {
        return rowOfThread[thread];
    }

    /** The thread of the nearest lane above (-1) or below (1) this thread's. A closed pool counts as its first thread. */
    OptionalInt neighbourOf(int thread, int direction) {
        for (int index = rowOf(thread) + direction; index >= 0 && index < rows.size(); index += direction) {
            Row row = rows.get(index);
            if (row instanceof Row.OneThread || (row instanceof Row.Pool pool && !pool.open())) {
                return OptionalInt.of(row.threads()[0]);
            }
        }
        return OptionalInt.empty();
    }

    /** The threads of the rows from the first to the last; all threads if there is no such row. */
    ThreadFilter threadsOfRows(int first, int last) {
        int end = Math.min(rows.size(), last + 1);
        if (first >= end) {
            return ThreadFilter.ALL;
        }
        return ThreadFilter.of(rows.subList(first, end).stream().flatMapToInt(row -> Arrays.stream(row.threads())));
    }

    /** Whether the last row is the closed fold of quiet threads, and holds one of these. */
    boolean foldsAnyOf(ThreadFilter threads) {
        return !threads.isAll()
                && !rows.isEmpty()
                && rows.getLast() instanceof Row.Pool last
                && last.key().equals(QUIET)
                && Arrays.stream(last.threads()).anyMatch(threads::includes);
    }

    private boolean passesFilter(int thread) {
        return !arrangement.hidden().contains(thread)
                && Names.contains(recording.threadName(thread), arrangement.filter());
    }

    /** Nothing is folded among threads that were searched for or selected, or where that would leave no lane or save none. */
    private int[] quietAmong(List<Integer> threads) {
        if (!shown.isAll() || !arrangement.filter().isEmpty()) {
            return new int[0];
        }
        int[] quiet = threads.stream()
                .mapToInt(Integer::intValue)
                .filter(QuietThreads.of(recording)::includes)
                .filter(thread -> !arrangement.pinned().contains(thread))
                .toArray();
        return quiet.length > 1 && quiet.length < threads.size() ? quiet : new int[0];
    }

    private void addPool(String name, int[] members) {
        if (members.length == 1) {
            addThread(members[0], 0, Row.Place.ALONE);
        } else {
            addGroup(
                    new LaneKey.Pool(name),
                    members,
                    poolsStartOpen && !VM_POOL.matcher(name).matches());
        }
    }

    private void addGroup(LaneKey.Pool key, int[] members, boolean startsOpen) {
        boolean open = arrangement.isOpen(key, startsOpen);
        for (int thread : members) {
            rowOfThread[thread] = rows.size();
        }
        rows.add(new Row.Pool(key, members, open));
        if (open) {
            int shared = LaneNames.sharedStart(
                    Arrays.stream(members).mapToObj(recording::threadName).toList());
            // Only a heading that gives the shared start can stand in for it.
            boolean isInHeading = key.name().regionMatches(0, recording.threadName(members[0]), 0, shared);
            for (int thread : members) {
                addThread(thread, isInHeading ? shared : 0, Row.Place.IN_POOL);
            }
        }
    }

    private void addThread(int thread, int sharedLength, Row.Place place) {
        Cancellation.check();
        boolean hasBars = bars.hasBars(thread);
        boolean startsOpen = hasBars && barsStartOpen;
        boolean canOpen = hasBars || Lanes.of(recording).lane(thread).spans().size() > 0;
        boolean open = canOpen && arrangement.isOpen(new LaneKey.OneThread(thread), startsOpen);
        rowOfThread[thread] = rows.size();
        rows.add(new Row.OneThread(thread, recording.threadName(thread), sharedLength, place, canOpen, open));
        int levels = open ? Math.min(MOST_LEVELS, bars.levels(thread).size()) : 0;
        for (int level = 0; level < levels; level++) {
            rows.add(new Row.Bars(thread, level));
        }
        // Traced calls are the stacks over time, and exact.
        int stackLevels = open && !startsOpen ? StackSpans.of(recording, thread).levels() : 0;
        hasStacks |= stackLevels > 0;
        for (int level = 0; level < stackLevels; level++) {
            rows.add(new Row.Stack(thread, level));
        }
    }
}
