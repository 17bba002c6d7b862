package contrail.importers.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands that OpenJ9's jcmd is given. A script stands in for it, so this says nothing of a real OpenJ9. */
@EnabledOnOs(OS.LINUX)
class OpenJ9LinkTest {
    @TempDir
    Path folder;

    private OpenJ9Link link(String script) throws IOException {
        Path jcmd =
                Files.writeString(folder.resolve("jcmd"), "#!/bin/sh\ncd '" + folder + "'\necho $2 >> log\n" + script);
        assertThat(jcmd.toFile().setExecutable(true)).isTrue();
        return new OpenJ9Link(new Target.Local(ProcessHandle.current().pid()), jcmd);
    }

    @Test
    void recordsInTurns() throws IOException {
        Path turn = folder.resolve("turn");
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.enable("jdk.JVMInformation");
            recording.start();
            recording.dump(turn);
        }
        try (Link link = link("[ $2 != JFR.start ] || cp turn \"${3#filename=}\"");
                Watch watch = Watch.start("JVM", link, Watch.Limits.DEFAULT, Duration.ofMinutes(1), false)) {
            assertThat(watch.stop().phase()).isEqualTo(Watch.Phase.STOPPED);
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            watch.saveTo(saved);
            assertThat(saved.toByteArray()).startsWith(Files.readAllBytes(turn));
            assertThat(Files.readAllLines(folder.resolve("log")))
                    .startsWith("JFR.start")
                    .endsWith("JFR.stop");
        }
    }

    @Test
    void stopsNothingIfItCouldNotStart() throws IOException {
        try (Link link = link("echo Could not start recording")) {
            assertThatThrownBy(() -> Watch.start("JVM", link, Watch.Limits.DEFAULT, Duration.ofMinutes(1), false))
                    .hasMessageContaining("refused JFR.start");
            assertThat(Files.readAllLines(folder.resolve("log"))).containsExactly("JFR.start");
        }
    }
}
