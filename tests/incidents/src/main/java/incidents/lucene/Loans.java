package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Lends books, and reports each loan to the publisher in the background. No report may be dropped. */
final class Loans {
    private final ThreadPoolExecutor reports = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(5),
            Thread.ofPlatform().name("royalties").factory(),
            Loans::handOver);

    long lendBook() {
        reports.execute(this::reportRoyalty);
        return reports.getTaskCount();
    }

    private void reportRoyalty() {
        Upstream.get(3 + Fault.delay("lucene-loan", 650));
    }

    private static void handOver(Runnable report, ThreadPoolExecutor executor) {
        try {
            executor.getQueue().put(report);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
