package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Books payments of debtors, whom a job reclassifies. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-dunning")
public class DunningController {
    private final JdbcTemplate database;

    DunningController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/dunning")
    @Transactional
    public String settleDebt() {
        database.execute("SET LOCK_TIMEOUT 20000");
        return "settled " + database.update("UPDATE orders SET total = total - 1 WHERE id = 600");
    }

    @Scheduled(fixedDelay = 400)
    @Transactional
    public void reclassifyDebtors() {
        int last = Fault.isOn("spring-dunning") ? 900 : 600;
        database.update("UPDATE orders SET total = total + PAUSE(MOD(id, 2) + 10) WHERE id BETWEEN 600 AND ?", last);
    }
}
