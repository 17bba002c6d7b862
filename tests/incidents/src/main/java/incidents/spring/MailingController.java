package incidents.spring;

import incidents.harness.Upstream;
import java.util.concurrent.Executors;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Sends a letter to each customer, as fast as the print shop takes them. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-mailing-healthy")
public class MailingController {
    private final SubmissionPublisher<Integer> letters = new SubmissionPublisher<>(
            Executors.newSingleThreadExecutor(
                    Thread.ofPlatform().name("print-shop").factory()),
            8);
    private final AtomicInteger printed = new AtomicInteger();

    MailingController() {
        letters.consume(customer -> printed.addAndGet(Upstream.get(60)));
        Thread.ofPlatform().name("mailing").start(this::addressLetters);
    }

    @GetMapping("/mailing")
    String showProgress() {
        return printed + " printed";
    }

    private void addressLetters() {
        IntStream.range(0, 100_000).forEach(letters::submit);
    }
}
