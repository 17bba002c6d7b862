package incidents.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** Calls the HTTP service with the JDK's HttpURLConnection. */
public final class Upstream {
    private Upstream() {}

    /** Returns the length of an answer that takes about the given time. */
    public static int get(int delayMillis) {
        try {
            return read(Peers.upstreamUrl(200, delayMillis), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the length of the answer. A timeout of zero means none. */
    public static int read(String url, int connectTimeoutMillis) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url).toURL().openConnection();
        connection.setConnectTimeout(connectTimeoutMillis);
        try (InputStream body = connection.getInputStream()) {
            return body.readAllBytes().length;
        }
    }
}
