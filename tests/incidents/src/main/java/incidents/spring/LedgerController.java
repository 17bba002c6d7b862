package incidents.spring;

import incidents.harness.Fault;
import java.util.HashSet;
import java.util.Set;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Counts the distinct postings of a ledger. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-ledger")
public class LedgerController {
    private record Posting(int day, int number) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Posting posting && posting.day == day && posting.number == number;
        }

        @Override
        public int hashCode() {
            return day;
        }
    }

    @GetMapping("/ledger")
    String reconcileLedger() {
        boolean migrated = Fault.isOn("spring-ledger");
        Set<Posting> postings = new HashSet<>();
        for (int number = 0; number < 8_000; number++) {
            postings.add(new Posting(migrated ? 0 : number / 3, number));
        }
        return postings.size() + " postings";
    }
}
