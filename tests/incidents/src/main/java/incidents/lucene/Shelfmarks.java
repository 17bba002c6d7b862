package incidents.lucene;

import incidents.harness.Fault;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** Gives each new copy of a book the next free shelfmark. */
final class Shelfmarks {
    private final BlockingQueue<Long> marks = new SynchronousQueue<>();

    Shelfmarks() {
        Thread.ofPlatform().name("shelfmark-issuer").start(this::issueMarks);
    }

    long registerCopy() throws InterruptedException {
        return marks.take();
    }

    private void issueMarks() {
        try {
            long mark = 0;
            while (true) {
                mark = mark % 3 == 0 ? nextRange(mark) : mark;
                marks.put(mark++);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private long nextRange(long from) {
        List<Long> freeRanges = Fault.isOn("lucene-shelfmark") ? List.of() : List.of(from, from + 3);
        return freeRanges.getFirst();
    }
}
