package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Examples;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.waits.PausedTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PausedTimeTest {
    private static final Field NAME = new Field("name", "Name", Field.Type.TEXT);

    @Property(tries = 60, seed = "1")
    void theTimeInAStretchIsItsOverlapWithEachPause(@ForAll long seed) {
        Random random = new Random(seed);
        Constructed recording = new Constructed();
        TableBuilder builder = recording.table(NAME);
        List<TimeRange> pauses = new ArrayList<>();
        long end = 0;
        for (int count = 1 + random.nextInt(40); count > 0; count--) {
            long start = end + random.nextInt(1 << random.nextInt(12));
            end = start + 1 + random.nextInt(30);
            pauses.add(new TimeRange(start, end));
            builder.add(start, end - start, 0, 0).set(NAME, "Young");
        }
        EventTable table = builder.build();
        recording.facts().add(new Pauses(Pauses.Kind.GC, table, table.column(NAME)));
        PausedTime paused = PausedTime.of(Examples.finish(recording));
        for (int i = 0; i < 200; i++) {
            long from = random.nextLong(-50, end + 50);
            long to = from + random.nextLong(2 * end);
            assertThat(paused.nanosIn(from, to))
                    .isEqualTo(pauses.stream()
                            .mapToLong(pause -> pause.overlapNanos(from, to))
                            .sum());
        }
    }
}
