package incidents.netty;

import java.util.LinkedHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Keeps the street maps of the delivery districts that were used last. */
final class Districts {
    private static final int KEPT = 600;

    private final LinkedHashMap<Integer, long[]> maps = new LinkedHashMap<>(KEPT, 0.75f, true);

    synchronized int planRoute() {
        for (int stop = 0; stop < 12; stop++) {
            maps.computeIfAbsent(ThreadLocalRandom.current().nextInt(5000), district -> new long[20_000]);
            if (maps.size() > KEPT) {
                maps.pollFirstEntry();
            }
        }
        return maps.size();
    }
}
