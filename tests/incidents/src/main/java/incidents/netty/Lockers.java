package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.TimeUnit;

/** Reserves a compartment at a station of parcel lockers. */
final class Lockers {
    private static final int ATTEMPTS = 5_000;
    private static final int PAUSE_MILLIS = 250;

    /** Keeps a port on which nothing listens. */
    private final Socket stoppedStation = new Socket();

    Lockers() throws IOException {
        stoppedStation.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    int reserveCompartment() throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return callStation();
            } catch (ConnectException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                TimeUnit.SECONDS.sleep(PAUSE_MILLIS / 1_000);
            }
        }
    }

    private int callStation() throws IOException {
        int port = Fault.isOn("netty-locker") ? stoppedStation.getLocalPort() : Integer.getInteger("collector.port");
        try (Socket station = new Socket(InetAddress.getLoopbackAddress(), port)) {
            station.getOutputStream().write(new byte[8]);
            return station.getInputStream().read();
        }
    }
}
