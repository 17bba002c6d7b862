package incidents.netty;

import incidents.harness.Fault;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** Reports parcel scans to the carrier, which confirms each message. */
final class Parcels {
    int reportScan() throws IOException {
        String depot = Fault.isOn("netty-parcel") ? "Zürich" : "Basel";
        try (Socket carrier = new Socket("127.0.0.1", Integer.getInteger("collector.port"))) {
            DataOutputStream message = new DataOutputStream(new BufferedOutputStream(carrier.getOutputStream()));
            message.writeInt(2);
            message.writeInt(depot.getBytes(StandardCharsets.UTF_8).length);
            message.writeBytes(depot);
            message.flush();
            return carrier.getInputStream().read();
        }
    }
}
