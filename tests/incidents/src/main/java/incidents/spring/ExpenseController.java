package incidents.spring;

import incidents.harness.Fault;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Accepts claims for expenses, and stores them in the background. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-expense")
public class ExpenseController {
    private final BlockingQueue<Integer> claims = new LinkedBlockingQueue<>(6);
    private final JdbcTemplate database;

    ExpenseController(JdbcTemplate database) {
        this.database = database;
        Thread.ofPlatform().name("claim-writer").start(this::storeClaims);
    }

    @GetMapping("/expense")
    String submitClaim() throws InterruptedException {
        claims.put(42);
        return "accepted";
    }

    private void storeClaims() {
        try {
            while (true) {
                int claim = claims.take();
                database.update(
                        "INSERT INTO payments VALUES (PAUSE(?) + ?)", Fault.isOn("spring-expense") ? 600 : 2, claim);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
