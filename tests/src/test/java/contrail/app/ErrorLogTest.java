package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.log.ErrorLog;
import contrail.fixtures.Recorded;
import contrail.importers.files.Faults;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Where Contrail's own errors go. */
@Timeout(60)
class ErrorLogTest {
    @TempDir
    Path folder;

    @Test
    void theCommandLineLogsAFaultToTheFileAndNotToTheTerminal() throws Exception {
        ProcessBuilder builder = Recorded.java(List.of(), FaultWhileReading.class, "summary", "-");
        List.of("HOME", "XDG_CONFIG_HOME", "APPDATA")
                .forEach(name -> builder.environment().put(name, folder.toString()));
        Process process = builder.redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).doesNotContain("planted", "\tat ");
        assertThat(process.waitFor()).isZero();
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> file.endsWith("contrail.log"))
                            .findFirst()
                            .orElseThrow())
                    .content(UTF_8)
                    .contains("A fault while reading app.jfr", "IllegalStateException: planted", "\tat contrail.app.");
        }
    }

    @Test
    void entriesAddUpUntilTheLogIsFull() throws IOException {
        ErrorLog log = new ErrorLog(folder.resolve("new"));
        log.append("first\n");
        log.append("x".repeat(1 << 20));
        assertThat(log.file()).content().startsWith("first\nxxx");
        log.append("last");
        assertThat(log.file()).hasContent("last");
    }

    /** Runs the real entry point, and reports a fault as the importers do while the command reads. */
    static final class FaultWhileReading {
        private FaultWhileReading() {}

        public static void main(String[] arguments) {
            byte[] dump =
                    "\"main\" #1 prio=5 tid=0x1 nid=0x1 runnable\n\tat inn.Desk.open(Desk.java:1)\n".getBytes(UTF_8);
            System.setIn(new FilterInputStream(new ByteArrayInputStream(dump)) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    Faults.report("app.jfr", "Nothing was read.", new IllegalStateException("planted"));
                    return super.read(bytes, offset, length);
                }
            });
            Main.main(arguments);
        }
    }
}
