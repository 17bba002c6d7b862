package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Redeems coupons with optimistic locking: an update counts only if the row is as it was read. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-coupon")
public class CouponController {
    private static final int ATTEMPTS = 3000;

    private final JdbcTemplate database;

    CouponController(JdbcTemplate database) {
        this.database = database;
    }

    @GetMapping("/coupon")
    String redeemCoupon() {
        int cachedVersion = Fault.isOn("spring-coupon") ? 2699 : 2700;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                return markRedeemed(cachedVersion);
            } catch (OptimisticLockingFailureException e) {
                Thread.yield();
            }
        }
        throw new IllegalStateException("The coupon was not redeemed");
    }

    private String markRedeemed(int version) {
        if (database.update("UPDATE orders SET total = total WHERE id = 900 AND total = ?", version) == 0) {
            throw new OptimisticLockingFailureException("The coupon has changed");
        }
        return "redeemed";
    }
}
