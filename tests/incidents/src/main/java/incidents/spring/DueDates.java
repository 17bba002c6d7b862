package incidents.spring;

import incidents.harness.Fault;
import java.time.LocalDate;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Works out when the next direct debit is due. */
@Service
@ConditionalOnProperty(name = "case", havingValue = "spring-reminder")
public class DueDates {
    private volatile LocalDate nextDebit;

    @Scheduled(fixedDelay = 250)
    void planNextDebit() {
        LocalDate day = LocalDate.now().withDayOfMonth(2);
        while (day.getDayOfMonth() != 1) {
            int step = Fault.isOn("spring-reminder") ? 0 : 1;
            // The fault is looked up seldom, so that the harness stays out of the samples.
            for (int i = 0; i < 1_000_000 && day.getDayOfMonth() != 1; i++) {
                day = day.plusDays(step);
            }
        }
        nextDebit = day;
    }
}
