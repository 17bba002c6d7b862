package contrail.importers.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.app.Main;
import contrail.fixtures.Cli;
import contrail.fixtures.LiveJvm;
import contrail.fixtures.Recorded;
import contrail.model.data.facts.Waits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Needs an OpenJ9 JDK 21, whose folder is in {@code OPENJ9_HOME}. */
@EnabledIfEnvironmentVariable(named = "OPENJ9_HOME", matches = ".+")
class RunningOpenJ9Test {
    private static final Path PROGRAMS =
            Path.of("src/test/resources/contrail/openj9/programs").toAbsolutePath();

    @TempDir
    static Path folder;

    private static ProcessBuilder tool(String name, Object... arguments) {
        Path tool = Path.of(System.getenv("OPENJ9_HOME"), "bin", name);
        List<String> words = Stream.concat(Stream.of(tool), Arrays.stream(arguments))
                .map(String::valueOf)
                .toList();
        return new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
    }

    private static String run(String name, Object... arguments) throws Exception {
        Process process = tool(name, arguments).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @BeforeAll
    static void compile() throws Exception {
        run("javac", "-d", ".", PROGRAMS.resolve("Bank.java"));
        run("javac", "-d", ".", "--enable-preview", "--release", 21, PROGRAMS.resolve("Waiting.java"));
    }

    private static Process waiting() throws IOException {
        Process process = tool("java", "--enable-preview", "--enable-native-access=ALL-UNNAMED", "Waiting", 0, 90)
                .start();
        assertThat(process.inputReader().readLine()).isEqualTo("READY");
        return process;
    }

    private static long longestSleep(Path file) {
        return Recorded.load(file).facts().waits().stream()
                .filter(waits -> waits.kind() == Waits.Kind.SLEEP)
                .mapToLong(waits -> waits.table().longestNanos())
                .max()
                .orElse(0);
    }

    @Test
    void isListedAndRecordedInOnePiece() throws Exception {
        Process jvm = waiting();
        try {
            Path file = folder.resolve("whole.jfr");
            assertThat(Cli.run("record", jvm.pid(), "--duration", "13s", "--out", file)
                            .status())
                    .isZero();
            assertThat(longestSleep(file)).isGreaterThan(5_900_000_000L);
            JsonNode listed = Cli.row(Cli.json("ps").get("processes"), "pid", Long.toString(jvm.pid()));
            assertThat(listed.get("version").asText()).startsWith("21.");
            assertThat(listed.get("application").asText()).isEqualTo("Waiting 0 90");
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void aWatchKeepsAWaitThatSpansItsTurns() throws Exception {
        Process jvm = waiting();
        try (JvmConnection connection = JvmConnection.open(new Target.Local(jvm.pid()));
                Watch watch = connection.watch(Watch.Limits.DEFAULT)) {
            Path file = folder.resolve("watched.jfr");
            LiveJvm.await("a long sleep", () -> {
                if (!watch.hasData()) {
                    return false;
                }
                try (OutputStream out = Files.newOutputStream(file)) {
                    watch.saveTo(out);
                }
                return longestSleep(file) > 5_900_000_000L;
            });
            assertThat(watch.stop().phase()).isEqualTo(Watch.Phase.STOPPED);
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void leavesAnotherRecordingAloneAndEndsItsOwnWhenKilled() throws Exception {
        Process jvm = waiting();
        try {
            Process contrail = LiveJvm.contrail(
                    folder, Main.class, "record", jvm.pid(), "--duration", "5m", "--out", folder.resolve("killed.jfr"));
            assertThat(contrail.inputReader().lines().anyMatch(line -> line.contains("Recording JVM")))
                    .isTrue();
            contrail.destroyForcibly();
            LiveJvm.await(
                    "room for a recording",
                    () -> run("jcmd", jvm.pid(), "JFR.start", "filename=theirs.jfr")
                            .startsWith("Start"));
            assertThat(Cli.run("record", jvm.pid(), "--out", folder.resolve("ours.jfr"))
                            .err())
                    .contains("One JFR recording is in progress");
            assertThat(run("jcmd", jvm.pid(), "JFR.stop")).startsWith("Stop").contains("theirs.jfr");
        } finally {
            jvm.destroyForcibly();
        }
    }

    /** The program has no agent, and JDK 21 lacks the newer mount tracepoints, so those two options trace nothing. */
    static Stream<String> manualsOptions() throws IOException {
        return Pattern.compile("\"(-Xtrace:[^\"]+)\"")
                .matcher(Files.readString(Path.of("../docs/recording.md")))
                .results()
                .map(option -> option.group(1)
                        .replace("com/example/Type.name", "shop/Bank$Teller.book")
                        .replace("com/example", "shop"));
    }

    @ParameterizedTest
    @MethodSource("manualsOptions")
    void anOptionOfTheManualGivesATrace(String option) throws Exception {
        String output = run("java", option, "shop.Bank");
        assertThat(output).doesNotContainPattern("TRCx|JVMJ9|Error processing trace option");
        Path trace = Files.writeString(folder.resolve("trace.txt"), output);
        if (option.contains("output=")) {
            run("traceformat", "trace.trc");
            trace = folder.resolve("trace.trc.fmt");
        }
        if (!option.contains("j9jvmti") && !option.contains("j9vm.794")) {
            assertThat(Cli.json("summary", trace).at("/recordings/0/events").asInt())
                    .isGreaterThan(3);
        }
    }

    @Test
    void recordsFromTheStart() throws Exception {
        run("java", "-XX:StartFlightRecording=filename=app.jfr", "shop.Bank");
        assertThat(Cli.json("findings", folder.resolve("app.jfr"))
                        .at("/findings/0/title")
                        .asText())
                .contains("auditor, sleeping");
    }
}
