package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves exchange rates, which a scheduled job keeps up to date. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-rates")
public class RatesController {
    private volatile int rate;

    @GetMapping("/rates")
    String rates() {
        return "rate " + rate;
    }

    @Scheduled(fixedDelay = 300)
    void refreshRates() {
        rate = Upstream.get(35 + Fault.delay("spring-rates", 120_000));
    }
}
