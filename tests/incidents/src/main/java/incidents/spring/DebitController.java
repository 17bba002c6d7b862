package incidents.spring;

import incidents.harness.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Collects direct debits, which go to the bank in bundles. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-debit")
public class DebitController {
    private record Debit(int reference, CompletableFuture<Integer> bundle) {}

    private final BlockingQueue<Debit> pending = new LinkedBlockingQueue<>();
    private final AtomicInteger references = new AtomicInteger();

    DebitController() {
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("debit-bundler").factory())
                .scheduleWithFixedDelay(this::bundleDebits, 0, 20, TimeUnit.MILLISECONDS);
    }

    @GetMapping("/debit")
    String collectDebit() {
        Debit debit = new Debit(references.incrementAndGet(), new CompletableFuture<>());
        pending.addAll(Fault.isOn("spring-debit") ? List.of(debit, debit) : List.of(debit));
        return "in a bundle of " + debit.bundle().join();
    }

    private void bundleDebits() {
        List<Debit> debits = new ArrayList<>();
        pending.drainTo(debits);
        Map<Integer, Debit> bundle = debits.stream().collect(Collectors.toMap(Debit::reference, debit -> debit));
        bundle.values().forEach(debit -> debit.bundle().complete(bundle.size()));
    }
}
