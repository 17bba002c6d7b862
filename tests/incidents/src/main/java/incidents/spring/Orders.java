package incidents.spring;

import incidents.harness.Fault;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The work that needs the database. */
@Service
public class Orders {
    private final JdbcTemplate database;
    private final Partners partners;

    Orders(JdbcTemplate database, Partners partners) {
        this.database = database;
        this.partners = partners;
    }

    public int findOrder() {
        return select(1);
    }

    public int findCustomer() {
        return select(2);
    }

    public int yearlyStatement() {
        return select(4 + Fault.delay("spring-dbcp-endpoint", 1500));
    }

    @Transactional
    public int checkOut() {
        int total = select(1);
        partners.chargeCard();
        database.update("INSERT INTO payments VALUES (?)", total);
        return total;
    }

    @Async("exportExecutor")
    public void exportArchive() {
        select(2 + Fault.delay("spring-chain", 2000));
    }

    private int select(int millis) {
        int delay = millis + Fault.delay("spring-slow-database", 600);
        int id = ThreadLocalRandom.current().nextInt(1000);
        return database.queryForObject("SELECT total + PAUSE(?) FROM orders WHERE id = ?", Integer.class, delay, id);
    }
}
