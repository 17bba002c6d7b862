package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingTest {
    private static final Path APP = Path.of("../app/src/main");

    @Test
    void theLinuxLauncherPassesOnTheImagesConfiguration(@TempDir Path folder) throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"));
        Path image = folder.toRealPath().resolve("an image");
        Path lib = Files.createDirectories(image.resolve("lib/app")).getParent();
        Path launcher = Files.createDirectories(image.resolve("bin")).resolve("contrail");
        Files.copy(APP.resolve("packaging/launcher"), launcher);
        Files.copy(APP.resolve("packaging/jvm.sh"), lib.resolve("jvm.sh"));
        Files.writeString(lib.resolve("app/contrail.cfg"), """
        app.classpath=$APPDIR/contrail.jar
        app.mainclass=contrail.app.Main
        app.classpath=$APPDIR/other.jar
        java-options=-Xlog:jfr*=error
        """);
        Path java = Files.createDirectories(lib.resolve("runtime/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Path link = Files.createSymbolicLink(folder.resolve("link"), launcher);

        Process process = new ProcessBuilder("sh", link.toString(), "summary", "a *.jfr").start();

        assertThat(process.inputReader().lines())
                .containsExactly(
                        "-Xlog:jfr*=error",
                        "-XX:InitialRAMPercentage=25",
                        "-XX:AOTCache=" + lib + "/app/commands.aot",
                        "-Djpackage.app-path=" + launcher,
                        "-cp",
                        lib + "/app/contrail.jar:" + lib + "/app/other.jar",
                        "contrail.app.Main",
                        "summary",
                        "a *.jfr");
    }

    @Test
    void theInstallerHasTheLaunchersOptions() throws IOException {
        // The image has its modules linked in.
        List<String> options = Files.readAllLines(APP.resolve("launch/jvm.options")).stream()
                .filter(line -> !line.startsWith("#") && !line.startsWith("--add-modules"))
                .toList();
        assertThat(Files.readAllLines(APP.resolve("packaging/image.args")))
                .contains("--java-options \"" + String.join(" ", options) + " -XX:+UseParallelGC\"");
    }
}
