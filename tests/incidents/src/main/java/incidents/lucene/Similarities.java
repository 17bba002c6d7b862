package incidents.lucene;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** A batch job that ranks each document's neighbours, on all processors. */
final class Similarities {
    private final AtomicLong checksum = new AtomicLong();

    void start() {
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
            Thread.ofPlatform().name("similarity-" + i).start(this::rankNeighbours);
        }
    }

    private void rankNeighbours() {
        Random random = new Random();
        long[] signatures = random.longs(50_000).toArray();
        int[] distances = new int[signatures.length];
        for (long signature : signatures) {
            for (int i = 0; i < signatures.length; i++) {
                distances[i] = Long.bitCount(signature ^ signatures[i]) * signatures.length + i;
            }
            Arrays.sort(distances);
            checksum.addAndGet(distances[1]);
        }
    }
}
