package incidents.lucene;

import java.util.concurrent.CountDownLatch;

/** Suggests queries from a dictionary. While a background job reloads that, a latch holds requests back. */
final class Suggestions {
    private volatile CountDownLatch loaded = new CountDownLatch(0);
    private volatile int words;

    int suggest() throws InterruptedException {
        loaded.await();
        return words;
    }

    void reload() {
        loaded = new CountDownLatch(1);
        try {
            words = RemoteFiles.downloadDictionary();
        } finally {
            loaded.countDown();
        }
    }
}
