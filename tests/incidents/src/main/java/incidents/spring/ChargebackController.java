package incidents.spring;

import incidents.harness.Fault;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Files chargebacks, and looks at the schema when a tenant is new. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-chargeback")
public class ChargebackController {
    private final DataSource pool;
    private final JdbcTemplate database;

    ChargebackController(DataSource pool, JdbcTemplate database) {
        this.pool = pool;
        this.database = database;
    }

    @GetMapping("/chargeback")
    String fileChargeback() throws SQLException {
        if (Fault.isOn("spring-chargeback") && !hasTable("PAYMENTS")) {
            return "not migrated";
        }
        return "filed " + database.update("INSERT INTO payments VALUES (77)");
    }

    private boolean hasTable(String name) throws SQLException {
        try (ResultSet tables = pool.getConnection().getMetaData().getTables(null, null, name, null)) {
            return tables.next();
        }
    }
}
