package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import jakarta.annotation.PostConstruct;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Queues payment reminders for a thread that sends them. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-reminder")
public class ReminderController {
    private final BlockingQueue<String> reminders = new ArrayBlockingQueue<>(5);

    @PostConstruct
    void start() {
        Thread.ofPlatform().name("reminder-sender").start(this::sendReminders);
    }

    @GetMapping("/reminder")
    String remindCustomer() throws InterruptedException {
        reminders.put("overdue");
        return "accepted";
    }

    private void sendReminders() {
        try {
            while (true) {
                reminders.take();
                Upstream.get(2 + Fault.delay("spring-reminder", 550));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
