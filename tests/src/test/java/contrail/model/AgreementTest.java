package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.threads.spans.ThreadTimes;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Every analysis counts the same blocked time, also for waits that began before the recording or name no thread. */
class AgreementTest {
    private static final long MILLI = Constructed.MILLI;
    private static final int THREADS = 4;

    @Property(seed = "16", tries = 200)
    void allAnalysesGiveTheSameBlockedTime(@ForAll long seed, @ForAll boolean selectsRange) {
        Random random = new Random(seed);
        Constructed made = new Constructed().in("inn.Desk.checkIn");
        TimeRange range =
                selectsRange ? new TimeRange(-500 * MILLI, random.nextLong(1, 1000) * MILLI) : TimeRange.ALWAYS;
        long expected = 0;
        for (int thread = 0; thread <= THREADS; thread++) {
            long start = random.nextLong(-2000, 300) * MILLI;
            while (start < 900 * MILLI) {
                long end = random.nextLong(Math.max(0, start) + MILLI, 1000 * MILLI);
                String monitor = "Ledger" + random.nextInt(2);
                made.waited(Waits.Kind.MONITOR_ENTER, thread, start, end, monitor, (thread + 1) % THREADS);
                expected += range.overlapNanos(Math.max(0, start), end);
                start = end + random.nextLong(1, 200) * MILLI;
            }
        }
        Scope scope = Scope.of(made.build(THREADS, 1000 * MILLI)).with(range);

        assertThat(ThreadTimes.of(scope).stream()
                        .mapToLong(times -> times.nanos(ThreadState.BLOCKED))
                        .sum())
                .as("threads")
                .isEqualTo(expected);
        assertThat(Blocking.of(scope).totalNanos()).as("locks").isEqualTo(expected);
        assertThat(Stalls.of(scope).stalledNanos()).as("stalls").isEqualTo(expected);
        assertThat(CallTree.of(scope, Measure.BLOCKED).root().total())
                .as("flame")
                .isEqualTo(expected);
    }

    @Test
    void theRecordersOwnPauseTakesNothingFromALongWait() {
        Constructed made =
                new Constructed().waited(Waits.Kind.MONITOR_ENTER, 1, -4000 * MILLI, 500 * MILLI, "Ledger", 2);
        Field name = new Field("name", "Name", Field.Type.TEXT);
        EventTable pauses = made.table(name)
                .add(10 * MILLI, 90 * MILLI, 0, 0)
                .set(name, "RedefineClasses")
                .build();
        made.facts().add(new Pauses(Pauses.Kind.SAFEPOINT, pauses, pauses.column(name)));

        assertThat(Stalls.of(Scope.of(made.build(2, 1000 * MILLI))).stalledNanos())
                .isEqualTo(500 * MILLI);
    }

    @Test
    void aVirtualThreadCountsOnlyWhileItIsSeen() {
        Recording plain = new Constructed()
                .waited(Waits.Kind.SLEEP, 1, 100 * MILLI, 150 * MILLI, "", 0)
                .waited(Waits.Kind.SLEEP, 1, 160 * MILLI, 200 * MILLI, "", 0)
                .build(1, 36_000 * MILLI);
        List<ThreadInfo> threads =
                List.of(ThreadInfo.NONE, new ThreadInfo("guest", 9, 0, true, Column.ABSENT, Column.ABSENT));
        Recording recording = new Recording(plain.origin(), plain.span(), threads, List.of(), plain.facts(), List.of());

        assertThat(ThreadTimes.of(Scope.of(recording)).getFirst().nanos(ThreadState.UNKNOWN))
                .isEqualTo(10 * MILLI);
    }
}
