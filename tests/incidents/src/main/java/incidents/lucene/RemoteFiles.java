package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.Peers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Downloads files with the JDK's HttpClient. Each method returns the length of the file. */
final class RemoteFiles {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private RemoteFiles() {}

    static int fetchPreview() {
        return download(3 + Fault.delay("lucene-slow-upstream", 1500));
    }

    static int downloadDictionary() {
        return download(3 + Fault.delay("lucene-latch", 7000));
    }

    static int downloadStemmingRules() {
        return download(7000);
    }

    private static int download(int delayMillis) {
        URI address = URI.create(Peers.upstreamUrl(200, delayMillis));
        HttpRequest request = HttpRequest.newBuilder(address).build();
        try {
            return CLIENT.send(request, HttpResponse.BodyHandlers.ofByteArray()).body().length;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
