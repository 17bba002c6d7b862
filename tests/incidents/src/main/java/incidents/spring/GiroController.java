package incidents.spring;

import incidents.harness.Fault;
import java.math.BigInteger;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Checks the reference numbers of giro transfers. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-giro")
public class GiroController {
    @GetMapping("/giro")
    String checkReference() {
        String digits = "4071935826".repeat(Fault.isOn("spring-giro") ? 25_000 : 3);
        return "remainder " + new BigInteger(digits).mod(BigInteger.valueOf(97));
    }
}
