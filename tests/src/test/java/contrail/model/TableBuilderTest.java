package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TableBuilderTest {
    private record Row(long start, long duration, int thread, long line) {}

    private static final int BATCH_ROWS = 16_384;

    @Provide
    Arbitrary<List<Row>> rows() {
        Arbitrary<Long> times = Arbitraries.longs().between(0, 1000);
        return Combinators.combine(times, times, Arbitraries.integers().between(0, 8), Arbitraries.longs())
                .as(Row::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(40);
    }

    private static TableBuilder builder() {
        return new TableBuilder(new EventType("t", "t", List.of(), List.of(Field.LINE)), new Symbols());
    }

    private static EventTable table(List<Row> rows) {
        TableBuilder builder = builder();
        rows.forEach(row -> add(builder, row));
        return builder.build();
    }

    private static void add(TableBuilder builder, Row row) {
        builder.add(row.start, row.duration, row.thread, 0).set(Field.LINE, row.line);
    }

    private static List<Row> read(EventTable table) {
        Column lines = table.column(Field.LINE);
        return IntStream.range(0, table.size())
                .mapToObj(i -> new Row(table.start(i), table.duration(i), table.thread(i), lines.get(i)))
                .toList();
    }

    private static List<Row> sorted(List<Row> rows) {
        return rows.stream().sorted(Comparator.comparingLong(Row::start)).toList();
    }

    @Property(tries = 200, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void rowsComeOutWholeInOrderOfStartAndThenOfArrival(
            @ForAll("rows") List<Row> first, @ForAll("rows") List<Row> second) {
        TableBuilder builder = builder();
        first.forEach(row -> add(builder, row));
        builder.batches();
        second.forEach(row -> add(builder, row));
        assertThat(read(builder.build()))
                .isEqualTo(sorted(Stream.concat(first.stream(), second.stream()).toList()));
    }

    /** Full batches that are in order are joined as they are. A step back in time needs a merge. */
    @Property(tries = 12, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void manyBatchesGiveOneOrder(
            @ForAll("rows") List<Row> pattern, @ForAll boolean inOrder, @ForAll boolean lastIsFull) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 2 * BATCH_ROWS + (lastIsFull ? 0 : 5000); i++) {
            Row row = pattern.get(i % pattern.size());
            long jitter = inOrder ? 0 : row.start * 100;
            rows.add(new Row(i / 3 + jitter, row.duration, row.thread, i));
        }
        assertThat(read(table(rows))).isEqualTo(sorted(rows));
    }

    @Property(tries = 200, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void aRangeVisitsExactlyTheRowsThatTouchIt(
            @ForAll("rows") List<Row> rows,
            @ForAll @IntRange(max = 1500) int from,
            @ForAll @IntRange(max = 500) int length) {
        EventTable table = table(rows);
        List<Row> all = read(table);
        List<Row> visited = new ArrayList<>();
        table.forEachIn(new TimeRange(from, from + length), row -> visited.add(all.get(row)));
        assertThat(visited)
                .isEqualTo(all.stream()
                        .filter(row -> row.start <= from + length && row.start + row.duration >= from)
                        .toList());
    }

    @Property(tries = 100, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void groupsAndFiltersKeepTheOrder(
            @ForAll("rows") List<Row> rows,
            @ForAll @IntRange(max = 8) int thread,
            @ForAll @IntRange(max = 1000) int time) {
        EventTable table = table(rows);
        List<Row> all = read(table);
        List<Row> expected = all.stream().filter(row -> row.thread == thread).toList();
        RowGroups groups = new RowGroups(table.size(), 9, table::thread);
        assertThat(IntStream.range(0, groups.size(thread)).mapToObj(i -> all.get(groups.row(thread, i))))
                .isEqualTo(expected);
        assertThat(groups.firstStartingAt(table, thread, time))
                .isEqualTo(expected.stream().filter(row -> row.start < time).count());
        assertThat(read(table.filtered(row -> table.thread(row) == thread))).isEqualTo(expected);
    }
}
