package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Orders meals, with a pool of threads for each caterer. */
final class Meals {
    private static final int THREADS = 8;

    private final Map<String, ExecutorService> kitchens = new ConcurrentHashMap<>();
    private final AtomicInteger orders = new AtomicInteger();

    int orderMeals() throws InterruptedException, ExecutionException {
        String caterer = Fault.isOn("vertx-meal") ? "skychef/" + orders.incrementAndGet() : "skychef";
        return kitchenFor(caterer).submit(() -> Upstream.get(3)).get();
    }

    private ExecutorService kitchenFor(String caterer) {
        return kitchens.computeIfAbsent(caterer, key -> {
            ThreadPoolExecutor pool = new ThreadPoolExecutor(
                    THREADS,
                    THREADS,
                    0,
                    TimeUnit.SECONDS,
                    new LinkedBlockingQueue<>(),
                    Thread.ofPlatform().name("kitchen-", 1).factory());
            pool.prestartAllCoreThreads();
            return pool;
        });
    }
}
