package incidents.lucene;

import incidents.harness.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Previews a saved search, with a listener for the hits of each shelf. */
final class Alerts {
    private static final String END = "";

    long previewAlert() {
        for (int shelf = 0; shelf < 10; shelf++) {
            BlockingQueue<String> hits = new LinkedBlockingQueue<>();
            new Thread(() -> collectHits(hits)).start();
            boolean shelfIsEmpty = Fault.isOn("lucene-alert");
            if (shelfIsEmpty) {
                continue;
            }
            hits.add("title");
            hits.add(END);
        }
        return Thread.activeCount();
    }

    private static void collectHits(BlockingQueue<String> hits) {
        List<String> titles = new ArrayList<>();
        try {
            for (String hit = hits.take(); !hit.equals(END); hit = hits.take()) {
                titles.add(hit);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
