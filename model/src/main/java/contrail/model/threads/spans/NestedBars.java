package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.Calls;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.RowOrder;
import contrail.model.data.table.Symbols;
import contrail.model.data.text.Names;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What threads did besides changing state: calls and events in levels under each thread, and marks on its lane. */
public final class NestedBars {
    /** Overlapping events beyond this many levels share the last one. */
    private static final int MOST_EVENT_LEVELS = 24;

    /** Where bars come from. The depth column is null unless the bars are calls. */
    private record Source(
            EventTable table,
            IntFunction<String> label,
            @Nullable Column depth) {}

    private final Recording recording;
    private final List<Source> sources = new ArrayList<>();
    // The numbers of the sources of each kind.
    private final IntList marks = new IntArrayList();
    private final IntList events = new IntArrayList();
    private final IntList calls = new IntArrayList();
    private final BitSet withBars = new BitSet();
    private final Map<Integer, List<Spans>> levelsByThread = new ConcurrentHashMap<>();
    private final Map<Integer, Spans> marksByThread = new ConcurrentHashMap<>();

    private NestedBars(Recording recording) {
        this.recording = recording;
        recording.facts().activities().forEach(this::addActivities);
        recording.facts().agentCalls().forEach(this::addAgentCalls);
        recording.facts().calls().forEach(this::addCalls);
    }

    public static NestedBars of(Recording recording) {
        return recording.index(NestedBars.class, NestedBars::new);
    }

    public boolean hasBars(int thread) {
        return withBars.get(thread);
    }

    /** Outermost first. Laid out on first use, in time linear in the thread's events. */
    public List<Spans> levels(int thread) {
        return hasBars(thread) ? levelsByThread.computeIfAbsent(thread, this::layOut) : List.of();
    }

    /** The thread's instants, such as the lines of a log. Laid out on first use. */
    public Spans marks(int thread) {
        return marks.isEmpty() ? Spans.EMPTY : marksByThread.computeIfAbsent(thread, this::layOutMarks);
    }

    /** The event behind one span of a level or of the marks. */
    public EventRef event(Spans spans, int index) {
        return new EventRef(sources.get(spans.tag(index)).table, spans.row(index));
    }

    public String label(Spans spans, int index) {
        return sources.get(spans.tag(index)).label.apply(spans.row(index));
    }

    private void addActivities(Activities activities) {
        String prefix = activities.kind() == Activities.Kind.PINNED ? "pinned: " : "";
        Source source = new Source(activities.table(), row -> prefix + activities.labelOf(row), null);
        if (activities.kind() == Activities.Kind.MARK) {
            marks.add(register(source));
        } else {
            events.add(registerBars(source));
        }
    }

    private void addAgentCalls(AgentCalls agentCalls) {
        EventTable table = agentCalls.table();
        IntFunction<String> label = row -> {
            String result = table.text(AgentCalls.RESULT.name(), row);
            return table.text(AgentCalls.FUNCTION.name(), row) + ": "
                    + Objects.requireNonNullElse(result, "result not recorded");
        };
        events.add(registerBars(new Source(table, label, null)));
    }

    private void addCalls(Calls traced) {
        Symbols symbols = traced.table().symbols();
        IntFunction<String> label =
                row -> Names.simpleMethod(symbols.text(traced.method().getInt(row), "unknown"));
        calls.add(registerBars(new Source(traced.table(), label, traced.depth())));
    }

    /** Returns the source's number, which is the tag of its spans. */
    private int register(Source source) {
        sources.add(source);
        return sources.size() - 1;
    }

    private int registerBars(Source source) {
        for (int row = 0; row < source.table.size(); row++) {
            Cancellation.check();
            withBars.set(source.table.thread(row));
        }
        return register(source);
    }

    private Spans layOutMarks(int thread) {
        Spans.Builder spans = new Spans.Builder(0);
        inOrder(thread, marks, (source, row) -> {
            long nanos = sources.get(source).table.start(row);
            spans.addEvenIfEmpty(nanos, nanos, source, row);
        });
        return spans.build();
    }

    /** Each event takes the first level that is free at its start. Calls go below the events, by their depth. */
    private List<Spans> layOut(int thread) {
        List<Spans.Builder> levels = new ArrayList<>();
        inOrder(thread, events, (source, row) -> {
            int level = 0;
            while (level < Math.min(levels.size(), MOST_EVENT_LEVELS - 1)
                    && levels.get(level).lastEnd() > sources.get(source).table.start(row)) {
                level++;
            }
            put(levels, level, source, row);
        });
        for (int source : calls) {
            int firstLevel = levels.size();
            Column depth = Objects.requireNonNull(sources.get(source).depth);
            inOrder(thread, IntList.of(source), (_, row) -> put(levels, firstLevel + depth.getInt(row), source, row));
        }
        return levels.stream().map(Spans.Builder::build).toList();
    }

    private void put(List<Spans.Builder> levels, int level, int source, int row) {
        while (levels.size() <= level) {
            levels.add(new Spans.Builder(0));
        }
        EventTable table = sources.get(source).table;
        levels.get(level).addEvenIfEmpty(table.start(row), table.end(row), source, row);
    }

    private interface RowVisitor {
        void visit(int source, int row);
    }

    private void inOrder(int thread, IntList sourceNumbers, RowVisitor visitor) {
        IntArrayList sourceOf = new IntArrayList();
        IntArrayList rowOf = new IntArrayList();
        LongArrayList starts = new LongArrayList();
        for (int source : sourceNumbers) {
            EventTable table = sources.get(source).table;
            RowGroups rows = RowsByThread.of(recording, table);
            for (int i = 0; i < rows.size(thread); i++) {
                Cancellation.check();
                sourceOf.add(source);
                rowOf.add(rows.row(thread, i));
                starts.add(table.start(rows.row(thread, i)));
            }
        }
        for (int i : RowOrder.ascending(starts.toLongArray())) {
            Cancellation.check();
            visitor.visit(sourceOf.getInt(i), rowOf.getInt(i));
        }
    }
}
