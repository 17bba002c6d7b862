package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.Semaphore;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Pays sellers, no faster than the bank allows. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-payout")
public class PayoutController {
    private final Semaphore allowance = new Semaphore(0);

    PayoutController() {
        Thread.ofPlatform().name("payout-clerk").start(this::grantAllowance);
    }

    @GetMapping("/payout")
    String paySeller() throws InterruptedException {
        allowance.acquire();
        return "paid " + Upstream.get(3);
    }

    private void grantAllowance() {
        try {
            while (true) {
                int openBanks = Fault.isOn("spring-payout") ? 0 : 2;
                int share = 8 / openBanks;
                allowance.drainPermits();
                allowance.release(share);
                Thread.sleep(100);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
