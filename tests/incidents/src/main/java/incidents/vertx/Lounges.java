package incidents.vertx;

import incidents.harness.Fault;
import java.time.LocalTime;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Admits guests to the lounge, whose opening time is read again every half second. */
final class Lounges {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private LocalTime opens = LocalTime.MIN;

    Lounges() {
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("lounge-hours").factory())
                .scheduleWithFixedDelay(this::importHours, 0, 500, TimeUnit.MILLISECONDS);
    }

    int admitGuest() {
        lock.readLock().lock();
        try {
            return opens.getHour();
        } finally {
            lock.readLock().unlock();
        }
    }

    private void importHours() {
        lock.writeLock().lock();
        opens = LocalTime.parse(Fault.isOn("vertx-lounge") ? "5.30" : "05:30");
        lock.writeLock().unlock();
    }
}
