package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Adds up accruals page by page. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-accrual")
public class AccrualController {
    private final JdbcTemplate database;

    AccrualController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/accrual")
    String sumAccruals() {
        int pageSize = Fault.isOn("spring-accrual") ? 1 : 500;
        long sum = 0;
        for (int first = 0; first < 1_000; first += pageSize) {
            sum += readPage(first, first + pageSize - 1);
        }
        return "accrued " + sum;
    }

    private long readPage(int first, int last) {
        return database.queryForObject(
                "SELECT SUM(total) + PAUSE(1) FROM orders WHERE id BETWEEN ? AND ?", Long.class, first, last);
    }
}
