package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Grants credit by the rating of a customer, and of a guarantor if there is one. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-credit")
public class CreditController {
    private final ExecutorService rating = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("credit-rating").factory());
    private final ExecutorService surety = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("credit-surety").factory());

    @GetMapping("/credit")
    String grantCredit() {
        boolean guaranteed = Fault.isOn("spring-credit");
        return "limit "
                + CompletableFuture.supplyAsync(() -> rateCustomer(guaranteed), rating)
                        .join();
    }

    private int rateCustomer(boolean guaranteed) {
        int score = Upstream.get(2);
        return guaranteed
                ? score
                        + CompletableFuture.supplyAsync(this::assessGuarantor, surety)
                                .join()
                : score;
    }

    private int assessGuarantor() {
        return CompletableFuture.supplyAsync(() -> rateCustomer(false), rating).join() / 2;
    }
}
