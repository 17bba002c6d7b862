package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Matches the name of an author in several registers, which compare their candidates before they answer. */
final class Authorities {
    private final ExecutorService matchers = Executors.newFixedThreadPool(
            4, Thread.ofPlatform().name("matcher-", 1).factory());

    long matchName() throws InterruptedException, ExecutionException {
        long matches = 0;
        for (Future<Integer> match : submitAll(Fault.isOn("lucene-authority") ? 6 : 2)) {
            matches += match.get();
        }
        return matches;
    }

    private synchronized List<Future<Integer>> submitAll(int registers) {
        CyclicBarrier candidatesReady = new CyclicBarrier(registers);
        return IntStream.range(0, registers)
                .mapToObj(register -> matchers.submit(() -> compareRegister(candidatesReady)))
                .toList();
    }

    private static int compareRegister(CyclicBarrier candidatesReady)
            throws InterruptedException, BrokenBarrierException {
        int candidates = Upstream.get(2);
        candidatesReady.await();
        return candidates;
    }
}
