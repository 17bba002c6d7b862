package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.DumpIndex;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSource;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Reads the samples, waits, traced calls or dumped threads of a scope into a table of stacks. */
final class StackReader {
    private static final String NO_STACK = "[no stack recorded]";
    private static final int EMPTY_STACK = 0;

    /** Is told of each event that counts, with the row of its stack. */
    interface Listener {
        Listener NONE = (_, _, _, _) -> {};

        void seen(int thread, long startNanos, long durationNanos, int stack);
    }

    private final Scope scope;
    private final Split split;
    private final Listener listener;
    private final StackTable stacks = new StackTable();
    private final Map<String, Integer> headingByName = new HashMap<>();
    private final int[] headingByThread;

    StackReader(Scope scope, Split split, Listener listener) {
        this.scope = scope;
        this.split = split;
        this.listener = listener;
        headingByThread =
                new int[split == Split.NONE ? 0 : scope.recording().threads().size()];
    }

    StackTable read(Measure measure) {
        Facts facts = scope.facts();
        switch (measure) {
            case BLOCKED -> facts.monitorWaits().ifPresent(this::addWaits);
            case STALLED -> addStalls();
            case DUMPS ->
                readDumps(SelectedDumps.of(scope), SelectedDumps.of(scope).dumps(), false);
            case CALLS -> facts.calls().forEach(this::addCalls);
            case CPU, WALL, ALLOCATION -> measure.samplesIn(facts).forEach(this::addSamples);
        }
        return stacks;
    }

    StackTable readDumps(SelectedDumps series, List<DumpCensus> dumps, boolean withIdle) {
        List<List<Frame>> known = DumpIndex.of(scope.recording()).stacks();
        Map<Method, String> names = new HashMap<>();
        Long2IntOpenHashMap rows = new Long2IntOpenHashMap();
        for (DumpCensus census : dumps) {
            Cancellation.check();
            for (ThreadSighting sighting : series.threadsIn(census.dump())) {
                if (withIdle || !sighting.isIdle()) {
                    int heading = headingOf(sighting.thread());
                    int stack = rows.computeIfAbsent(
                            pair(heading, sighting.stackId()),
                            _ -> addFrames(heading, known.get(sighting.stackId()), names));
                    stacks.addWeight(stack, 1);
                    listener.seen(sighting.thread(), sighting.timeNanos(), 0, stack);
                }
            }
        }
        return stacks;
    }

    private int addFrames(int heading, List<Frame> innermostFirst, Map<Method, String> names) {
        int stack = innermostFirst.isEmpty() ? stacks.add(heading, NO_STACK, 0) : heading;
        for (Frame frame : innermostFirst.reversed()) {
            stack = stacks.add(stack, names.computeIfAbsent(frame.method(), FrameNames::of), frame.line());
        }
        return stack;
    }

    private void addWaits(Waits waits) {
        EventTable table = waits.table();
        addEvents(table, table.stacks(), table.symbols(), row -> scope.clippedNanos(table, row));
    }

    /** A pinned thread's time is also in its ordinary wait, and a wait that a dump only glimpsed has no length. */
    private void addStalls() {
        WaitIndex index = WaitIndex.of(scope.recording());
        for (WaitSource source : index.sources()) {
            if (source.origin() == WaitSource.Origin.PINNING) {
                continue;
            }
            EventTable table = source.table();
            addEvents(table, source.stacks(), source.symbols(), row -> {
                boolean counts = table.duration(row) > WaitSource.INSTANT_NANOS
                        && !index.spotOf(table, row).isIdle();
                return counts ? scope.clippedNanos(table, row) : 0;
            });
        }
    }

    private void addSamples(Samples samples) {
        EventTable table = samples.table();
        addEvents(table, table.stacks(), table.symbols(), samples.weight()::get);
    }

    private void addEvents(EventTable table, Column stackIds, Symbols symbols, IntToLongFunction weightOfRow) {
        InternedStacks interned = new InternedStacks(symbols);
        scope.forEachRow(table, row -> {
            long weight = weightOfRow.applyAsLong(row);
            if (weight > 0) {
                int stack = interned.rowOf(headingOf(table.thread(row)), stackIds.getInt(row));
                stacks.addWeight(stack, weight);
                listener.seen(table.thread(row), table.start(row), table.duration(row), stack);
            }
        });
    }

    /** Rows of one thread come callers first, so the last call at each depth is the path to the next. */
    private void addCalls(Calls calls) {
        EventTable table = calls.table();
        Map<Integer, IntArrayList> pathByThread = new HashMap<>();
        Long2IntOpenHashMap rows = new Long2IntOpenHashMap();
        scope.forEachRow(table, row -> {
            IntArrayList path = pathByThread.computeIfAbsent(table.thread(row), _ -> new IntArrayList());
            path.size(Math.min(path.size(), calls.depth().getInt(row)));
            int caller = path.isEmpty() ? headingOf(table.thread(row)) : path.topInt();
            int method = calls.method().getInt(row);
            int callee = rows.computeIfAbsent(
                    pair(caller, method),
                    _ -> stacks.add(caller, FrameNames.of(table.symbols().text(method, "unknown")), 0));
            path.add(callee);
            long nanos = scope.clippedNanos(table, row);
            stacks.addWeight(callee, nanos);
            stacks.addWeight(caller, -nanos);
            listener.seen(table.thread(row), table.start(row), table.duration(row), callee);
        });
    }

    /** The row that the thread's stacks hang from. */
    private int headingOf(int thread) {
        if (split == Split.NONE) {
            return StackTable.ROOT;
        }
        if (headingByThread[thread] == StackTable.ROOT) {
            headingByThread[thread] = headingByName.computeIfAbsent(
                    split.heading(scope.recording(), thread), name -> stacks.add(StackTable.ROOT, name, 0));
        }
        return headingByThread[thread];
    }

    private static long pair(int high, int low) {
        return ((long) high << Integer.SIZE) | low;
    }

    /** Adds each stack of some symbols once under each heading. */
    private final class InternedStacks {
        private static final int NOT_ADDED = 0;

        private final Symbols symbols;
        private final Map<Integer, String> names = new HashMap<>();
        private final IntArrayList missing = new IntArrayList();

        /** Without headings an array will do, which is much faster than the map. */
        private final int[] rowsUnderRoot;

        private final Long2IntOpenHashMap rowsUnderHeadings = new Long2IntOpenHashMap();

        InternedStacks(Symbols symbols) {
            this.symbols = symbols;
            rowsUnderRoot = new int[symbols.stackCount()];
        }

        int rowOf(int heading, int stack) {
            if (stack == EMPTY_STACK && find(heading, stack) == NOT_ADDED) {
                keep(heading, stack, stacks.add(heading, NO_STACK, 0));
            }
            int row = find(heading, stack);
            return row == NOT_ADDED ? addWithCallers(heading, stack) : row;
        }

        private int addWithCallers(int heading, int stack) {
            int known = stack;
            while (known != EMPTY_STACK && find(heading, known) == NOT_ADDED) {
                missing.push(known);
                known = symbols.parent(known);
            }
            int row = known == EMPTY_STACK ? heading : find(heading, known);
            while (!missing.isEmpty()) {
                int next = missing.popInt();
                Frame frame = symbols.frame(next);
                String name = names.computeIfAbsent(symbols.methodOf(next), _ -> FrameNames.of(frame.method()));
                row = stacks.add(row, name, frame.line());
                keep(heading, next, row);
            }
            return row;
        }

        private int find(int heading, int stack) {
            return heading == StackTable.ROOT ? rowsUnderRoot[stack] : rowsUnderHeadings.get(pair(heading, stack));
        }

        private void keep(int heading, int stack, int row) {
            if (heading == StackTable.ROOT) {
                rowsUnderRoot[stack] = row;
            } else {
                rowsUnderHeadings.put(pair(heading, stack), row);
            }
        }
    }
}
