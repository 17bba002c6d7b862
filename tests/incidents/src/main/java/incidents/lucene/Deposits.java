package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLSocketFactory;

/** Lodges a copy of each new title with the national archive. */
final class Deposits {
    long lodgeCopy() throws IOException {
        try (Socket archive = openArchive(Fault.isOn("lucene-deposit"))) {
            archive.getOutputStream().write(new byte[8]);
            return archive.getInputStream().read();
        }
    }

    private static Socket openArchive(boolean encrypted) throws IOException {
        int port = Integer.getInteger("collector.port");
        return encrypted
                ? SSLSocketFactory.getDefault().createSocket("127.0.0.1", port)
                : new Socket("127.0.0.1", port);
    }
}
