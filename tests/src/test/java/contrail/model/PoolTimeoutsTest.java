package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Virtual threads that give up waiting for a pool leave only their exceptions. */
class PoolTimeoutsTest {
    @TempDir
    Path folder;

    private static final class LinkPool {
        private final Semaphore free = new Semaphore(1);

        void getConnection() throws InterruptedException, TimeoutException {
            if (!free.tryAcquire(20, TimeUnit.MILLISECONDS)) {
                throw new TimeoutException("No link is free");
            }
        }
    }

    @Test
    void theFirstFindingNamesThePoolThatThrewThem() throws IOException {
        Path file = folder.resolve("timeouts.jfr");
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.enable("jdk.JavaExceptionThrow").withStackTrace();
            recording.start();
            LinkPool pool = new LinkPool();
            try (ExecutorService requests = Executors.newVirtualThreadPerTaskExecutor()) {
                for (int i = 0; i < 12; i++) {
                    requests.submit(() -> {
                        pool.getConnection();
                        return null;
                    });
                }
            }
            recording.dump(file);
        }

        JsonNode first = Cli.json("findings", file).at("/findings/0");

        assertThat(first.get("rule").asText()).isEqualTo("unrecorded-waits");
        assertThat(first.get("severity").asText()).isEqualToIgnoringCase("warning");
        assertThat(first.get("title").asText())
                .startsWith("From ")
                .contains("are not recorded.")
                .contains(
                        "at least 11 exceptions",
                        "a connection",
                        "LinkPool.getConnection",
                        "TimeoutException: “No link is free”");
        assertThat(first.get("detail").asText()).contains("Thread.dump_to_file");
    }
}
