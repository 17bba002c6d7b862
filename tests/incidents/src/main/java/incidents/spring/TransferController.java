package incidents.spring;

import incidents.harness.Fault;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Accepts bank transfers, and releases each when its value date has come. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-transfer")
public class TransferController {
    private final BlockingQueue<Instant> valueDates = new LinkedBlockingQueue<>();

    TransferController() {
        Thread.ofPlatform().name("transfer-desk").start(this::releaseTransfers);
    }

    @GetMapping("/transfer")
    String acceptTransfer() {
        valueDates.add(Instant.now().plusMillis(Fault.delay("spring-transfer", 1500)));
        return "accepted";
    }

    private void releaseTransfers() {
        try {
            while (true) {
                Instant valueDate = valueDates.take();
                if (valueDate.isAfter(Instant.now())) {
                    valueDates.add(valueDate);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
