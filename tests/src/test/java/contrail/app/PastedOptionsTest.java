package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import contrail.fixtures.Cli;
import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.Recorded;
import contrail.fixtures.TraceLayout;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every option that Contrail recommends must reach the JVM as it is written when it is pasted into a shell. */
class PastedOptionsTest {
    private static final Path ROOT = Path.of("..");
    private static final Path BASH = Path.of("/bin/bash");

    /** An option with the quotes around it, if it has any. It ends before a space, a backtick or a full stop. */
    private static final Pattern OPTION = Pattern.compile("\"-(Xtrace|XX):[^\"]+\"|-(Xtrace|XX):[^\\s`]*[^\\s`.,;)]");

    @TempDir
    Path folder;

    private static List<String> optionsIn(String text) {
        return OPTION.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Returns the words that a program gets. A pattern that matches no file is an error, as it is in zsh. */
    private List<String> throughShell(String pasted) throws IOException {
        assumeTrue(Files.isExecutable(BASH), "There is no bash");
        Process shell = new ProcessBuilder(BASH.toString(), "-O", "failglob", "-c", "printf '%s\\n' " + pasted)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        return new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }

    private void assertArriveWhole(List<String> options) throws IOException {
        for (String option : options) {
            assertThat(throughShell(option)).containsExactly(option.replace("\"", ""));
        }
    }

    @Test
    void theShellDoesBreakAnOptionWithoutQuotes() throws IOException {
        assertThat(throughShell("-Xtrace:iprint={a,b}")).containsExactly("-Xtrace:iprint=a", "-Xtrace:iprint=b");
    }

    @Test
    void theOptionsInTheDocsArriveWhole() throws IOException {
        StringBuilder docs = new StringBuilder(Files.readString(ROOT.resolve("README.md")));
        try (DirectoryStream<Path> pages = Files.newDirectoryStream(ROOT.resolve("docs"), "*.md")) {
            for (Path page : pages) {
                docs.append(Files.readString(page));
            }
        }
        List<String> options = optionsIn(docs.toString());
        assertThat(options).filteredOn(option -> option.contains("-Xtrace:")).hasSizeGreaterThan(10);
        assertArriveWhole(options);
        assertThat(docs).as("a part of an option").doesNotContainPattern("`(iprint|methods|trigger|maximal)=[^`]");
        assertThat(options)
                .filteredOn(option -> option.contains("jstacktrace"))
                .isNotEmpty()
                .allMatch(option -> option.contains("methods={") && option.contains("iprint=mt"));
    }

    /** Empty views, findings and commands all show the advice of a topic's coverage. */
    @Test
    void theAdviceForEveryTopicArrivesWhole() throws IOException {
        List<Path> files = List.of(
                TraceLayout.PRINT.write(folder.resolve("trace.txt"), "1 1 j9vm.1 - other"),
                OpenJ9Chunk.write(folder.resolve("j9.jfr"), Stream.of(new OpenJ9Chunk(0).describeJvm(1))),
                Recorded.file("convoy"));
        Set<String> options = new TreeSet<>();
        for (Path file : files) {
            Facts facts = Recorded.load(file).facts();
            for (Topic topic : Topic.values()) {
                options.addAll(optionsIn(facts.coverage(topic).advice()));
            }
        }
        assertThat(options).filteredOn(option -> option.contains("-Xtrace:")).hasSizeGreaterThan(5);
        assertArriveWhole(List.copyOf(options));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain.trc", "my trace (1).trc", "it's $HOME.trc"})
    void theCommandForABinaryTraceNamesTheFileInOneWord(String name) throws IOException {
        String message = Cli.run("summary", Files.writeString(folder.resolve(name), "UTTHxxxx"))
                .err();
        String command = message.substring(message.lastIndexOf("traceformat")).strip();
        assertThat(throughShell(command)).containsExactly("traceformat", name);
    }
}
