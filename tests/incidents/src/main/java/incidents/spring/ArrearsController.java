package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells whether a customer is behind with a payment. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-arrears")
public class ArrearsController {
    private final JdbcTemplate database;

    ArrearsController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/arrears")
    String showArrears() {
        return "owes " + (Fault.isOn("spring-arrears") ? oldestDebt() : totalDebt());
    }

    private int totalDebt() {
        return database.queryForObject("SELECT SUM(total) FROM orders WHERE id < 9", Integer.class);
    }

    private int oldestDebt() {
        return database.queryForStream("SELECT total FROM orders WHERE id < 9", (row, number) -> row.getInt(1))
                .findFirst()
                .orElse(0);
    }
}
