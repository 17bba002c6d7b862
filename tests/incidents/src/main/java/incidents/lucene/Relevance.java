package incidents.lucene;

import incidents.harness.Fault;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;

/** Synonyms, ranking and stemming. The holders of its locks compute and never wait. */
final class Relevance {
    private final StampedLock synonymsLock = new StampedLock();
    private final Lock modelLock = new ReentrantLock();
    private long synonyms;

    long expandQuery() {
        long stamp = synonymsLock.readLock();
        try {
            return synonyms;
        } finally {
            synonymsLock.unlockRead(stamp);
        }
    }

    void rebuildSynonyms() {
        long stamp = synonymsLock.writeLock();
        try {
            synonyms = compute(1 + Fault.delay("lucene-stamped-compute", 2000));
        } finally {
            synonymsLock.unlockWrite(stamp);
        }
    }

    long rank() {
        modelLock.lock();
        try {
            return scoreWithModel();
        } finally {
            modelLock.unlock();
        }
    }

    long stem() {
        if (Fault.isOn("lucene-class-init") || Fault.isOn("lucene-pinned")) {
            return FinnishStemmer.ruleCount();
        }
        return 0;
    }

    private static long scoreWithModel() {
        return compute(1 + Fault.delay("lucene-lock-compute", 350));
    }

    private static long compute(int millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        long hash = 1;
        while (System.nanoTime() < end) {
            for (int i = 0; i < 100_000; i++) {
                hash = hash * 31 + i;
            }
        }
        return hash;
    }

    /** Is first used when the fault begins, and then downloads its rules. */
    private static final class FinnishStemmer {
        private static final int RULE_COUNT = RemoteFiles.downloadStemmingRules();

        static int ruleCount() {
            return RULE_COUNT;
        }
    }
}
