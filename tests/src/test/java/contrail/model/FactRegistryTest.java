package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import contrail.model.data.Alignment;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.AgentCalls;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.DataLoss;
import contrail.model.data.facts.Fact;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Handles;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How facts are stored, and what becomes of them when a log is laid over a recording. */
class FactRegistryTest {
    private static final long SHIFT = 1000;
    private static final int[] THREAD_MAP = {0, 7, 8};

    /** A kind of fact that the model knows nothing of. */
    private record Novel(EventTable table) implements Fact.InTable {
        @Override
        public Novel moved(long shiftNanos, int[] threadMap) {
            return new Novel(table.moved(shiftNanos, threadMap));
        }

        @Override
        public boolean yieldsTo(Facts base) {
            return false;
        }
    }

    /** Returns a table of one event on thread 1. */
    private static EventTable at(long startNanos) {
        return new TableBuilder(Calls.TYPE, new Symbols())
                .add(startNanos, 1, 1, 0)
                .build();
    }

    private static Facts of(Fact... facts) {
        Facts.Builder builder = new Facts.Builder();
        Arrays.stream(facts).forEach(builder::add);
        return builder.build();
    }

    private static ThreadDump dump(long nanos) {
        return new ThreadDump(
                nanos, List.of(new ThreadDump.Entry(1, ThreadState.BLOCKED, List.of(), null, 0, 2)), true);
    }

    @Test
    void aNewKindIsStoredMovedAndMergedWithoutBeingListed() {
        Facts both = of(new Novel(at(5)), new Novel(EventTable.empty(Calls.TYPE)))
                .with(of(new Novel(at(6))), SHIFT, THREAD_MAP);
        assertThat(both.all(Novel.class))
                .extracting(novel -> novel.table.start(0), novel -> novel.table.thread(0))
                .containsExactly(tuple(5L, 1), tuple(1006L, 7));
        assertThat(both.tables()).hasSize(2);
    }

    @Test
    void everyKindOfFactInALogIsMoved() {
        Column zero = Column.constant(1, 0);
        float[] half = {0.5f};
        Facts log = of(
                Waits.bare(Waits.Kind.SLEEP, at(5), true),
                new Samples(Samples.Kind.CPU, at(5), zero, zero, 0),
                new Activities(Activities.Kind.MARK, at(5), zero),
                new Pauses(Pauses.Kind.GC, at(5), zero),
                Calls.of(at(5)),
                new AgentCalls(at(5)),
                new Handles(at(5), at(5), at(5)),
                ThreadLoad.of(at(5), null),
                new CpuLoad(new long[] {5}, half, half, half, 2, 1),
                new DataLoss(9),
                dump(5));
        Facts moved = of().with(log, SHIFT, THREAD_MAP);
        assertThat(moved.tables())
                .hasSize(10)
                .extracting(table -> table.start(0), table -> table.thread(0))
                .containsOnly(tuple(1005L, 7));
        assertThat(moved.cpuLoad().timeNanos()).containsExactly(1005);
        assertThat(moved.dumps().getFirst().entries())
                .extracting(ThreadDump.Entry::thread, ThreadDump.Entry::owner)
                .containsExactly(tuple(7, 8));
        assertThat(moved.lostBytes()).isEqualTo(9);
    }

    @Test
    void whatBothHoldCountsOnce() {
        Column zero = Column.constant(1, 0);
        Facts base = of(
                Waits.bare(Waits.Kind.SLEEP, at(1), false),
                new Pauses(Pauses.Kind.GC, at(1), zero),
                Facts.OwnerRule.OWNER_AT_START,
                dump(2000));
        Facts log = of(
                Waits.bare(Waits.Kind.SLEEP, at(2), true),
                Waits.bare(Waits.Kind.MONITOR_ENTER, at(2), true),
                new Pauses(Pauses.Kind.SAFEPOINT, at(2), zero),
                Facts.OwnerRule.INFERRED_RELEASER,
                dump(2));
        Facts both = base.with(log, SHIFT, THREAD_MAP);
        assertThat(both.waits())
                .extracting(Waits::kind, Waits::inferred)
                .containsExactly(tuple(Waits.Kind.SLEEP, false), tuple(Waits.Kind.MONITOR_ENTER, true));
        assertThat(both.pauses()).extracting(Pauses::kind).containsExactly(Pauses.Kind.GC);
        assertThat(both.dumps()).extracting(ThreadDump::timeNanos).containsExactly(1002L, 2000L);
        assertThat(both.ownerRule())
                .as("the rule follows the monitor waits")
                .isEqualTo(Facts.OwnerRule.INFERRED_RELEASER);
        assertThat(log.with(base, SHIFT, THREAD_MAP).ownerRule()).isEqualTo(Facts.OwnerRule.INFERRED_RELEASER);
    }

    @Test
    void aLogCoversOnlyWhatTheRecordingDoesNot() {
        Coverage ours = new Coverage(true, 20, "ours", List.of());
        Coverage theirs = new Coverage(true, 0, "theirs", List.of());
        Facts base = new Facts.Builder()
                .cover(Topic.PAUSES, ours)
                .cover(Topic.CALLS, Coverage.missing("ours"))
                .build();
        Facts log = new Facts.Builder()
                .cover(Topic.PAUSES, theirs)
                .cover(Topic.CALLS, theirs)
                .build();
        assertThat(base.with(log, 0, THREAD_MAP).coverage()).isEqualTo(Map.of(Topic.PAUSES, ours, Topic.CALLS, theirs));
    }

    @Test
    void onlyAGivenDateIsNotInferred() {
        LocalDate day = LocalDate.of(2026, 5, 28);
        Alignment given = Alignment.given(day, ZoneOffset.UTC, 0);
        Alignment beside = new Alignment(day, ZoneOffset.UTC, 0, new Alignment.DateSource.NearestTo("shop.jfr"));
        assertThat(List.of(given, beside))
                .extracting(Alignment::isInferred, Alignment::describe)
                .containsExactly(
                        tuple(false, "date 2026-05-28 (as given), times in UTC"),
                        tuple(true, "date 2026-05-28 (inferred from shop.jfr), times in UTC"));
    }
}
