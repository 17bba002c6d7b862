package incidents.netty;

import incidents.harness.Fault;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Franks letters, and books the postage used in the background. */
final class Franking {
    private final AtomicInteger unbooked = new AtomicInteger();
    private final Thread meter = Thread.ofPlatform().name("franking-meter").unstarted(this::bookPostage);
    private volatile int booked;

    Franking() {
        meter.start();
    }

    int frankLetter() {
        unbooked.addAndGet(95);
        boolean express = Fault.isOn("netty-franking");
        if (express) {
            meter.interrupt();
        }
        return booked;
    }

    private void bookPostage() {
        while (true) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
            booked += unbooked.getAndSet(0);
        }
    }
}
