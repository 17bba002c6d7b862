package incidents.spring;

import incidents.harness.Fault;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Checks that the name of a payee has only what banks accept. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-payee")
public class PayeeController {
    private static final Pattern WORDS = Pattern.compile("(\\w+ ?){1,40}");

    @GetMapping("/payee")
    String checkPayee() {
        return "plain " + isPlainName(Fault.isOn("spring-payee") ? "Rheinische Landesbanken Ltd." : "Ada Byron");
    }

    private static boolean isPlainName(String name) {
        return WORDS.matcher(name).matches();
    }
}
