package incidents.spring;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Gives out the numbers of invoices, and seals the journal that lists them. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-sequence")
public class SequenceController {
    private final JdbcTemplate database;

    SequenceController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/sequence")
    @Transactional
    public String drawNumber() {
        database.execute("SET LOCK_TIMEOUT 20000");
        return "drawn " + database.update("UPDATE orders SET total = total + 1 WHERE id = 640");
    }

    @Scheduled(fixedDelay = 400)
    @Transactional
    public void sealJournal() {
        database.queryForObject("SELECT total FROM orders WHERE id = 640 FOR UPDATE", Integer.class);
        int seal = chainEntries(Fault.isOn("spring-sequence") ? 5_000_000 : 100);
        database.update("INSERT INTO payments VALUES (?)", seal);
    }

    private static int chainEntries(int entries) {
        HashCode seal = HashCode.fromInt(0);
        for (int entry = 0; entry < entries; entry++) {
            seal = Hashing.sha256().hashBytes(seal.asBytes());
        }
        return seal.asInt();
    }
}
