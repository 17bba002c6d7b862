package incidents.vertx;

import incidents.harness.Upstream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends a survey to each former passenger, three at a time. */
final class Surveys {
    private final Semaphore slots = new Semaphore(3);
    private final ExecutorService senders = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("survey-sender-", 1).factory());
    private final AtomicInteger sent = new AtomicInteger();

    Surveys() {
        Thread.ofPlatform().name("survey-campaign").start(this::invitePassengers);
    }

    int countSent() {
        return sent.get();
    }

    private void invitePassengers() {
        while (true) {
            slots.acquireUninterruptibly();
            senders.execute(this::sendSurvey);
        }
    }

    private void sendSurvey() {
        try {
            sent.addAndGet(Upstream.get(120));
        } finally {
            slots.release();
        }
    }
}
