package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The module graph of a real JVM. */
class ModulesTest {
    @ParameterizedTest
    @CsvSource({
        "java.sql, java.util.logging, true,",
        "java.logging, java.sql, false, --add-reads java.logging=java.sql",
        "ALL-UNNAMED, sun.nio.ch, true,",
        "ALL-UNNAMED, jdk.internal.misc, false, --add-exports java.base/jdk.internal.misc=ALL-UNNAMED"
    })
    void accessIsAnsweredWithTheMissingFlag(String module, String packageName, boolean allowed, String flag)
            throws IOException {
        JsonNode access = Cli.json(
                        "modules", "--from-module", module, "--package", packageName, Recorded.file("healthy"))
                .get("access");
        assertThat(access.get("allowed").toString()).isEqualTo(Boolean.toString(allowed));
        assertThat(access.get("flags").valueStream().map(JsonNode::asText))
                .isEqualTo(Stream.ofNullable(flag).toList());
    }

    @Test
    void repeatsAcrossChunksAreMerged() throws IOException {
        JsonNode modules = Cli.json("modules", Recorded.file("healthy"));
        assertThat(modules.get("exports"))
                .doesNotHaveDuplicates()
                .anyMatch(
                        export -> export.toString()
                                .equals(
                                        "{\"module\":\"java.base\",\"package\":\"java.lang\",\"target\":null,\"source\":\"recording\"}"));
        assertThat(modules.get("reads")).isNotEmpty().doesNotHaveDuplicates();
    }

    @Test
    void aBaselineShowsWhatWasAddedAndRemoved(@TempDir Path folder) throws IOException {
        String export = "1 1 module.18 - export package %s in module one (0x1) to all modules";
        JsonNode changes = Cli.json(
                        "modules",
                        "--baseline",
                        TraceLayout.PRINT.write(folder.resolve("old"), export.formatted("a")),
                        TraceLayout.PRINT.write(folder.resolve("new"), export.formatted("b")))
                .get("changes");
        assertThat(changes.valueStream()
                        .map(change -> change.get("change").asText() + " "
                                + change.get("package").asText()))
                .containsExactly("added b", "removed a");
    }
}
