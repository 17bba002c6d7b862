package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves the tariff. A helper thread works out the discounts when a new one is published. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-tariff")
public class TariffController {
    private int price = 100;

    @GetMapping("/tariff")
    synchronized String showTariff() {
        return "price " + price;
    }

    @Scheduled(fixedDelay = 400)
    synchronized void publishTariff() throws InterruptedException {
        Thread helper = Thread.ofPlatform().name("discounts").start(this::workOutDiscounts);
        helper.join();
    }

    private void workOutDiscounts() {
        if (Fault.isOn("spring-tariff")) {
            lowerPrice();
        }
    }

    private synchronized void lowerPrice() {
        price--;
    }
}
