package contrail.model.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Examples;
import contrail.fixtures.Incident;
import contrail.fixtures.Outage;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HeatGrid;
import contrail.model.topics.stacks.HeatMap;
import contrail.model.topics.stacks.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeatMapTest {
    private static final long SECOND = Examples.SECOND;

    @ParameterizedTest
    @CsvSource({"0, 1", "2, 1", "190, 1", "600, 5", "86400, 600", "31536000, 172800"})
    void theGridCoversAnyLengthWithinItsLimits(long seconds, long columnSeconds) {
        TimeRange range = new TimeRange(SECOND / 3, SECOND / 3 + seconds * SECOND);
        HeatGrid grid = HeatGrid.over(range, 0, 200, 40);
        assertThat(grid.columnNanos()).isEqualTo(columnSeconds * SECOND);
        assertThat(grid.rows()).isEqualTo(25);
        assertThat(grid.columns()).isLessThanOrEqualTo(200);
        assertThat(grid.range().union(range)).isEqualTo(grid.range());
    }

    @Test
    void eachCellHoldsWhatTheWaitsOverlapOfIt() {
        Random random = new Random(3);
        Constructed constructed = new Constructed();
        List<TimeRange> waits = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            long start = random.nextLong(8 * SECOND);
            waits.add(new TimeRange(start, start + random.nextLong(i % 2 == 0 ? SECOND / 50 : 2 * SECOND)));
            constructed.waited(
                    Waits.Kind.MONITOR_ENTER, 1, start, waits.getLast().endNanos(), "Lock", 0);
        }
        HeatGrid grid = HeatGrid.over(Examples.seconds(2, 6), 0, 100, 50);
        HeatMap map = HeatMap.of(Scope.of(constructed.build(1, 10 * SECOND)), Measure.BLOCKED, grid);
        for (int cell = 0; cell < grid.cells(); cell++) {
            TimeRange time = grid.between(cell, cell);
            assertThat(map.weight(cell))
                    .isEqualTo(waits.stream()
                            .mapToLong(wait -> wait.overlapNanos(time.startNanos(), time.endNanos() + 1))
                            .sum());
        }
    }

    @Test
    void everyMeasureAddsUpToItsFlameGraph() {
        Map<Measure, Recording> recordings = Map.of(
                Measure.CPU,
                Examples.sampled(Samples.Kind.CPU, "a", "b", "c"),
                Measure.STALLED,
                Outage.recording(),
                Measure.CALLS,
                Examples.calls(),
                Measure.DUMPS,
                Incident.recording());
        recordings.forEach((measure, recording) -> {
            Scope scope = Scope.of(recording);
            HeatMap map = HeatMap.of(scope, measure, HeatGrid.over(recording.span(), 0, 100, 50));
            assertThat(map.total())
                    .as(measure.name())
                    .isPositive()
                    .isEqualTo(CallTree.of(scope, measure).root().total());
        });
    }
}
