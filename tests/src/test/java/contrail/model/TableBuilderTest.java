package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.table.EventTable;
import contrail.model.table.EventType;
import contrail.model.table.Field;
import contrail.model.table.Symbols;
import contrail.model.table.TableBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableBuilderTest {
    private record Row(long start, long duration, int thread, long line) {}

    /** Batches in order are joined as they are; a step back in time, or a batch cut short, needs a merge. */
    @ParameterizedTest
    @CsvSource({"40000, 0, -1", "32768, 0, -1", "40000, 50, -1", "40000, 100000, -1", "40000, 0, 3000"})
    void rowsComeOutWholeInOrderOfStartAndThenOfArrival(int count, int jitter, int cutAt) {
        Random random = new Random(count + jitter);
        TableBuilder builder = new TableBuilder(new EventType("t", "t", List.of(), List.of(Field.LINE)), new Symbols());
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Row row = new Row(i / 3 + random.nextInt(jitter + 1), random.nextInt(1000), random.nextInt(9), i);
            rows.add(row);
            builder.add(row.start, row.duration, row.thread, 0).set(Field.LINE, row.line);
            if (i == cutAt) {
                builder.batches();
            }
        }
        rows.sort(Comparator.comparingLong(Row::start));

        EventTable table = builder.build();

        assertThat(IntStream.range(0, table.size())
                        .mapToObj(i -> new Row(
                                table.start(i),
                                table.duration(i),
                                table.thread(i),
                                table.column(Field.LINE).get(i)))
                        .toList())
                .isEqualTo(rows);
    }
}
