package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Peers;
import incidents.harness.Upstream;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Submits returns to the tax office, whose tokens expire now and then. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-vat")
public class VatController {
    private volatile int token;

    @GetMapping("/vat")
    String submitReturn() throws IOException {
        long deadline = System.currentTimeMillis() + 2_000;
        while (true) {
            try {
                return "filed "
                        + Upstream.read(
                                Peers.upstreamUrl(Fault.isOn("spring-vat") ? 403 : 200, 1) + "?token=" + token, 0);
            } catch (IOException e) {
                if (System.currentTimeMillis() > deadline) {
                    throw e;
                }
                renewToken();
            }
        }
    }

    private void renewToken() {
        token = Upstream.get(1);
    }
}
