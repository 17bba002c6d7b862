package incidents.vertx;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Shows shared flights from a schedule and a list of partners, which are reloaded together. */
final class Codeshares {
    private volatile CompletableFuture<Integer> current = CompletableFuture.completedFuture(0);

    Codeshares() {
        Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(this::reload, 0, 500, TimeUnit.MILLISECONDS);
    }

    int showCodeshare() {
        return current.join();
    }

    private void reload() {
        if (!current.isDone()) {
            return;
        }
        CompletableFuture<Integer> schedule = new CompletableFuture<>();
        CompletableFuture<Integer> partners = new CompletableFuture<>();
        current = schedule;
        Thread.ofPlatform().name("schedule-loader").start(() -> schedule.complete(loadSchedule(partners)));
        Thread.ofPlatform().name("partner-loader").start(() -> partners.complete(loadPartners(schedule)));
    }

    private static int loadSchedule(CompletableFuture<Integer> partners) {
        return Upstream.get(3) + partners.join();
    }

    private static int loadPartners(CompletableFuture<Integer> schedule) {
        int partners = Upstream.get(3);
        boolean partnerSellsOurFlights = Fault.isOn("vertx-codeshare");
        return partnerSellsOurFlights ? partners + schedule.join() : partners;
    }
}
