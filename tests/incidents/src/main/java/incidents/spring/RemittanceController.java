package incidents.spring;

import incidents.harness.Fault;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Writes the advice that lists the invoices which a payment covers. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-remittance")
public class RemittanceController {
    @GetMapping("/remittance")
    String writeAdvice() {
        int invoices = Fault.isOn("spring-remittance") ? 9_000 : 20;
        StringBuilder advice = new StringBuilder("Invoice paid in full: {amount}\n".repeat(invoices));
        fillAmounts(advice);
        return "characters " + advice.length();
    }

    private static void fillAmounts(StringBuilder advice) {
        String placeholder = "{amount}";
        for (int at = advice.indexOf(placeholder); at >= 0; at = advice.indexOf(placeholder)) {
            advice.replace(at, at + placeholder.length(), "119.00");
        }
    }
}
