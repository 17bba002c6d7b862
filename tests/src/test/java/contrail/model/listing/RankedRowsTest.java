package contrail.model.listing;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.schema.RankedRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RankedRowsTest {
    @Property(tries = 200, seed = "1")
    void pagesGiveTheOrderOfAStableSort(
            @ForAll List<Integer> numbers, @ForAll @IntRange(min = 1, max = 9) int pageSize) {
        List<Integer> ranked = new RankedRows<Integer>(numbers::forEach, number -> number % 5, pageSize);
        List<Integer> sorted = numbers.stream()
                .sorted(Comparator.comparingInt(number -> -(number % 5)))
                .toList();
        assertThat(new ArrayList<>(ranked)).isEqualTo(sorted);
        assertThat(new ArrayList<>(ranked)).as("read again").isEqualTo(sorted);
    }

    @Test
    void rowsAreMadeOnlyWhenReadAndOnceForEachPage() {
        AtomicInteger passes = new AtomicInteger();
        Consumer<Consumer<Integer>> maker = out -> {
            passes.incrementAndGet();
            IntStream.range(0, 25).forEach(out::accept);
        };
        List<Integer> ranked = new RankedRows<>(maker, number -> number, 10);
        assertThat(passes).hasValue(0);
        assertThat(new ArrayList<>(ranked)).hasSize(25).startsWith(24, 23);
        assertThat(passes).hasValue(3);
    }
}
