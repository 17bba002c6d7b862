package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.Peers;
import java.io.IOException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Asks a credit agency about a customer. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-solvency")
public class SolvencyController {
    private final CloseableHttpClient agency = HttpClients.createDefault();

    @GetMapping("/solvency")
    String checkSolvency() throws IOException {
        HttpGet inquiry = new HttpGet(Peers.upstreamUrl(Fault.isOn("spring-solvency") ? 404 : 200, 4));
        ClassicHttpResponse response = agency.executeOpen(null, inquiry, null);
        if (response.getCode() == 404) {
            return "unknown customer";
        }
        try (response) {
            return "grade " + EntityUtils.toByteArray(response.getEntity()).length;
        }
    }
}
