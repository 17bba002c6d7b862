package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Recorded;
import contrail.model.data.Key;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.text.Secrecy;
import contrail.model.data.text.Secrets;
import contrail.model.diagnosis.EventListings;
import contrail.model.schema.Attribute;
import contrail.model.schema.Csv;
import contrail.model.schema.Listing;
import contrail.model.schema.RowOrdering;
import contrail.model.schema.ValueType;
import contrail.model.threads.spans.ThreadTimes;
import contrail.model.topics.waiting.ThreadListings;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Masking, sorting and filtering, which every output shares. */
class ListingTest {
    private static final TextOptions MASKED = TextOptions.masked(ZoneOffset.UTC);

    private static <T> Listing<T> listing(ValueType type, List<T> values) {
        return Listing.of("values", "Values", values, value -> Key.named(value.toString()))
                .with("value", "Value", type, value -> value);
    }

    @Test
    void aSecretInAThreadsNameIsMaskedForPeopleAndProgramsAlike() throws IOException {
        Listing<Object> names = listing(
                ValueType.TEXT,
                List.of(
                        "GET /login?password=hunter2",
                        List.of("jdbc:x://me:hunter2@db"),
                        new Secrets.Secret("hunter2")));
        Attribute<Object> column = names.columns().getFirst();
        StringBuilder csv = new StringBuilder();
        Csv.write(names, false, MASKED, csv);
        assertThat(csv.toString().lines())
                .containsExactly(
                        "GET /login?password=" + Secrets.MASK, "jdbc:x://" + Secrets.MASK + "@db", Secrets.MASK)
                .containsExactlyElementsOf(names.rows().stream()
                        .map(row -> column.format(row, MASKED))
                        .toList());
        assertThat(RowOrdering.arrange(names, "hunter2", null, false, MASKED)).isEmpty();
        assertThat(RowOrdering.arrange(
                        names, "hunter2", null, false, new TextOptions(ZoneOffset.UTC, Secrecy.REVEALED)))
                .hasSize(3);
    }

    @Property(tries = 100, seed = "1")
    void numbersSortByValue(@ForAll List<Double> values, @ForAll boolean descending) {
        Listing<Double> numbers = listing(ValueType.DECIMAL, values);
        Comparator<Double> order = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        assertThat(RowOrdering.arrange(numbers, "", numbers.columns().getFirst(), descending, MASKED))
                .isEqualTo(values.stream().sorted(order).toList());
    }

    @Test
    void namesSortAsPeopleCount() {
        Listing<String> names = listing(ValueType.TEXT, List.of("worker-10", "main", "Worker-2"));
        assertThat(RowOrdering.arrange(names, "work", names.columns().getFirst(), false, MASKED))
                .containsExactly("Worker-2", "worker-10");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "COUNT|1536|1,536",
                "ID|1536|1536",
                "BYTES|1536|1.50 KiB",
                "DURATION|1536|1.54 µs",
                "DURATION|730000000000|12 min 10 s",
                "DURATION|7500000000000|2 h 5 min",
                "TIME|1500000000|00:00:01.500",
                "COUNT|-9223372036854775808|–"
            })
    void numbersReadByTheirType(ValueType type, long value, String text) {
        assertThat(listing(type, List.of(value)).columns().getFirst().format(value, MASKED))
                .isEqualTo(text);
    }

    @Test
    void rowKeysSurviveANewSnapshotAndEnvironmentValuesAreSecret() {
        List<List<Key>> keys = new ArrayList<>();
        for (int snapshot = 0; snapshot < 2; snapshot++) {
            Listing<ThreadTimes> threads = ThreadListings.states(Scope.of(Recorded.of("healthy")));
            keys.add(threads.rows().stream().map(threads.rowKey()).toList());
        }
        assertThat(keys.getFirst()).doesNotHaveDuplicates().containsExactlyInAnyOrderElementsOf(keys.getLast());

        Recording recording = Recorded.of("healthy");
        EventTable environment = recording.tables().stream()
                .filter(table -> table.type().privacy() == EventType.Privacy.ENVIRONMENT)
                .findFirst()
                .orElseThrow();
        Listing<EventRef> events = EventListings.of(Scope.of(recording), environment);
        assertThat(events.rows())
                .extracting(row -> events.columns().getLast().format(row, MASKED))
                .containsOnly(Secrets.MASK);
    }
}
