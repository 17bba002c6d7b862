package incidents.vertx;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.UUID;

/** Keeps the pages of each search for a while, so that a traveller can leaf through them. */
final class Itineraries {
    private final Cache<UUID, byte[][]> results =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(8)).build();

    int searchItineraries() {
        return results.get(UUID.randomUUID(), search -> new byte[20][64_000]).length;
    }
}
