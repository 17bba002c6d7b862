package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackagingTest {
    private static final Path APP = Path.of("../app/src/main");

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
