package incidents.lucene;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.atomic.AtomicInteger;

/** Shows pages of glossaries from a cache that is bounded by weight. */
final class Glossaries {
    private final Cache<Integer, byte[]> pages = Caffeine.newBuilder()
            .maximumWeight(110_000_000)
            .weigher((Integer number, byte[] page) -> page.length)
            .build();
    private final AtomicInteger numbers = new AtomicInteger();

    long showPages() {
        long bytes = 0;
        for (int i = 0; i < 20; i++) {
            bytes += pages.get(numbers.incrementAndGet(), number -> new byte[100_000]).length;
        }
        return bytes;
    }
}
