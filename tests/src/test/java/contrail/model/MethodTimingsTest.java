package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.fixtures.Throwing;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import contrail.model.topics.calls.MethodTimes;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The JVM's running totals for timed methods. */
class MethodTimingsTest {
    private static final Field METHOD = new Field("method", "Method", Field.Type.TEXT);
    private static final Field CALLS = new Field("calls", "Calls", Field.Type.INTEGER);
    private static final Field MEAN = new Field("mean", "Mean", Field.Type.DURATION);

    @Test
    void repeatedReadingsAreNotAddedUp() throws IOException {
        JsonNode methods =
                Cli.json("calls", Recorded.file(Throwing.class, "errors")).get("methods");
        JsonNode method = Cli.row(methods, "name", "contrail.fixtures.Throwing.makeOnce");
        assertThat(method.get("calls").asLong()).isEqualTo(100);
        assertThat(method.get("totalNanos").asLong())
                .isGreaterThanOrEqualTo(method.get("maxNanos").asLong())
                .isPositive();
        assertThat(method.get("selfNanos").isNull()).isTrue();
    }

    @Test
    void overloadsAddUpAndASelectionGetsTheDifferenceOfItsReadings() {
        Constructed made = new Constructed();
        TableBuilder readings = made.table(METHOD, CALLS, MEAN);
        for (int reading = 1; reading <= 3; reading++) {
            readings.add(reading * 100, 0, 0, 0)
                    .set(METHOD, "inn.Desk.book")
                    .set(CALLS, reading * 10)
                    .set(MEAN, 2);
            readings.add(reading * 100, 0, 0, 0)
                    .set(METHOD, "inn.Desk.book")
                    .set(CALLS, reading)
                    .set(MEAN, 5);
        }
        EventTable table = readings.build();
        made.facts()
                .add(new MethodTimings(
                        table, table.column(METHOD), table.column(CALLS), table.column(MEAN), table.column(MEAN)));
        Scope whole = Scope.of(made.build(1, 300));

        MethodTimes all = MethodTimes.of(whole).getFirst();
        assertThat(List.of(all.calls(), all.totalNanos(), all.maxNanos())).containsExactly(33L, 75L, 5L);
        MethodTimes part = MethodTimes.of(whole.with(new TimeRange(120, 180))).getFirst();
        assertThat(List.of(part.calls(), part.totalNanos(), part.maxNanos())).containsExactly(11L, 25L, Column.ABSENT);
        assertThat(MethodTimes.of(whole.with(ThreadFilter.of(1)))).isEmpty();
    }
}
