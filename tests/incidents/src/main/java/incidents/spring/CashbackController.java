package incidents.spring;

import incidents.harness.Fault;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Pays cashback from a budget, which is raised from time to time. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-cashback")
public class CashbackController {
    private final Semaphore approvals = new Semaphore(0);
    private final JdbcTemplate database;

    CashbackController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/cashback")
    @Transactional
    public String claimCashback() {
        database.execute("SET LOCK_TIMEOUT 20000");
        return "paid " + database.update("UPDATE orders SET total = total - 1 WHERE id = 555");
    }

    @Scheduled(fixedDelay = 400)
    @Transactional
    public void raiseBudget() throws InterruptedException {
        database.update("UPDATE orders SET total = total + 10 WHERE id = 555");
        if (Fault.isOn("spring-cashback") && !awaitApproval()) {
            database.update("UPDATE orders SET total = total - 10 WHERE id = 555");
        }
    }

    private boolean awaitApproval() throws InterruptedException {
        return approvals.tryAcquire(3, TimeUnit.SECONDS);
    }
}
