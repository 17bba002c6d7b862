package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Counts results by category, with a task for each shard. */
final class Facets {
    private final ExecutorService pool = Executors.newFixedThreadPool(
            4, Thread.ofPlatform().name("facet-", 1).factory());

    int showFacets() throws IOException, InterruptedException {
        try {
            return pool.submit(this::mergeShards).get();
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    private int mergeShards() throws ExecutionException, InterruptedException {
        if (!Fault.isOn("lucene-facets")) {
            return countShard();
        }
        List<Future<Integer>> counts = new ArrayList<>();
        for (int shard = 0; shard < 12; shard++) {
            counts.add(pool.submit(this::countShard));
        }
        int total = 0;
        for (Future<Integer> count : counts) {
            total += count.get();
        }
        return total;
    }

    private int countShard() {
        return Upstream.get(3 + Fault.delay("lucene-facets", 150));
    }
}
