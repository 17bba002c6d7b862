package incidents.lucene;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Sorts the keys of the catalogue in the background. */
final class Collations {
    private final AtomicInteger runs = new AtomicInteger();

    Collations() {
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
            Thread.ofPlatform().name("collator-" + i).start(this::sortRuns);
        }
    }

    long countSorted() {
        return runs.get();
    }

    private void sortRuns() {
        Random random = new Random(1);
        long[] keys = new long[50_000];
        while (true) {
            Arrays.setAll(keys, i -> random.nextLong());
            Arrays.sort(keys);
            runs.incrementAndGet();
        }
    }
}
