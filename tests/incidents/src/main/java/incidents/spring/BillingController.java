package incidents.spring;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import incidents.harness.Fault;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The endpoints. Each writes a line to the audit log. */
@RestController
public class BillingController {
    private static final Logger AUDIT = LogManager.getLogger("audit");

    private final Orders orders;
    private final Partners partners;
    private final Warehouse warehouse;
    private final LoadingCache<String, String> priceLists;

    BillingController(Orders orders, Partners partners, Warehouse warehouse) {
        this.orders = orders;
        this.partners = partners;
        this.warehouse = warehouse;
        this.priceLists = CacheBuilder.newBuilder()
                .expireAfterWrite(Duration.ofMillis(500))
                .build(CacheLoader.from(partners::fetchPriceList));
    }

    @GetMapping("/fault")
    void fault(HttpServletRequest request) {
        Fault.schedule(request.getQueryString());
    }

    @GetMapping("/orders")
    String orders() {
        return audited(orders.findOrder());
    }

    @GetMapping("/customers")
    String customers() {
        return audited(orders.findCustomer());
    }

    @GetMapping("/statement")
    String statement() {
        return audited(orders.yearlyStatement());
    }

    @GetMapping("/checkout")
    String checkout() {
        return audited(orders.checkOut());
    }

    @GetMapping("/shipping")
    String shipping() {
        return audited(partners.shippingRate());
    }

    @GetMapping("/prices")
    String prices() throws ExecutionException {
        return audited(priceLists.get("EUR"));
    }

    @GetMapping("/invoice")
    String invoice() throws ExecutionException, InterruptedException {
        return audited(partners.printInvoice().get());
    }

    @GetMapping("/restock")
    String restock() {
        return audited(warehouse.restock());
    }

    private static String audited(Object answer) {
        AUDIT.info("Answered {}", answer);
        return answer.toString();
    }
}
