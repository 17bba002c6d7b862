package incidents.vertx;

import incidents.harness.Fault;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Keeps the waiting list, which only one thread may touch. */
final class Waitlists {
    private final ExecutorService keeper = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("waitlist-keeper").factory());
    private int waiting;

    int joinWaitlist() throws InterruptedException, ExecutionException {
        return keeper.submit(() -> Fault.isOn("vertx-waitlist") ? promoteFirst() : ++waiting)
                .get();
    }

    private int promoteFirst() throws InterruptedException, ExecutionException {
        return countWaiting() > 0 ? --waiting : 0;
    }

    private int countWaiting() throws InterruptedException, ExecutionException {
        return keeper.submit(() -> waiting).get();
    }
}
