package contrail.model.threads;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.facts.Activities;
import contrail.model.facts.AgentCalls;
import contrail.model.facts.Calls;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.RowGroups;
import contrail.model.table.RowOrder;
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
    public record Source(
            EventTable table,
            IntFunction<String> label,
            @Nullable Column depth) {}

    private final Recording recording;
    private final List<Source> sources = new ArrayList<>();
    private final IntList marks = new IntArrayList();
    private final IntList events = new IntArrayList();
    private final IntList calls = new IntArrayList();
    private final BitSet withBars = new BitSet();
    private final Map<Integer, List<Spans>> levelsByThread = new ConcurrentHashMap<>();
    private final Map<Integer, Spans> marksByThread = new ConcurrentHashMap<>();

    private NestedBars(Recording recording) {
        this.recording = recording;
        for (Activities some : recording.facts().activities()) {
            IntFunction<String> label =
                    some.kind() == Activities.Kind.PINNED ? row -> "pinned: " + some.labelOf(row) : some::labelOf;
            add(some.kind() == Activities.Kind.MARK ? marks : events, new Source(some.table(), label, null));
        }
        for (AgentCalls some : recording.facts().agentCalls()) {
            EventTable table = some.table();
            add(
                    events,
                    new Source(
                            table,
                            row -> table.text(AgentCalls.FUNCTION.name(), row) + ": "
                                    + Objects.requireNonNullElse(
                                            table.text(AgentCalls.RESULT.name(), row), "result not recorded"),
                            null));
        }
        for (Calls some : recording.facts().calls()) {
            add(
                    calls,
                    new Source(
                            some.table(),
                            row -> Names.simpleMethod(
                                    some.table().symbols().text(some.method().getInt(row), "unknown")),
                            some.depth()));
        }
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

    public Spans marks(int thread) {
        return marks.isEmpty()
                ? Spans.EMPTY
                : marksByThread.computeIfAbsent(thread, _ -> {
                    Spans.Builder spans = new Spans.Builder(0);
                    inOrder(
                            thread,
                            marks,
                            (source, row) -> spans.addEvenIfEmpty(
                                    sources.get(source).table.start(row),
                                    sources.get(source).table.start(row),
                                    source,
                                    row));
                    return spans.build();
                });
    }

    public Source source(Spans spans, int index) {
        return sources.get(spans.tag(index));
    }

    private void add(IntList kind, Source source) {
        kind.add(sources.size());
        sources.add(source);
        for (int row = 0; !marks.contains(sources.size() - 1) && row < source.table.size(); row++) {
            withBars.set(source.table.thread(row));
        }
    }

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

    private void inOrder(int thread, IntList someSources, RowVisitor visitor) {
        IntArrayList sourceOf = new IntArrayList();
        IntArrayList rowOf = new IntArrayList();
        LongArrayList starts = new LongArrayList();
        for (int source : someSources) {
            EventTable table = sources.get(source).table;
            RowGroups rows = RowsByThread.of(recording, table);
            for (int i = 0; i < rows.size(thread); i++) {
                sourceOf.add(source);
                rowOf.add(rows.row(thread, i));
                starts.add(table.start(rows.row(thread, i)));
            }
        }
        for (int i : RowOrder.ascending(starts.toLongArray())) {
            visitor.visit(sourceOf.getInt(i), rowOf.getInt(i));
        }
    }
}
