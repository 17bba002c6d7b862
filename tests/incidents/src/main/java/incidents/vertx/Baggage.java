package incidents.vertx;

import incidents.harness.Fault;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Assigns checked bags to belts in the background. */
final class Baggage {
    private static final Map<String, Integer> BELTS = Map.of("FRA", 1, "MUC", 2);

    private final BlockingQueue<String> bags = new ArrayBlockingQueue<>(8);
    private final int[] bagsOnBelt = new int[3];

    Baggage() {
        Executors.newSingleThreadExecutor(
                        Thread.ofPlatform().name("belt-router").factory())
                .submit(this::routeBags);
    }

    int checkInBag() throws InterruptedException, TimeoutException {
        String airport = Fault.isOn("vertx-baggage") ? "BER" : "FRA";
        if (!bags.offer(airport, 2, TimeUnit.SECONDS)) {
            throw new TimeoutException("The bag was not accepted");
        }
        return bags.size();
    }

    private Void routeBags() throws InterruptedException {
        while (true) {
            bagsOnBelt[BELTS.get(bags.take())]++;
        }
    }
}
