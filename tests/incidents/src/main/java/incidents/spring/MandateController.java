package incidents.spring;

import incidents.harness.Fault;
import incidents.harness.FullListener;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Checks that a host of the mandate register is up before it accepts a direct debit. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-mandate")
public class MandateController {
    private final FullListener retiredHost = new FullListener();

    MandateController() throws IOException {}

    @GetMapping("/mandate")
    String acceptMandate() {
        int current = Integer.getInteger("upstream.port");
        int retired = URI.create(retiredHost.url()).getPort();
        List<Integer> ports = Fault.isOn("spring-mandate") ? List.of(retired, retired, current) : List.of(current);
        return "accepted " + ports.stream().anyMatch(MandateController::greetRegister);
    }

    private static boolean greetRegister(int port) {
        try (Socket register = new Socket()) {
            register.connect(new InetSocketAddress("127.0.0.1", port), 900);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
