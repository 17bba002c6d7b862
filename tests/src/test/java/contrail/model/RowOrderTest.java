package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.table.RowOrder;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowOrderTest {
    /** The keys lie in clusters of every width, so that buckets are cut again, and many are equal. */
    @Property(tries = 60, seed = "1")
    void rowsAreInOrderOfKeyAndEqualOnesKeepTheirs(@ForAll long seed) {
        Random random = new Random(seed);
        long[] centres = {Long.MIN_VALUE, -1, random.nextLong(), Long.MAX_VALUE - 100};
        int clusters = 1 + random.nextInt(centres.length);
        long[] keys = LongStream.generate(
                        () -> centres[random.nextInt(clusters)] + (random.nextLong() >>> random.nextInt(20, Long.SIZE)))
                .limit(random.nextInt(1 << random.nextInt(14)))
                .toArray();
        int[] expected = IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingLong(row -> keys[row]))
                .mapToInt(row -> row)
                .toArray();
        assertThat(RowOrder.ascending(keys)).isEqualTo(expected);
    }
}
