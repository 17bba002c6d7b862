package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Releases the money held for an order, unless the order is disputed. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-escrow")
public class EscrowController {
    private final PlatformTransactionManager transactions;
    private final JdbcTemplate database;

    EscrowController(PlatformTransactionManager transactions, JdbcTemplate database) {
        this.transactions = transactions;
        this.database = database;
    }

    @GetMapping("/escrow")
    String releaseFunds() {
        TransactionStatus transaction = transactions.getTransaction(TransactionDefinition.withDefaults());
        int held = database.queryForObject("SELECT total FROM orders WHERE id = 420", Integer.class);
        if (Fault.isOn("spring-escrow")) {
            return "disputed";
        }
        database.update("INSERT INTO payments VALUES (?)", held);
        transactions.commit(transaction);
        return "released";
    }
}
