package contrail.model;

import contrail.model.data.facts.Facts;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * What an analysis is asked about.
 *
 * @param range {@link TimeRange#ALWAYS} when nothing is selected, which stands for all that was recorded
 */
public record Scope(Recording recording, TimeRange range, ThreadFilter threads) {
    public static Scope of(Recording recording) {
        return new Scope(recording, TimeRange.ALWAYS, ThreadFilter.ALL);
    }

    public Facts facts() {
        return recording.facts();
    }

    public boolean isWholeTime() {
        return range.equals(TimeRange.ALWAYS);
    }

    /** Whether nothing is selected. */
    public boolean isWhole() {
        return isWholeTime() && threads.isAll();
    }

    /** The result of an analysis of this scope, shared by all who ask while the scope is in use. It must not be changed. Each owner keeps one kind of result. */
    public <T> T cached(Class<?> owner, Function<Scope, T> analysis) {
        return recording.analysesOf(this).get(owner, () -> analysis.apply(this));
    }

    /** Likewise for an analysis with a parameter, such as the measure of a call tree. */
    public <T> T cached(Class<?> owner, Object parameter, Function<Scope, T> analysis) {
        return recording.analysesOf(this).get(List.of(owner, parameter), () -> analysis.apply(this));
    }

    /** The part of the range that was recorded. Without a selection, that is the time in which threads were followed. */
    public TimeRange recordedRange() {
        return isWholeTime() ? recording.span() : loggedRange();
    }

    /** Likewise, with the time that only logs cover. */
    public TimeRange loggedRange() {
        return (recording.isPartial() ? recording.span() : recording.extent()).clamp(range);
    }

    public Scope with(TimeRange other) {
        return new Scope(recording, other, threads);
    }

    public Scope with(ThreadFilter other) {
        return new Scope(recording, range, other);
    }

    public IntStream threadIds() {
        return IntStream.range(1, recording.threads().size()).filter(threads::includes);
    }

    /** Visits the rows that touch the range and belong to one of the threads. Can be cancelled. */
    public void forEachRow(EventTable table, IntConsumer visitor) {
        table.forEachIn(range, row -> {
            if ((row & 0xFFFF) == 0) {
                Cancellation.check();
            }
            if (threads.isAll() || threads.includes(table.thread(row))) {
                visitor.accept(row);
            }
        });
    }

    /** The same rows as a list, whose elements are made when they are looked at. */
    public List<EventRef> events(EventTable table) {
        if (isWhole()) {
            return Rows.of(table.size(), row -> new EventRef(table, row));
        }
        IntArrayList rows = new IntArrayList();
        forEachRow(table, rows::add);
        return Rows.of(rows.size(), index -> new EventRef(table, rows.getInt(index)));
    }

    /** How much of the row lies in the range. What came before the recording began is left out. */
    public long clippedNanos(EventTable table, int row) {
        long start = table.start(row);
        TimeRange span = table.thread(row) == 0 ? recording.extent() : recording.span();
        return range.overlapNanos(span.clamp(start), span.clamp(start + table.duration(row)));
    }
}
