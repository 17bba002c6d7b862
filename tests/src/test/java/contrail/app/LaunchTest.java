package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.Recorded;
import contrail.model.Recording;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import javafx.event.Event;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Starts the window as a double-click does, in a JVM of its own. */
@Timeout(120)
class LaunchTest {
    @Test
    void closingTheFileThatItStartedWithGivesTheMemoryBack(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output.txt");
        ProcessBuilder builder = Recorded.java(
                List.of(
                        "-Dglass.platform=headless",
                        "-Dprism.order=sw",
                        "-Duser.home=" + folder,
                        "-Xmx1g",
                        "-XX:InitialHeapSize=600m",
                        "-XX:+UseParallelGC",
                        "-XX:+UseAdaptiveSizePolicyWithSystemGC"),
                OpenAndClose.class,
                Recorded.file("convoy").toString());
        // The headless toolkit uses no display, but the launcher asks that one is named.
        builder.environment().put("DISPLAY", "none");
        builder.environment().put("XDG_CONFIG_HOME", folder.toString());
        builder.environment().put("APPDATA", folder.toString());
        Process process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroy();
        }
        assertThat(output).content().contains("held while open: true", "freed: true", "heap shrank: true");
    }

    static final class OpenAndClose {
        private OpenAndClose() {}

        public static void main(String[] arguments) throws Exception {
            Thread.ofPlatform().daemon().start(() -> Main.main(arguments));
            try {
                soon(() -> !Window.getWindows().isEmpty()
                        && Desk.ask(() -> stage().getTitle().startsWith("convoy")));
                long heap = Runtime.getRuntime().totalMemory();
                System.out.println("held while open: " + holdsARecording());
                boolean mac = System.getProperty("os.name").startsWith("Mac");
                Desk.ask(() -> {
                    Event.fireEvent(
                            stage().getScene(),
                            new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.W, true, !mac, false, mac));
                    return null;
                });
                System.out.println(
                        "heap shrank: " + soon(() -> Runtime.getRuntime().totalMemory() < heap / 2));
                System.out.println("freed: " + soon(() -> !holdsARecording()));
            } finally {
                Runtime.getRuntime().halt(0);
            }
        }

        private static Stage stage() {
            return (Stage) Window.getWindows().getFirst();
        }

        private static boolean soon(Callable<Boolean> condition) throws Exception {
            for (int attempt = 0; attempt < 100; attempt++) {
                if (condition.call()) {
                    return true;
                }
                Thread.sleep(200);
            }
            return false;
        }

        private static boolean holdsARecording() throws JMException {
            return ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()})
                    .toString()
                    .lines()
                    .anyMatch(line -> line.endsWith(" " + Recording.class.getName()));
        }
    }
}
