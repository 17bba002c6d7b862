package incidents.vertx;

import incidents.harness.Fault;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Shows connections, and moves passengers when a flight is cancelled. */
final class Rebookings {
    private final ReadWriteLock timetable = new ReentrantReadWriteLock();
    private final ExecutorService planner = Executors.newFixedThreadPool(
            2, Thread.ofPlatform().name("planner-", 1).factory());
    private int flight = 400;

    Rebookings() {
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("operations").factory())
                .scheduleWithFixedDelay(this::cancelFlight, 0, 300, TimeUnit.MILLISECONDS);
    }

    int showConnection() {
        timetable.readLock().lock();
        try {
            return flight;
        } finally {
            timetable.readLock().unlock();
        }
    }

    private void cancelFlight() {
        boolean hasPassengers = Fault.isOn("vertx-rebooking");
        timetable.writeLock().lock();
        try {
            flight = hasPassengers
                    ? CompletableFuture.supplyAsync(this::findAlternative, planner)
                            .join()
                    : flight + 1;
        } finally {
            timetable.writeLock().unlock();
        }
    }

    private int findAlternative() {
        return showConnection() + 2;
    }
}
