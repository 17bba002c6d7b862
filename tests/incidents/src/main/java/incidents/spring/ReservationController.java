package incidents.spring;

import incidents.harness.Fault;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reserves the articles of an order, each until it is paid for or an hour has passed. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-reservation")
public class ReservationController {
    private final AtomicLong reserved = new AtomicLong();

    @GetMapping("/reservation")
    String reserveOrder() {
        boolean paidAtOnce = !Fault.isOn("spring-reservation");
        for (int article = 0; article < 8 && !paidAtOnce; article++) {
            holdArticle();
        }
        return "reserved " + reserved.get();
    }

    private void holdArticle() {
        reserved.incrementAndGet();
        TimerTask release = new TimerTask() {
            @Override
            public void run() {
                reserved.decrementAndGet();
            }
        };
        new Timer(true).schedule(release, Duration.ofHours(1).toMillis());
    }
}
