package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.StepSeries;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class StepSeriesTest {
    /** Step i lasts from 10 i to 10 i + 7. */
    @Property(tries = 300, seed = "1")
    void aRangeHasTheMaximumOfTheStepsThatItOverlaps(
            @ForAll @Size(max = 40) List<@IntRange(min = 1, max = 99) Integer> counts,
            @ForAll @IntRange(max = 420) int from,
            @ForAll @IntRange(min = 1, max = 420) int length) {
        StepSeries.Builder series = new StepSeries.Builder();
        int expected = 0;
        for (int i = 0; i < counts.size(); i++) {
            series.add(counts.get(i), 10L * i, 10L * i + 7);
            if (10 * i < from + length && 10 * i + 7 > from) {
                expected = Math.max(expected, counts.get(i));
            }
        }
        assertThat(series.build().max(from, from + length)).isEqualTo(expected);
    }
}
