package incidents.spring;

import incidents.harness.Fault;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Checks the lines of an uploaded address book. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-address")
public class AddressController {
    private static final Pattern PRIVATE_ADDRESS = Pattern.compile("^(.*?,){11}P.*");

    @GetMapping("/address")
    String address() {
        int columns = Fault.isOn("spring-address") ? 24 : 11;
        String line = "ab,".repeat(columns) + "B";
        return classifyLine(line);
    }

    private static String classifyLine(String line) {
        return PRIVATE_ADDRESS.matcher(line).matches() ? "private" : "business";
    }
}
