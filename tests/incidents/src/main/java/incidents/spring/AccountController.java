package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Books deposits on the clearing account, and settles it with the bank. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-account")
public class AccountController {
    private final JdbcTemplate database;

    AccountController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/account")
    @Transactional
    public String bookDeposit() {
        database.execute("SET LOCK_TIMEOUT 20000");
        return "booked " + database.update("UPDATE orders SET total = total + 1 WHERE id = 7");
    }

    @Scheduled(fixedDelay = 200)
    @Transactional
    public void settleAccount() {
        database.update("UPDATE orders SET total = 0 WHERE id = 7");
        Upstream.get(3 + Fault.delay("spring-account", 3200));
    }
}
