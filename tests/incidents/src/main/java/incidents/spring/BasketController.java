package incidents.spring;

import incidents.harness.Fault;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Adds up a customer's orders. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-basket")
public class BasketController {
    private final JdbcTemplate database;

    BasketController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/basket")
    String basket() {
        int lines = Fault.isOn("spring-basket") ? 2000 : 3;
        List<Integer> ids = database.queryForList("SELECT MOD(x, 1000) FROM SYSTEM_RANGE(1, ?)", Integer.class, lines);
        long total = 0;
        for (int id : ids) {
            total += lineTotal(id);
        }
        return "total " + total;
    }

    private int lineTotal(int id) {
        return database.queryForObject("SELECT total + PAUSE(1) FROM orders WHERE id = ?", Integer.class, id);
    }
}
