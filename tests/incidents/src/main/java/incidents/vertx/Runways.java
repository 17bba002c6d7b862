package incidents.vertx;

import incidents.harness.Fault;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** Asks the airport for the state of its runways. */
final class Runways {
    int fetchConditions() throws IOException {
        String connection = Fault.isOn("vertx-runway") ? "keep-alive" : "close";
        String request = "GET /200/3 HTTP/1.1\r\nHost: localhost\r\nConnection: " + connection + "\r\n\r\n";
        try (Socket airport = new Socket("127.0.0.1", Integer.getInteger("upstream.port"))) {
            airport.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            return airport.getInputStream().readAllBytes().length;
        }
    }
}
